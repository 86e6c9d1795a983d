import type { ColumnRef } from "@/lib/datasets/meanings";
import type { Cell, ColumnType } from "@/lib/engines/engine";
import type { Frame } from "@/lib/plan/formula";
import { FUNCTIONS, type FunctionName, type Typed, widest } from "@/lib/plan/functions";
import type { TimeGrain } from "@/lib/plan/periods";
import type { Spellings } from "@/lib/plan/plan";
import type { Rel } from "./rel";

/** `respelled` are the names that cleaning has given some of its values. */
export type Origin = ColumnRef & { respelled?: Spellings };

/** A column is its id. Its name only makes the SQL readable. */
export type Column = Typed & {
  readonly kind: "column";
  readonly id: number;
  readonly name: string;
  /** The stored column that its values are drawn from. */
  readonly origin?: Origin;
  /** A window that gives it, which must be computed before it can be filtered or grouped by. */
  readonly window?: Expr;
  /** It holds one amount for each value of this column, written again on each of its lines. */
  readonly repeatsFor?: Expr & { name: string };
};

/** Blanks come last either way. */
export type Term = { readonly by: Expr; readonly desc?: boolean };
export type Over = { readonly partition: Expr[]; readonly order: Term[]; readonly frame?: Frame };

export type Expr =
  | Column
  | (Typed &
      Readonly<
        /** `typed` text is a user's or a model's guess at a stored value, and is looked up before it runs. */
        | { kind: "literal"; value: Cell; typed?: boolean }
        | { kind: "call"; fn: FunctionName; args: Expr[]; unit?: TimeGrain; over?: Over }
        | { kind: "case"; branches: [when: Expr, then: Expr][]; otherwise?: Expr }
        /** `rel` has one column, and for a scalar one row. Neither can see the rows around it. */
        | { kind: "in"; value: Expr; rel: Rel }
        | { kind: "scalar"; rel: Rel }
      >);

let lastId = 0;

export function typeOf({ type, format, scale }: Typed): Typed {
  return { type, format, scale };
}

export function column(name: string, typed: Typed, more: Pick<Column, "origin" | "window"> = {}): Column {
  return { kind: "column", id: ++lastId, name, ...typeOf(typed), ...more };
}

function typeOfCell(value: Cell): ColumnType {
  if (typeof value === "number") return Number.isInteger(value) ? "integer" : "number";
  return typeof value === "boolean" ? "boolean" : "text";
}

export function literal(value: Cell, type: ColumnType = typeOfCell(value)): Expr {
  return { kind: "literal", value, type, scale: type === "number" && value === 0 ? 0 : undefined };
}

/** A number or a yes/no stands for its literal. Text never does, so that no SQL can be passed by mistake. */
type Operand = Expr | number | boolean;

function toExpr(operand: Operand): Expr {
  return typeof operand === "object" ? operand : literal(operand);
}

export function call(fn: FunctionName, ...operands: Operand[]): Expr & { kind: "call" } {
  const args = operands.map(toExpr);
  const { gives } = FUNCTIONS[fn];
  const [first = literal(null), ...others] = args;
  return { kind: "call", fn, args, ...(typeof gives === "string" ? { type: gives } : gives(first, ...others)) };
}

export function choose(branches: [when: Expr, then: Operand][], otherwise?: Operand): Expr {
  const [last, pairs] = [otherwise === undefined ? undefined : toExpr(otherwise), branches];
  const made = pairs.map(([when, then]): [Expr, Expr] => [when, toExpr(then)]);
  const [first = literal(null), ...others] = [...made.map(([, then]) => then), ...(last ? [last] : [])].filter(
    (value) => value.kind !== "literal" || value.value !== null,
  );
  return { kind: "case", branches: made, otherwise: last, ...widest(first, ...others) };
}

/** The value where the condition holds, and a blank elsewhere. */
export function onlyIf(condition: Expr | undefined, value: Expr): Expr {
  return condition ? choose([[condition, value]]) : value;
}

export function windowed(of: Expr, { partition = [], order = [], frame }: Partial<Over> = {}): Expr {
  if (of.kind !== "call") throw new Error("Only a call has a window");
  return { ...of, over: { partition, order, frame } };
}

function joined(fn: "and" | "or", tests: Expr[]): Expr {
  // Halved, so that a thousand alternatives are no deep tree.
  const half = Math.ceil(tests.length / 2);
  if (tests.length > 1) return call(fn, joined(fn, tests.slice(0, half)), joined(fn, tests.slice(half)));
  return tests[0] ?? literal(fn === "and");
}

export function anyOf(tests: Expr[]): Expr {
  return joined("or", tests);
}

