import { ArrowUp, Square, X } from "lucide-react";
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useId,
  useImperativeHandle,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import { IconButton } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import type { ChatAction } from "@/lib/present/chat-view";
import { completed, spaceAfter } from "./completion";
import { OptionList } from "./option-list";
import { composerText } from "./text";
import { type Option, useOptions } from "./use-options";

export type Question = Omit<Extract<ChatAction, { type: "ask" }>, "type">;
export type ComposerHandle = { insert(name: string): void };

type ComposerProps = {
  ref: Ref<ComposerHandle>;
  /** Absent while the chat loads. */
  datasetId?: string;
  /** The composer takes the focus whenever this changes. */
  place: string;
  busy: boolean;
  /** The last question, which the up arrow brings back. */
  previous?: string;
  onAsk(question: Question): void;
  onStop(): void;
};

/** Safari ends a composition before its Enter arrives, and tells only by this key code. */
const IME_KEY_CODE = 229;

function keyboardCoversPage(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}

/** Send and Stop take each other's place, so the second half of a double click would undo the first. */
function firstClick(action: () => void): (event: MouseEvent) => void {
  return ({ detail }) => detail > 1 || action();
}

export function Composer({ ref, datasetId, place, busy, previous, onAsk, onStop }: ComposerProps): ReactNode {
  const t = useText(composerText);
  const listId = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState("");
  const [tool, setTool] = useState("auto");
  // Options are offered only while the user types, for the text up to that caret.
  const [typedTo, setTypedTo] = useState(0);
  const [arrowed, setArrowed] = useState(-1);
  const options = useOptions(datasetId, text.slice(0, typedTo));
  // Enter sends the question unless the user has gone into the list, which `/` does at once.
  const active = Math.min(options[0]?.kind === "tool" ? Math.max(arrowed, 0) : arrowed, options.length - 1);

  // biome-ignore lint/correctness/useExhaustiveDependencies: see `place`
  useEffect(() => {
    if (datasetId && !keyboardCoversPage()) input.current?.focus();
  }, [datasetId, place]);

  function write(before: string, after: string): void {
    flushSync(() => setText(before + after));
    setTypedTo(0);
    input.current?.focus();
    input.current?.setSelectionRange(before.length, before.length);
  }
  useImperativeHandle(ref, () => ({
    insert(name) {
      const caret = input.current?.selectionEnd ?? text.length;
      write(spaceAfter(spaceAfter(text.slice(0, caret)) + name), text.slice(caret));
    },
  }));

  function pick(option: Option): void {
    if (option.kind === "tool") setTool(option.text);
    write(
      option.kind === "tool" ? "" : spaceAfter(completed(text.slice(0, typedTo), option.text)),
      text.slice(typedTo),
    );
  }

  function send(): void {
    if (busy || !text.trim()) return;
    onAsk({ text: text.trim(), tool });
    setTool("auto");
    write("", "");
    if (keyboardCoversPage()) input.current?.blur();
  }

  function actionOf({ key, shiftKey }: KeyboardEvent): (() => void) | undefined {
    const picked = options[key === "Tab" ? Math.max(active, 0) : active];
    if (shiftKey) return undefined;
    if (picked && (key === "Enter" || key === "Tab")) return () => pick(picked);
    if (key === "Enter") return send;
    if (key === "Backspace" && text === "") return () => setTool("auto");
    if (key === "ArrowUp" && text === "") return () => write(previous ?? "", "");
    if (options.length === 0) return key === "Escape" && busy ? onStop : undefined;
    if (key === "ArrowDown") return () => setArrowed((active + 1) % options.length);
    if (key === "ArrowUp") return () => setArrowed(active <= 0 ? options.length - 1 : active - 1);
    return key === "Escape" ? () => setTypedTo(0) : undefined;
  }

  function press(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE) return;
    const action = actionOf(event);
    if (action) event.preventDefault();
    action?.();
  }

  return (
    <div className="relative flex items-end gap-1.5 rounded-xl border bg-surface p-2 shadow-sm transition-colors focus-within:border-accent">
      {tool !== "auto" && (
        <button
          type="button"
          aria-label={t.dropTool(tool)}
          onClick={() => setTool("auto")}
          className="flex h-7 max-w-2/5 shrink-0 items-center gap-1 rounded-md bg-accent-soft px-2 font-mono text-accent text-xs"
        >
          <span className="truncate">/{tool}</span>
          <X aria-hidden className="size-3 shrink-0" />
        </button>
      )}
      <textarea
        ref={input}
        name="question"
        rows={1}
        aria-label={t.question}
        aria-autocomplete="list"
        aria-controls={options.length > 0 ? listId : undefined}
        aria-activedescendant={active >= 0 ? `${listId}-${active}` : undefined}
        placeholder={t.placeholder}
        enterKeyHint="send"
        disabled={!datasetId}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setTypedTo(target.selectionEnd);
          setArrowed(-1);
        }}
        onKeyDown={press}
        onBlur={() => setTypedTo(0)}
        className="field-sizing-content max-h-48 min-w-0 flex-1 resize-none px-1.5 py-1 text-base leading-5 outline-none placeholder:text-muted sm:text-sm"
      />
      {options.length > 0 && <OptionList id={listId} options={options} active={active} onPick={pick} />}
      {busy ? (
        <IconButton look="plain" icon={Square} label={t.stop} onClick={firstClick(onStop)} />
      ) : (
        <IconButton look="primary" icon={ArrowUp} label={t.send} disabled={!text.trim()} onClick={firstClick(send)} />
      )}
    </div>
  );
}
