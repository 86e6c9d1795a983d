import { badInput } from "@/lib/base/errors";
import { unique } from "@/lib/base/lists";
import { isNegative, type Op } from "@/lib/plan/operators";
import {
  addPeriods,
  cellOfTime,
  DAY,
  type Period,
  parsePeriod,
  parseSymbolicPeriod,
  periodAround,
  timeOf,
} from "@/lib/plan/periods";
import { type Message, msg } from "@/lib/present/messages";
import { anyOf, call, type Expr, literal } from "@/lib/tree/expr";
import {
  type Condition,
  type FilterRows,
  plainCondition,
  type Resolve,
  type Scalar,
  type Subject,
  signed,
} from "../bind/condition";
import type { Field } from "../bind/field";
import type { RunContext } from "../context";
import { coverageNote, coverageOf } from "./coverage";
import { unfinishedPeriod } from "./partial-periods";

const INSTANT = /^(\d{4}-\d\d-\d\d)[T ]((?:[01]\d|2[0-3]):[0-5]\d)(:[0-5]\d(?:\.\d{1,6})?)?Z?$/;

/** A period, or one instant as its text, which may be finer than a millisecond. */
type Moment = Period | string;

function momentOf(value: Scalar, field: Subject, fiscalStart?: number): Moment {
  const [, day = "", minute, second = ":00"] = String(value).trim().match(INSTANT) ?? [];
  const moment = parsePeriod(day) ? `${day}T${minute}${second}` : parsePeriod(String(value), fiscalStart);
  if (moment) return moment;
  throw badInput(msg("period-unreadable", { value: String(value), column: field.name }));
}

function boundTest(time: Expr, op: "eq" | "gt" | "gte" | "lt" | "lte", moment: Moment): Expr {
  if (typeof moment === "string") return call(op, time, literal(moment, time.type));
  const [start, end] = [moment.start, moment.end].map((edge) => literal(cellOfTime(edge), time.type)) as [Expr, Expr];
  // An upper bound takes in its whole period.
  if (op === "lte" || op === "gt") return call(op === "gt" ? "gte" : "lt", time, end);
  return op === "eq" ? call("and", call("gte", time, start), call("lt", time, end)) : call(op, time, start);
}

function momentWording(moment: Moment): Message {
  if (typeof moment === "string") return msg("filter-value", { cell: moment, style: { type: "datetime" } });
  const { start, end, step, fiscalStart } = moment;
  if (end === addPeriods(start, step.grain, 1)) {
    return msg("filter-value", {
      cell: cellOfTime(start),
      style: { type: "datetime", grain: step.grain, fiscalStart },
    });
  }
  return msg("period-span", { from: cellOfTime(start), to: cellOfTime(step.grain === "hour" ? end : end - DAY) });
}

function stepOf(moments: Moment[], op: Op): Condition["step"] {
  const [first, last] = [moments[0], moments.at(-1)];
  if (typeof first !== "object" || typeof last !== "object") return undefined;
  if (op !== "between") return moments.length === 1 && ["eq", "in", "period"].includes(op) ? first.step : undefined;
  const [from, to] = [new Date(first.start), new Date(last.end)];
  if (from.getUTCDate() !== 1 || to.getUTCDate() !== 1) {
    return { grain: "day", count: Math.ceil((last.end - first.start) / DAY) };
  }
  const count = (to.getUTCFullYear() - from.getUTCFullYear()) * 12 + to.getUTCMonth() - from.getUTCMonth();
  return { grain: "month", count };
}

function spanOf(moments: Moment[], op: Op): Condition["span"] {
  const [first, last] = [moments[0], moments.at(-1)];
  if (!first || !last || isNegative(op) || (op !== "between" && moments.length > 1)) return undefined;
  const [start, end] = [startOf(first), typeof last === "string" ? timeOf(last) : last.end];
  if (op === "gt" || op === "gte") return { start: op === "gt" ? end : start };
  if (op === "lt" || op === "lte") return { end: op === "lt" ? start : end };
  return { start, end };
}

