import { badInput } from "@/lib/base/errors";
import { nearestFirst } from "@/lib/base/text-match";
import { parseFormula, type Syntax, type WindowSyntax } from "@/lib/plan/formula";
import { FUNCTIONS, type FunctionName, isAggregate } from "@/lib/plan/functions";
import { isTimeGrain } from "@/lib/plan/periods";
import type { Calculated } from "@/lib/plan/plan";
import { isTemporal, namesSumOfMoney, spacedName } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import {
  call,
  choose,
  column,
  countRows,
  type Expr,
  exactly,
  literal,
  mapParts,
  onlyIf,
  windowed,
} from "@/lib/tree/expr";
import { shifted } from "@/lib/tree/time";
import { inLabelOrder } from "../lower/selection";
import { requireOnce } from "./aggregate";
import type { Field, FieldStyle } from "./field";
import { type Arguments, FORMULA_FUNCTIONS, findFunction, UNITS } from "./formula-functions";
import { alike, asKind, castTo, checkedCall, type Kind, type Refuse, refusal } from "./formula-types";
import { countedOnce } from "./row-facts";
import { fieldOf, hasField, type Scope, tableOf } from "./scope";

/** In a formula over aggregates: what a name outside any aggregate means, which is a group or another measure. */
export type GroupNames = { has(name: string): boolean; find(name: string): Expr | undefined };

type Place = { formula: string; scope: Scope; groups?: GroupNames };
type CallSyntax = Extract<Syntax, { kind: "call" }>;

// Formulas may use earlier formulas, each time doubling the tree.
const MOST_NODES = 5000;
const SIGNS: Partial<Record<FunctionName, string>> = {
  add: "+",
  subtract: "-",
  multiply: "*",
  divide: "/",
  join: "||",
};
export const NAMES_SHARE =
  /\b(rate|pct|percent(age)?|share|margin|attainment|growth|retention|attrition|churn)\b|%|率|占比|比例/;

const sizes = new WeakMap<Expr, number>();

function sizeOf(expr: Expr): number {
  let size = sizes.get(expr) ?? 1;
  if (sizes.has(expr)) return size;
  mapParts(expr, (part) => {
    size += sizeOf(part);
    return part;
  });
  sizes.set(expr, size);
  return size;
}

function numberOf(text: string, refuse: Refuse): Expr {
  const number = Number(text);
  if (!Number.isFinite(number)) refuse({ code: "expected", expected: "value" });
  // A long identifier would lose its last digits as a double.
  if (/^-?\d{16,38}$/.test(text)) return literal(text, "integer");
  const scale = /e/i.test(text) ? undefined : (text.split(".")[1]?.length ?? 0);
  return { ...literal(number, scale === 0 ? "integer" : "number"), scale };
}

/** A date minus a date is days, and a date plus a number is that many days later. */
function timeArithmetic(sign: 1 | -1, time: Expr, other: Syntax, place: Place, refuse: Refuse): Expr {
  const amount = bind(other.kind === "interval" ? other.count : other, place);
  if (sign < 0 && (isTemporal(amount) || amount.type === "text"))
    return call("days_between", asKind(amount, "time", "-", refuse), time);
  const grain = other.kind === "interval" ? other.unit.replace(/s$/, "") : "day";
  if (!isTimeGrain(grain)) return refuse({ code: "word", known: UNITS });
  const count = asKind(amount, "number", "interval", refuse);
  const fixed = count.kind === "literal" && Number.isInteger(count.value);
  return shifted(time, {
    grain,
    count: fixed ? sign * Number(count.value) : call("to_integer", call("multiply", count, sign)),
  });
}

function bindOperator(
  { fn, args: [first, ...rest] }: Extract<Syntax, { kind: "operator" }>,
  place: Place,
  refuse: Refuse,
): Expr {
  const left = bind(first as Syntax, place);
  if ((fn === "add" || fn === "subtract") && isTemporal(left) && rest[0]) {
    return timeArithmetic(fn === "add" ? 1 : -1, left, rest[0], place, refuse);
  }
  const right = rest.map((arg) => bind(arg, place));
  const guessed =
    ["eq", "ne", "among"].includes(fn) &&
    left.type === "text" &&
    right.every((one) => one.kind === "literal" && one.type === "text" && one.value);
  const start = fn === "subtract" && right[0] && isTemporal(right[0]) ? asKind(left, "time", "-", refuse) : undefined;
  if (start && right[0]) return call("days_between", right[0], start);
  return checkedCall(
    fn,
    [left, ...right.map((one) => (guessed ? { ...one, typed: true } : one))],
    SIGNS[fn] ?? fn,
    refuse,
  );
}

