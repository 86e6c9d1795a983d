import type { ReactNode } from "react";
import { Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";

/** A link or token to copy, which the server can't give again. */
export function ShownOnce({ label, secret }: { label: string; secret: string }): ReactNode {
  return (
    <Notice tone="good">
      {label}
      <Input
        readOnly
        aria-label={label}
        value={secret}
        onFocus={(event) => event.target.select()}
        className="mt-1.5 w-full font-mono text-ink"
      />
    </Notice>
  );
}