function momentCondition(field: Subject, op: Op, given: Moment[]): Condition {
  const reversed = op === "between" && given.some((moment) => momentEnd(moment) < startOf(given[0] ?? moment));
  const moments = reversed ? given.toReversed() : given;
  const sign = op === "gt" || op === "gte" || op === "lt" || op === "lte" ? op : "eq";
  const lasts = (moment: Moment): boolean => momentEnd(moment) - startOf(moment) > DAY;
  return {
    step: stepOf(moments, op),
    fiscalStart: typeof moments[0] === "object" ? moments[0].fiscalStart : undefined,
    span: spanOf(moments, op),
    wording: msg("filter-wording", {
      column: field.name,
      op,
      values: moments.map(momentWording),
      time: sign !== "eq" || moments.some(lasts),
    }),
    test:
      op === "between"
        ? call("and", ...moments.map((moment, at) => boundTest(field, at === 0 ? "gte" : "lte", moment)))
        : signed(op, field, anyOf(moments.map((moment) => boundTest(field, sign, moment)))),
  };
}

function startOf(moment: Moment): number {
  return typeof moment === "string" ? timeOf(moment) : moment.start;
}

function momentEnd(moment: Moment): number {
  return typeof moment === "string" ? timeOf(moment) : moment.end - 1;
}

/** Compares a date with periods that need no look at the data. */
export function fixedTimeCondition(field: Subject, op: Op, values: Scalar[]): Condition {
  const moments = values.map((value) => momentOf(value, field));
  return momentCondition(field, op, moments);
}

async function latestTime(field: Field, context: RunContext, { whole }: FilterRows): Promise<number> {
  const { max } = await coverageOf(field, context, whole);
  if (max === null) throw badInput(await coverageNote(field, context, whole));
  return timeOf(typeof max === "number" ? `${String(max).padStart(4, "0")}-12-31` : String(max));
}

export function bindTimeFilter(field: Field, op: Op, values: Scalar[], fiscalStart: number): Resolve {
  const readings = values.map(
    (value) => parseSymbolicPeriod(String(value), fiscalStart) ?? momentOf(value, field, fiscalStart),
  );
  const symbolic = readings.some((reading) => typeof reading === "function");
  return async (context, rows) => {
    const latest = symbolic ? await latestTime(field, context, rows) : 0;
    const moments = readings.map((reading) => (typeof reading === "function" ? reading(latest) : reading));
    const condition = momentCondition(field, op, moments);
    const notes = symbolic ? [msg("period-from-data", { column: field.name, latest: cellOfTime(latest) })] : [];
    const [only] = moments;
    const whole = typeof only === "object" && only.end === addPeriods(only.start, only.step.grain, only.step.count);
    if (whole && condition.step && op !== "between" && !isNegative(op)) {
      const unfinished = await unfinishedPeriod(
        field,
        periodAround(only.end - 1, only.step.grain, only.fiscalStart),
        context,
      );
      if (unfinished) notes.push(unfinished);
    }
    return { ...condition, notes };
  };
}

/** `period` on a column of whole years. */
export function bindYearFilter(field: Field, value: Scalar): Resolve {
  const reading = parseSymbolicPeriod(String(value)) ?? parsePeriod(String(value));
  const periodAt = (latest: number): Period | undefined => (typeof reading === "function" ? reading(latest) : reading);
  if (periodAt(0)?.step.grain !== "year") {
    throw badInput(msg("needs-date-column", { use: String(value), column: field.name, type: field.type }));
  }
  return async (context, rows) => {
    const { start = 0, end = 0, step } = periodAt(await latestTime(field, context, rows)) ?? {};
    const years = unique([start, end - 1].map((time) => new Date(time).getUTCFullYear()));
    return {
      ...plainCondition(field, years.length > 1 ? "between" : "eq", years, { type: "integer", name: "year" }),
      step,
    };
  };
}
