import type { Step, TimeGrain } from "@/lib/plan/periods";
import type { Cut, Grain } from "@/lib/plan/plan";
import { call, choose, type Expr, literal } from "./expr";

// Periods and bins, as expressions.

const PARTS = { weekday: "isodow", hour_of_day: "hour", month_of_year: "month" } as const;

export function dayOf(time: Expr): Expr {
  return time.type === "date" ? time : call("to_date", time);
}

/** A time, or a whole year, some periods later. */
export function shifted(time: Expr, { grain, count }: { grain: TimeGrain; count: Step["count"] | Expr }): Expr {
  if (time.type === "integer") return call("add", time, count);
  const keepsDate = time.type === "date" && grain !== "hour";
  const from = time.type === "date" && !keepsDate ? call("to_datetime", time) : time;
  const later = { ...call("shift", from, count), unit: grain };
  return keepsDate ? call("to_date", later) : later;
}

/** A period's first moment, or the number of a part of the day, week or year. */
export function periodOf(time: Expr, grain: Grain, fiscalStart = 1): Expr {
  if (grain === "weekday" || grain === "hour_of_day" || grain === "month_of_year") return call(PARTS[grain], time);
  if (grain === "day") return dayOf(time);
  if (fiscalStart > 1 && (grain === "year" || grain === "quarter")) {
    const start = periodOf(shifted(time, { grain: "month", count: 1 - fiscalStart }), grain);
    return shifted(start, { grain: "month", count: fiscalStart - 1 });
  }
  const start = { ...call("truncate", time), unit: grain };
  return grain === "hour" ? start : call("to_date", start);
}

/** A number that rises by one with each period. */
export function periodIndex(time: Expr, grain: TimeGrain): Expr {
  if (time.type === "integer") return time;
  if (grain === "year") return call("year", time);
  if (grain === "quarter") return call("add", call("multiply", call("year", time), 4), call("quarter", time));
  if (grain === "month") return call("add", call("multiply", call("year", time), 12), call("month", time));
  // That day was a Monday.
  const days = call("days_between", literal("1970-01-05", "date"), time);
  if (grain === "hour") return call("add", call("multiply", days, 24), call("hour", call("to_datetime", time)));
  return grain === "day" ? days : call("floor", call("divide", days, 7));
}

/** A bin's lower edge. */
function binOf(value: Expr, width: number, whole: boolean): Expr {
  const place = call("divide", value, width);
  if (whole && Number.isInteger(width)) return call("to_integer", call("multiply", call("floor", place), width));
  // In binary 0.3 / 0.1 is just under 3, and 3 * 0.1 just over 0.3.
  const index = call("floor", call("add", place, 1e-9));
  const [mantissa = "", exponent = "0"] = width.toExponential().split("e");
  const decimals = (mantissa.split(".")[1]?.length ?? 0) - Number(exponent);
  if (decimals <= 0) return call("multiply", index, width);
  return call("divide", call("multiply", index, Number(mantissa.replace(".", ""))), Number(`1e${decimals}`));
}

/** What rows are grouped by: the value itself, its period or its bin. */
export function cutOf(value: Expr, { grain, fiscalStart, binWidth, tails = {} }: Cut): Expr {
  if (grain) return periodOf(value, grain, fiscalStart);
  if (!binWidth) return value;
  // Each value of a tail moves to the middle of that tail's bin.
  const moved: [Expr, number][] = [];
  if (tails.under !== undefined) moved.push([call("lt", value, tails.under), tails.under - binWidth / 2]);
  if (tails.from !== undefined) moved.push([call("gte", value, tails.from), tails.from + binWidth / 2]);
  return binOf(moved.length > 0 ? choose(moved, value) : value, binWidth, value.type === "integer");
}
