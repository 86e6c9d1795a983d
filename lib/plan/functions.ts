import type { NumberFormat } from "@/lib/datasets/dataset";
import type { ColumnType } from "@/lib/engines/engine";
import type { TimeGrain } from "./periods";

// Every function that a query can use, one row each. A dialect lists only those that it spells differently.

/** `scale` is the most decimals that a number has, so that its sums can be exact. */
export type Typed = { type: ColumnType; format?: NumberFormat; scale?: number };

/**
 * What an argument may be. `real` is a number that is computed with as a double, and `ordered` any value, compared by
 * code point if it is text. `like` and `ordered` arguments of one call are all of one kind.
 */
export type Takes = "number" | "real" | "text" | "time" | "boolean" | "any" | "like" | "ordered";

export type Call = {
  args: string[];
  types: Typed[];
  unit: TimeGrain;
  /** The SQL of another function, in the same dialect. */
  use(fn: string, ...args: string[]): string;
};
/** `$0` is an argument, `$1+` that one and all after it, and `$over` where an aggregate's window goes. */
export type Template = string | ((call: Call) => string);

export type FunctionRow = {
  /** The last may repeat up to `most` arguments, and those past `least` may be left out. */
  takes: Takes[];
  least?: number;
  most?: number;
  gives: ColumnType | ((first: Typed, ...others: Typed[]) => Typed);
  sql: Template;
  /** For an operator: how tightly it binds. */
  binds?: number;
  role?: "aggregate" | "window";
  /** Formulas can't name it. */
  hidden?: boolean;
  /** Only DuckDB has it, and only lib/query/shortcuts uses it. */
  filesOnly?: boolean;
};

/** An aggregate that a measure's `fn` can name. */
type MeasureRow = FunctionRow & {
  name: [en: string, zh: string];
  /** It takes a `per`. */
  divisible?: boolean;
  /** `#` stands for the column. */
  words: [en: string, zh: string];
  /** The parts add up to the whole. */
  additive?: boolean;
  /** It gives the same answer however often a value is repeated. */
  ignoresRepeats?: boolean;
  /** One row can move it far in a small group. */
  unsteady?: boolean;
};

const MOST_EXACT_DECIMALS = 8;
const MANY = 1000;

export function decimals({ type, scale }: Typed): number {
  return type === "integer" ? 0 : (scale ?? Number.POSITIVE_INFINITY);
}

function numberWith(scale: number, format?: NumberFormat): Typed {
  return { type: scale === 0 ? "integer" : "number", scale: scale <= MOST_EXACT_DECIMALS ? scale : undefined, format };
}

function unitOf(...all: Typed[]): NumberFormat | undefined {
  return all.find(({ format }) => format && format.style !== "percent")?.format;
}

const same = ({ type, format, scale }: Typed): Typed => ({ type, format, scale });
const real = ({ format }: Typed): Typed => ({ type: "number", format });
const added = (a: Typed, b = a): Typed =>
  numberWith(Math.max(decimals(a), decimals(b)), unitOf(a, b) ?? (b.format && a.format));
const isTime = ({ type }: Typed): boolean => type === "date" || type === "datetime";

/** The type that holds a value of any of these. */
export function widest(first: Typed, ...others: Typed[]): Typed {
  const all = [first, ...others];
  if (isTime(first)) return { type: all.some(({ type }) => type === "datetime") ? "datetime" : "date" };
  if (first.type !== "integer" && first.type !== "number") return { type: first.type };
  return numberWith(Math.max(...all.map(decimals)), all.find(({ format }) => format)?.format);
}

const test = (sql: string, takes: Takes[], binds = 4): FunctionRow => ({ takes, gives: "boolean", sql, binds });
const part = (name: string): FunctionRow => ({
  takes: ["time"],
  gives: "integer",
  sql: ({ types: [x] }) => {
    const time = x?.type === "date" && (name === "hour" || name === "minute") ? "cast($0 as timestamp)" : "$0";
    return `cast(extract(${name} from ${time}) as bigint)`;
  },
});
const onText = (sql: Template, ...more: Takes[]): FunctionRow => ({ takes: ["text", ...more], gives: "text", sql });
const onReal = (sql: string): FunctionRow => ({ takes: ["real"], gives: "number", sql });
const castTo = (gives: ColumnType, sql: Template, takes: Takes = "any"): FunctionRow => ({
  takes: [takes],
  gives,
  sql,
  hidden: true,
});
const ofPairs = (name: string): FunctionRow => ({
  takes: ["real", "real"],
  gives: "number",
  sql: `${name}($0, $1)$over`,
  role: "aggregate",
});
const rankLike = (name: string, gives: ColumnType): FunctionRow => ({
  takes: [],
  gives,
  sql: `${name}()$over`,
  role: "window",
});
const neighbour = (name: string): FunctionRow => ({
  takes: ["like", "number", "like"],
  least: 1,
  gives: same,
  sql: `${name}($0+)$over`,
  role: "window",
});

