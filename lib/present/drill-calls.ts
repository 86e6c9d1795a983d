import type { DatasetDetail } from "@/lib/datasets/view";
import { isAggregated } from "@/lib/plan/edits";
import type { Filter, Group, Measure, Plan } from "@/lib/plan/plan";
import type { Result } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";
import { breakDown, exclude, type Figure, keepOnly, keysOf, rowsBehind } from "./drill";
import { rowsBehindSql } from "./sql-edit";

/** What can be done with a figure. `keep` and `exclude` take its result's place; the others are new results. */
type Drills = {
  keys: Filter[];
  rows?: ToolCall;
  split?(by: Group): ToolCall;
  /** `split` can't cut a column into periods or bins. */
  wholeColumns?: boolean;
  keep?: ToolCall;
  exclude?: ToolCall;
};

export type ToolArgs = Pick<Plan, "table" | "filters" | "allRows"> & Record<string, unknown>;
type Dataset = Pick<DatasetDetail, "tables" | "meanings">;

/** How `explain_change` names the line into which it folds the smallest segments. */
const FOLDED = /^… \+\d+$/;

/** A call's arguments with the defaults that it took. */
export function argumentsOf({ call, settled }: Pick<Result, "call" | "settled">): ToolArgs {
  return { ...(call.args as ToolArgs), ...settled };
}

/** A call that names no table ran on the one that holds its columns. */
export function tableOf({ tables }: Dataset, { plan, call }: Pick<Result, "plan" | "call">): string | undefined {
  const args = (plan ?? call.args) as ToolArgs;
  const named = [...Object.values(args), (args.measure as Measure | undefined)?.column];
  const held = ({ columns }: Dataset["tables"][number]): number =>
    columns.filter(({ name }) => named.includes(name)).length;
  return args.table ?? tables.toSorted((a, b) => held(b) - held(a))[0]?.name;
}

/** A figure leads somewhere if a plan gave it, or if its row holds values of the table. Rows of SQL can be anything. */
export function canDrill({ plan, call }: Result, columns: Figure["columns"]): boolean {
  if (plan) return true;
  return !["run_sql", "forecast"].includes(call.tool) && columns.some(({ source, fn }) => source && !fn);
}

const query = (args: Plan): ToolCall => ({ tool: "query", args });

function planDrills(plan: Plan, figure: Figure, { meanings }: Dataset): Drills {
  const keys = keysOf(plan, figure);
  const grouped = isAggregated(plan);
  return {
    keys,
    rows:
      grouped || plan.distinct || figure.identity
        ? query(rowsBehind(plan, figure, meanings.metrics))
        : rowsBehindSql(plan, figure),
    split: grouped ? (by) => query(breakDown(plan, figure, by)) : undefined,
    ...(keys.length > 0 && { keep: query(keepOnly(plan, keys)), exclude: query(exclude(plan, keys)) }),
  };
}

/** The periods that a figure of `explain_change` comes from: its own, or both. */
function periodsOf({ time, from, to }: ToolArgs, column?: string): Filter[] {
  const periods = [column !== "after" && from, column !== "before" && to].filter(Boolean);
  return periods.map((period) => ({
    column: String(time),
    op: "period",
    value: String(period),
    or: -1,
    narrows: true,
  }));
}

/** A statistical tool's figure, read as that of a plan which groups by the table's columns in its row. */
function toolDrills(result: Result, picked: Figure, dataset: Dataset): Drills {
  const { tool } = result.call;
  const args = result.call.args as ToolArgs;
  const { filters = [], allRows } = args;
  const change = tool === "explain_change";
  const compares = change || tool === "compare_groups";
  const columns = picked.columns.map((column, at) =>
    column.source && !column.fn ? { ...column, group: at } : { ...column, measure: 0 },
  );
  const figure = compares ? { ...picked, columns } : picked;
  const base = { table: tableOf(dataset, result), filters, allRows };
  const keys = keysOf(base, figure);
  if (keys.length === 0 || (change && keys.some(({ value }) => FOLDED.test(String(value))))) return { keys: [] };

  const periods = change ? periodsOf(args, figure.identity ? undefined : columns[figure.column]?.name) : [];
  const plan = { ...base, filters: [...filters, ...periods], measures: change ? [args.measure as Measure] : undefined };
  const narrowed = ({ filters: next }: Plan, more = {}): ToolCall => ({
    tool,
    args: { ...args, filters: next, ...more },
  });
  return {
    keys,
    rows: query(rowsBehind(plan, figure, dataset.meanings.metrics)),
    split: compares ? ({ column }) => narrowed(keepOnly(base, keys), { by: column, groups: undefined }) : undefined,
    wholeColumns: true,
    // One group alone leaves nothing to compare, and one point or bin nothing to analyse.
    keep: change ? narrowed(keepOnly(base, keys)) : undefined,
    exclude: narrowed(exclude(base, keys)),
  };
}

export function drillsOf(result: Result, figure: Figure, dataset: Dataset): Drills {
  return result.plan ? planDrills(result.plan, figure, dataset) : toolDrills(result, figure, dataset);
}
