import type { Cell } from "@/lib/engines/engine";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import type { ToolArgs } from "@/lib/present/drill-calls";
import type { Result } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";
import { columnIn, type EditScope, groupFor } from "./edit/scope";

// A row of these tools is a finding, not a group of the table's rows. It leads to the analysis that bears it out.

type Finding = Record<string, Cell | undefined>;
type Lead = [tool: string, args: object];

function driverLead({ driver }: Finding, scope: EditScope, { column, value }: ToolArgs): Lead {
  if (!groupFor(columnIn(scope, String(driver))).bins) return ["compare_groups", { column, value, by: driver }];
  const isAverage = value === undefined && isNumeric(columnIn(scope, String(column)));
  return isAverage ? ["correlate", { x: driver, y: column }] : ["compare_groups", { column: driver, by: column }];
}

/** A highlight's `column` may be "X × Y", and its `group` reads "Column = value", with ∅ for a blank. */
function highlightLead(finding: Finding, scope: EditScope, { filters = [] }: ToolArgs): Lead | undefined {
  const column = String(finding.column);
  const group = String(finding.group);
  const heading = (text: string, sign: string): string | undefined =>
    scope.columns.find(({ name }) => text.startsWith(`${name} ${sign} `))?.name;
  if (typeof finding.r === "number") {
    const x = heading(column, "×");
    return x ? ["correlate", { x, y: column.slice(`${x} × `.length) }] : undefined;
  }
  const by = heading(group, "=");
  if (!by) return undefined;
  if (group === `${column} = ∅`) return ["query", { filters: [...filters, { column, op: "blank", key: {} }] }];
  if (typeof (finding.other_mean ?? finding.other_proportion) === "number") return ["compare_groups", { column, by }];
  const grain = isTemporal(columnIn(scope, by)) ? "month" : undefined;
  const measure = column === by ? { fn: "count" } : { fn: "sum", column };
  return ["query", { groupBy: [{ column: by, grain }], measures: [measure] }];
}

const LEADS = new Map([
  ["key_drivers", driverLead],
  ["highlights", highlightLead],
]);

export function listsFindings({ call }: Result): boolean {
  return LEADS.has(call.tool);
}

/** `row` is one of the result's rows, or of its chart's, which are in the same order. */
export function closerLook(result: Result, row: Cell[], scope: EditScope): ToolCall | undefined {
  const cells = result.rows[result.chartData?.rows.indexOf(row) ?? -1] ?? row;
  const finding = Object.fromEntries(result.columns.map(({ name }, at) => [name, cells[at]]));
  const args = result.call.args as ToolArgs;
  const lead = LEADS.get(result.call.tool)?.(finding, scope, args);
  return (
    lead && { tool: lead[0], args: { table: args.table, filters: args.filters, allRows: args.allRows, ...lead[1] } }
  );
}
