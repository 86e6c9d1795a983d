import { badInput } from "@/lib/base/errors";
import type { Dialect } from "@/lib/engines/dialect";
import { isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { type Field, requireNumber } from "./field";

const TOKEN = /"(?:[^"]|"")+"|(?:\d+\.?\d*|\.\d+)(?![\p{L}\p{N}_])|[\p{L}\p{N}_][\p{L}\p{N}_.]*|\S/gu;
const NUMBER = /^(\d+\.?\d*|\.\d+)$/;
const MOST_EXACT_DECIMALS = 8;
// Formulas may use earlier formulas, each time doubling the text.
const LONGEST_SQL = 20_000;

function decimals({ type, scale }: Field): number {
  return type === "integer" ? 0 : (scale ?? Number.POSITIVE_INFINITY);
}

function combine(left: Field, operator: string, right: Field, dialect: Dialect): Field {
  const { name, table } = left;
  if (operator === "-" && isTemporal(left) && isTemporal(right)) {
    return { name, table, type: "integer", sql: dialect.daysBetween(right.sql, left.sql) };
  }
  const [a, b] = [requireNumber(left, operator), requireNumber(right, operator)];
  const adds = operator === "+" || operator === "-";
  const scale = adds ? Math.max(decimals(a), decimals(b)) : decimals(a) + decimals(b);
  if (operator === "/") return { name, table, type: "number", sql: `(${dialect.real(a.sql)} / nullif(${b.sql}, 0))` };
  const money = [a.format, b.format].find((format) => format?.style === "currency");
  return {
    name,
    table,
    type: scale === 0 ? "integer" : "number",
    scale: scale <= MOST_EXACT_DECIMALS ? scale : undefined,
    format: money ?? (adds && a.format && b.format ? a.format : undefined),
    sql: `(${dialect.real(a.sql)} ${operator} ${b.sql})`,
  };
}

/** Compiles arithmetic on columns. A date minus a date is days, and a division by zero is blank. */
export function compileFormula(formula: string, fieldNamed: (name: string) => Field, dialect: Dialect): Field {
  const tokens: string[] = formula.match(TOKEN) ?? [];
  const fail = (near: string | undefined): never => {
    throw badInput(msg("formula-unreadable", { formula, near: near ?? "" }));
  };
  const constant = (text: string): Field => {
    const scale = text.split(".")[1]?.length ?? 0;
    // With an exponent it is a double to every engine; a decimal's arithmetic could overflow or round.
    return { name: text, table: "", type: scale ? "number" : "integer", scale, sql: scale ? `${text}e0` : text };
  };
  const operand = (): Field => {
    const token = tokens.shift() ?? fail(undefined);
    if (token === "-") return combine(constant("0"), "-", operand(), dialect);
    if (token === "(") {
      const inner = sum();
      const closing = tokens.shift();
      return closing === ")" ? inner : fail(closing);
    }
    if (NUMBER.test(token)) return constant(token);
    if (/^".+"$/s.test(token)) return fieldNamed(token.slice(1, -1).replaceAll('""', '"'));
    if (!/^[\p{L}\p{N}_]/u.test(token) || tokens[0] === "(") return fail(token);
    let name = token;
    while (/^[\p{L}\p{N}_]/u.test(tokens[0] ?? "")) name += ` ${tokens.shift()}`;
    return fieldNamed(name);
  };
  const chain = (operators: string[], next: () => Field): Field => {
    let left = next();
    while (operators.includes(tokens[0] ?? "")) left = combine(left, String(tokens.shift()), next(), dialect);
    return left;
  };
  const sum = (): Field => chain(["+", "-"], () => chain(["*", "/"], operand));
  const field = sum();
  return tokens.length === 0 && field.sql.length <= LONGEST_SQL ? field : fail(tokens[0]);
}
