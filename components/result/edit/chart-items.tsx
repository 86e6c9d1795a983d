import {
  AlignHorizontalDistributeCenter,
  ChartArea,
  ChartBar,
  ChartBarStacked,
  ChartCandlestick,
  ChartColumn,
  ChartColumnBig,
  ChartColumnDecreasing,
  ChartColumnStacked,
  ChartLine,
  ChartNoAxesCombined,
  ChartPie,
  ChartScatter,
  Earth,
  Funnel,
  Grid3x3,
  type LucideIcon,
  Square,
  SquareCheck,
  Table2,
  TriangleRight,
} from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/components/ui/locale";
import { MenuItem } from "@/components/ui/menu";
import { unitsFor } from "@/lib/present/amounts";
import type { ChartWish } from "@/lib/present/chart-choice";
import { chartFor } from "@/lib/present/result-chart";
import type { Result } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";
import { heading, isAmount, isCharted } from "../cells";
import { chartWords, unitWords } from "./chart-text";
import { callFor, callWith, type Look, lookOf, ownPlan, wishOf } from "./looks";
import { editText } from "./text";

export type ItemsProps = { result: Result; onEdit(call: ToolCall): void };

const ICONS: Record<Look, LucideIcon> = {
  bar: ChartColumn,
  across: ChartBar,
  stacked: ChartColumnStacked,
  percent: ChartBarStacked,
  combo: ChartNoAxesCombined,
  line: ChartLine,
  area: ChartArea,
  pie: ChartPie,
  scatter: ChartScatter,
  histogram: ChartColumnBig,
  heatmap: Grid3x3,
  cohort: TriangleRight,
  pareto: ChartColumnDecreasing,
  waterfall: AlignHorizontalDistributeCenter,
  funnel: Funnel,
  box: ChartCandlestick,
  map: Earth,
  table: Table2,
};

function Toggle({ on, onSelect, children }: { on: boolean; onSelect(): void; children: string }): ReactNode {
  return (
    <MenuItem icon={on ? SquareCheck : Square} checked={on} onSelect={onSelect}>
      <span className="max-w-56 truncate">{children}</span>
    </MenuItem>
  );
}

/** The looks that fit the result, then the lines that its chart can carry. */
export function ChartItems({ result, onEdit }: ItemsProps): ReactNode {
  const t = useText(editText);
  const names = useText(chartWords);
  const { chart, columns } = result;
  const current = lookOf(chart);
  const wish = wishOf(result);
  const kept = { ...wish, kind: chart?.kind as ChartWish["kind"] };
  const amounts = columns.filter((column) => isAmount(column) && !column.derived && !column.pivot);
  const additions: [text: string, part: "line" | "target", value: string][] = [
    [t.averageLine, "line", "average"],
    [t.medianLine, "line", "median"],
    ...(amounts.length === 2 ? amounts : []).map((column): [string, "target", string] => [
      t.asTarget(heading(column)),
      "target",
      column.name,
    ]),
  ];
  const offered = additions.filter(
    ([, part, value]) => isCharted(result) && chartFor(result, { ...kept, [part]: value }),
  );
  return (
    <>
      <div className="grid grid-cols-2 gap-x-1">
        {(Object.keys(ICONS) as Look[]).map((look) => {
          const call = callFor(result, look);
          return (
            call && (
              <MenuItem key={look} icon={ICONS[look]} onSelect={() => onEdit(call)}>
                <span
                  aria-current={look === current}
                  className={look === current ? "font-semibold text-accent" : undefined}
                >
                  {names[look]}
                </span>
              </MenuItem>
            )
          );
        })}
      </div>
      {offered.length > 0 && <hr className="my-1" />}
      {offered.map(([text, part, value]) => {
        const on = Boolean(
          chart?.layers?.some((layer) =>
            layer.mark === "rule" ? part === "line" && layer.of === value : layer.mark === part && layer.y === value,
          ),
        );
        // A column that is named as a goal is one unless the wish says otherwise.
        const off = part === "target" ? false : undefined;
        return (
          <Toggle key={text} on={on} onSelect={() => onEdit(callWith(result, { ...kept, [part]: on ? off : value }))}>
            {text}
          </Toggle>
        );
      })}
      {isCharted(result) && chartFor(result, { ...kept, target: 0 }) && (
        <TargetField result={result} onSet={(target) => onEdit(callWith(result, { ...kept, target }))} />
      )}
    </>
  );
}

/** One goal for every bar, typed as the axis shows it. Left empty, it takes the line away. */
function TargetField({ result, onSet }: { result: Result; onSet(target?: number): void }): ReactNode {
  const t = useText(editText);
  const { target } = wishOf(result);
  const { format } = (result.chartData ?? result).columns.find(({ name }) => name === result.chart?.y[0]) ?? {};
  const scale = format?.style === "percent" ? 100 : 1;
  return (
    <label className="flex items-center gap-2 px-2 py-1">
      {t.targetLine}
      <input
        type="number"
        step="any"
        defaultValue={typeof target === "number" ? Number((target * scale).toPrecision(12)) : undefined}
        className="ml-auto h-7 w-28 rounded-md border bg-surface px-2"
        onKeyDown={(event) => {
          // The menu would take the digits for a search among its items.
          if (event.key !== "Escape") event.stopPropagation();
          const { valueAsNumber } = event.currentTarget;
          if (event.key === "Enter") onSet(Number.isFinite(valueAsNumber) ? valueAsNumber / scale : undefined);
        }}
      />
      {scale > 1 && "%"}
    </label>
  );
}

export function TableItems({ result, onEdit }: ItemsProps): ReactNode {
  const t = useText(editText);
  const units = useText(unitWords);
  const [plan, { totals }] = [ownPlan(result), result];
  const wish = wishOf(result);
  const set = (part: ChartWish): void => onEdit(callWith(result, { ...wish, ...part }));
  return (
    <>
      {Boolean(plan?.groupBy?.length) && (
        <Toggle
          on={Boolean(totals)}
          onSelect={() => onEdit({ tool: "query", args: { ...plan, totals: !totals || undefined } })}
        >
          {t.totals}
        </Toggle>
      )}
      <Toggle on={Boolean(wish.shade)} onSelect={() => set({ shade: !wish.shade || undefined })}>
        {t.shade}
      </Toggle>
      {unitsFor(result).map((unit) => (
        <Toggle
          key={unit}
          on={unit === wish.unit}
          onSelect={() => set({ unit: unit === wish.unit ? undefined : unit })}
        >
          {units[unit]}
        </Toggle>
      ))}
    </>
  );
}
