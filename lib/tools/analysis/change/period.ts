import { isDeepStrictEqual } from "node:util";
import { unique } from "@/lib/base/lists";
import { addPeriods, DAY, dateOfTime, parsePeriod } from "@/lib/plan/periods";
import type { Condition } from "@/lib/query/bind/condition";
import type { Field } from "@/lib/query/bind/field";
import { type BoundFilter, bindFilter } from "@/lib/query/bind/filter";
import { endOfData } from "@/lib/query/resolve/partial-periods";
import { lookUpRow } from "@/lib/query/run";
import { call } from "@/lib/tree/expr";
import { conditionOf } from "../study/outcome";
import type { Study } from "../study/study";

/** One of the two periods. `label` reads the same in every language, since it heads a bar and a column. */
export type Side = Condition & { label: string };

const LABEL_LENGTHS = new Map<string | undefined, number>([
  ["year", 4],
  ["quarter", 7],
  ["month", 7],
]);

export async function sideOf(study: Study, filter: BoundFilter): Promise<Side> {
  const condition = await conditionOf(study, filter);
  const {
    field,
    filter: { value },
  } = filter;
  const typed = String(value);
  if (parsePeriod(typed)) return { ...condition, label: typed };
  // A symbolic period is shown as the dates that it came to.
  const ends = await lookUpRow(study.context, study.population.rowsFor([], [condition.test]), [
    call("min", field),
    call("max", field),
  ]);
  const length = (!/td$|to.date$/i.test(typed) && LABEL_LENGTHS.get(condition.step?.grain)) || 10;
  const labels = ends.map((end) => (end === null ? typed : String(end).slice(0, length)));
  return { ...condition, label: unique(labels).join(" – ") };
}

/** The day of `from` that matches the last of the data, where the data stops within `to`. */
export async function matchingDay(time: Field, from: Side, to: Side, { context }: Study): Promise<string | undefined> {
  const [{ step, fiscalStart }, [before, after]] = [to, [from.span?.start, to.span?.start]];
  const stops = to.notes?.some(({ code }) => code === "last-period-unfinished");
  if (!stops || !step || before === undefined || after === undefined || before >= after) return undefined;
  if (!isDeepStrictEqual(from.step, step) || step.grain === "day") return undefined;
  const { end } = (await endOfData(time, { grain: step.grain, fiscalStart }, context)) ?? {};
  if (end === undefined) return undefined;
  // Months differ in length, and weeks don't.
  const months = Math.round((after - before) / (30.44 * DAY));
  const last = step.grain === "week" ? end - (after - before) : addPeriods(end, "month", -months);
  return dateOfTime(last - 1);
}

/** A period as far as a day. */
export async function sideUntil(study: Study, time: Field, side: Side, day: string): Promise<Side> {
  const { test, span } = await conditionOf(
    study,
    bindFilter(study.scope, { column: time.name, op: "lte", value: day }),
  );
  const { start, end = 0 } = side.span ?? {};
  if (start === undefined || Number(span?.end) >= end) return side;
  return { ...side, test: call("and", side.test, test), label: `${dateOfTime(start)} – ${day}` };
}
