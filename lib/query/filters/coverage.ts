import type { Cell } from "@/lib/engines/engine";
import { type Message, msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/tools/tool";
import { lookUp } from "../run/look-up";
import { exactProfileOf, type Field, profileOf } from "../scope/field";
import { tableSql } from "../scope/joins";
import { cellOfTime, DAY, periodAround, type TimeGrain, timeOf } from "./periods";

/** The least and greatest value of a stored column, in its whole table. */
export async function coverageOf(field: Field, context: RunContext): Promise<{ min: Cell; max: Cell }> {
  const profile = exactProfileOf(context.dataset, field);
  if (profile) return profile;
  const sql = `select min(${field.sql}), max(${field.sql}) from ${tableSql(context.dataset, field.table)}`;
  const [[min = null, max = null] = []] = await lookUp(context, sql);
  return { min, max };
}

export async function coverageNote(field: Field, context: RunContext): Promise<Message> {
  const { min, max } = await coverageOf(field, context);
  if (min === null) return msg("column-all-blank", { column: field.name });
  return msg("period-covered", { column: field.name, from: String(min), to: String(max) });
}

/** A warning, if the data stops before the period of this grain that holds `time` is over. */
export async function unfinishedPeriodNotes(
  field: Field,
  grain: TimeGrain,
  time: number,
  context: RunContext,
): Promise<Message[]> {
  if (grain === "hour" || grain === "day") return [];
  const { min, max } = await coverageOf(field, context);
  if (typeof min !== "string" || typeof max !== "string") return [];
  const lastDay = periodAround(timeOf(max), "day").start;
  const { start, end } = periodAround(lastDay, grain);
  if (time < start || time >= end) return [];
  // Monthly figures dated the 1st are whole months: a period is unfinished only if another date was due in it.
  const dates = profileOf(context.dataset, field)?.distinct ?? 0;
  const usualGap = dates > 1 ? Math.max(DAY, (timeOf(max) - timeOf(min)) / (dates - 1)) : Number.POSITIVE_INFINITY;
  const due = lastDay + Math.min(1.5 * usualGap, usualGap + 4 * DAY);
  if (due >= end) return [];
  return [msg("last-period-unfinished", { start: cellOfTime(start), grain, lastDay: cellOfTime(lastDay) })];
}
