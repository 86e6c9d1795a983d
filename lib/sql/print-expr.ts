import { badInput } from "@/lib/base/errors";
import type { Frame } from "@/lib/plan/formula";
import { FUNCTIONS, type FunctionName, type Template } from "@/lib/plan/functions";
import { msg } from "@/lib/present/messages";
import type { Column, Expr, Over, Term } from "@/lib/tree/expr";
import type { Rel } from "@/lib/tree/rel";
import type { Dialect } from "./dialects";

/** `binds` is how tightly its outermost operator does, if it has one. */
export type Printed = { sql: string; binds?: number };
/** What an expression needs from the SELECT that it stands in. */
export type Surroundings = { dialect: Dialect; column(column: Column): Printed; subquery(rel: Rel): string };

type Call = Extract<Expr, { kind: "call" }>;

const LONGEST_SQL = 5_000_000;
const PLACEHOLDER = /\$(\d+)(\+?)|\$over/g;
/** Between these, an argument needs no brackets of its own. */
const OPENS = /(\(|, |\(distinct |\(where | from |order by | then )$/;
const CLOSES = /^(\)|,| as | end)/;

function literalSql({ value, type }: Extract<Expr, { kind: "literal" }>, dialect: Dialect): Printed {
  if (typeof value === "number") {
    // With an exponent it is a double to every engine; a decimal's arithmetic could overflow or round.
    const plain = Number.isSafeInteger(value) || String(value).includes("e");
    return { sql: plain ? String(value) : `${value}e0` };
  }
  if (typeof value !== "string") return { sql: String(value) };
  if (type === "date" && value.length === 10) return { sql: `date ${dialect.text(value)}` };
  if (type === "date" || type === "datetime")
    return { sql: `timestamp ${dialect.text(value.length === 10 ? `${value} 00:00:00` : value.replace("T", " "))}` };
  return { sql: type === "integer" && /^-?\d+$/.test(value) ? value : dialect.text(value) };
}

function bracketed({ sql, binds }: Printed): string {
  return binds === undefined ? sql : `(${sql})`;
}

/** A function's SQL with placeholders for its arguments, so that no text of a user's is ever searched for one. */
function templateOf(fn: FunctionName, { args, unit = "day" }: Call, printed: Printed[], dialect: Dialect): string {
  const types = args;
  const expand = (name: string, given: string[]): string => {
    const template: Template = dialect.functions[name as FunctionName] ?? FUNCTIONS[name as FunctionName].sql;
    return typeof template === "string" ? template : template({ args: given, types, unit, use });
  };
  const use = (name: string, ...given: string[]): string =>
    expand(name, given).replace(/\$(\d+)/g, (_, at) => given[Number(at)] ?? "");
  // A template may work with a whole number's digits.
  return expand(
    fn,
    printed.map(({ sql }, at) => (/^-?\d+$/.test(sql) ? sql : `$${at}`)),
  );
}

function applied(call: Call, args: Printed[], over: string, dialect: Dialect): Printed {
  const template = templateOf(call.fn, call, args, dialect);
  if (template === "$0" && args[0]) return args[0];
  const { binds } = FUNCTIONS[call.fn];
  const associative = call.fn === "and" || call.fn === "or";
  const sql = template.replace(PLACEHOLDER, (found: string, index: string | undefined, rest: string, at: number) => {
    if (index === undefined) return over;
    if (rest)
      return args
        .slice(Number(index))
        .map(({ sql }) => sql)
        .join(", ");
    const arg = args[Number(index)] ?? { sql: "null" };
    if (OPENS.test(template.slice(0, at)) && CLOSES.test(template.slice(at + found.length))) return arg.sql;
    const chains = arg.binds === binds && (associative || (index === "0" && Number(binds) >= 5));
    // NOT binds differently from engine to engine.
    const tighter = binds !== undefined && call.fn !== "not" && Number(arg.binds) > binds;
    return chains || tighter ? arg.sql : bracketed(arg);
  });
  // A template may use an argument twice, so nested calls can double the text each time.
  if (sql.length > LONGEST_SQL) throw badInput(msg("formula-too-long"));
  return { sql, binds };
}

function wrapped(fn: "real" | "sortable", expr: Expr, around: Surroundings): Printed {
  const call: Call = { kind: "call", fn, args: [expr], type: expr.type };
  return applied(call, [printExpr(expr, around)], "", around.dialect);
}

function ordered(expr: Expr, around: Surroundings): Printed {
  return expr.type === "text" ? wrapped("sortable", expr, around) : printExpr(expr, around);
}

export function printTerm({ by, desc = false }: Term, around: Surroundings): string {
  return around.dialect.term(ordered(by, around).sql, desc, by.type);
}

function frameSql({ unit, from, to }: Frame): string {
  const edge = (rows: number | null, open: string): string => {
    if (rows === null) return `unbounded ${open}`;
    return rows === 0 ? "current row" : `${Math.abs(rows)} ${rows < 0 ? "preceding" : "following"}`;
  };
  return `${unit} between ${edge(from, "preceding")} and ${edge(to, "following")}`;
}

function overSql({ partition, order, frame }: Over, around: Surroundings): string {
  const clauses = [
    partition.length > 0 && `partition by ${partition.map((part) => printExpr(part, around).sql).join(", ")}`,
    order.length > 0 && `order by ${order.map((term) => printTerm(term, around)).join(", ")}`,
    frame && frameSql(frame),
  ];
  return ` over (${clauses.filter(Boolean).join(" ")})`;
}

function printCall(call: Call, around: Surroundings): Printed {
  const { takes } = FUNCTIONS[call.fn];
  const args = call.args.map((arg, at) => {
    const wanted = takes[at] ?? takes.at(-1);
    const isDouble = arg.kind === "call" && (arg.fn === "to_double" || FUNCTIONS[arg.fn].takes[0] === "real");
    if (wanted === "real" && !isDouble) return wrapped("real", arg, around);
    return wanted === "ordered" ? ordered(arg, around) : printExpr(arg, around);
  });
  return applied(call, args, call.over ? overSql(call.over, around) : "", around.dialect);
}

export function printExpr(expr: Expr, around: Surroundings): Printed {
  const sql = (part: Expr): string => printExpr(part, around).sql;
  switch (expr.kind) {
    case "column":
      return around.column(expr);
    case "literal":
      return literalSql(expr, around.dialect);
    case "call":
      return printCall(expr, around);
    case "case": {
      const branches = expr.branches.map(([when, then]) => `when ${sql(when)} then ${sql(then)}`);
      return { sql: `case ${branches.join(" ")}${expr.otherwise ? ` else ${sql(expr.otherwise)}` : ""} end` };
    }
    case "in":
      return { sql: `${bracketed(printExpr(expr.value, around))} in (${around.subquery(expr.rel)})`, binds: 4 };
    case "scalar":
      return { sql: `(${around.subquery(expr.rel)})` };
  }
}