/** `count` periods in the hours, days or months that every engine's intervals know. */
export function inPlainUnits(count: string, unit: TimeGrain): [count: string, unit: "hour" | "day" | "month"] {
  if (unit === "hour" || unit === "day" || unit === "month") return [count, unit];
  const times = { week: 7, quarter: 3, year: 12 }[unit];
  return [
    /^-?\d+$/.test(count) ? String(times * Number(count)) : `${times} * ${count}`,
    unit === "week" ? "day" : "month",
  ];
}

const isFixed = (sql = ""): boolean => /^\d+$/.test(sql);

/** A count or a place, which engines take only as a small integer. */
export function small(sql = "0"): string {
  return /^-?\d+$/.test(sql) ? sql : `cast(${sql} as integer)`;
}

/** A blank stays one, which with `greatest` depends on the engine. */
export function atLeast(least: number, sql: string): string {
  return isFixed(sql)
    ? String(Math.max(least, Number(sql)))
    : `case when ${sql} < ${least} then ${least} else ${sql} end`;
}

/** A negative start counts from the end, a start of 0 is the first letter, and a negative length gives no text. */
export function substring({ args: [, start = "1", length], use }: Call, whole = small): string {
  const from = isFixed(start)
    ? start
    : `case when ${start} < 0 then ${use("length", "$0")} + ${start} + 1 else ${start} end`;
  return `substr($0, ${[atLeast(1, from), ...(length ? [atLeast(0, length)] : [])].map(whole).join(", ")})`;
}

/** Numbers have no exponent and no zeros at the end, and times no fraction of a second. */
export function textOf(type: ColumnType | undefined, as = "varchar"): string {
  if (type === "integer") return `cast(cast($0 as decimal(38, 0)) as ${as})`;
  if (type === "number")
    return `trim(trailing '.' from trim(trailing '0' from cast(cast($0 as decimal(38, 10)) as ${as})))`;
  return type === "datetime" ? `substr(cast($0 as ${as}), 1, 19)` : `cast($0 as ${as})`;
}

const OPERATORS = {
  or: test("$0 or $1", ["boolean", "boolean"], 1),
  and: test("$0 and $1", ["boolean", "boolean"], 2),
  not: test("not $0", ["boolean"], 3),
  eq: test("$0 = $1", ["like", "like"]),
  ne: test("$0 <> $1", ["like", "like"]),
  gt: test("$0 > $1", ["ordered", "ordered"]),
  gte: test("$0 >= $1", ["ordered", "ordered"]),
  lt: test("$0 < $1", ["ordered", "ordered"]),
  lte: test("$0 <= $1", ["ordered", "ordered"]),
  same: test("$0 is not distinct from $1", ["like", "like"]),
  differs: test("$0 is distinct from $1", ["like", "like"]),
  is_null: test("$0 is null", ["any"]),
  not_null: test("$0 is not null", ["any"]),
  between: test("$0 between $1 and $2", ["ordered", "ordered", "ordered"]),
  among: { ...test("$0 in ($1+)", ["like", "like"]), most: Number.POSITIVE_INFINITY },
  like: test("$0 like $1", ["text", "text"]),
  like_escaped: test("$0 like $1 escape '!'", ["text", "text"]),
  join: { takes: ["text", "text"], gives: "text", sql: "$0 || $1", binds: 5 },
  add: { takes: ["real", "number"], gives: added, sql: "$0 + $1", binds: 6 },
  subtract: { takes: ["real", "number"], gives: added, sql: "$0 - $1", binds: 6 },
  multiply: {
    takes: ["real", "number"],
    gives: (a, b = a) => numberWith(decimals(a) + decimals(b), unitOf(a, b)),
    sql: "$0 * $1",
    binds: 7,
  },
  divide: {
    takes: ["real", "number"],
    gives: (a, b = a) => ({ type: "number", format: unitOf(b) ? undefined : unitOf(a) }),
    sql: "$0 / nullif($1, 0)",
    binds: 7,
  },
} satisfies Record<string, FunctionRow>;

