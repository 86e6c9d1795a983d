import { isTimeGrain, periodName } from "@/lib/plan/periods";
import type { Filter, Group } from "@/lib/plan/plan";
import { exclude, keepOnly } from "@/lib/present/drill";
import { argumentsOf, type ToolArgs } from "@/lib/present/drill-calls";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { hasField } from "@/lib/query/bind/scope";
import type { StoredResult } from "@/lib/results/result";
import { findTool } from "../registry";
import type { ToolCall } from "../tool";
import type { Ways } from "./drills";
import type { Tracing } from "./tracing";

/**
 * The ways on from an analysis's figure that are the same analysis again. They exist where each of its keys is a column
 * of the analysis's table, or a period and the analysis takes one. A cohort or a status is neither.
 */
export function analysisWays(
  result: StoredResult,
  keys: Filter[],
  { schema }: Tracing,
): Pick<Ways, "keep" | "exclude" | "split"> {
  const { call, within } = result;
  const known = findTool(call.tool).arguments;
  const args = argumentsOf(result);
  // No argument says what a board's period does to an analysis.
  if (!known || !args.table || within?.period) return {};
  const scope = bindScope(schema, { table: args.table });
  const board = (within?.categories ?? []).map(({ column, values }): Filter => ({ column, op: "in", values }));
  const base = {
    table: args.table,
    filters: [...(args.filters ?? []), ...board.filter(({ column }) => hasField(scope, column))],
  };
  const columns = keys.filter(({ column }) => hasField(scope, column));
  const [{ key, value } = { value: undefined }, another] = keys.filter((one) => !columns.includes(one));
  const takesPeriod =
    known.some(({ name, type }) => name === "period" && type === "period") && args.grain === key?.grain;
  const period =
    takesPeriod &&
    isTimeGrain(key?.grain) &&
    !key.fiscalStart &&
    typeof value === "string" &&
    periodName(value, key.grain);
  if (another || (columns.length < keys.length && !period)) return {};

  const again = (more: ToolArgs, from = call.args as ToolArgs): ToolCall => ({
    tool: call.tool,
    args: { ...from, ...more },
  });
  const narrowed = { filters: keepOnly(base, columns).filters, ...(period && { period, to: undefined }) };
  const grouping = known.find(({ name, type }) => type === "groups" || (name === "by" && type.startsWith("column")));
  const by = (group: Group): ToolCall | undefined => {
    if (!grouping || (grouping.type !== "groups" && (group.grain || group.bins))) return undefined;
    const split = { groups: [group], columns: [group.column] }[grouping.type as string] ?? group.column;
    return again({ ...narrowed, limit: undefined, ...(period && { grain: undefined }), [grouping.name]: split }, args);
  };
  return {
    ...(keys[0] && { keep: again(narrowed) }),
    ...(keys[0] && !period && { exclude: again({ filters: exclude(base, keys).filters }) }),
    ...(grouping && { split: { of: { table: args.table }, by } }),
  };
}
