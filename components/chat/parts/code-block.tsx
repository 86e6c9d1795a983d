import clsx from "clsx";
import type { ReactNode } from "react";

export function CodeBlock({ tall, children }: { tall?: boolean; children: string }): ReactNode {
  return (
    <pre
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      className={clsx(
        "wrap-anywhere overflow-y-auto whitespace-pre-wrap rounded-md bg-sunken p-3 font-mono text-xs",
        tall ? "max-h-[60dvh]" : "max-h-64",
      )}
    >
      {children}
    </pre>
  );
}
