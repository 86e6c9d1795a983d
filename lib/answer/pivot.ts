import { appError } from "@/lib/base/errors";
import type { Cell } from "@/lib/engines/engine";
import { msg } from "@/lib/present/messages";
import type { Output } from "@/lib/query/bind/threshold";
import type { RunContext } from "@/lib/query/context";
import { pivoted } from "@/lib/query/lower/pivot";
import { measured } from "@/lib/query/lower/plan";
import { inLabelOrder, ordered } from "@/lib/query/lower/selection";
import type { Resolved } from "@/lib/query/resolve/plan";
import { rowsOf } from "@/lib/query/run";
import { PAGE_ROWS } from "@/lib/results/result";
import { type Column, call } from "@/lib/tree/expr";
import { join, limit, type Rel, sort, summarise } from "@/lib/tree/rel";
import { describeRows } from "./describe";
import { type Draft, outputsOf } from "./draft";
import { CHART_ROWS, drawResult, wishOf } from "./drawing";
import { answerGroups } from "./groups";
import { fetchPage } from "./page";
import { tellingOf } from "./population";

const MOST_PIVOT_VALUES = 100;

/** The long form of only those rows that a limit has left in the pivot `wide`, with their own sentence and chart. */
async function narrowed(long: Draft, wide: Rel, resolved: Resolved, context: RunContext): Promise<Draft> {
  const { bound } = resolved;
  const { columns } = long;
  const outputs = outputsOf(long);
  const groups = outputs.filter(({ column }) => column.group !== undefined);
  const same = groups
    .filter((_, at) => at !== bound.pivot)
    .map(({ expr }, at) => call("same", expr, wide.columns[at] as Column));
  const selection = {
    rel: join(long.whole, "inner", wide, ...same),
    outputs,
    rankBy: [],
    thenBy: groups.map(({ expr }) => ({ by: expr })),
  };
  const { rows, rowCount, whole } = await fetchPage(selection, { most: CHART_ROWS }, context);
  const shape = { columns, rows, rowCount, partial: true };
  const drawing = await drawResult(shape, whole, context, wishOf(bound, columns));
  const notes = [...long.notes.filter(({ code }) => !code.startsWith("chart-")), ...drawing.notes];
  return { ...long, ...drawing, rows, notes, summary: describeRows(shape, tellingOf(resolved)) };
}

async function valuesAcross({ whole }: Draft, across: Output, context: RunContext): Promise<Cell[]> {
  const distinct = summarise(whole, [across.expr], []);
  const values = (
    await rowsOf(
      limit(
        sort(
          distinct,
          distinct.columns.flatMap((by) => inLabelOrder({ by }, across.column.labels)),
        ),
        MOST_PIVOT_VALUES + 1,
      ),
      context,
    )
  ).flat();
  if (values.length <= MOST_PIVOT_VALUES) return values;
  throw appError(422, msg("pivot-too-wide", { column: across.column.name, most: MOST_PIVOT_VALUES }));
}

/** Turns the values of one group into columns. The sentence and the chart are those of the long form. */
export async function answerPivot(resolved: Resolved, context: RunContext): Promise<Draft> {
  const { bound } = resolved;
  const { plan, pivot = 0, per, groups } = bound;
  const uncut = per === undefined ? { ...bound, plan: { ...plan, limit: undefined } } : bound;
  const long = await answerGroups({ ...resolved, bound: uncut }, context);
  const values = await valuesAcross(long, outputsOf(long)[pivot] as Output, context);
  if (values.length === 0) return long;

  const down = groups.flatMap((_, at) => (at === pivot ? [] : at));
  const selection = pivoted(
    bound,
    { rel: long.whole, outputs: outputsOf(long) },
    values,
    plan.totals ? measured(resolved, [], down) : undefined,
  );
  const { rows, rowCount, whole, notes } = await fetchPage(selection, { most: PAGE_ROWS }, context);
  const totalsBy = (kept: number[]): Promise<Cell[][]> => {
    const wide = pivoted(bound, measured(resolved, [], [...kept, pivot]), values, measured(resolved, [], kept));
    return rowsOf(ordered({ ...wide, rankBy: [] }, PAGE_ROWS), context);
  };
  const cut = selection.limit !== undefined && rowCount >= selection.limit && down.length > 0;
  const shown = cut ? await narrowed(long, whole, resolved, context) : long;
  return {
    ...shown,
    columns: selection.outputs.map(({ column }) => column),
    rows,
    rowCount,
    whole,
    totals: plan.totals && down.length > 0 ? (await totalsBy([]))[0] : undefined,
    subtotals: plan.totals && down.length > 1 ? await totalsBy(down.slice(0, 1)) : undefined,
    chartData: shown.chart ? (shown.chartData ?? { columns: shown.columns, rows: shown.rows }) : undefined,
    notes: [...shown.notes, ...notes],
  };
}
