import { type Message, msg } from "@/lib/present/messages";
import { comparesPeriods } from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";
import type { RunContext } from "@/lib/tools/tool";
import { unfinishedPeriodNotes } from "../filters/coverage";
import { cellOfTime, periodAround, timeOf } from "../filters/periods";
import { isTimeGrain } from "../grouping/group-keys";
import type { Resolved } from "../grouping/grouping";
import { axisOf } from "../grouping/shows";
import type { Page } from "./selection";

/** Warnings about periods that don't compare. `unfinished` says that the data or a filter ends within the last one. */
export async function periodNotes(
  { bound, keys, population }: Resolved,
  { rows }: Page,
  columns: ComputedColumn[],
  context: RunContext,
): Promise<{ notes: Message[]; unfinished?: boolean }> {
  const axis = axisOf(bound);
  const changes = columns.flatMap(({ derived }, at) => (comparesPeriods(derived) ? at : []));
  const notes = rows.some((row) => changes.some((at) => row[at] === null)) ? [msg("no-earlier-period")] : [];
  const grain = axis && keys[axis.index]?.column.grain;
  if (!axis?.field.origin || !isTimeGrain(grain)) return { notes };
  const times = rows.flatMap((row) => (row[axis.index] === null ? [] : timeOf(String(row[axis.index]))));
  if (times.length === 0) return { notes };

  const [first, last] = [Math.min(...times), Math.max(...times)];
  const spans = [...population.defaults, ...population.clauses].flatMap(([only, alternative]) =>
    only?.span && !alternative && only.field.sql === axis.field.sql ? only.span : [],
  );
  const splits = (period: number, edge = period): boolean => edge > period && edge < periodAround(period, grain).end;
  const dataEnds = await unfinishedPeriodNotes(axis.field, grain, last, context);
  const cutFirst = spans.some(({ start }) => splits(first, start));
  const cutLast = dataEnds.length === 0 && spans.some(({ end }) => splits(last, end));
  const cut = new Set([cutFirst ? first : [], cutLast ? last : []].flat());
  return {
    notes: [...notes, ...dataEnds, ...[...cut].map((start) => msg("period-cut", { start: cellOfTime(start), grain }))],
    unfinished: cutLast || dataEnds.length > 0,
  };
}
