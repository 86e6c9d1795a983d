import type { Plan, PlanStep, StatedColumn } from "@/lib/plan/plan";
import type { Result, ResultColumn } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";

type SqlArgs = Pick<PlanStep, "sql" | "columns" | "editOf"> & Pick<Plan, "chart" | "allRows" | "totals">;

function ownSql({ call }: Result): SqlArgs | undefined {
  return call.tool === "run_sql" ? (call.args as SqlArgs) : undefined;
}

/** The statement to edit: a user's or a model's as it was written, and any other as it ran. */
export function sqlOf(result: Result): string {
  return ownSql(result)?.sql ?? result.sql;
}

/** The call that a result had before its SQL was edited. */
export function callBeforeSql(result: Result): ToolCall | undefined {
  return ownSql(result)?.editOf ?? result.plan?.steps?.find(({ editOf }) => editOf)?.editOf;
}

function statedColumn(column: ResultColumn): StatedColumn {
  const { name, label, source, format, grain, fiscalStart, binWidth, tails, group, measure } = column;
  const isPercent = format?.style === "percent";
  return {
    ...{ name, label: label?.slice(0, 500), grain, fiscalStart, binWidth, tails },
    role: group !== undefined ? "group" : measure !== undefined ? "measure" : undefined,
    format: isPercent ? "percent" : undefined,
    source: format && !isPercent ? source : undefined,
  };
}

/** The call for a result's SQL as the user has changed it. Its columns keep their headings and formats. */
export function withSql(result: Result, sql: string): ToolCall {
  const own = ownSql(result);
  if (own) return { tool: "run_sql", args: { ...own, sql } };
  // The text holds the default filters that applied, and must not get those that did not.
  const args: SqlArgs = {
    sql,
    allRows: true,
    columns: result.columns.map(statedColumn),
    chart: result.plan?.chart && { ...result.plan.chart, color: undefined, facet: undefined },
    // Where a row counts in several groups, the text has it there several times.
    totals: (result.totals && !result.columns.some(({ overlaps }) => overlaps)) || undefined,
    editOf: callBeforeSql(result) ?? result.call,
  };
  return { tool: "run_sql", args };
}
