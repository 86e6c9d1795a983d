"use client";

import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useTitle } from "./use-title";

type Headed = { title: string; hint?: ReactNode; actions?: ReactNode; children?: ReactNode };

/** The frame of every page but the chat. */
export function Page({ title, hint, actions, wide, children }: Headed & { wide?: boolean }): ReactNode {
  useTitle(title);
  return (
    <div data-pane className="relative h-full overflow-y-auto">
      <div className={clsx("mx-auto flex flex-col gap-4 p-3 sm:p-6", wide ? "max-w-400" : "max-w-6xl")}>
        <header className="flex flex-wrap items-start justify-between gap-3">
          <div className="min-w-0">
            <h1 className="wrap-anywhere font-semibold text-xl">{title}</h1>
            {hint && <p className="mt-0.5 text-[13px] text-muted">{hint}</p>}
          </div>
          <div className="flex flex-wrap items-center gap-2">{actions}</div>
        </header>
        {children}
      </div>
    </div>
  );
}

export function Section({ title, hint, actions, children }: Headed): ReactNode {
  return (
    <section className="flex min-w-0 flex-col gap-3 rounded-xl border bg-surface p-4">
      <div className="flex flex-wrap items-start justify-between gap-2">
        <div className="min-w-0 flex-1 basis-48">
          <h2 className="wrap-anywhere font-semibold">{title}</h2>
          {hint && <p className="mt-0.5 text-[13px] text-muted">{hint}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** Stands where content would be: says why there is none, and offers the way on. */
export function Empty({ icon: Icon, title, hint, actions }: Headed & { icon: LucideIcon }): ReactNode {
  return (
    <div className="mx-auto flex h-full max-w-md flex-col items-center justify-center gap-2 px-4 py-16 text-center">
      <span className="mb-1 rounded-xl border bg-surface p-3 text-muted">
        <Icon aria-hidden className="size-5" />
      </span>
      <h2 className="wrap-anywhere font-semibold text-base">{title}</h2>
      {hint && <p className="text-[13px] text-muted">{hint}</p>}
      <div className="mt-2 flex flex-wrap justify-center gap-2">{actions}</div>
    </div>
  );
}
