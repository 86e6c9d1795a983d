import clsx from "clsx";
import { type LucideIcon, X } from "lucide-react";
import { Popover } from "radix-ui";
import { type FormEvent, type ReactNode, useState } from "react";
import { useAction } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { FLOATING } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";
import { uiText } from "@/components/ui/text";
import { editText } from "./text";

/** One part of a call: how it reads, and how it is changed. */
export type Part = {
  /** What sort of part it is: "Filter". */
  kind: string;
  icon: LucideIcon;
  text: string;
  /** The fields of its editor, which starts afresh each time that it opens. */
  form?(close: () => void): ReactNode;
  remove?(): unknown;
};

type Editing<Value> = {
  value: Value;
  editor(draft: Value, onChange: (draft: Value) => void): ReactNode;
  apply(value: Value): unknown;
};

function DraftForm<Value>({ value, editor, apply, close }: Editing<Value> & { close(): void }): ReactNode {
  const t = { ...useText(editText), ...useText(uiText) };
  const [draft, setDraft] = useState(value);
  const { run, busy, error } = useAction();
  function submit(event: FormEvent): void {
    event.preventDefault();
    // React passes a portal's events to the form that holds its chip.
    event.stopPropagation();
    void run(async () => {
      await apply(draft);
      close();
    });
  }
  return (
    <form onSubmit={submit} className="flex flex-col gap-2.5">
      {editor(draft, setDraft)}
      <Notice tone="error">{error}</Notice>
      <div className="flex justify-end gap-2">
        <Button small look="quiet" onClick={close}>
          {t.cancel}
        </Button>
        <Button small type="submit" look="primary" busy={busy}>
          {t.apply}
        </Button>
      </div>
    </form>
  );
}

/** A form that keeps a draft until it is applied, and stays open with the reason if that fails. */
export function draftForm<Value>(editing: Editing<Value>): Part["form"] {
  return (close) => <DraftForm {...editing} close={close} />;
}

type EditorPopoverProps = { part: Part; anchor: HTMLElement | null; close(): void };

/** Goes inside a `Popover.Root`. */
export function EditorPopover({ part, anchor, close }: EditorPopoverProps): ReactNode {
  return (
    // Nothing outside an open modal dialog can be used.
    <Popover.Portal container={anchor?.closest("dialog")}>
      <Popover.Content
        aria-label={part.kind}
        align="start"
        sideOffset={4}
        collisionPadding={8}
        onCloseAutoFocus={() => document.activeElement === document.body && anchor?.focus()}
        className={clsx(
          FLOATING,
          "max-h-(--radix-popover-content-available-height) w-80 overflow-y-auto p-3 outline-none",
        )}
      >
        {part.form?.(close)}
      </Popover.Content>
    </Popover.Portal>
  );
}

export function Chip({ part, onRemove }: { part: Part; onRemove?(): void }): ReactNode {
  const t = useText(editText);
  const [open, setOpen] = useState(false);
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const { kind, text, icon: Icon, form } = part;
  const name = text.startsWith(t.chip(kind, "")) ? text : t.chip(kind, text);
  const look = clsx("flex h-6 min-w-0 items-center gap-1 rounded-md pl-1.5", !onRemove && "pr-2");
  const face = (
    <>
      <Icon aria-hidden className="size-3 shrink-0 text-muted" />
      <span className="truncate">{text}</span>
    </>
  );
  return (
    <span
      title={name}
      className={clsx(
        "flex max-w-full items-center rounded-md text-xs",
        open ? "bg-accent-soft" : "bg-sunken",
        form && "hover:bg-accent-soft",
      )}
    >
      {form ? (
        <Popover.Root open={open} onOpenChange={setOpen}>
          <Popover.Trigger ref={setAnchor} aria-label={name} className={look}>
            {face}
          </Popover.Trigger>
          <EditorPopover part={part} anchor={anchor} close={() => setOpen(false)} />
        </Popover.Root>
      ) : (
        <span className={look}>{face}</span>
      )}
      {onRemove && (
        <button
          type="button"
          aria-label={t.remove(text)}
          onClick={onRemove}
          className="grid size-6 shrink-0 place-items-center rounded-md text-muted hover:text-danger"
        >
          <X aria-hidden className="size-3" />
        </button>
      )}
    </span>
  );
}
