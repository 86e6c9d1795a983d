import { count } from "@/lib/base/lists";
import { isTimeGrain, timeOf } from "@/lib/plan/periods";
import { type Message, msg } from "@/lib/present/messages";
import { comparesPeriods, type Shape } from "@/lib/present/result-roles";
import { axisOf, isOrdered } from "@/lib/query/bind/group";
import { type BoundPlan, rankingOf } from "@/lib/query/bind/plan";
import { nounOfRows } from "@/lib/query/bind/things";
import { measureOutput, type Output, thresholdOn } from "@/lib/query/bind/threshold";
import type { RunContext } from "@/lib/query/context";
import { groupedSelection, type Measured, measured } from "@/lib/query/lower/plan";
import { ordered } from "@/lib/query/lower/selection";
import { partialEnds } from "@/lib/query/resolve/partial-periods";
import type { Resolved } from "@/lib/query/resolve/plan";
import { rowsOf } from "@/lib/query/run";
import { type Computed, PAGE_ROWS } from "@/lib/results/result";
import { countRows, isSame } from "@/lib/tree/expr";
import { describeRows } from "./describe";
import type { Draft } from "./draft";
import { CHART_ROWS, drawResult, wishOf } from "./drawing";
import { cellNotes, probesFor } from "./group-notes";
import { fetchPage, type Page } from "./page";
import { countedRows, populationOf, tellingOf } from "./population";
import { comparedPeriods } from "./sentences/trend";
import { describeSpread } from "./spread";

function sortedOf(bound: BoundPlan, outputs: Output[]): Shape["sorted"] {
  const [first] = rankingOf(bound);
  if (first?.by !== "measure" || bound.groups.length === 0) return undefined;
  const { plan, sort, per } = bound;
  return {
    by: measureOutput(outputs, first.index).column,
    desc: first.desc,
    cut: !!plan.limit,
    nth: plan.nth,
    within: per === undefined ? undefined : outputs[per]?.column,
    asked: sort.length > 0,
  };
}

async function summaryOf(
  resolved: Resolved,
  outputs: Output[],
  page: Shape,
  rows: number | undefined,
  context: RunContext,
): Promise<Message[]> {
  const { bound, measures } = resolved;
  const { plan, groups } = bound;
  const thresholds = (plan.having ?? []).map((threshold) => [thresholdOn(outputs, threshold).wording]);
  const shape = { ...page, partial: thresholds.length > 0 || !!plan.limit };
  const noun = nounOfRows(bound);
  const where = msg("filter-clauses", { clauses: thresholds });
  const passing = msg("says-groups-passing", { groups: shape.rowCount, where, things: noun ? { noun } : undefined });
  if (shape.rowCount === 0 && thresholds.length > 0) return [passing];
  if (shape.rowCount === 0 && plan.limit && measures.length > 0) return [msg("says-nothing-to-rank", {})];
  if (shape.rowCount === 0 || (rows === 0 && shape.rows.flat().every((cell) => !cell)))
    return [countedRows(resolved, 0)];
  if (shape.columns.length === 1 && isSame(measures[0]?.value, countRows()))
    return [countedRows(resolved, Number(shape.rows[0]?.[0]))];
  const telling = tellingOf(resolved);
  return [
    ...(thresholds.length > 0 && groups.length > 0 && !plan.limit ? [passing] : []),
    ...((await describeSpread(resolved, shape, telling, context)) ?? describeRows(shape, telling)),
  ];
}

/** Warnings about periods that don't compare. */
async function periodNotes(
  { bound, population }: Resolved,
  { rows }: Page,
  columns: Shape["columns"],
): Promise<{ notes: Message[] } & Pick<Shape, "begunLate" | "unfinished">> {
  const axis = axisOf(bound.groups);
  const changes = columns.flatMap(({ derived }, at) => (comparesPeriods(derived) ? at : []));
  const notes = rows.some((row) => changes.some((at) => row[at] === null)) ? [msg("no-earlier-period")] : [];
  const { grain, fiscalStart } = (axis && columns[axis.index]) ?? {};
  if (!axis?.field.origin || !isTimeGrain(grain)) return { notes };
  const times = rows.flatMap((row) => (row[axis.index] === null ? [] : timeOf(String(row[axis.index]))));
  if (times.length === 0) return { notes };
  const { first, last } = await partialEnds(
    axis.field,
    { grain, fiscalStart },
    [Math.min(...times), Math.max(...times)],
    population,
  );
  return { notes: [...notes, ...[first ?? [], last ?? []].flat()], begunLate: !!first, unfinished: !!last };
}

