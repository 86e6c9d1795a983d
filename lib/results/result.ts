import type { NumberFormat, Within } from "@/lib/datasets/dataset";
import type { Cell, ColumnType } from "@/lib/engines/engine";
import type { CHART_KINDS, CleanStep, Cut, Grain, Plan, Show, UNITS } from "@/lib/plan/plan";
import type { Bilingual } from "@/lib/present/locale";
import type { Message, Note } from "@/lib/present/messages";
import type { ToolCall } from "@/lib/tools/tool";

export const PAGE_ROWS = 1000;

export type ResultColumn = {
  /** Unique in its result, and the same in every language. */
  name: string;
  type: ColumnType;
  /** The table column behind this one. */
  source?: string;
  /** Its aggregate. */
  fn?: string;
  /** The heading for people, where it differs from `name`. */
  label?: string;
  format?: NumberFormat;
  /** A cell is a p-value, which may be too small to hold. */
  pValue?: boolean;
  /** A cell is the first day of a period of this grain; for `weekday` 1 is Monday. */
  grain?: Grain;
  /** The month in which its years and quarters begin, if not January. */
  fiscalStart?: number;
  /** A cell is the lower edge of a bin this wide. */
  binWidth?: number;
  /** The bins at its ends that take in all values beyond them. */
  tails?: Cut["tails"];
  /** Its labels in their order. Any others come after them. */
  labels?: string[];
  /** Cells that an analysis made, as each reader is shown them. */
  words?: Record<string, Bilingual>;
  /** A row may count in several groups, so this measure's cells don't add up to the whole. */
  overlaps?: boolean;
  /** Its index in the plan's `groupBy`. */
  group?: number;
  /** Its index in the plan's `measures`. */
  measure?: number;
  /** Comes with that measure: what it shows, or a rate's two counts. */
  derived?: Show | "matching" | "total";
  /** For a count of some rows: the column that counts them all. */
  outOf?: string;
  /** The group cell that this column of a pivot stands for. */
  pivot?: Cut & { value: Cell };
  /** The last column of a pivot with totals: each row's total. */
  rowTotal?: boolean;
  /** In a ranking that a limit has cut: this measure's total over all groups, where it adds up. */
  whole?: number;
};

/** What is drawn over a chart's own marks, along the same x. `right` puts it on a second value axis. */
export type Layer =
  /** A column as a line. */
  | { mark: "line"; y: string; right?: boolean }
  /** A column of goals: a stroke across each bar, or a dashed line beside a line. */
  | { mark: "target"; y: string }
  /** A level line. It is captioned with `label`, or else with what it is `of`, and its value. */
  | { mark: "rule"; value: number; right?: boolean; of?: "average" | "median" | "target"; label?: string };

/**
 * A plain description, whose fields name columns of the result or, where there is `chartData`, of that.
 *
 * | `kind` | Draws |
 * | --- | --- |
 * | `bar`, `line`, `area`, `histogram`, `scatter` | A series for each of `y`, or for each value of `color`. |
 * | `combo` | Bars of `y`, under the `line` in its `layers`. |
 * | `pareto` | Bars of [y], largest first, under their running share of all of them, or of the column's `whole`. |
 * | `pie` | Slices of [y], and one for the rest of the column's `whole`. |
 * | `forecast` | A line of [y], dashed where `band` is not blank. |
 * | `waterfall` | Steps of [y] between `totals` or `levels`. With neither, they start at zero and end in their sum. |
 * | `funnel` | A stage of [y] for each row, in the rows' order, with its share of the first and of the one before. |
 * | `box` | For each x, `y` is [least, lower quartile, median, upper quartile, greatest]. |
 * | `heatmap` | Tiles of [y]: `x` across and `color` down. |
 * | `cohort` | The same with figures: `color` is the cohort, `x` the periods since, and `size` its members. |
 * | `map` | [y] for the places that `x` names in `map`; or dots `at` two columns, named by `x` and sized by [y], if given. |
 * | `table` | Nothing: the table is the view. |
 *
 * A `funnel` or `waterfall` with no `x` draws the one row that there is, with a step for each of `y`.
 */
