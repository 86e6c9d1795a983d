import {
  ChartArea,
  ChartBar,
  ChartColumn,
  ChartColumnBig,
  ChartColumnStacked,
  ChartLine,
  ChartPie,
  ChartScatter,
  Grid3x3,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Menu, MenuItem } from "@/components/ui/menu";
import type { Plan } from "@/lib/plan/plan";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import type { Chart, Result } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";
import { editText } from "./text";
import { chartWords } from "./words";

type Look = keyof typeof chartWords;

const MOST_SLICES = 12;
const LOOKS: Record<Look, { icon: LucideIcon; wish: NonNullable<Plan["chart"]> }> = {
  bar: { icon: ChartColumn, wish: { kind: "bar", horizontal: false, stacked: false } },
  across: { icon: ChartBar, wish: { kind: "bar", horizontal: true } },
  stacked: { icon: ChartColumnStacked, wish: { kind: "bar", stacked: true } },
  line: { icon: ChartLine, wish: { kind: "line" } },
  area: { icon: ChartArea, wish: { kind: "area" } },
  pie: { icon: ChartPie, wish: { kind: "pie" } },
  scatter: { icon: ChartScatter, wish: { kind: "scatter" } },
  histogram: { icon: ChartColumnBig, wish: { kind: "histogram" } },
  heatmap: { icon: Grid3x3, wish: { kind: "heatmap" } },
};

function lookOf({ kind, stacked, horizontal }: Chart): Look | undefined {
  if (kind === "bar" && (stacked || horizontal)) return stacked ? "stacked" : "across";
  return kind in LOOKS ? (kind as Look) : undefined;
}

/** The looks that this result's shape allows. */
function looksFor({ chart, chartData, ...result }: Result): Look[] {
  const { columns, rows } = chartData ?? result;
  const several = Boolean(chart?.color);
  const allowed: Partial<Record<Look, boolean>> = {
    stacked: several,
    heatmap: several,
    pie: !several && rows.length <= MOST_SLICES,
    scatter: columns.filter((column) => isNumeric(column) || isTemporal(column)).length > 1,
    histogram: columns.some(({ binWidth }) => binWidth),
  };
  return (Object.keys(LOOKS) as Look[]).filter((look) => allowed[look] ?? true);
}

/** The choice is part of the call, so that it lasts in the chat and on a board. */
export function ChartMenu({ result, onEdit }: { result: Result; onEdit(call: ToolCall): void }): ReactNode {
  const t = useText(editText);
  const names = useText(chartWords);
  const { plan, chart, call } = result;
  if (!(plan || call.tool === "run_sql") || result.rowCount < 2 || !result.columns.some(isNumeric)) return null;
  const current = chart ? lookOf(chart) : undefined;
  function choose(look: Look): void {
    const wish = { color: plan?.chart?.color, facet: plan?.chart?.facet, ...LOOKS[look].wish };
    onEdit(
      plan
        ? { tool: "query", args: { ...plan, chart: wish } }
        : { ...call, args: { ...(call.args as object), chart: wish } },
    );
  }
  const trigger = (
    <Button small look="quiet" icon={LOOKS[current ?? "bar"].icon}>
      <span className="@max-md:sr-only">{t.chart}</span>
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {looksFor(result).map((look) => (
        <MenuItem key={look} icon={LOOKS[look].icon} onSelect={() => choose(look)}>
          <span aria-current={look === current} className={look === current ? "font-semibold text-accent" : undefined}>
            {names[look]}
          </span>
        </MenuItem>
      ))}
    </Menu>
  );
}
