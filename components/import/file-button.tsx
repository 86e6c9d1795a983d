"use client";

import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ChangeEvent, ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";

const ENDINGS =
  ".csv,.tsv,.tab,.txt,.dat,.log,.psv,.xlsx,.xlsm,.xls,.xlsb,.ods,.html,.htm,.xml,.zip,.gz,.parquet,.json,.jsonl,.ndjson";

type Props = { icon: LucideIcon; label: string; className?: string; disabled?: boolean; onFile(file: File): void };

export function FileButton({ icon: Icon, label, className, disabled, onFile }: Props): ReactNode {
  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    const file = target.files?.[0];
    // So that the same file can be chosen again.
    target.value = "";
    if (file) onFile(file);
  }
  const states = "relative cursor-pointer outline-accent has-disabled:opacity-50 has-focus-visible:outline-2";
  return (
    <label className={clsx(buttonClass(), states, className)}>
      <Icon aria-hidden className="size-3.5" />
      {label}
      <input type="file" accept={ENDINGS} disabled={disabled} onChange={choose} className="sr-only" />
    </label>
  );
}
