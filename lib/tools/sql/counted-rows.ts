import { unique } from "@/lib/base/lists";
import { isAggregateNode } from "./meaning";
import { type Token, tokensOf } from "./tidy";
import { descendants, foldName, partsOf, type SqlNode } from "./tree";

/** What a window or a subquery reads lies in other groups' rows. */
function ownAggregates(node: SqlNode): SqlNode[] {
  if (node.class === "WINDOW" || node.class === "SUBQUERY") return [];
  return isAggregateNode(node) ? [node] : partsOf(node).flatMap(ownAggregates);
}

function chooses(node: SqlNode): boolean {
  return descendants(node).some((part) => part.class === "CASE" || /^(if|nullif)$/i.test(part.function_name ?? ""));
}

/** The tests that a row passes to count towards an aggregate. Nothing, if its text is not of the usual form. */
function testsOf(node: SqlNode, sql: string, tokens: Token[]): string[] | undefined {
  const name = foldName(node.function_name ?? "");
  const [value, another] = (node.arguments ?? []).map(({ expression }) => expression);
  const isTest = /^count_?if$/.test(name);
  const isCondition = value?.class === "CAST" ? value.child?.class === "COMPARISON" : value?.class === "COMPARISON";
  const picks = value && (isTest || name === "count" || chooses(value) || (/sum$/.test(name) && isCondition));
  if (!picks && !node.filter) return [];
  const start = Buffer.from(sql).subarray(0, node.query_location).toString().length;
  const at = tokens.findIndex((token) => token.start === start);
  const closing = (open: number): number =>
    tokens.findIndex(({ word, depth }, place) => place > open && word === ")" && depth === tokens[open]?.depth);
  const between = (from: number, to: number): string => `(${sql.slice(tokens[from]?.start, tokens[to - 1]?.end)})`;
  const end = closing(at + 1);
  if (tokens[at + 1]?.word !== "(" || tokens[at - 1]?.word === "." || (picks && another)) return undefined;
  if (node.filter && tokens[end + 1]?.word !== "filter") return undefined;
  const filter = node.filter ? [between(end + (tokens[end + 3]?.word === "where" ? 4 : 3), closing(end + 2))] : [];
  const text = between(at + (node.distinct ? 3 : 2), end);
  if (!picks || text === "(*)") return filter;
  return [...filter, isTest ? text : /sum$/.test(name) ? `${text}::double <> 0` : `${text} is not null`];
}

/**
 * The condition on the rows that count towards an item of a select list: none if all do, and nothing if that can't be
 * told. A figure made of several aggregates has the rows of any of them.
 */
export function countedRows(item: SqlNode, sql: string): { condition?: string } | undefined {
  const tokens = tokensOf(sql);
  const tests = ownAggregates(item).map((node) => testsOf(node, sql, tokens)?.join(" and "));
  if (tests.length === 0 || tests.includes(undefined)) return undefined;
  return tests.includes("") ? {} : { condition: unique(tests).join(" or ") };
}
