import { useRef, useState } from "react";
import { useText } from "@/components/ui/locale";
import type { ToolCall } from "@/lib/tools/tool";
import { resultText } from "./text";

export type Run = (call: ToolCall) => Promise<void>;
export type History = { editing: boolean; edit: Run; undo?(): Promise<void>; redo?(): Promise<void> };

/** Edits that can be taken back. A call that fails leaves the history as it was. */
export function useHistory(current: ToolCall, run: Run): History {
  const t = useText(resultText);
  const running = useRef(false);
  const [editing, setEditing] = useState(false);
  const [{ past, future }, setStacks] = useState<Record<"past" | "future", ToolCall[]>>({ past: [], future: [] });
  async function move(call: ToolCall, stacks: { past: ToolCall[]; future: ToolCall[] }): Promise<void> {
    // A second edit would be made from the call as it was before the first, and silently undo it.
    if (running.current) throw new Error(t.stillEditing);
    running.current = true;
    setEditing(true);
    try {
      await run(call);
      setStacks(stacks);
    } finally {
      running.current = false;
      setEditing(false);
    }
  }
  const [previous, ...earlier] = past;
  const [next, ...later] = future;
  return {
    editing,
    edit: (call) => move(call, { past: [current, ...past], future: [] }),
    undo: previous && (() => move(previous, { past: earlier, future: [current, ...future] })),
    redo: next && (() => move(next, { past: [current, ...past], future: later })),
  };
}