/** Nothing, if there is no test. */
export function allOf(tests: (Expr | undefined)[]): Expr | undefined {
  const given = tests.filter((test) => test !== undefined);
  return given.length > 0 ? joined("and", given) : undefined;
}

export function isBlank(value: Expr): Expr {
  return call("is_null", value);
}

export function notBlank(value: Expr): Expr {
  return call("not_null", value);
}

export function among(value: Expr, values: Expr[]): Expr {
  const [only, another] = values;
  if (!only) return literal(false);
  return another ? call("among", value, ...values) : call("eq", value, only);
}

export function countRows(condition?: Expr): Expr {
  return condition ? call("count_if", condition) : call("count_rows");
}

/** A yes counts as 1. */
export function asNumber(value: Expr): Expr {
  return value.type === "boolean" ? call("flag", value) : value;
}

export function asText(value: Expr): Expr {
  return value.type === "text" ? value : call("to_text", value);
}

/** In binary 0.3 * 3 is not 0.9, which a filter or a group would notice. */
export function exactly(value: Expr): Expr {
  return value.type === "number" && value.scale !== undefined && value.kind === "call" ? call("exact", value) : value;
}

export function isAggregateCall(expr: Expr): boolean {
  return expr.kind === "call" && FUNCTIONS[expr.fn].role === "aggregate" && !expr.over;
}

export function isOnce(expr: Expr): expr is Expr & { kind: "call" } {
  return expr.kind === "call" && expr.fn === "once";
}

export function isWindowCall(expr: Expr): boolean {
  return expr.kind === "call" && expr.over !== undefined;
}

/** The expression with each of its direct parts changed. */
export function mapParts(expr: Expr, change: (part: Expr) => Expr): Expr {
  switch (expr.kind) {
    case "call": {
      const over = expr.over && {
        ...expr.over,
        partition: expr.over.partition.map(change),
        order: expr.over.order.map((term) => ({ ...term, by: change(term.by) })),
      };
      return { ...expr, args: expr.args.map(change), over };
    }
    case "case": {
      const branches = expr.branches.map(([when, then]): [Expr, Expr] => [change(when), change(then)]);
      return { ...expr, branches, otherwise: expr.otherwise && change(expr.otherwise) };
    }
    case "in":
      return { ...expr, value: change(expr.value) };
    default:
      return expr;
  }
}

/** The expression and all that is in it, but for the insides of subqueries. */
export function nodesOf(...exprs: Expr[]): Expr[] {
  const nodes: Expr[] = [];
  const visit = (part: Expr): Expr => {
    nodes.push(part);
    return mapParts(part, visit);
  };
  for (const expr of exprs) visit(expr);
  return nodes;
}

/** Replaces the outermost parts for which `change` gives something. */
export function rewrite(expr: Expr, change: (part: Expr) => Expr | undefined): Expr {
  return change(expr) ?? mapParts(expr, (part) => rewrite(part, change));
}

/** The columns that expressions read, each after those that its window reads. */
export function columnsIn(...exprs: Expr[]): Column[] {
  const found = new Map<number, Column>();
  const visit = (expr: Expr): void => {
    for (const node of nodesOf(expr)) {
      if (node.kind !== "column" || found.has(node.id)) continue;
      if (node.window) visit(node.window);
      found.set(node.id, node);
    }
  };
  for (const expr of exprs) visit(expr);
  return [...found.values()];
}

const keys = new WeakMap<Expr | Rel, string>();

function keyOfRel(rel: Rel): string {
  if (!keys.has(rel)) keys.set(rel, `rel${++lastId}`);
  return String(keys.get(rel));
}

function computeKey(expr: Expr): string {
  if (expr.kind === "column") return `#${expr.id}`;
  if (expr.kind === "literal") return `${expr.type}${JSON.stringify(expr.value)}`;
  const parts: string[] = [];
  mapParts(expr, (part) => {
    parts.push(keyOf(part));
    return part;
  });
  if (expr.kind !== "call") return `${expr.kind}(${parts})${"rel" in expr ? keyOfRel(expr.rel) : ""}`;
  const over = expr.over && [expr.over.partition.length, expr.over.order.map(({ desc }) => !!desc), expr.over.frame];
  return `${expr.fn}${expr.unit ?? ""}(${parts})${JSON.stringify(over) ?? ""}`;
}

/** Equal for expressions that compute the same in the same way. */
export function keyOf(expr: Expr): string {
  const key = keys.get(expr) ?? computeKey(expr);
  keys.set(expr, key);
  return key;
}

export function isSame(a: Expr | undefined, b: Expr | undefined): boolean {
  return a !== undefined && b !== undefined && keyOf(a) === keyOf(b);
}
