import { describeRows } from "@/lib/present/describe";
import { type Message, msg } from "@/lib/present/messages";
import type { Shape } from "@/lib/present/result-roles";
import { type Computed, type ComputedColumn, PAGE_ROWS } from "@/lib/results/result";
import type { RunContext } from "@/lib/tools/tool";
import type { BoundPlan } from "../bind-plan";
import { groupedSelection, type Resolved, rankingOf } from "../grouping/grouping";
import { isOrdered } from "../grouping/groups";
import { measureColumn, thresholdOn } from "../grouping/thresholds";
import { CHART_ROWS, drawResult, wishOf } from "./drawing";
import { cellNotes, probesFor } from "./group-notes";
import { periodNotes } from "./period-notes";
import { fetchPage } from "./selection";
import { withShortcuts } from "./shortcuts";
import { fromSubtotals } from "./subtotals";

function sortedOf(bound: BoundPlan, columns: ComputedColumn[]): Shape["sorted"] {
  const [first] = rankingOf(bound);
  if (first?.by !== "measure" || bound.groups.length === 0) return undefined;
  const { plan, sort, per } = bound;
  return {
    by: measureColumn(columns, first.index),
    desc: first.desc,
    cut: !!plan.limit,
    nth: plan.nth,
    within: columns[per ?? -1],
    asked: sort.length > 0,
  };
}

function summaryOf({ bound, population, measures }: Resolved, shape: Shape, rows: number | undefined): Message[] {
  const { plan, groups } = bound;
  const thresholds = (plan.having ?? []).map((threshold) => [thresholdOn(shape.columns, threshold).wording]);
  const passing = { groups: shape.rowCount, where: msg("filter-clauses", { clauses: thresholds }) };
  if (shape.rowCount === 0 && thresholds.length > 0) return [msg("says-groups-passing", passing)];
  if (shape.rowCount === 0 && plan.limit && measures.length > 0)
    return [msg("says-nothing-to-rank", { population: population.wording() })];
  if (shape.rowCount === 0 || (rows === 0 && shape.rows.flat().every((cell) => !cell))) return [population.counted(0)];
  const [only] = measures;
  if (shape.columns.length === 1 && only?.sql === "count(*)") return [population.counted(Number(shape.rows[0]?.[0]))];
  const counted =
    thresholds.length > 0 && groups.length > 0 && !plan.limit ? [msg("says-groups-passing", passing)] : [];
  return [
    ...counted,
    ...describeRows({ ...shape, partial: thresholds.length > 0 || !!plan.limit }, population.wording(rows)),
  ];
}

/** A plan with groups or measures. */
export async function aggregateRows(resolved: Resolved, context: RunContext): Promise<Computed> {
  const { bound, population, measures } = resolved;
  const quick = fromSubtotals(resolved, context) ?? (await withShortcuts(resolved, context));
  const probes = probesFor(quick, context);
  const running = groupedSelection(quick, probes.sql);
  // A chart over time needs more rows than a page has.
  const most = bound.groups.some(isOrdered) ? CHART_ROWS : PAGE_ROWS;
  const page = await fetchPage(running.selection, running.extras, most, context);
  const sql = page.sqlOf(groupedSelection(resolved, []).selection);

  const columns = running.selection.outputs.map(({ column }) => column);
  const { notes: timing, ...ends } = await periodNotes(resolved, page, columns, context);
  const shape = {
    columns,
    ...ends,
    rows: page.rows,
    rowCount: page.rowCount,
    sorted: sortedOf(bound, columns),
    range: probes.range(page),
  };
  const drawing = await drawResult(shape, sql, context, wishOf(bound, columns));
  const rows = probes.rows(page);
  return {
    ...drawing,
    columns,
    rows: page.rows.slice(0, PAGE_ROWS),
    rowCount: page.rowCount,
    sql,
    summary: summaryOf(resolved, shape, rows),
    notes: [
      ...(rows ? [] : await population.emptyNotes()),
      ...measures.flatMap(({ notes }) => notes),
      ...timing,
      ...probes.notes(page, columns),
      ...cellNotes(shape),
      ...page.notes,
      ...drawing.notes,
    ],
  };
}
