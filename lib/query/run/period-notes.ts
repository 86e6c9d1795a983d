import { isTimeGrain, timeOf } from "@/lib/plan/periods";
import { type Message, msg } from "@/lib/present/messages";
import { comparesPeriods, type Shape } from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";
import type { RunContext } from "@/lib/tools/tool";
import { partialEnds } from "../filters/partial-periods";
import type { Resolved } from "../grouping/grouping";
import { axisOf } from "../grouping/shows";
import type { Page } from "./selection";

/** Warnings about periods that don't compare. */
export async function periodNotes(
  { bound, keys, population }: Resolved,
  { rows }: Page,
  columns: ComputedColumn[],
  context: RunContext,
): Promise<{ notes: Message[] } & Pick<Shape, "begunLate" | "unfinished">> {
  const axis = axisOf(bound);
  const changes = columns.flatMap(({ derived }, at) => (comparesPeriods(derived) ? at : []));
  const notes = rows.some((row) => changes.some((at) => row[at] === null)) ? [msg("no-earlier-period")] : [];
  const grain = axis && keys[axis.index]?.column.grain;
  if (!axis?.field.origin || !isTimeGrain(grain)) return { notes };
  const times = rows.flatMap((row) => (row[axis.index] === null ? [] : timeOf(String(row[axis.index]))));
  if (times.length === 0) return { notes };

  const { first, last } = await partialEnds(
    axis.field,
    grain,
    [Math.min(...times), Math.max(...times)],
    population,
    context,
  );
  return { notes: [...notes, ...[first ?? [], last ?? []].flat()], begunLate: !!first, unfinished: !!last };
}