const SCALARS = {
  coalesce: { takes: ["like"], most: MANY, gives: widest, sql: "coalesce($0+)" },
  nullif: { takes: ["like", "like"], gives: same, sql: "nullif($0, $1)" },
  greatest: { takes: ["ordered"], most: 10, gives: widest, sql: "greatest($0+)" },
  least: { takes: ["ordered"], most: 10, gives: widest, sql: "least($0+)" },

  abs: { takes: ["number"], gives: same, sql: "abs($0)" },
  sign: { takes: ["number"], gives: "integer", sql: "sign($0)" },
  floor: { takes: ["real"], gives: ({ format }) => numberWith(0, format), sql: "floor($0)" },
  ceil: { takes: ["real"], gives: ({ format }) => numberWith(0, format), sql: "ceil($0)" },
  round: {
    takes: ["number", "number"],
    least: 1,
    gives: real,
    sql: ({ args: [, digits = "0"], types: [x] }) =>
      // In binary 1.005 is just under its half.
      x?.type === "number" && x.scale !== undefined && isFixed(digits)
        ? `cast(round(cast($0 as decimal(38, ${x.scale})), ${digits}) as double)`
        : `round($0, ${small(digits)})`,
  },
  mod: { takes: ["number", "number"], gives: added, sql: "mod($0, nullif($1, 0))" },
  sqrt: onReal("sqrt(case when $0 >= 0 then $0 end)"),
  ln: onReal("ln(case when $0 > 0 then $0 end)"),
  log10: onReal("log10(case when $0 > 0 then $0 end)"),
  exp: onReal("exp($0)"),
  power: {
    takes: ["real", "real"],
    gives: "number",
    sql: ({ args: [, exponent] }) =>
      isFixed(exponent)
        ? "power($0, $1)"
        : "power(case when $0 > 0 or $0 = 0 and $1 >= 0 or $0 < 0 and $1 = floor($1) then $0 end, $1)",
  },

  lower: onText("lower($0)"),
  upper: onText("upper($0)"),
  trim: onText("trim($0)"),
  ltrim: onText("ltrim($0)"),
  rtrim: onText("rtrim($0)"),
  length: { takes: ["text"], gives: "integer", sql: "length($0)" },
  left: onText(({ args: [, count] }) => `left($0, ${small(count)})`, "number"),
  right: onText(({ args: [, count] }) => `right($0, ${small(count)})`, "number"),
  substr: { ...onText((call) => substring(call), "number", "number"), least: 2 },
  replace: onText("replace($0, $1, $2)", "text", "text"),
  translate: onText("translate($0, $1, $2)", "text", "text"),
  lpad: onText(({ args: [, count = "0"] }) => `lpad($0, ${small(atLeast(0, count))}, $2)`, "number", "text"),
  split_part: onText(({ args: [, , place] }) => `split_part($0, $1, nullif(${small(place)}, 0))`, "text", "number"),
  strpos: { takes: ["text", "text"], gives: "integer", sql: "strpos($0, $1)" },
  starts_with: { takes: ["text", "text"], gives: "boolean", sql: "starts_with($0, $1)" },
  regexp_matches: { takes: ["text", "text"], gives: "boolean", sql: "regexp_matches($0, $1)" },
  regexp_extract: { ...onText("nullif(regexp_extract($0+), '')", "text", "number"), least: 2 },
  /** Replaces every match. */
  regexp_replace: onText("regexp_replace($0, $1, $2, 'g')", "text", "text"),

  year: part("year"),
  quarter: part("quarter"),
  month: part("month"),
  week: part("week"),
  day: part("day"),
  hour: part("hour"),
  minute: part("minute"),
  dayofyear: part("doy"),
  /** 1 for Monday to 7 for Sunday. */
  isodow: part("isodow"),
  /** A month or a day past the last runs on into the next, as in a spreadsheet. */
  make_date: {
    takes: ["number", "number", "number"],
    gives: "date",
    sql: ({ args: [year] }) =>
      `cast(make_date(${small(year)}, 1, 1) + ($1 - 1) * interval '1' month + ($2 - 1) * interval '1' day as date)`,
  },
} satisfies Record<string, FunctionRow>;

