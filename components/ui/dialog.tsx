"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { type FormEvent, type ReactNode, useEffect, useId, useRef } from "react";
import { useAction } from "./api";
import { Button, IconButton } from "./button";
import { Field, Input } from "./field";
import { useText } from "./locale";
import { Notice } from "./notice";
import { uiText } from "./text";

type DialogProps = { title: string; wide?: boolean; onClose(): void; children: ReactNode };

/** What has the focus or, as a menu closes behind its item, that menu's button. */
function currentOpener(): HTMLElement | null {
  const menuButton = document.activeElement?.closest("[role=menu]")?.getAttribute("aria-labelledby");
  return menuButton ? document.getElementById(menuButton) : (document.activeElement as HTMLElement | null);
}

/** A modal that is open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, children }: DialogProps): ReactNode {
  const t = useText(uiText);
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = currentOpener();
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("input, select, textarea")?.focus();
    return () => opener?.focus();
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={onClose}
      className={clsx(
        "m-auto max-h-[88dvh] w-[calc(100vw-1.5rem)] rounded-xl border bg-surface p-4 text-ink shadow-xl backdrop:bg-black/40",
        wide ? "max-w-4xl" : "max-w-md",
      )}
    >
      <div className="mb-3 flex items-center justify-between gap-3">
        <h2 id={titleId} className="wrap-anywhere font-semibold text-base">
          {title}
        </h2>
        <IconButton icon={X} label={t.close} onClick={onClose} />
      </div>
      {children}
    </dialog>
  );
}

type FormDialogProps = DialogProps & {
  submitLabel: string;
  danger?: boolean;
  onSubmit(form: FormData): Promise<unknown>;
};

/** Closes when `onSubmit` succeeds, and shows why when it fails. */
export function FormDialog({ submitLabel, danger, onSubmit, children, ...dialog }: FormDialogProps): ReactNode {
  const t = useText(uiText);
  const { run, busy, error } = useAction();
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    void run(() => onSubmit(form).then(dialog.onClose));
  }
  return (
    <Dialog {...dialog}>
      <form onSubmit={submit} className="flex flex-col gap-3">
        {children}
        <Notice tone="error">{error}</Notice>
        <div className="flex justify-end gap-2">
          <Button onClick={dialog.onClose}>{t.cancel}</Button>
          <Button type="submit" look={danger ? "danger" : "primary"} busy={busy}>
            {submitLabel}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

/** Asks before something that can't be undone. */
export function ConfirmDialog({
  warning,
  ...dialog
}: Omit<FormDialogProps, "children" | "danger"> & { warning: string }): ReactNode {
  return (
    <FormDialog {...dialog} danger>
      <p className="wrap-anywhere">{warning}</p>
    </FormDialog>
  );
}

type NameDialogProps = Pick<DialogProps, "title" | "onClose"> & {
  name?: string;
  onSave(name: string): Promise<unknown>;
};

export function NameDialog({ name, onSave, ...dialog }: NameDialogProps): ReactNode {
  const t = useText(uiText);
  return (
    <FormDialog {...dialog} submitLabel={t.save} onSubmit={(form) => onSave(String(form.get("name")))}>
      <Field label={t.name}>
        <Input name="name" required maxLength={200} defaultValue={name} onFocus={(event) => event.target.select()} />
      </Field>
    </FormDialog>
  );
}