export type Chart = {
  kind: (typeof CHART_KINDS)[number] | "forecast";
  x?: string;
  y: string[];
  color?: string;
  facet?: string;
  /** For `bar`, `combo`, `pareto`, `line`, `area`, `histogram`, `scatter` and `box`. */
  layers?: Layer[];
  stacked?: boolean;
  /** Each stack is scaled to 100%. The rows hold the amounts, not the shares. */
  percent?: boolean;
  horizontal?: boolean;
  /** Columns with the two ends of an interval. */
  band?: [low: string, high: string];
  fit?: { slope: number; intercept: number };
  /** The bars at a waterfall's two ends, where they are not among its rows. */
  totals?: { start: { label: string; value: number }; end: { label: string; value: number } };
  /** The indexes of a waterfall's rows that hold a level (an opening, a subtotal, a closing) and not a change. */
  levels?: number[];
  size?: string;
  map?: "world" | "us" | "china";
  at?: [longitude: string, latitude: string];
  /** The table's amounts are shaded by their size. */
  shade?: boolean;
  /** The table's large amounts are written in this unit. */
  unit?: (typeof UNITS)[number];
};

export type ComputedColumn = Omit<ResultColumn, "label"> & { label?: Message };

/** A cleaning step that would mend something in a table, and the call that `show`s the rows at fault. */
export type Fix = { table: string; step: CleanStep; text: Message; label: Message; show?: ToolCall };

/** What a tool computes, in no language yet. */
export type Computed = {
  columns: ComputedColumn[];
  /** The first `PAGE_ROWS` rows; once stored, fewer if they are long. */
  rows: Cell[][];
  rowCount: number;
  /** Texts in `rows` were cut to be stored, so they can only be shown; `sql` gives them whole. */
  shortened?: true;
  /** One row like the others, with null for each group. */
  totals?: Cell[];
  /** With several groups: a row for each value of the first, with null for the others. */
  subtotals?: Cell[][];
  summary: Message[];
  /** The two periods of `time` that its sentence compares, which "why?" then asks about. */
  compared?: { time: string; from: string; to: string };
  /** A noun phrase for the rows that it was computed from, for a quiet line under the sentence. */
  population?: Message;
  notes: Message[];
  /** Where `rowCount` is more than `rows` holds, this gives every row, in the same order each time. */
  sql: string;
  /** `sql` holds a user's or a model's own, and so runs only in the sandbox. */
  sandboxed?: true;
  chart: Chart | null;
  /** What the chart draws where that is not `rows`: a sample, bins or the points behind a statistic. */
  chartData?: { columns: ComputedColumn[]; rows: Cell[][] };
  /** How the call was read, with names as the dataset spells them, where a plan can say it. */
  plan?: Plan;
  /** The board's filter that it took. `plan` holds its own share of that, but not its steps' or joins'. */
  within?: Pick<Within, "period" | "categories">;
  /** The call's arguments with the defaults that were taken, which are its definitions. */
  settled?: Record<string, unknown>;
  /** Where rows are findings: for each, the call that bears it out. Its filters add to this result's. */
  leads?: ToolCall[];
  /** For what is wrong with the data that it read. */
  fixes?: Fix[];
};

export type StoredResult = Computed & {
  id: string;
  ownerId: string;
  datasetId: string;
  dataVersion: number;
  /** Gives this result again, in any chat or board: earlier results are named in it by their ids. */
  call: ToolCall;
};

/** The rows at hand that may be exported, or computed with. */
export function exactRows({ rows, shortened }: Pick<Computed, "rows" | "shortened">): Cell[][] {
  return shortened ? [] : rows;
}

/** A result as the API and the page get it. */
export type Result = Pick<
  StoredResult,
  | "id"
  | "datasetId"
  | "call"
  | "rows"
  | "rowCount"
  | "shortened"
  | "totals"
  | "subtotals"
  | "sql"
  | "chart"
  | "plan"
  | "settled"
  | "leads"
> & {
  columns: ResultColumn[];
  summary: string;
  /** `summary` again in its parts, where they are too many for a paragraph: a lead, then the findings. */
  points?: string[];
  /** Which rows it was computed from: "Based on the 494 employees where …". */
  population?: string;
  notes: Note[];
  fixes?: (Omit<Fix, "text" | "label"> & { text: string; label: string })[];
  /** The plan's cleaning steps in words, for each of its `cleanedParts`. */
  cleaning?: string[][];
  chartData?: { columns: ResultColumn[]; rows: Cell[][] };
  /** The data has changed since this was computed. */
  stale: boolean;
};
