import type { Cell } from "@/lib/engines/engine";
import { columnIn, groupFor, type Reach } from "@/lib/plan/reach";
import { isNumeric } from "@/lib/present/column-kind";
import { argumentsOf, type ToolArgs } from "@/lib/present/drill-calls";
import type { Result } from "@/lib/results/result";
import type { ToolCall } from "../tool";

// A key driver or a highlight is a finding, not a group of the table's rows. It leads to the analysis that bears it out.

function driverLead(driver: string, scope: Reach, { column, value }: ToolArgs): ToolCall {
  if (!groupFor(columnIn(scope, driver)).bins) return { tool: "compare_groups", args: { column, value, by: driver } };
  return value === undefined && isNumeric(columnIn(scope, String(column)))
    ? { tool: "correlate", args: { x: driver, y: column } }
    : { tool: "compare_groups", args: { column: driver, by: column } };
}

/** `row` is one of the result's rows, or of its chart's, which are in the same order. */
export function closerLook(
  result: Pick<Result, "call" | "settled" | "rows" | "leads"> & { chartData?: { rows: Cell[][] } },
  row: Cell[],
  scope: Reach,
): ToolCall | undefined {
  const args = argumentsOf(result);
  const isIt = (other: Cell[]): boolean => other.length === row.length && other.every((cell, at) => cell === row[at]);
  const at = Math.max(result.rows.findIndex(isIt), result.chartData?.rows.findIndex(isIt) ?? -1);
  if (at < 0) return undefined;
  const lead =
    result.call.tool === "key_drivers" ? driverLead(String(result.rows[at]?.[0]), scope, args) : result.leads?.[at];
  if (!lead) return undefined;
  const own = lead.args as ToolArgs;
  const filters = own.filters ? [...(args.filters ?? []), ...own.filters] : args.filters;
  return { tool: lead.tool, args: { table: args.table, allRows: args.allRows, ...own, filters } };
}
