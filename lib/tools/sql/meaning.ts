import type { NumberFormat } from "@/lib/datasets/dataset";
import type { ColumnRef } from "@/lib/datasets/meanings";
import { FUNCTIONS, type FunctionName, type Typed } from "@/lib/plan/functions";
import { TIME_GRAINS } from "@/lib/plan/periods";
import type { Grain } from "@/lib/plan/plan";
import { foldName, partsOf, type SqlNode } from "./tree";

/** A column of a query: a table's own column, or with `fn` a figure made of it, or neither where the tree can't tell. */
export type Output = {
  name: string;
  origin?: ColumnRef;
  fn?: string;
  format?: NumberFormat;
  /** It is a number of percent, or a rank: whatever it is called, it is no fraction. */
  plain?: boolean;
  /** Its aggregate is of some rows only, or of more than a column. */
  qualified?: boolean;
  /** It is 1 or 0, so that its mean is a share. */
  flag?: boolean;
  /** A query has grouped by it. */
  key?: boolean;
  grain?: Grain;
  /** Its periods are text, such as 2024-03. */
  written?: boolean;
  /** The table's column that was cut into periods of that grain. */
  truncated?: ColumnRef;
};
type Meaning = Partial<Output>;
type Read = (part: SqlNode | undefined) => Meaning;

const PERCENT: NumberFormat = { style: "percent" };

function table<Value>(rows: [names: string, value: Value][]): Map<string, Value> {
  return new Map(rows.flatMap(([names, value]) => names.split(" ").map((name) => [name, value] as const)));
}

/** DuckDB's aggregates as a plan's `fn`. A `formula` has no name there, and no unit that we know. */
const AGGREGATES = table([
  ["count count_star count_if countif", "count"],
  ["approx_count_distinct", "count_distinct"],
  ["sum fsum", "sum"],
  ["avg mean favg", "avg"],
  ["median", "median"],
  ["min", "min"],
  ["max", "max"],
  ["stddev stddev_samp stddev_pop", "stddev"],
  ["quantile quantile_cont quantile_disc percentile_cont percentile_disc approx_quantile", "percentile"],
  ["variance var_samp var_pop covar_pop covar_samp corr regr_slope regr_intercept regr_r2 product", "formula"],
  ["skewness kurtosis entropy mad string_agg group_concat listagg list array_agg bool_and bool_or", "formula"],
]);
/** Aggregates that give one of their first argument's values. */
const PICKS = /^(any_value|arbitrary|first|last|mode|arg_?(min|max)|(min|max)_by)$/;
const KEEPS_UNIT = /^(round|abs|floor|ceil(ing)?|trunc|ifnull|nullif|greatest|least|lag|lead|(first|last|nth)_value)$/;
const ARITHMETIC: Record<string, FunctionName> = { "+": "add", "-": "subtract", "*": "multiply", "/": "divide" };
const DATE_PARTS = table<Grain>([
  ["month", "month_of_year"],
  ["isodow", "weekday"],
  ["hour", "hour_of_day"],
]);
const PERIOD_FORMS = table<Grain>([
  ["%Y-%m", "month"],
  ["%Y", "year"],
]);

function nameOf(node: SqlNode): string {
  return foldName(node.function_name ?? "");
}

export function isAggregateNode(node: SqlNode): boolean {
  return node.class === "FUNCTION" && (AGGREGATES.has(nameOf(node)) || PICKS.test(nameOf(node)));
}

/** Whether an expression aggregates the rows of its own query. */
export function aggregates(node: SqlNode): boolean {
  if (isAggregateNode(node)) return true;
  return !String(node.type).endsWith("_NODE") && partsOf(node).some(aggregates);
}

function numberIn(node: SqlNode | undefined): number {
  return node?.class === "CAST" ? numberIn(node.child) : Number(node?.literal?.text);
}

/** The same quantity, but no longer the column's own values. */
function altered({ name: _, origin, ...meaning }: Meaning): Meaning {
  return meaning.fn ? { ...meaning, origin } : meaning;
}

