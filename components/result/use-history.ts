import { useState } from "react";
import type { ToolCall } from "@/lib/tools/tool";

export type Run = (call: ToolCall) => Promise<void>;
export type History = { edit: Run; undo?(): Promise<void>; redo?(): Promise<void> };

/** Edits that can be taken back. A call that fails leaves the history as it was. */
export function useHistory(current: ToolCall, run: Run): History {
  const [{ past, future }, setStacks] = useState<Record<"past" | "future", ToolCall[]>>({ past: [], future: [] });
  async function move(call: ToolCall, stacks: { past: ToolCall[]; future: ToolCall[] }): Promise<void> {
    await run(call);
    setStacks(stacks);
  }
  const [previous, ...earlier] = past;
  const [next, ...later] = future;
  return {
    edit: (call) => move(call, { past: [current, ...past], future: [] }),
    undo: previous && (() => move(previous, { past: earlier, future: [current, ...future] })),
    redo: next && (() => move(next, { past: [current, ...past], future: later })),
  };
}
