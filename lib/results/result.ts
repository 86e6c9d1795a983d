import type { NumberFormat } from "@/lib/datasets/dataset";
import type { Cell, ColumnType } from "@/lib/engines/engine";
import type { CHART_KINDS, Cut, Grain, Plan, Show } from "@/lib/plan/plan";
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
  /** A cell is the lower edge of a bin this wide. */
  binWidth?: number;
  /** The bins at its ends that take in all values beyond them. */
  tails?: Cut["tails"];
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
};

/** Fields name columns of the result or, where there is `chartData`, of that. */
export type Chart = {
  /**
   * `waterfall`: y is [change], and `totals` are the bars at its two ends.
   * `forecast`: y is [value], with `band` blank on actual periods. `heatmap`: x across, `color` down, y is [value].
   */
  kind: (typeof CHART_KINDS)[number] | "waterfall" | "forecast";
  x?: string;
  y: string[];
  color?: string;
  facet?: string;
  stacked?: boolean;
  horizontal?: boolean;
  /** Columns with the two ends of an interval. */
  band?: [low: string, high: string];
  fit?: { slope: number; intercept: number };
  totals?: { start: { label: string; value: number }; end: { label: string; value: number } };
};

export type ComputedColumn = Omit<ResultColumn, "label"> & { label?: Message };

/** What a tool computes, in no language yet. */
export type Computed = {
  columns: ComputedColumn[];
  /** The first `PAGE_ROWS` rows. */
  rows: Cell[][];
  rowCount: number;
  summary: Message[];
  notes: Message[];
  /** Where `rowCount` is more than `rows` holds, this gives every row, in the same order each time. */
  sql: string;
  chart: Chart | null;
  /** What the chart draws where that is not `rows`: a sample, bins or the points behind a statistic. */
  chartData?: { columns: ComputedColumn[]; rows: Cell[][] };
  /** How the call was read, with names as the dataset spells them, where a plan can say it. */
  plan?: Plan;
  /** Where rows are findings: for each, the call that bears it out. Its filters add to this result's. */
  leads?: ToolCall[];
};

export type StoredResult = Computed & {
  id: string;
  ownerId: string;
  datasetId: string;
  dataVersion: number;
  /** Gives this result again, in any chat or board: earlier results are named in it by their ids. */
  call: ToolCall;
};

/** A result as the API and the page get it. */
export type Result = Pick<
  StoredResult,
  "id" | "datasetId" | "call" | "rows" | "rowCount" | "sql" | "chart" | "plan" | "leads"
> & {
  columns: ResultColumn[];
  summary: string;
  /** `summary` again in its parts, where they are too many for a paragraph: a lead, then the findings. */
  points?: string[];
  notes: Note[];
  chartData?: { columns: ResultColumn[]; rows: Cell[][] };
  /** The data has changed since this was computed. */
  stale: boolean;
};
