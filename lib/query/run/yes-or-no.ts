import { uniqueNamer } from "@/lib/base/free-name";
import { msg } from "@/lib/present/messages";
import type { Computed } from "@/lib/results/result";
import type { RunContext } from "@/lib/tools/tool";
import type { BoundPlan } from "../bind-plan";
import { countSql } from "../grouping/aggregates";
import type { Output } from "../grouping/groups";
import { type Threshold, thresholdOn } from "../grouping/thresholds";
import { asRead, selectList } from "./selection";

/** Answers yes or no: of the one row of figures, or of whether any group passes. */
export async function tested(
  figures: Computed,
  test: Threshold,
  { groups }: BoundPlan,
  context: RunContext,
): Promise<Computed> {
  const { sql: passes, wording } = thresholdOn(figures.columns, test);
  const unique = uniqueNamer();
  const count = (name: string, label: "matching-label" | "out-of-label", condition?: string): Output => ({
    sql: countSql(condition),
    column: { name, type: "integer", fn: "count", label: msg(label) },
  });
  const evidence =
    groups.length > 0
      ? [count("matching", "matching-label", passes), count("total", "out-of-label")]
      : figures.columns.map(asRead);
  for (const { column } of evidence) unique(column.name);
  const answer: Output = {
    sql: groups.length > 0 ? `${countSql(passes)} > 0` : `coalesce(${passes}, false)`,
    column: { name: unique("answer"), type: "boolean", label: msg("answer-label") },
  };
  const outputs = [answer, ...evidence];
  const sql = `${selectList(outputs)}\nfrom (\n${figures.sql}\n) as figures`;
  const { rows } = await context.engine.run(sql, context.signal);
  const [[yes, matching, total] = []] = rows;
  const among = groups.length > 0 ? { matching: Number(matching), groups: Number(total) } : undefined;
  const summary = [msg("says-yes-or-no", { yes: yes === true, claim: wording, among }), ...figures.summary];
  return {
    ...figures,
    columns: outputs.map(({ column }) => column),
    rows,
    rowCount: rows.length,
    sql,
    summary,
    chart: null,
    chartData: undefined,
  };
}