function argumentsOf({ name, args }: CallSyntax, place: Place, refuse: Refuse): Arguments {
  const given = (at: number): Syntax =>
    args[at] ?? refuse({ code: "arguments", use: name, least: at + 1, most: at + 1 });
  const any = (at: number): Expr => bind(given(at), place);
  const of = (kind: Kind) => (at: number) => asKind(any(at), kind, name, refuse);
  return {
    count: args.length,
    any,
    text: (at) => castTo(any(at), "text", refuse),
    number: of("number"),
    time: of("time"),
    test: of("boolean"),
    word(at, known) {
      const arg = given(at);
      const text = (arg.kind === "name" ? arg.name : String("value" in arg && arg.value)).toLowerCase();
      return known.find((word) => word === text || `${word}s` === text) ?? refuse({ code: "word", known });
    },
    constant(at) {
      const value = any(at);
      return value.kind === "literal" && value.value !== null
        ? (value.value as string | number)
        : refuse({ code: "constant", use: name });
    },
    call: (fn, ...values) => checkedCall(fn, values, name, refuse),
    fiscalStart: place.scope.schema.meanings.fiscalYearStart,
  };
}

function plainCall(syntax: CallSyntax, place: Place, refuse: Refuse): Expr {
  const { name, args, distinct } = syntax;
  if (name === "count" && args.length === 0) return countRows();
  const found = distinct && name === "count" ? "count_distinct" : findFunction(name);
  if (!found) return refuse({ code: "function", name, nearest: nearestFirst(name, FORMULA_FUNCTIONS).slice(0, 5) });
  if (distinct && name !== "count") refuse({ code: "distinct" });
  const read = argumentsOf(syntax, place, refuse);
  if (typeof found === "function") {
    const made = found(read);
    const values = made.kind === "case" && [
      ...made.branches.map(([, then]) => then),
      ...(made.otherwise ? [made.otherwise] : []),
    ];
    if (values) alike(values, name, refuse);
    return made;
  }
  const made = read.call(found, ...args.map((_, at) => read.any(at)));
  if (found !== "round") return made;
  const digits = args.length > 1 ? Number(read.constant(1)) : 0;
  return digits > 0 ? { ...made, scale: digits <= 8 ? digits : undefined } : { ...made, type: "integer" };
}

function bindWindow(of: Expr, { partition, order, frame }: WindowSyntax, place: Place): Expr {
  const over = {
    partition: partition.map((part) => bind(part, place)),
    // Months and levels follow their own order here too, as they do in a sort.
    order: order.flatMap(({ by, desc }) => {
      const value: Expr & Pick<Field, "labels"> = bind(by, place);
      return inLabelOrder({ by: value, desc }, value.labels);
    }),
    frame,
  };
  const window = windowed(of, over);
  return place.groups ? window : column("window", window, { window });
}

export function roleOf(name: string): "aggregate" | "window" | undefined {
  const found = findFunction(name);
  return typeof found === "string"
    ? FUNCTIONS[found].role
    : found === findFunction("quantile_cont")
      ? "aggregate"
      : undefined;
}

function bindCall(syntax: CallSyntax, place: Place, refuse: Refuse): Expr {
  const { name, where, over } = syntax;
  const role = roleOf(name);
  const aggregates = role === "aggregate" && !over;
  if (aggregates ? !place.groups : role === "window" && !over)
    refuse({ code: aggregates ? "aggregate" : "window", use: name });
  const inner = aggregates ? { ...place, groups: undefined } : place;
  let made = plainCall(syntax, inner, refuse);
  if (!role || made.kind !== "call") return over || where ? refuse({ code: "no-window", use: name }) : made;
  let [value, ...others] = made.args;
  if (aggregates && value && isAggregate(made.fn)) {
    const source = { ...value, name: "name" in value ? String(value.name) : name, table: tableOf(place.scope, value) };
    requireOnce(place.scope, made.fn, source);
    value = countedOnce(made.fn, value);
    made = { ...made, args: [value, ...others] };
  }
  if (where) {
    const test = asKind(bind(where, inner), "boolean", "filter", refuse);
    made = value ? { ...made, args: [onlyIf(test, value), ...others] } : countRows(test);
  }
  return over ? bindWindow(made, over, place) : made;
}

