import { appError } from "@/lib/base/errors";
import type { Cell } from "@/lib/engines/engine";
import { quoteName } from "@/lib/engines/sql-text";
import { msg } from "@/lib/present/messages";
import { cellWording, labelOf } from "@/lib/present/result-roles";
import { type Computed, type ComputedColumn, PAGE_ROWS } from "@/lib/results/result";
import type { RunContext } from "@/lib/tools/tool";
import type { BoundPlan } from "../bind-plan";
import { countSql } from "../grouping/aggregates";
import type { Output } from "../grouping/groups";
import { measureColumn, type Threshold, thresholdOn } from "../grouping/thresholds";
import { literal } from "../scope/field";
import { uniqueNamer } from "../scope/names";
import { fetchPage, groupedSource, orderSql, selectList, termOf } from "./selection";

const MOST_PIVOT_VALUES = 100;

function asRead(column: ComputedColumn): Output {
  return { column, sql: quoteName(column.name) };
}

/** Turns the values of one group into columns. The sentence and the chart stay those of the long form. */
export async function pivoted(
  long: Computed,
  { pivot, scope, sort, plan, per }: BoundPlan,
  context: RunContext,
): Promise<Computed> {
  const across = long.columns.map(asRead)[pivot ?? -1];
  if (!across) return long;
  const source = `from (\n${long.sql}\n) as cells`;
  const listing = `select ${across.sql} ${source} group by 1 order by ${orderSql([termOf(across, scope.dialect)])}`;
  const found = await context.engine.run(`${listing} limit ${MOST_PIVOT_VALUES + 1}`, context.signal);
  const { name, type, grain, binWidth } = across.column;
  if (found.rows.length > MOST_PIVOT_VALUES)
    throw appError(422, msg("pivot-too-wide", { column: name, most: MOST_PIVOT_VALUES }));
  if (found.rows.length === 0) return long;

  const keys = long.columns.filter(({ group }) => group !== undefined && group !== pivot).map(asRead);
  const measures = long.columns.filter(
    ({ measure, derived }) => measure !== undefined && derived !== "matching" && derived !== "total",
  );
  const unique = uniqueNamer();
  for (const key of keys) unique(key.column.name);
  const cellsFor = (value: Cell): Output[] =>
    measures.map((column) => {
      const heading = cellWording(value, across.column);
      const test = value === null ? "is null" : `= ${literal(value, type)}`;
      const alone = measures.length === 1;
      const cell = `max(case when ${across.sql} ${test} then ${quoteName(column.name)} end)`;
      return {
        sql: column.fn?.startsWith("count") && !plan.having && per === undefined ? `coalesce(${cell}, 0)` : cell,
        column: {
          ...column,
          name: unique(`${String(value ?? "").replaceAll("\0", "") || "(blank)"}${alone ? "" : `_${column.name}`}`),
          label: alone ? heading : msg("pivot-label", { value: heading, of: labelOf(column) }),
          pivot: { value, grain, binWidth },
        },
      };
    });
  const outputs = [...keys, ...found.rows.flatMap(([value = null]) => cellsFor(value))];
  const rankBy = sort.flatMap(({ by, index, desc }) => {
    if (by === "key")
      return keys.filter(({ column }) => column.group === index).map((key) => termOf(key, scope.dialect, desc));
    const { name: measure, fn } = measureColumn(long.columns, index);
    return { sql: `${fn === "sum" || fn === "count" ? "sum" : "max"}(${quoteName(measure)})`, desc };
  });
  const thenBy = keys.map((key) => termOf(key, scope.dialect));
  const selection = {
    outputs,
    source: groupedSource(source, keys),
    rankBy,
    thenBy,
    limit: per === undefined ? plan.limit : undefined,
  };
  const { rows, rowCount, sqlOf, notes } = await fetchPage(selection, [], PAGE_ROWS, context);
  const chartData = long.chart ? (long.chartData ?? { columns: long.columns, rows: long.rows }) : undefined;
  return {
    ...long,
    columns: outputs.map(({ column }) => column),
    rows,
    rowCount,
    sql: sqlOf(selection),
    chartData,
    notes: [...long.notes, ...notes],
  };
}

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
