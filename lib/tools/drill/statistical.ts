import type { Filter, Measure, Plan } from "@/lib/plan/plan";
import { exclude, type Figure, keepOnly, keysOf } from "@/lib/present/drill";
import type { ToolArgs } from "@/lib/present/drill-calls";
import type { ToolCall } from "../tool";
import type { Ways } from "./drills";
import { rowsBehind } from "./plan-rows";
import type { Tracing } from "./tracing";

/** How `explain_change` names the line into which it folds the smallest segments. */
const FOLDED = /^… \+\d+$/;

/** The periods that a figure of `explain_change` comes from: its own, or both. */
function periodsOf({ time, from, until, to }: ToolArgs, column?: string): Filter[] {
  const earlier: Partial<Filter> = until
    ? { op: "between", values: [String(from), String(until)] }
    : { value: String(from) };
  const periods = [...(column === "after" ? [] : [earlier]), ...(column === "before" ? [] : [{ value: String(to) }])];
  return periods.map((period) => ({ column: String(time), op: "period", ...period, or: -1, narrows: true }));
}

/** A statistical tool's figure, read as that of a plan which groups by the table's columns in its row. */
export async function statisticalWays(tool: string, args: ToolArgs, picked: Figure, tracing: Tracing): Promise<Ways> {
  const { table, filters = [], allRows } = args;
  const change = tool === "explain_change";
  const compares = change || tool === "compare_groups";
  const columns = picked.columns.map((column, at) =>
    column.source && !column.fn ? { ...column, group: at } : { ...column, measure: 0 },
  );
  const figure = compares ? { ...picked, columns } : picked;
  const base = { table, filters, allRows };
  const keys = keysOf(base, figure);
  if (keys.length === 0 || (change && keys.some(({ value }) => FOLDED.test(String(value)))))
    return { keys: [], leads: [] };

  const periods = change ? periodsOf(args, figure.identity ? undefined : columns[figure.column]?.name) : [];
  const rows = keepOnly({ ...base, filters: [...filters, ...periods] }, keys);
  const measure = change ? (args.measure as Measure) : { fn: "count" as const };
  const whole: Figure = { columns: [{ name: "", type: "number", measure: 0 }], row: [], column: 0 };
  const narrowed = ({ filters: next }: Plan, more = {}): ToolCall => ({
    tool,
    args: { ...args, filters: next, ...more },
  });
  return {
    keys,
    leads: (await rowsBehind({ ...rows, measures: [measure] }, whole, [], tracing)).leads,
    split: compares
      ? {
          of: base,
          by: ({ column, grain, bins }) =>
            grain || bins ? undefined : narrowed(keepOnly(base, keys), { by: column, groups: undefined }),
        }
      : undefined,
    // One group alone leaves nothing to compare, and one point or bin nothing to analyse.
    keep: change ? narrowed(keepOnly(base, keys)) : undefined,
    exclude: narrowed(exclude(base, keys)),
  };
}