/** Where a period is not whole, a change need not be on a figure of the result, which a reader would take it for. */
function basesIn(
  { bound, earlier }: Resolved,
  { extras: { length }, bases }: Measured,
  { rows, extras }: Page,
  { begunLate, unfinished }: Pick<Shape, "begunLate" | "unfinished">,
): Shape["baseOf"] {
  const at = axisOf(bound.groups)?.index;
  const isCut = [...earlier.values()].some(({ notes }) => notes.length > 0);
  const periods = at === undefined ? [] : rows.flatMap((row) => row[at] ?? []).sort();
  return (row, measure = 0) => {
    const cell = extras[rows.indexOf(row)]?.[length + count(bases.slice(0, measure), Boolean)] ?? null;
    if (!bases[measure] || cell === null) return undefined;
    const part = at === undefined ? isCut : !!unfinished && row[at] === periods.at(-1);
    return part || (begunLate && !rows.some((other) => other.includes(cell))) ? { cell, part } : undefined;
  };
}

function comparedIn({ groups }: BoundPlan, shape: Shape): Computed["compared"] {
  const axis = axisOf(groups);
  const time = axis && shape.columns[axis.index];
  const periods = time && comparedPeriods(shape, time);
  return periods && { time: axis.field.name, ...periods };
}

/** The figures of all rows and, with several groups, of each value of the first. They are never made from cells. */
export async function totalsOf(
  resolved: Resolved,
  context: RunContext,
): Promise<Pick<Computed, "totals" | "subtotals">> {
  const by = (kept: number[]): ReturnType<typeof rowsOf> => {
    const { rel, outputs } = measured(resolved, [], kept);
    const thenBy = outputs.slice(0, kept.length).map(({ expr }) => ({ by: expr }));
    return rowsOf(ordered({ rel, outputs, rankBy: [], thenBy }, PAGE_ROWS), context);
  };
  const { length } = resolved.keys;
  const [totals, subtotals] = await Promise.all([length > 0 ? by([]) : undefined, length > 1 ? by([0]) : undefined]);
  return { totals: totals?.[0], subtotals };
}

/** A plan with groups or measures. */
export async function answerGroups(resolved: Resolved, context: RunContext): Promise<Draft> {
  const { bound, population } = resolved;
  const probes = probesFor(resolved, context);
  const figures = measured(resolved, probes.aggregates);
  // A chart over time needs more rows than a page has.
  const most = bound.groups.some(isOrdered) ? CHART_ROWS : PAGE_ROWS;
  const extras = [...figures.extras, ...figures.bases.filter((base) => base !== undefined)];
  const page = await fetchPage(groupedSelection(resolved, figures), { most, extras }, context);

  const whole = probes.whole(page);
  const outputs = figures.outputs.map(({ expr, column }) => ({
    expr,
    column: whole !== undefined && column.measure === 0 && !column.derived ? { ...column, whole } : column,
  }));
  const columns = outputs.map(({ column }) => column);
  const { notes: timing, ...ends } = await periodNotes(resolved, page, columns);
  const { rowCount } = page;
  const shape = {
    columns,
    ...ends,
    baseOf: basesIn(resolved, figures, page, ends),
    rows: page.rows,
    rowCount,
    sorted: sortedOf(bound, outputs),
    range: probes.range(page),
  };
  const drawing = await drawResult(
    { ...shape, partial: Boolean(bound.plan.having?.length) },
    page.whole,
    context,
    wishOf(bound, columns),
  );
  const rows = probes.rows(page);
  return {
    ...drawing,
    columns,
    rows: page.rows.slice(0, PAGE_ROWS),
    rowCount,
    whole: page.whole,
    summary: await summaryOf(resolved, outputs, shape, rows, context),
    compared: comparedIn(bound, shape),
    population: populationOf(resolved, context, rows),
    notes: [
      ...(rows ? [] : await population.emptyNotes()),
      ...timing,
      ...probes.notes(page, columns),
      ...cellNotes(shape),
      ...page.notes,
      ...drawing.notes,
    ],
  };
}
