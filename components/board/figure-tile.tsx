import clsx from "clsx";
import { ArrowDownRight, ArrowRight, ArrowUpRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { centreOf, heading, type Picked } from "@/components/result/cells";
import { DrillMenu } from "@/components/result/drill-menu";
import { Notes } from "@/components/result/notes";
import { useLocale } from "@/components/ui/locale";
import type { Trend } from "@/lib/boards/board";
import { formatCell } from "@/lib/present/format";
import { sparkline } from "@/lib/present/sparkline";
import type { Result } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";

// No green or red: whether a rise is good depends on what rose.
const ARROWS = [ArrowDownRight, ArrowRight, ArrowUpRight];

function TrendView({ points, change, period }: Trend): ReactNode {
  const Arrow = ARROWS[(change?.sign ?? 0) + 1] ?? ArrowRight;
  const path = sparkline(points);
  return (
    <>
      {change && (
        <dd className="flex gap-1 text-[13px] text-muted">
          <Arrow aria-hidden className="mt-0.5 size-3.5 shrink-0 text-ink" />
          {change.text}
        </dd>
      )}
      {period && <dd className="text-[13px] text-muted">{period}</dd>}
      {path && (
        <dd className="mt-auto pt-2">
          <svg
            aria-hidden
            data-sparkline
            viewBox="0 0 100 100"
            preserveAspectRatio="none"
            className="h-9 w-full overflow-visible"
          >
            <path
              d={path}
              vectorEffect="non-scaling-stroke"
              strokeLinejoin="round"
              className="fill-none stroke-[1.5] stroke-accent"
            />
          </svg>
        </dd>
      )}
    </>
  );
}

type FigureTileProps = { result: Result; trends?: Trend[]; takeaway: string; onDrill?(call: ToolCall): void };

/** A one-row result: each value, with its change and its line where it has a history. */
export function FigureTile({ result, trends, takeaway, onDrill }: FigureTileProps): ReactNode {
  const locale = useLocale();
  const [pick, setPick] = useState<Picked>();
  const { columns } = result;
  const [row = []] = result.rows;
  return (
    <div className="flex flex-col gap-2 px-4 pb-4">
      <dl className="grid grow grid-cols-[repeat(auto-fit,minmax(9rem,1fr))] gap-x-6 gap-y-3">
        {columns.map((column, at) => {
          const text = formatCell(row[at] ?? null, column, locale);
          const trend = trends?.find((each) => each.column === column.name);
          // As large as fits its tile on one line: a figure that wraps reads as two.
          const fontSize = `clamp(1rem, ${160 / (text.length || 1)}cqi, ${columns.length > 1 ? 1.5 : 1.875}rem)`;
          return (
            <div key={column.name} className="@container flex min-w-0 flex-col gap-0.5">
              <dt className={clsx("wrap-anywhere text-muted text-xs", columns.length === 1 && "sr-only")}>
                {heading(column)}
              </dt>
              <dd className="wrap-anywhere font-semibold tabular-nums leading-9 tracking-tight" style={{ fontSize }}>
                {onDrill && result.plan ? (
                  <button
                    type="button"
                    aria-haspopup="menu"
                    className="select-text text-left hover:text-accent"
                    onClick={(event) => setPick({ columns, row, column: at, at: centreOf(event.currentTarget) })}
                  >
                    {text}
                  </button>
                ) : (
                  text
                )}
              </dd>
              {trend && <TrendView {...trend} />}
            </div>
          );
        })}
      </dl>
      {takeaway && <p className="wrap-anywhere text-[13px]">{takeaway}</p>}
      <Notes notes={result.notes} />
      {pick && onDrill && (
        <DrillMenu {...{ pick, result, onDrill }} onEdit={onDrill} onClose={() => setPick(undefined)} />
      )}
    </div>
  );
}
