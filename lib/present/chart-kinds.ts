import { sum, unique } from "@/lib/base/lists";
import type { Plan } from "@/lib/plan/plan";
import type { Chart, ComputedColumn } from "@/lib/results/result";
import { MOST_CATEGORIES, MOST_SERIES } from "./chart-fit";
import { addsUp, isNumeric, isTemporal, spacedName } from "./column-kind";
import { atlasFor } from "./places/places";
import { cellsIn, comparesPeriods, isTime, type Shape } from "./result-roles";

/** `color`, `facet` and `target` name columns of the result. */
export type ChartWish = NonNullable<Plan["chart"]>;
export type Channels = { x: ComputedColumn; y: ComputedColumn[]; color?: ComputedColumn; facet?: ComputedColumn };
/** A result with a column on each channel. `lead` is the first of `y`. */
export type Draft = Channels & { shape: Shape; lead: ComputedColumn; wish: ChartWish };

type Rule = {
  /** What the chart holds beyond its channels, or false where it can't be drawn or would mislead. */
  fit(draft: Draft): Partial<Chart> | false;
  /** Whether it is plainly the best, where it fits and no kind was asked for. */
  suits?(draft: Draft): boolean;
};

const MOST_SLICES = 12;
const FEW_SLICES = 6;
const MOST_STAGES = 12;
/** Fewer places are compared better as bars. */
const MANY_PLACES = 15;
const BOX = ["min", "percentile", "median", "percentile", "max"];

export function distinct(shape: Shape, column: ComputedColumn | undefined): number {
  return column ? new Set(cellsIn(shape, column)).size : 0;
}

const numbers = ({ shape, lead }: Draft): number[] => cellsIn(shape, lead).map(Number);
const isPositive = (draft: Draft): boolean => numbers(draft).every((value) => value >= 0);
const leadOnly = ({ lead }: Draft): Partial<Chart> => ({ y: [lead.name] });
const isPercent = ({ format }: ComputedColumn): boolean => format?.style === "percent";
/** Distinct counts may be set side by side as parts, though the page gives them no total. */
const isPart = (column: ComputedColumn): boolean => addsUp(column) || column.fn === "count_distinct";

function hasEveryGroup({ sorted, partial, rows, rowCount }: Shape): boolean {
  return !sorted?.cut && !sorted?.nth && !partial && rows.length >= rowCount;
}

/** A share of only the groups that are shown would pass for a share of all. */
function knowsWhole({ shape, lead }: Draft): boolean {
  return hasEveryGroup(shape) || lead.whole !== undefined;
}

function stacking({ shape, y, color, wish }: Draft, usually: boolean): Partial<Chart> {
  const parts = color ? y.slice(0, 1) : y;
  const positive = parts.every((part) => cellsIn(shape, part).every((cell) => Number(cell) >= 0));
  const several = color !== undefined || parts.length > 1;
  if (wish.percent && several && positive && parts.every(addsUp) && hasEveryGroup(shape))
    return { stacked: true, percent: true };
  // One series' running totals do stack on another's.
  const stacks = parts.every((part) =>
    isPart(part.derived === "running_total" ? { ...part, derived: undefined } : part),
  );
  return { stacked: stacks && (wish.stacked ?? wish.percent ?? usually) };
}

function lying({ shape, x, wish }: Draft): Partial<Chart> {
  const longest = Math.max(...cellsIn(shape, x).map((cell) => String(cell).length));
  return { horizontal: wish.horizontal ?? (x.type === "text" && distinct(shape, x) * longest > 70) };
}

/** The cohort is the earlier period of each row, or the period beside a count of periods. */
function cohortOf({ shape, x, color }: Draft): [cohort: ComputedColumn, since: ComputedColumn] | undefined {
  if (!color) return undefined;
  const follows = (cohort: ComputedColumn, since: ComputedColumn): boolean => {
    if (!isTime(cohort)) return false;
    const [starts, cells] = [cellsIn(shape, cohort), cellsIn(shape, since)];
    if (!isTime(since)) return since.type === "integer" && !since.grain && cells.every((cell) => Number(cell) >= 0);
    const ordered = cells.every((cell, at) => cell === null || String(cell) >= String(starts[at] ?? ""));
    return since.grain === cohort.grain && ordered;
  };
  if (follows(color, x)) return [color, x];
  return follows(x, color) ? [x, color] : undefined;
}

function placesIn({ shape, x }: Draft): ReturnType<typeof atlasFor> {
  return x.type === "text" ? atlasFor(x.source ?? x.name, unique(cellsIn(shape, x))) : undefined;
}

