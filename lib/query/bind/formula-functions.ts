import { CALLABLE, type FunctionName } from "@/lib/plan/functions";
import { isTimeGrain, type TimeGrain } from "@/lib/plan/periods";
import { asText, call, choose, type Expr, literal, notBlank } from "@/lib/tree/expr";
import { dayOf, periodIndex, periodOf, shifted } from "@/lib/tree/time";

// The functions of formulas that are written with those of lib/plan/functions.ts, and so run on every engine.

/** A call's arguments. Each reader refuses one that is missing or of another kind. */
export type Arguments = {
  count: number;
  any(at: number): Expr;
  text(at: number): Expr;
  number(at: number): Expr;
  time(at: number): Expr;
  test(at: number): Expr;
  /** A quoted or bare word, which must be one of `known`. */
  word<Word extends string>(at: number, known: readonly Word[]): Word;
  constant(at: number): string | number;
  /** Calls one of the table's functions, checking the arguments as a formula's own are. */
  call(fn: FunctionName, ...args: Expr[]): Expr;
  fiscalStart: number;
};

/** Other engines' names for the same function. */
const ALIASES: Record<string, string> = {
  ifnull: "coalesce",
  ceiling: "ceil",
  pow: "power",
  log: "log10",
  len: "length",
  substring: "substr",
  instr: "strpos",
  regexp_like: "regexp_matches",
  mean: "avg",
  stddev_samp: "stddev",
  var_samp: "variance",
  percentile_cont: "quantile_cont",
  doy: "dayofyear",
  dow: "dayofweek",
  weekday: "dayofweek",
  weekofyear: "week",
  datediff: "date_diff",
  iif: "if",
  average: "avg",
  stdev: "stddev",
  求和: "sum",
  合计: "sum",
  平均: "avg",
  平均值: "avg",
  计数: "count",
  中位数: "median",
  最小值: "min",
  最大值: "max",
  标准差: "stddev",
};

export const UNITS = ["hour", "day", "week", "month", "quarter", "year"] as const;
const SECONDS_IN = { second: 1, minute: 60 };
const PARTS = ["year", "quarter", "month", "week", "day", "hour", "minute", "isodow"] as const;
const PADDED = { "%Y": "year", "%m": "month", "%d": "day", "%H": "hour", "%M": "minute" } as const;

function concat(parts: Expr[]): Expr {
  return parts.reduce((left, right) => call("join", left, right));
}

/** As in SQL, the boundaries between two times are counted: from January 31 to February 1 is a month. */
function between(unit: TimeGrain | keyof typeof SECONDS_IN, from: Expr, to: Expr): Expr {
  if (unit === "day") return call("days_between", from, to);
  if (unit === "week") return call("floor", call("divide", between("day", from, to), 7));
  const index = (time: Expr): Expr =>
    isTimeGrain(unit) ? periodIndex(time, unit) : call("floor", call("divide", call("epoch", time), SECONDS_IN[unit]));
  return call("subtract", index(to), index(from));
}

const COMPOSED: Record<string, (args: Arguments) => Expr> = {
  if: (args) => choose([[args.test(0), args.any(1)]], args.any(2)),
  concat: (args) =>
    concat(Array.from({ length: args.count || 1 }, (_, at) => call("coalesce", args.text(at), literal("")))),
  contains: (args) => call("gt", call("strpos", args.text(0), args.text(1)), 0),
  ends_with: (args) => call("eq", call("right", args.text(0), call("length", args.text(1))), args.text(1)),
  /** Every match is replaced, with the flag `g` or without. */
  regexp_replace(args) {
    if (args.count > 3) args.word(3, ["g"]);
    return args.call("regexp_replace", args.any(0), args.any(1), args.any(2));
  },
  quantile_cont: (args) => args.call("percentile", args.number(0), literal(Number(args.constant(1)))),
  date: (args) => dayOf(args.time(0)),
  date_trunc(args) {
    const unit = args.word(0, [...UNITS, "fiscal_quarter", "fiscal_year"]);
    if (isTimeGrain(unit)) return periodOf(args.time(1), unit);
    return periodOf(args.time(1), unit === "fiscal_year" ? "year" : "quarter", args.fiscalStart);
  },
  date_part: (args) => args.call(args.word(0, PARTS), args.time(1)),
  date_diff: (args) =>
    args.count === 2
      ? between("day", args.time(1), args.time(0))
      : between(args.word(0, [...UNITS, "minute", "second"]), args.time(1), args.time(2)),
  date_add: (args) => shifted(args.time(2), { grain: args.word(0, UNITS), count: args.number(1) }),
  last_day: (args) =>
    shifted(shifted(periodOf(args.time(0), "month"), { grain: "month", count: 1 }), { grain: "day", count: -1 }),
  epoch: (args) => call("epoch", args.time(0)),
  /** 0 for Sunday. */
  dayofweek: (args) => call("mod", call("isodow", args.time(0)), 7),
  strftime(args) {
    const time = args.time(0);
    const pieces = String(args.constant(1)).split(/(%.)/).filter(Boolean);
    const written = pieces.map((piece) => {
      if (!piece.startsWith("%")) return literal(piece);
      if (!Object.hasOwn(PADDED, piece)) args.word(1, Object.keys(PADDED));
      return call("lpad", asText(args.call(PADDED[piece as "%Y"], time)), piece === "%Y" ? 4 : 2, literal("0"));
    });
    return choose([[notBlank(time), concat([literal(""), ...written])]]);
  },
};

export const FORMULA_FUNCTIONS = [...new Set([...CALLABLE, ...Object.keys(COMPOSED)])];

export function findFunction(written: string): FunctionName | ((args: Arguments) => Expr) | undefined {
  const name = Object.hasOwn(ALIASES, written) ? String(ALIASES[written]) : written;
  return Object.hasOwn(COMPOSED, name) ? COMPOSED[name] : CALLABLE.find((known) => known === name);
}