const PLUMBING = {
  /** The first moment of the period of the call's unit. */
  truncate: castTo("datetime", ({ unit }) => `date_trunc('${unit}', $0)`, "time"),
  shift: {
    takes: ["time", "number"],
    gives: "datetime",
    sql: ({ args: [, periods = ""], unit }) => {
      const [count, plain] = inPlainUnits(periods, unit);
      return /^-?\d+$/.test(count) ? `($0 + interval '${count}' ${plain})` : `($0 + ${count} * interval '1' ${plain})`;
    },
  },
  /** The calendar days from the first to the second. */
  days_between: { takes: ["time", "time"], gives: "integer", sql: "(cast($1 as date) - cast($0 as date))" },
  epoch: { takes: ["time"], gives: "number", sql: "extract(epoch from $0)" },
  to_integer: castTo(
    "integer",
    ({ types: [x], use }) => `cast(${x?.type === "number" ? use("round", "$0") : "$0"} as bigint)`,
  ),
  to_double: castTo("number", "cast($0 as double precision)"),
  to_text: castTo("text", ({ types: [x] }) => textOf(x?.type)),
  to_date: castTo("date", "cast($0 as date)"),
  to_datetime: castTo("datetime", "cast($0 as timestamp)"),
  flag: castTo("integer", "cast($0 as integer)", "boolean"),
  /** Text that is no number, or no date, gives a blank. */
  read_number: castTo("number", "try_cast($0 as double)", "text"),
  read_datetime: castTo("datetime", "try_cast($0 as timestamp)", "text"),
  /** A number that divides and averages as a double. */
  real: { takes: ["number"], gives: same, sql: "cast($0 as double precision)" },
  /** Text that sorts and compares by code point. */
  sortable: { takes: ["text"], gives: same, sql: "$0" },
  /** In an aggregate: the first, counted once for each value of the second. `summarise` sees to that. */
  once: { takes: ["any", "any"], gives: same, sql: "$0" },
  /** An amount without the noise of binary fractions. */
  exact: { takes: ["real"], gives: same, sql: ({ types: [x] }) => `(round($0 * 1e${x?.scale}) / 1e${x?.scale})` },
  /** Adds numbers of a known scale without a rounding error. */
  exact_sum: {
    takes: ["number"],
    gives: same,
    sql: ({ types: [x] }) => `sum(cast($0 as decimal(38, ${x?.scale})))$over`,
    role: "aggregate",
  },
  /** The one of the other arguments whose place the first gives, from 1. */
  pick: {
    takes: ["number", "number"],
    most: Number.POSITIVE_INFINITY,
    gives: "integer",
    sql: "[$1+][$0]",
    filesOnly: true,
  },
  count_true: { takes: ["boolean"], gives: "integer", sql: "count_if($0)", role: "aggregate", filesOnly: true },
  /** Counted from 0, among the values that pass a test. */
  nth_smallest: {
    takes: ["number", "boolean", "number"],
    gives: "number",
    sql: "list_sort(list($0) filter (where $1))[($2)::bigint + 1]",
    filesOnly: true,
    role: "aggregate",
  },
  count_rows: { takes: [], gives: "integer", sql: "count(*)$over", role: "aggregate" },
} satisfies Record<string, FunctionRow>;

const measure = (row: MeasureRow): MeasureRow => ({ ...row, role: "aggregate" });

