import type { ColumnRef } from "@/lib/datasets/meanings";
import type { OriginOf } from "./lineage";
import { foldName, type SqlNode } from "./tree";

/** A text that a statement compares with a table's column. `shape` is what it does to the column first. */
export type Literal = { origin: ColumnRef; text: string; start: number; end: number; shape(value: string): string };

/** `fallbacks` are the texts that COALESCE puts in place of a blank. */
type Subject = Pick<Literal, "origin" | "shape"> & { fallbacks: (string | undefined)[] };
type Sides = (SqlNode | undefined)[];

const EQUALITIES = /^COMPARE_(EQUAL|NOTEQUAL|IN|NOT_IN|DISTINCT_FROM|NOT_DISTINCT_FROM)$/;
const LIKE = /^!?~~\*?$/;
const SHAPES = new Map<string, (value: string) => string>([
  ["lower", (value) => value.toLowerCase()],
  ["upper", (value) => value.toUpperCase()],
  ["trim", (value) => value.trim()],
]);

function argumentsOf(node: SqlNode | undefined, name: RegExp): SqlNode[] {
  return name.test(node?.function_name ?? "") ? (node?.arguments ?? []).map(({ expression }) => expression) : [];
}

function uncast(node: SqlNode | undefined): SqlNode | undefined {
  return /^(varchar|text|string)$/i.test(node?.type_expr?.type_name ?? "") ? uncast(node?.child) : node;
}

function textOf(node: SqlNode | undefined): string | undefined {
  return node?.literal?.kind === "STRING" ? node.literal.text : undefined;
}

function subjectOf(side: SqlNode | undefined, originOf: OriginOf): Subject | undefined {
  const node = uncast(side);
  const origin = originOf(node);
  if (origin) return { origin, shape: (value) => value, fallbacks: [] };
  if (node?.type === "OPERATOR_COALESCE") {
    const [first, ...others] = node.children ?? [];
    const inner = others.every(({ literal }) => literal) && subjectOf(first, originOf);
    return inner ? { ...inner, fallbacks: [...inner.fallbacks, ...others.map(textOf)] } : undefined;
  }
  const outer = SHAPES.get(foldName(node?.function_name ?? ""));
  const inner = outer && node?.arguments?.length === 1 && subjectOf(node.arguments[0]?.expression, originOf);
  if (!inner) return undefined;
  const fallbacks = inner.fallbacks.map((text) => text && outer(text));
  return { origin: inner.origin, shape: (value) => outer(inner.shape(value)), fallbacks };
}

/** Each set of expressions that a node tests for being equal. */
function equated(node: SqlNode): Sides[] {
  if (EQUALITIES.test(String(node.type))) return [node.children ?? [node.left, node.right]];
  if (node.pivots) {
    return node.pivots.map(({ pivot_expressions = [], entries = [] }) =>
      pivot_expressions.length === 1 ? [...pivot_expressions, ...entries.map(({ star_expr }) => star_expr)] : [],
    );
  }
  if (node.subquery && EQUALITIES.test(node.comparison_type ?? "")) {
    // `= any([…])` parses as a subquery that unnests the list.
    const [list] = argumentsOf(node.subquery.node.select_list?.[0], /^unnest$/);
    return [[node.child, ...argumentsOf(list, /^list_value$/)]];
  }
  // `in […]` parses as a call.
  const [list, sought] = argumentsOf(node, /^(list_)?contains$/);
  if (list) return [[sought, ...argumentsOf(list, /^list_value$/)]];
  const [subject, pattern] = argumentsOf(node, LIKE);
  return subject && !/[%_]/.test(textOf(pattern) ?? "") ? [[subject, pattern]] : [];
}

/** The texts that an expression tests a column for: with =, <>, IN, a LIKE that has no wildcard, or their like. */
export function literalsIn(expression: SqlNode, originOf: OriginOf): Literal[] {
  const anyCase = expression.function_name?.endsWith("~*");
  return equated(expression).flatMap((sides) => {
    const subject = sides.map((side) => subjectOf(side, originOf)).find(Boolean);
    return sides.map(uncast).flatMap((side) => {
      const text = textOf(side);
      if (!subject || !text || subject.fallbacks.includes(text)) return [];
      const { query_location: start = 0, query_location_length: length = 0 } = side ?? {};
      const shape = (value: string): string =>
        anyCase && value.toLowerCase() === text.toLowerCase() ? text : subject.shape(value);
      return { origin: subject.origin, text, start, end: start + length, shape };
    });
  });
}