function bindNode(syntax: Syntax, place: Place, refuse: Refuse): Expr {
  switch (syntax.kind) {
    case "name": {
      const { name } = syntax;
      if (!place.groups) return fieldOf(place.scope, name);
      return place.groups.find(name) ?? refuse({ code: "ungrouped", name: fieldOf(place.scope, name).name });
    }
    case "number":
      return numberOf(syntax.text, refuse);
    case "literal":
      return literal(syntax.value);
    case "interval":
      return refuse({ code: "type", use: "interval", wanted: "time", found: "number" });
    case "operator":
      return bindOperator(syntax, place, refuse);
    case "call":
      return bindCall(syntax, place, refuse);
    case "cast":
      return castTo(bind(syntax.value, place), syntax.type, refuse);
    case "case": {
      const { branches, otherwise } = syntax;
      const results = [...branches.map(([, then]) => then), ...(otherwise ? [otherwise] : [])];
      const values = alike(
        results.map((result) => bind(result, place)),
        "case",
        refuse,
      );
      const tests = branches.map(([when]) => asKind(bind(when, place), "boolean", "when", refuse));
      return choose(
        tests.map((test, at) => [test, values[at] as Expr]),
        values[tests.length],
      );
    }
  }
}

function bind(syntax: Syntax, place: Place): Expr {
  const expr = bindNode(syntax, place, refusal(place.formula, syntax.at));
  if (sizeOf(expr) > MOST_NODES) throw badInput(msg("formula-too-long"));
  return expr;
}

function isMoney(syntax: Syntax): boolean {
  if (syntax.kind === "name") return namesSumOfMoney(syntax.name);
  if (syntax.kind === "operator") return ["add", "subtract"].includes(syntax.fn) && syntax.args.every(isMoney);
  const [first] = syntax.kind === "call" && ["sum", "nullif", "coalesce"].includes(syntax.name) ? syntax.args : [];
  return first !== undefined && isMoney(first);
}

/**
 * Money over money is a fraction. So is a quotient that is called a rate or a share, unless the formula has made it a
 * number of percent.
 */
function isShare(name: string, syntax: Syntax, formula: string): boolean {
  if (syntax.kind === "operator" && syntax.fn === "divide" && syntax.args.every(isMoney)) return true;
  return (
    syntax.kind !== "name" &&
    formula.includes("/") &&
    !/\b100(\.0*)?\b/.test(formula) &&
    NAMES_SHARE.test(spacedName(name))
  );
}

function periodStyle(syntax: Syntax, fiscalStart: number): FieldStyle | undefined {
  const [unit] = syntax.kind === "call" && syntax.name === "date_trunc" ? syntax.args : [];
  const [, fiscal, grain] =
    /^(fiscal_)?(\w+)$/.exec(unit?.kind === "literal" ? String(unit.value).toLowerCase() : "") ?? [];
  return isTimeGrain(grain) ? { grain, fiscalStart: fiscal ? fiscalStart : undefined } : undefined;
}

/** The texts that a `case` picks among are in the order in which it lists them, as bands are. */
function labelsOf(value: Expr): string[] | undefined {
  if (value.kind !== "case" || value.type !== "text") return undefined;
  const outcomes = [...value.branches.map(([, then]) => then), ...(value.otherwise ? [value.otherwise] : [])];
  const texts = outcomes.flatMap((one) => (one.kind === "literal" ? [one.value] : []));
  return texts.length === outcomes.length ? [...new Set(texts.filter((text) => typeof text === "string"))] : undefined;
}

/** A formula as a field: of each row or, with `groups`, of each group. */
export function bindCalculated(scope: Scope, { name, formula, format }: Calculated, groups?: GroupNames): Field {
  const syntax = parseFormula(formula, (text) => groups?.has(text) || hasField(scope, text));
  if (syntax.kind === "unreadable") return refusal(formula, syntax.at)({ code: "expected", expected: syntax.expected });
  const value = bind(syntax, { formula, scope, groups });
  const isAlias = value.kind === "column";
  const percent = format ? format === "percent" : value.type === "number" && isShare(name, syntax, formula);
  return {
    ...(value.kind === "call" && FUNCTIONS[value.fn].takes[0] === "real" ? exactly(value) : value),
    format: percent ? { style: "percent" } : format ? undefined : value.format,
    name,
    table: tableOf(scope, value),
    origin: isAlias ? value.origin : undefined,
    stored: false,
    labels: labelsOf(value),
    style: periodStyle(syntax, scope.schema.meanings.fiscalYearStart),
  };
}
