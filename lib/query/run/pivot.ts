import { appError } from "@/lib/base/errors";
import { uniqueNamer } from "@/lib/base/free-name";
import type { Cell } from "@/lib/engines/engine";
import { quoteName } from "@/lib/engines/sql-text";
import { describeRows } from "@/lib/present/describe";
import { msg } from "@/lib/present/messages";
import { cellWording, labelOf } from "@/lib/present/result-roles";
import { type Computed, PAGE_ROWS } from "@/lib/results/result";
import type { RunContext } from "@/lib/tools/tool";
import type { BoundPlan } from "../bind-plan";
import type { Population } from "../filters/population";
import { rankingOf } from "../grouping/grouping";
import type { Output } from "../grouping/groups";
import { qualified } from "../grouping/shows";
import { measureColumn } from "../grouping/thresholds";
import { literal } from "../scope/field";
import { CHART_ROWS, drawResult, wishOf } from "./drawing";
import { asRead, fetchPage, groupedSource, orderSql, termOf } from "./selection";

const MOST_PIVOT_VALUES = 100;

/** The long form of only those rows that a limit has left in the pivot `wide`, with their own sentence and chart. */
async function narrowed(
  long: Computed,
  wide: string,
  keys: Output[],
  bound: BoundPlan,
  population: Population,
  context: RunContext,
): Promise<Computed> {
  const { columns } = long;
  const same = keys.map(({ sql }) => `cells.${sql} is not distinct from kept.${sql}`).join(" and ");
  const order = columns.flatMap(({ group }, at) => (group === undefined ? [] : at + 1)).join(", ");
  const source = `from (\n${long.sql}\n) as cells join (\n${wide}\n) as kept on ${same}`;
  const outputs = columns.map((column) => qualified("cells", asRead(column)));
  const selection = { outputs, source, rankBy: [], thenBy: [{ sql: order }] };
  const { rows, rowCount, sqlOf } = await fetchPage(selection, [], CHART_ROWS, context);
  const shape = { columns, rows, rowCount, partial: true };
  const drawing = await drawResult(shape, sqlOf(selection), context, wishOf(bound, columns));
  const notes = [...long.notes.filter(({ code }) => !code.startsWith("chart-")), ...drawing.notes];
  return { ...long, ...drawing, rows, notes, summary: describeRows(shape, population.wording()) };
}

/** Turns the values of one group into columns. The sentence and the chart are those of the long form. */
export async function pivoted(
  long: Computed,
  bound: BoundPlan,
  population: Population,
  context: RunContext,
): Promise<Computed> {
  const { pivot, scope, plan, per, groups } = bound;
  const across = long.columns.map(asRead)[pivot ?? -1];
  if (!across) return long;
  const source = `from (\n${long.sql}\n) as cells`;
  const listing = `select ${across.sql} ${source} group by 1 order by ${orderSql([termOf(across, scope.dialect)])}`;
  const found = await context.engine.run(`${listing} limit ${MOST_PIVOT_VALUES + 1}`, context.signal);
  const { name, type, grain, binWidth, tails } = across.column;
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
          pivot: { value, grain, binWidth, tails },
        },
      };
    });
  const outputs = [...keys, ...found.rows.flatMap(([value = null]) => cellsFor(value))];
  const limit = per === undefined ? plan.limit : undefined;
  const sort = limit ? rankingOf({ ...bound, groups: groups.filter((_, at) => at !== pivot) }) : bound.sort;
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
    limit,
  };
  const { rows, rowCount, sqlOf, notes } = await fetchPage(selection, [], PAGE_ROWS, context);
  const sql = sqlOf(selection);
  const cut = limit !== undefined && rowCount >= limit && keys.length > 0;
  const shown = cut ? await narrowed(long, sql, keys, bound, population, context) : long;
  const chartData = shown.chart ? (shown.chartData ?? { columns: shown.columns, rows: shown.rows }) : undefined;
  return {
    ...shown,
    columns: outputs.map(({ column }) => column),
    rows,
    rowCount,
    sql,
    chartData,
    notes: [...shown.notes, ...notes],
  };
}
