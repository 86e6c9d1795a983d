import { badInput } from "@/lib/base/errors";
import { unique } from "@/lib/base/lists";
import { addPeriods, cellOfTime, DAY, type Period, parsePeriod, parseSymbolicPeriod, timeOf } from "@/lib/plan/periods";
import type { Filter } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/tools/tool";
import { type Field, literal } from "../scope/field";
import { anyOf, type Condition, isNegative, type Resolve, type Scalar, signed } from "./condition";
import { coverageNote, coverageOf } from "./coverage";
import { unfinishedPeriod } from "./partial-periods";
import { plainCondition } from "./plain";

const INSTANT = /^(\d{4}-\d\d-\d\d)[T ]((?:[01]\d|2[0-3]):[0-5]\d)(:[0-5]\d(?:\.\d{1,6})?)?Z?$/;

/** A period, or one instant as its text, which may be finer than a millisecond. */
type Moment = Period | string;

function momentOf(value: Scalar, field: Field): Moment {
  const [, day = "", minute, second = ":00"] = String(value).trim().match(INSTANT) ?? [];
  const moment = parsePeriod(day) ? `${day}T${minute}${second}` : parsePeriod(String(value));
  if (moment) return moment;
  throw badInput(msg("period-unreadable", { value: String(value), column: field.name }));
}

function boundSql(subject: string, op: string, moment: Moment, field: Field): string {
  if (typeof moment === "string") return `${subject} ${op} ${literal(moment, field.type)}`;
  const edge = (time: number): string => literal(cellOfTime(time), field.type);
  // An upper bound takes in its whole period.
  if (op === "<=" || op === ">") return `${subject} ${op === ">" ? ">=" : "<"} ${edge(moment.end)}`;
  if (op !== "=") return `${subject} ${op} ${edge(moment.start)}`;
  return `(${subject} >= ${edge(moment.start)} and ${subject} < ${edge(moment.end)})`;
}

function momentWording(moment: Moment): Message {
  if (typeof moment === "string") return msg("filter-value", { cell: moment, style: { type: "datetime" } });
  const { start, end, step } = moment;
  if (end === addPeriods(start, step.grain, 1)) {
    return msg("filter-value", { cell: cellOfTime(start), style: { type: "datetime", grain: step.grain } });
  }
  return msg("period-span", { from: cellOfTime(start), to: cellOfTime(step.grain === "hour" ? end : end - DAY) });
}

function stepOf(moments: Moment[], op: Filter["op"]): Condition["step"] {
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

function spanOf(moments: Moment[], op: Filter["op"]): Condition["span"] {
  const [first, last] = [moments[0], moments.at(-1)];
  if (!first || !last || isNegative(op) || (op !== "between" && moments.length > 1)) return undefined;
  const [start, end] = [startOf(first), typeof last === "string" ? timeOf(last) : last.end];
  if (op === "gt" || op === "gte") return { start: op === "gt" ? end : start };
  if (op === "lt" || op === "lte") return { end: op === "lt" ? start : end };
  return { start, end };
}

function momentCondition(field: Field, op: Filter["op"], given: Moment[]): Condition {
  const reversed = op === "between" && given.some((moment) => momentEnd(moment) < startOf(given[0] ?? moment));
  const moments = reversed ? given.toReversed() : given;
  const sign = new Map(Object.entries({ gt: ">", gte: ">=", lt: "<", lte: "<=" })).get(op) ?? "=";
  const lasts = (moment: Moment): boolean => momentEnd(moment) - startOf(moment) > DAY;
  return {
    step: stepOf(moments, op),
    span: spanOf(moments, op),
    wording: msg("filter-wording", {
      column: field.name,
      op,
      values: moments.map(momentWording),
      time: sign !== "=" || moments.some(lasts),
    }),
    sql(subject) {
      if (op !== "between") return signed(op, subject, anyOf(moments.map((at) => boundSql(subject, sign, at, field))));
      return `(${moments.map((moment, at) => boundSql(subject, at === 0 ? ">=" : "<=", moment, field)).join(" and ")})`;
    },
  };
}

function startOf(moment: Moment): number {
  return typeof moment === "string" ? timeOf(moment) : moment.start;
}

function momentEnd(moment: Moment): number {
  return typeof moment === "string" ? timeOf(moment) : moment.end - 1;
}

/** Compares a date with periods that need no look at the data. */
export function fixedTimeCondition(field: Field, op: Filter["op"], values: Scalar[]): Condition {
  const moments = values.map((value) => momentOf(value, field));
  return momentCondition(field, op, moments);
}

async function latestTime(field: Field, context: RunContext): Promise<number> {
  const { max } = await coverageOf(field, context);
  if (max === null) throw badInput(await coverageNote(field, context));
  return timeOf(typeof max === "number" ? `${String(max).padStart(4, "0")}-12-31` : String(max));
}

export function bindTimeFilter(field: Field, op: Filter["op"], values: Scalar[]): Resolve {
  const readings = values.map((value) => parseSymbolicPeriod(String(value)) ?? momentOf(value, field));
  const symbolic = readings.some((reading) => typeof reading === "function");
  return async (context) => {
    const latest = symbolic ? await latestTime(field, context) : 0;
    const moments = readings.map((reading) => (typeof reading === "function" ? reading(latest) : reading));
    const condition = momentCondition(field, op, moments);
    const notes = symbolic ? [msg("period-from-data", { column: field.name, latest: cellOfTime(latest) })] : [];
    const [only] = moments;
    const whole = typeof only === "object" && only.end === addPeriods(only.start, only.step.grain, only.step.count);
    if (whole && condition.step && op !== "between" && !isNegative(op)) {
      const unfinished = await unfinishedPeriod(field, only.step.grain, only.end - 1, context);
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
  return async (context) => {
    const { start = 0, end = 0, step } = periodAt(await latestTime(field, context)) ?? {};
    const years = unique([start, end - 1].map((time) => new Date(time).getUTCFullYear()));
    return {
      ...plainCondition(field, years.length > 1 ? "between" : "eq", years, { type: "integer", name: "year" }),
      step,
    };
  };
}
