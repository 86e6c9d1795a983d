import clsx from "clsx";
import type { ReactNode } from "react";
import type { Result } from "@/lib/results/result";

export function Summary({ result, compact }: { result: Result; compact?: boolean }): ReactNode {
  const [lead, ...findings] = result.points ?? [result.summary];
  return (
    <div className={clsx("wrap-anywhere", compact ? "text-[13px] text-muted" : "text-[15px] leading-normal")}>
      <p>{lead}</p>
      {findings.length > 0 && (
        <ul className="mt-1 list-disc space-y-0.5 pl-5 text-[0.93em] marker:text-muted">
          {findings.map((finding) => (
            <li key={finding}>{finding}</li>
          ))}
        </ul>
      )}
      {result.population && <p className="mt-0.5 text-muted text-xs">{result.population}</p>}
    </div>
  );
}