export const MEASURES = {
  count: measure({
    name: ["Count", "计数"],
    divisible: true,
    words: ["count of #", "#计数"],
    takes: ["any"],
    gives: "integer",
    sql: "count($0)$over",
    additive: true,
  }),
  count_distinct: measure({
    name: ["Distinct count", "去重计数"],
    divisible: true,
    words: ["number of distinct # values", "#去重计数"],
    takes: ["any"],
    gives: "integer",
    sql: "count(distinct $0)$over",
    ignoresRepeats: true,
  }),
  sum: measure({
    name: ["Sum", "总和"],
    divisible: true,
    words: ["total #", "#合计"],
    takes: ["number"],
    gives: same,
    sql: ({ types: [x], use }) =>
      x?.type === "number" && x.scale !== undefined ? use("exact_sum", "$0") : "sum($0)$over",
    additive: true,
  }),
  avg: measure({
    name: ["Average", "平均值"],
    words: ["average #", "平均#"],
    takes: ["real"],
    gives: real,
    sql: "avg($0)$over",
    unsteady: true,
  }),
  median: measure({
    name: ["Median", "中位数"],
    words: ["median #", "#中位数"],
    takes: ["real"],
    gives: real,
    sql: ({ use }) => use("percentile", "$0", "0.5"),
    unsteady: true,
  }),
  min: measure({
    name: ["Minimum", "最小值"],
    words: ["minimum #", "#最小值"],
    takes: ["ordered"],
    gives: same,
    sql: "min($0)$over",
    ignoresRepeats: true,
  }),
  max: measure({
    name: ["Maximum", "最大值"],
    words: ["maximum #", "#最大值"],
    takes: ["ordered"],
    gives: same,
    sql: "max($0)$over",
    ignoresRepeats: true,
  }),
  range: measure({
    name: ["Range", "极差"],
    words: ["range of #", "#极差"],
    takes: ["ordered"],
    gives: (x) => (isTime(x) ? { type: "integer" } : same(x)),
    sql: ({ types: [x = { type: "number" }], use }) => {
      const [min, max] = ["min($0)$over", "max($0)$over"];
      if (isTime(x)) return use("days_between", min, max);
      return x.type === "number" && x.scale !== undefined ? use("exact", `(${max} - ${min})`) : `(${max} - ${min})`;
    },
    ignoresRepeats: true,
  }),
  stddev: measure({
    name: ["Standard deviation", "标准差"],
    words: ["standard deviation of #", "#标准差"],
    takes: ["real"],
    gives: real,
    sql: "stddev_samp($0)$over",
    unsteady: true,
  }),
  /** From 0 to 1, interpolated between neighbours. */
  percentile: measure({
    name: ["Percentile", "百分位数"],
    words: ["percentile of #", "#百分位数"],
    takes: ["real", "number"],
    gives: real,
    sql: "percentile_cont($1) within group (order by $0)$over",
    unsteady: true,
    hidden: true,
  }),
};

const OTHER_AGGREGATES = {
  count_if: { takes: ["boolean"], gives: "integer", sql: "count(*) filter (where $0)$over", role: "aggregate" },
  variance: { ...onReal("var_samp($0)$over"), role: "aggregate" },
  var_pop: { ...onReal("var_pop($0)$over"), role: "aggregate" },
  stddev_pop: { ...onReal("stddev_pop($0)$over"), role: "aggregate" },
  covar_pop: ofPairs("covar_pop"),
  corr: ofPairs("corr"),
} satisfies Record<string, FunctionRow>;

const WINDOWS = {
  row_number: rankLike("row_number", "integer"),
  rank: rankLike("rank", "integer"),
  dense_rank: rankLike("dense_rank", "integer"),
  percent_rank: rankLike("percent_rank", "number"),
  cume_dist: rankLike("cume_dist", "number"),
  ntile: { takes: ["number"], gives: "integer", sql: "ntile($0)$over", role: "window" },
  lag: neighbour("lag"),
  lead: neighbour("lead"),
  first_value: { takes: ["any"], gives: same, sql: "first_value($0)$over", role: "window" },
  last_value: { takes: ["any"], gives: same, sql: "last_value($0)$over", role: "window" },
} satisfies Record<string, FunctionRow>;

const ALL = { ...OPERATORS, ...PLUMBING, ...SCALARS, ...MEASURES, ...OTHER_AGGREGATES, ...WINDOWS };

export type FunctionName = keyof typeof ALL;
export type Operator = keyof typeof OPERATORS;
export type Aggregate = keyof typeof MEASURES;
export const FUNCTIONS: Record<FunctionName, FunctionRow> = ALL;
export const AGGREGATES = Object.keys(MEASURES) as [Aggregate, ...Aggregate[]];

/** Those that a formula can call by name. */
export const CALLABLE = Object.keys({ ...SCALARS, ...MEASURES, ...OTHER_AGGREGATES, ...WINDOWS }).filter(
  (name): name is FunctionName => !FUNCTIONS[name as FunctionName].hidden,
);

export function isAggregate(fn: string): fn is Aggregate {
  return Object.hasOwn(MEASURES, fn);
}

export function ignoresRepeats(fn: string): boolean {
  return isAggregate(fn) && MEASURES[fn].ignoresRepeats === true;
}

export function isDivisible(fn: string): boolean {
  return isAggregate(fn) && MEASURES[fn].divisible === true;
}

/** Distinct values can't be divided by periods: those of a year, over twelve, are not those of an average month. */
export function dividesByPeriods(fn: string): boolean {
  return isDivisible(fn) && !ignoresRepeats(fn);
}

export function takesType(fn: Aggregate, type: ColumnType): boolean {
  if (type === "integer" || type === "number" || type === "boolean") return true;
  const [takes] = MEASURES[fn].takes;
  return takes !== "number" && takes !== "real" && (fn !== "range" || isTime({ type }));
}
