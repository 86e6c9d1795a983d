import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

const CONTROL =
  "min-w-0 max-w-full rounded-md border bg-surface px-2 text-[13px] placeholder:text-muted disabled:opacity-60";

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input className={clsx(CONTROL, "h-8", className)} {...props} />;
}

export function Select({ className, ...props }: ComponentProps<"select">): ReactNode {
  return <select className={clsx(CONTROL, "h-8", className)} {...props} />;
}

export function TextArea({ className, ...props }: ComponentProps<"textarea">): ReactNode {
  return <textarea className={clsx(CONTROL, "py-1.5", className)} {...props} />;
}

type Labelled = { label: string; hint?: ReactNode; className?: string };

export function Field({ label, hint, className, children }: Labelled & { children: ReactNode }): ReactNode {
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1", className)}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child */}
      <label className="flex flex-col gap-1">
        <span className="font-medium text-muted text-xs">{label}</span>
        {children}
      </label>
      {hint && <p className="text-muted text-xs">{hint}</p>}
    </div>
  );
}

export function Checkbox({ label, hint, className, ...props }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <label className={clsx("flex items-start gap-2 text-[13px]", className)}>
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 accent-accent" {...props} />
      <span className="min-w-0">
        {label}
        {hint && <span className="block text-muted text-xs">{hint}</span>}
      </span>
    </label>
  );
}