function aggregated(node: SqlNode, fn: string, of: Meaning): Meaning {
  const counts = fn.startsWith("count");
  const origin = of.fn ? undefined : of.origin;
  if (fn === "formula" || (node.distinct && !counts)) return { fn: "formula" };
  if (fn === "avg" && of.flag) return { fn: "ratio", format: PERCENT };
  return {
    fn: node.distinct ? "count_distinct" : fn,
    origin,
    ...(!counts && { format: of.format, plain: of.plain }),
    qualified: Boolean(node.filter || (node.arguments && !origin)) || /if$/.test(nameOf(node)) || fn === "percentile",
  };
}

function calculated(fn: FunctionName, nodes: SqlNode[], read: Read): Meaning {
  const [a = {}, b = a] = nodes.map(read);
  const { gives } = FUNCTIONS[fn];
  const typed = ({ format }: Meaning): Typed => ({ type: "number", format });
  const fixed = nodes.map(numberIn);
  const plain = a.plain || b.plain || (fn === "multiply" && fixed.includes(100));
  // Money over money is a margin, and some rows over all rows a share.
  const alike = a.format ? a.format.style === b.format?.style : a.fn === "count" && a.qualified && b.fn === "count";
  const scaled = fn === "multiply" && fixed.includes(1) ? (fixed[0] === 1 ? b : a) : undefined;
  if (scaled) return altered(scaled);
  const fromOne = fixed.includes(1) && fn !== "divide" ? (a.format ?? b.format) : undefined;
  const own =
    fn === "divide" && alike
      ? PERCENT
      : (fromOne ?? (typeof gives === "function" ? gives(typed(a), typed(b)).format : undefined));
  const adds = fn !== "multiply" && [a, b].every((one) => one.fn === "sum" || one.fn === "count");
  const figure = fn === "divide" || a.fn === "ratio" ? "ratio" : adds ? "sum" : "formula";
  return {
    fn: a.fn || b.fn ? figure : undefined,
    format: plain && own?.style === "percent" ? undefined : own,
    plain,
    qualified: true,
  };
}

function called(node: SqlNode, read: Read): Meaning {
  const name = nameOf(node);
  const args = (node.arguments ?? []).map(({ expression }) => expression);
  const word = args[0]?.literal?.text?.toLowerCase();
  if (name === "date_trunc" || name === "datetrunc") {
    const { origin, fn } = read(args[1]);
    return { grain: TIME_GRAINS.find((grain) => grain === word), truncated: fn ? undefined : origin };
  }
  if (name === "strftime") {
    const at = args.findIndex(({ literal }) => PERIOD_FORMS.has(String(literal?.text)));
    const { origin, fn } = read(args[1 - at]);
    const grain = PERIOD_FORMS.get(String(args[at]?.literal?.text));
    if (grain) return { grain, written: true, truncated: fn ? undefined : origin };
  }
  const part = name === "date_part" ? String(word) : name;
  if (DATE_PARTS.has(part) || /^(year|quarter|week|day)$/.test(part)) return { grain: DATE_PARTS.get(part), key: true };
  if (Object.hasOwn(ARITHMETIC, name)) return calculated(ARITHMETIC[name] as FunctionName, args, read);
  const fn = AGGREGATES.get(name);
  if (fn) return aggregated(node, fn, read(args[0]));
  if (PICKS.test(name)) return { format: read(args[0]).format };
  if (KEEPS_UNIT.test(name)) return altered(read(args[0]));
  return aggregates(node) ? { fn: "formula" } : {};
}

/** What an expression's values are, as far as its form tells. `read` gives the same for a part of it. */
export function meaningOf(node: SqlNode, read: Read): Meaning {
  switch (node.class) {
    case "FUNCTION":
      return called(node, read);
    case "WINDOW": {
      const { format, plain } = called(node, read);
      return { fn: /rank|row_number|ntile/.test(nameOf(node)) ? "rank" : "formula", format, plain };
    }
    case "CAST":
      return altered(read(node.child));
    case "COMPARISON":
      return { flag: true, fn: aggregates(node) ? "formula" : undefined };
    case "CASE": {
      const results = [...(node.case_checks ?? []).map(({ then_expr }) => then_expr), node.else_expr];
      const known = results.map(read);
      const flag = results.every((result) => [0, 1].includes(numberIn(result)));
      const { format, plain } = known.find((one) => one.format || one.plain) ?? {};
      return { fn: known.some(({ fn }) => fn) ? "formula" : undefined, format, plain, flag };
    }
    default:
      return node.type === "OPERATOR_COALESCE" ? altered(read(node.children?.[0])) : {};
  }
}
