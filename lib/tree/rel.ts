import type { ColumnSchema, TableSchema } from "@/lib/datasets/dataset";
import type { Cell } from "@/lib/engines/engine";
import type { Join } from "@/lib/plan/plan";
import {
  allOf,
  type Column,
  call,
  column,
  type Expr,
  isAggregateCall,
  isBlank,
  isOnce,
  isWindowCall,
  keyOf,
  nodesOf,
  onlyIf,
  rewrite,
  type Term,
  windowed,
} from "./expr";

/** A new column, and what it holds. */
export type Def = { readonly column: Column; readonly expr: Expr };
export type JoinKind = NonNullable<Join["kind"]>;

/** Every relation lists its `columns`. The two sides of a join share none. */
export type Rel = { readonly columns: Column[] } & Readonly<
  /** Its columns bear the table's own names. `position` is a row's place in its file. `sampled` takes a few of a file's rows. */
  | { kind: "scan"; table: TableSchema; position?: Column; sampled?: boolean }
  | { kind: "values"; rows: Cell[][] }
  /** A statement whose columns are taken by place, and in which `tables` stand for these relations. */
  | { kind: "sql"; text: string; tables: { name: string; rel: Rel }[]; trusted?: boolean }
  /** A step that the SQL shows under its name. */
  | { kind: "named"; input: Rel; name: string }
  | { kind: "filter"; input: Rel; test: Expr }
  | { kind: "derive"; input: Rel; defs: Def[] }
  /** Each row `times` times, which must be from 1 to 10,000. `place` numbers its copies from 1. */
  | { kind: "repeat"; input: Rel; times: Expr; place: Column }
  | { kind: "aggregate"; input: Rel; keys: Def[]; values: Def[] }
  | { kind: "join"; how: JoinKind; left: Rel; right: Rel; on?: Expr }
  /** The rows of all its inputs, whose columns go by place. */
  | { kind: "union"; inputs: Rel[] }
  /** Only the last relation's order, or one that a limit follows, is kept. */
  | { kind: "sort"; input: Rel; order: Term[] }
  | { kind: "limit"; input: Rel; count: number; offset?: number }
>;
export type Aggregate = Extract<Rel, { kind: "aggregate" }>;
export type Scan = Extract<Rel, { kind: "scan" }>;

export function storedColumn(table: string, stored: ColumnSchema): Column {
  return column(stored.name, stored, { origin: { table, column: stored.name } });
}

/** All rows of a stored table, whatever its default filter. */
export function scan(table: TableSchema, position?: Column): Scan {
  return { kind: "scan", table, position, columns: table.columns.map((one) => storedColumn(table.name, one)) };
}

type ColumnRows = { rows: Rel; value: Column };

/** One column of a table, with all its rows. A computed one brings its own `values`. */
export function scanColumn(table: TableSchema, name: string): ColumnRows {
  const columns: (ColumnSchema & { values?(): ColumnRows })[] = table.columns.filter((one) => one.name === name);
  if (columns[0]?.values) return columns[0].values();
  const rows = scan({ ...table, columns });
  const [value] = rows.columns;
  if (!value) throw new Error("A table lacks the column to scan");
  return { rows, value };
}

export function define(expr: Expr, name = expr.kind === "column" ? expr.name : "value"): Def {
  return { column: column(name, expr, { origin: expr.kind === "column" ? expr.origin : undefined }), expr };
}

function defsOf(items: (Def | Expr)[]): Def[] {
  return items.map((item) => ("kind" in item ? define(item) : item));
}

export function columnsOf(defs: Def[]): Column[] {
  return defs.map((def) => def.column);
}

export function where(input: Rel, ...tests: (Expr | undefined)[]): Rel {
  const test = allOf(tests);
  return test ? { kind: "filter", input, test, columns: input.columns } : input;
}

/** Adds columns. */
export function derive(input: Rel, defs: Def[]): Rel {
  return defs.length > 0 ? { kind: "derive", input, defs, columns: [...input.columns, ...columnsOf(defs)] } : input;
}

export function repeat(input: Rel, times: Expr): Extract<Rel, { kind: "repeat" }> {
  const place = column("place", { type: "integer" });
  return { kind: "repeat", input, times, place, columns: [...input.columns, place] };
}

/** Gives only these columns. An expression that is not a `Def` gets a new one. */
export function select(input: Rel, items: (Def | Expr)[]): Rel {
  const defs = defsOf(items);
  return { kind: "derive", input, defs, columns: columnsOf(defs) };
}

