"use client";

import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, LoaderCircle, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "./locale";
import { uiText } from "./text";

const TONES = {
  info: { Icon: Info, look: "bg-sunken text-muted" },
  good: { Icon: CircleCheck, look: "bg-sunken text-good" },
  warn: { Icon: TriangleAlert, look: "bg-warn-soft text-warn" },
  error: { Icon: CircleAlert, look: "bg-danger-soft text-danger" },
};

type NoticeProps = { tone?: keyof typeof TONES; className?: string; children?: ReactNode };

/** Shows nothing without children, so that an optional error can be passed as it is. */
export function Notice({ tone = "info", className, children }: NoticeProps): ReactNode {
  if (!children) return null;
  const { Icon, look } = TONES[tone];
  return (
    <div
      role={tone === "error" ? "alert" : "status"}
      className={clsx("flex gap-2 rounded-md px-3 py-2 text-[13px]", look, className)}
    >
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
      <div className="wrap-anywhere min-w-0 flex-1">{children}</div>
    </div>
  );
}

export function Loading({ label, className }: { label?: string; className?: string }): ReactNode {
  const t = useText(uiText);
  return (
    <p role="status" className={clsx("flex items-center gap-2 py-2 text-[13px] text-muted", className)}>
      <LoaderCircle aria-hidden className="size-4 animate-spin" />
      {label ?? t.loading}
    </p>
  );
}
