import { sumOf } from "@/lib/base/lists";
import { heading } from "@/lib/present/cell-texts";
import { formatCell, formatCompact } from "@/lib/present/format";
import { INK, NEUTRAL, OPPOSITE, PRIMARY } from "../look";
import { word } from "../report";
import { type Draw, fontOf, PERCENT } from "./canvas";
import { cellOf, columnOf, type Drawing, largest, valuesOf } from "./data";
import { UNSEEN } from "./retouch";

const MOST_STEPS = 60;

/** A step for each row or, with no `x`, for each measure of the one row. */
function stepsOf(drawing: Drawing): { name: string; value: number }[] {
  const { chart, rows, locale } = drawing;
  const valueIn = (row: Drawing["rows"][number] | undefined, y?: string): number => valuesOf(drawing, [row], y)[0] ?? 0;
  if (!chart.x) return chart.y.map((y) => ({ name: heading(columnOf(drawing, y)), value: valueIn(rows[0], y) }));
  return rows.map((row) => ({
    name: formatCompact(cellOf(drawing, row, chart.x), columnOf(drawing, chart.x), locale),
    value: valueIn(row, chart.y[0]),
  }));
}

export const funnel: Draw = (drawing, canvas) => {
  const steps = stepsOf(drawing);
  if (steps.length > MOST_STEPS) return undefined;
  const measure = columnOf(drawing, drawing.chart.y[0]);
  const values = steps.map(({ value }) => value);
  const [first = 0] = values;
  const pointLabels = values.map((value, at) => ({
    text:
      formatCompact(value, measure, drawing.locale) +
      (at > 0 && first > 0 ? `  (${formatCell(value / first, PERCENT, drawing.locale)})` : ""),
    position: "outsideEnd" as const,
    font: fontOf(canvas, INK),
  }));
  return {
    type: "bar",
    categories: steps.map(({ name }) => name),
    series: [{ name: heading(measure), values, color: PRIMARY, pointLabels }],
    gapWidth: 30,
    legend: false,
    categoryAxis: { font: fontOf(canvas), reverseOrder: true },
    valueAxis: { visible: false, gridlines: false, minimum: 0, maximum: largest(values) * 1.25 || undefined },
  };
};

/** Stacked columns on an unseen foot, as analysts build one: PowerPoint's own kind opens in few other programs. */
export const waterfall: Draw = (drawing, canvas) => {
  const { chart, locale } = drawing;
  const { start, end } = chart.totals ?? {};
  const measure = columnOf(drawing, chart.y[0]);
  const own = stepsOf(drawing).map((step, at) => ({ ...step, level: chart.levels?.includes(at) ?? false }));
  if (own.length > MOST_STEPS) return undefined;
  const level = (name: string, value: number): (typeof own)[number] => ({ name, value, level: true });
  const closing = chart.levels
    ? []
    : [
        level(
          word("total", locale),
          sumOf(own, ({ value }) => value),
        ),
      ];
  const steps =
    start && end ? [level(start.label, start.value), ...own, level(end.label, end.value)] : [...own, ...closing];
  let reached = 0;
  const bars = steps.map((step) => {
    const from = step.level ? 0 : reached;
    reached = from + step.value;
    return { ...step, low: Math.min(from, reached), high: Math.max(from, reached), reached };
  });
  const foot = bars.map(({ low, high }) => (low > 0 ? low : Math.min(high, 0)));
  const crosses = ({ low, high }: (typeof bars)[number]): boolean => low < 0 && high > 0;
  const lengths = bars.map((bar) => (crosses(bar) ? bar.high : bar.low < 0 ? bar.low - bar.high : bar.high - bar.low));
  const colors = bars.map(({ level, value }) => (level ? NEUTRAL : value < 0 ? OPPOSITE : PRIMARY));
  const rough = largest(lengths) >= 1000;
  const pointLabels = bars.map(({ level, value }) => ({
    text: (!level && value > 0 ? "+" : "") + formatCompact(rough ? Math.round(value) : value, measure, locale),
    position: "above" as const,
    font: fontOf(canvas, INK),
  }));
  const [least, most] = [Math.min(...bars.map((bar) => bar.reached)), Math.max(...bars.map((bar) => bar.reached))];
  const cut = bars[0]?.level && least > most * 0.6 && most > least;
  if (cut) drawing.captions.add(word("cutAxis", locale));
  return {
    type: "column",
    stacking: "stacked",
    categories: bars.map(({ name }) => name),
    series: [
      { name: word("base", locale), values: foot, color: UNSEEN },
      { name: heading(measure), values: lengths, colors },
      { name: word("belowZero", locale), values: bars.map((bar) => (crosses(bar) ? bar.low : null)), colors },
      {
        name: word("labels", locale),
        values: bars.map(({ high }) => high),
        type: "line",
        color: UNSEEN,

        pointLabels,
      },
    ],
    gapWidth: 40,
    legend: false,
    categoryAxis: { font: fontOf(canvas) },
    valueAxis: { visible: false, gridlines: false, minimum: cut ? least - (most - least) * 0.6 : undefined },
  };
};