/** Blanks an amount that is to count `once` on all but one of its lines in each group. */
function countingOnce(input: Rel, keys: Def[], values: Def[]): { input: Rel; values: Def[] } {
  const lines = new Map<string, Def>();
  const onFirstLine = (part: Expr): Expr | undefined => {
    if (part.kind !== "call" || !isAggregateCall(part)) return undefined;
    const [value, ...others] = part.args;
    const [, per] = (value && nodesOf(value).find(isOnce)?.args) ?? [];
    if (!value || !per) return part;
    // The value is among them since a measure's own filters may have blanked it on some lines.
    const window = windowed(call("row_number"), { partition: [...keys.map(({ expr }) => expr), per, value] });
    const line = lines.get(keyOf(window)) ?? define(window, "line");
    lines.set(keyOf(window), line);
    return { ...part, args: [onlyIf(call("or", isBlank(per), call("eq", line.column, 1)), value), ...others] };
  };
  const counted = values.map(({ column, expr }) => ({ column, expr: rewrite(expr, onFirstLine) }));
  return lines.size > 0 ? { input: derive(input, [...lines.values()]), values: counted } : { input, values };
}

/**
 * One row for each value of the keys. A value may use the keys' columns, and windows over aggregates; its aggregates
 * are then computed first, and the rest from them.
 */
export function summarise(input: Rel, keyItems: (Def | Expr)[], valueItems: (Def | Expr)[]): Rel {
  const [keys, values] = [defsOf(keyItems), defsOf(valueItems)];
  const ids = new Set(keys.map(({ column }) => column.id));
  const isLate = ({ expr }: Def): boolean =>
    nodesOf(expr).some((node) => isWindowCall(node) || (node.kind === "column" && ids.has(node.id)));
  const early = values.filter((value) => !isLate(value));
  const known = new Map(early.map((def) => [keyOf(def.expr), def]));
  const lifted = (part: Expr): Expr | undefined => {
    if (!isAggregateCall(part)) return undefined;
    const def = known.get(keyOf(part)) ?? define(part, "part");
    if (!early.includes(def)) early.push(def);
    known.set(keyOf(part), def);
    return def.column;
  };
  const late = values.filter(isLate).map(({ column, expr }) => ({ column, expr: rewrite(expr, lifted) }));
  const columns = columnsOf([...keys, ...early]);
  const grouped: Rel = { kind: "aggregate", keys, ...countingOnce(input, keys, early), columns };
  return late.length > 0
    ? { kind: "derive", input: grouped, defs: late, columns: columnsOf([...keys, ...values]) }
    : grouped;
}

export function join(left: Rel, how: JoinKind, right: Rel, ...tests: (Expr | undefined)[]): Rel {
  const columns = how === "semi" || how === "anti" ? left.columns : [...left.columns, ...right.columns];
  return { kind: "join", how, left, right, on: allOf(tests), columns };
}

export function union(first: Rel, ...others: Rel[]): Rel {
  return { kind: "union", inputs: [first, ...others], columns: first.columns.map((one) => define(one).column) };
}

export function sort(input: Rel, order: Term[]): Rel {
  return order.length > 0 ? { kind: "sort", input, order, columns: input.columns } : input;
}

export function limit(input: Rel, count: number | undefined, offset?: number): Rel {
  return count === undefined ? input : { kind: "limit", input, count, offset, columns: input.columns };
}

export function named(name: string, input: Rel): Rel {
  return { kind: "named", input, name, columns: input.columns };
}

export function scalar(rel: Rel): Expr {
  const { type = "number", format, scale } = rel.columns[0] ?? {};
  return { kind: "scalar", rel, type, format, scale };
}

export function isIn(value: Expr, rel: Rel): Expr {
  return { kind: "in", value, rel, type: "boolean" };
}

