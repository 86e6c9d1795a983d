import { freeName } from "@/lib/base/free-name";
import { msg } from "@/lib/present/messages";
import type { BoundPlan } from "@/lib/query/bind/plan";
import { type Threshold, thresholdOn } from "@/lib/query/bind/threshold";
import type { RunContext } from "@/lib/query/context";
import { rowsOf } from "@/lib/query/run";
import type { ComputedColumn } from "@/lib/results/result";
import { call, countRows } from "@/lib/tree/expr";
import { define, select, summarise } from "@/lib/tree/rel";
import { type Draft, outputsOf } from "./draft";

const COUNTS: ComputedColumn[] = [
  { name: "matching", type: "integer", fn: "count", label: msg("matching-label") },
  { name: "total", type: "integer", fn: "count", label: msg("out-of-label") },
];

/** Answers yes or no: of the one row of figures, or of whether any group passes. */
export async function answerTest(
  figures: Draft,
  threshold: Threshold,
  { groups }: BoundPlan,
  context: RunContext,
): Promise<Draft> {
  const { test, wording } = thresholdOn(outputsOf(figures), threshold);
  const evidence = groups.length > 0 ? COUNTS : figures.columns;
  const name = freeName(
    "answer",
    evidence.map((column) => column.name),
  );
  const whole =
    groups.length > 0
      ? summarise(
          figures.whole,
          [],
          [
            define(call("gt", countRows(test), 0), name),
            define(countRows(test), "matching"),
            define(countRows(), "total"),
          ],
        )
      : select(figures.whole, [define(call("coalesce", test, false), name), ...figures.whole.columns]);
  const rows = await rowsOf(whole, context);
  const [[yes, matching, total] = []] = rows;
  const among = groups.length > 0 ? { matching: Number(matching), groups: Number(total) } : undefined;
  return {
    ...figures,
    columns: [{ name, type: "boolean", label: msg("answer-label") }, ...evidence],
    rows,
    rowCount: rows.length,
    whole,
    summary: [msg("says-yes-or-no", { yes: yes === true, claim: wording, among }), ...figures.summary],
    chart: null,
    chartData: undefined,
  };
}