/** When each kind may be drawn. With no wish, the first that suits is. */
export const KIND_RULES = {
  box: {
    fit: (draft) => {
      const y = draft.shape.columns.filter((column) => column.fn && column.source === draft.lead.source);
      const isBox = y.map(({ fn }) => fn).join() === BOX.join() && y.every(isNumeric);
      return isBox && { y: y.map(({ name }) => name), ...lying(draft) };
    },
    suits: ({ shape }) => ["25", "75"].every((p) => shape.columns.some(({ name }) => name.includes(p))),
  },
  histogram: {
    fit: (draft) => (isNumeric(draft.x) || isTemporal(draft.x)) && stacking(draft, draft.color !== undefined),
    suits: ({ x, lead }) => Boolean(x.binWidth) && lead.fn === "count",
  },
  cohort: {
    fit: (draft) => {
      const [cohort, since] = cohortOf(draft) ?? [];
      return !!cohort && !!since && { ...leadOnly(draft), x: since.name, color: cohort.name };
    },
    suits: ({ shape, x, color }) =>
      distinct(shape, color) > 2 &&
      ((!!color && isTime(x) && isTime(color)) || /cohort|since|同期群/.test(spacedName(`${x.name} ${color?.name}`))),
  },
  heatmap: {
    fit: (draft) => draft.color !== undefined && leadOnly(draft),
    suits: ({ shape, x, color, facet }) =>
      !facet && distinct(shape, color) > (isTime(x) ? MOST_SERIES : 8) && !shape.sorted?.cut,
  },
  map: {
    fit: (draft) => {
      const places = !draft.color && placesIn(draft);
      return !!places && places.found >= 0.5 && { ...leadOnly(draft), map: places.atlas };
    },
    suits: (draft) => {
      const { shape, x, y } = draft;
      const ranked = shape.sorted && (shape.sorted.asked !== false || shape.sorted.cut);
      return !ranked && y.length === 1 && distinct(shape, x) >= MANY_PLACES && (placesIn(draft)?.found ?? 0) >= 0.85;
    },
  },
  funnel: {
    fit: (draft) => {
      const { shape, x, color, lead } = draft;
      const stages = !color && !isTime(x) && !x.binWidth && shape.rowCount <= MOST_STAGES;
      return stages && isPart(lead) && isPositive(draft) && leadOnly(draft);
    },
    // A count of rows by their present stage is no funnel: those at a later one have left the earlier.
    suits: (draft) =>
      (/funnel|漏斗/i.test(draft.x.name) ||
        (/\b(stage|step)\b|阶段|环节|步骤/.test(spacedName(draft.x.name)) && draft.lead.fn === "count_distinct")) &&
      draft.y.length === 1 &&
      draft.shape.rowCount > 2 &&
      numbers(draft).every((value, at, all) => value <= (all[at - 1] ?? value)),
  },
  combo: {
    fit: ({ shape, color, y }) => {
      // A change or a share is drawn with the measure that it comes from.
      const own = shape.columns.filter((column) => y[0]?.measure !== undefined && column.measure === y[0].measure);
      const pair = y.length > 1 ? y : own.filter(({ derived }) => derived !== "matching" && derived !== "total");
      const line = pair.findLast(isPercent) ?? pair.at(-1);
      const [bars] = pair.filter((column) => column !== line);
      if (color || !bars || !line) return false;
      const [a = 0, b = 0] = [bars, line].map((column) =>
        sum(cellsIn(shape, column).map((cell) => Math.abs(Number(cell)))),
      );
      const right = isPercent(bars) !== isPercent(line) || Math.max(a, b) > 4 * Math.min(a, b);
      return { y: [bars.name], layers: [{ mark: "line", y: line.name, right }] };
    },
    suits: ({ shape, x, y }) =>
      isTime(x) &&
      !shape.sorted &&
      distinct(shape, x) <= 36 &&
      y.length === 2 &&
      y.filter(isPercent).length === 1 &&
      y.some(addsUp),
  },
  line: {
    fit: () => ({}),
    suits: ({ shape, x, lead, color, wish }) => {
      const quantity = isNumeric(x) && x.group !== undefined && !x.grain && !x.binWidth && distinct(shape, x) > 30;
      const changes = comparesPeriods(lead.derived) && !color;
      return (isTime(x) || quantity) && distinct(shape, x) > 2 && !shape.sorted && !changes && !wish.percent;
    },
  },
  pie: {
    fit: (draft) =>
      !draft.color &&
      distinct(draft.shape, draft.x) <= MOST_SLICES &&
      // Percentages are slices where they are a whole between them.
      (isPart(draft.lead) || (isPercent(draft.lead) && Math.abs(sum(numbers(draft)) - 1) < 1e-3)) &&
      isPositive(draft) &&
      knowsWhole(draft) &&
      leadOnly(draft),
    suits: ({ shape }) =>
      shape.columns.some(({ derived }) => derived === "share") && !shape.sorted?.cut && shape.rowCount <= FEW_SLICES,
  },
  bar: {
    fit: (draft) => {
      const { shape, x, lead, color } = draft;
      const sparse = shape.rows.length < (distinct(shape, x) * distinct(shape, color)) / 2;
      const adds = lead.fn === "sum" || lead.fn === "count";
      return { ...lying(draft), ...stacking(draft, adds && (sparse || distinct(shape, color) > 4)) };
    },
    suits: () => true,
  },
  area: { fit: (draft) => stacking(draft, draft.color !== undefined) },
  scatter: { fit: (draft) => (isNumeric(draft.x) || isTemporal(draft.x)) && leadOnly(draft) },
  pareto: {
    fit: (draft) => {
      const { shape, x, color, facet, lead } = draft;
      const largest = hasEveryGroup(shape) || (shape.sorted?.by === lead && shape.sorted.desc);
      const ranks = !color && !facet && !isTime(x) && !x.binWidth && largest;
      return ranks && addsUp(lead) && isPositive(draft) && knowsWhole(draft) && leadOnly(draft);
    },
  },
  waterfall: {
    fit: (draft) => {
      const { shape, x, color, facet, lead } = draft;
      const steps = !color && !facet && !x.binWidth && shape.rowCount <= MOST_CATEGORIES;
      return steps && addsUp(lead) && knowsWhole(draft) && leadOnly(draft);
    },
  },
} satisfies Record<Exclude<ChartWish["kind"], "table" | undefined>, Rule> as Partial<Record<Chart["kind"], Rule>>;