/** The relation with each of its direct inputs and expressions changed. */
export function mapRel(rel: Rel, onInput: (input: Rel) => Rel, onExpr: (expr: Expr) => Expr): Rel {
  const onDefs = (defs: Def[]): Def[] => defs.map((def) => ({ ...def, expr: onExpr(def.expr) }));
  switch (rel.kind) {
    case "scan":
    case "values":
      return rel;
    case "sql":
      return { ...rel, tables: rel.tables.map((table) => ({ ...table, rel: onInput(table.rel) })) };
    case "union":
      return { ...rel, inputs: rel.inputs.map(onInput) };
    case "join":
      return { ...rel, left: onInput(rel.left), right: onInput(rel.right), on: rel.on && onExpr(rel.on) };
    case "filter":
      return { ...rel, input: onInput(rel.input), test: onExpr(rel.test) };
    case "derive":
      return { ...rel, input: onInput(rel.input), defs: onDefs(rel.defs) };
    case "repeat":
      return { ...rel, input: onInput(rel.input), times: onExpr(rel.times) };
    case "aggregate":
      return { ...rel, input: onInput(rel.input), keys: onDefs(rel.keys), values: onDefs(rel.values) };
    case "sort":
      return { ...rel, input: onInput(rel.input), order: rel.order.map((term) => ({ ...term, by: onExpr(term.by) })) };
    case "named":
    case "limit":
      return { ...rel, input: onInput(rel.input) };
  }
}

/** As `mapRel`, with the relations of its subqueries among its inputs. `change` replaces parts of its expressions. */
export function mapInputs(rel: Rel, onInput: (input: Rel) => Rel, change?: (part: Expr) => Expr | undefined): Rel {
  const onExpr = (expr: Expr): Expr =>
    rewrite(expr, (part) => {
      if (part.kind === "in") return { ...part, value: onExpr(part.value), rel: onInput(part.rel) };
      return part.kind === "scalar" ? { ...part, rel: onInput(part.rel) } : change?.(part);
    });
  return mapRel(rel, onInput, onExpr);
}

/** Rewrites every expression of a tree, in subqueries too. A relation that is used twice stays one. */
export function rewriteTree(root: Rel, change: (part: Expr) => Expr | undefined): Rel {
  const done = new Map<Rel, Rel>();
  const onRel = (rel: Rel): Rel => {
    if (!done.has(rel)) done.set(rel, mapInputs(rel, onRel, change));
    return done.get(rel) ?? rel;
  };
  return onRel(root);
}

/** For each relation of a tree, the ids of the columns that something above it reads; and the expressions that do. */
export function demandOf(root: Rel): { columns: Map<Rel, Set<number>>; nodes: Set<Expr> } {
  const [columns, nodes] = [new Map<Rel, Set<number>>(), new Set<Expr>()];
  const whole = (rel: Rel): void =>
    need(
      rel,
      rel.columns.map(({ id }) => id),
    );
  const read = (exprs: (Expr | undefined)[]): number[] =>
    nodesOf(...exprs.filter((expr) => expr !== undefined)).flatMap((node) => {
      nodes.add(node);
      if (node.kind === "in" || node.kind === "scalar") whole(node.rel);
      return node.kind === "column" ? node.id : [];
    });
  function need(rel: Rel, ids: number[]): void {
    const before = columns.get(rel);
    if (before && ids.every((id) => before.has(id))) return;
    const wanted = new Set([...(before ?? []), ...ids]);
    columns.set(rel, wanted);
    const ofDefs = (defs: Def[]): Expr[] => defs.flatMap(({ column, expr }) => (wanted.has(column.id) ? expr : []));
    if (rel.kind === "sql") for (const table of rel.tables) whole(table.rel);
    else if (rel.kind === "union") rel.inputs.forEach(whole);
    else if (rel.kind === "aggregate")
      need(rel.input, read([...rel.keys.map(({ expr }) => expr), ...ofDefs(rel.values)]));
    else if (rel.kind === "derive") need(rel.input, [...wanted, ...read(ofDefs(rel.defs))]);
    else if (rel.kind === "filter") need(rel.input, [...wanted, ...read([rel.test])]);
    else if (rel.kind === "repeat") need(rel.input, [...wanted, ...read([rel.times])]);
    else if (rel.kind === "sort") need(rel.input, [...wanted, ...read(rel.order.map(({ by }) => by))]);
    else if (rel.kind === "join") for (const side of [rel.left, rel.right]) need(side, [...wanted, ...read([rel.on])]);
    else if ("input" in rel) need(rel.input, ids);
  }
  whole(root);
  return { columns, nodes };
}

/** Whether a tree holds a user's or a model's own SQL, which runs only in the sandbox. */
export function holdsOwnSql(root: Rel): boolean {
  return [...demandOf(root).columns.keys()].some((one) => one.kind === "sql" && !one.trusted);
}
