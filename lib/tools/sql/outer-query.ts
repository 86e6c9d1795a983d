import { countedRows } from "./counted-rows";
import { aggregates, type Output } from "./meaning";
import { type Statement, subquery } from "./statement";
import { type Token, tokensOf } from "./tidy";
import { descendants, foldName, type SqlNode } from "./tree";

// Changes to a statement's outermost query. They are made in its text, which keeps the writer's layout.

const SHUFFLES = /^(JOIN|PIVOT|WINDOW_.*|DISTINCT_MODIFIER|SET_OPERATION_NODE)$/;
const AFTER_ROWS = ["group", "having", "window", "qualify", "order", "limit", "offset", "fetch"];

/** The outer query's own words, but for those that are names or part of an operator. */
function outerWords(sql: string): Token[] {
  return tokensOf(sql).filter(({ word, depth }, at, all) => {
    const before = all[at - 1]?.word;
    return depth === 0 && before !== "." && before !== "as" && !(word === "from" && before === "distinct");
  });
}

export function ordersOf({ modifiers = [] }: SqlNode): NonNullable<SqlNode["orders"]> {
  return modifiers.flatMap(({ orders = [] }) => orders);
}

export function isLimited({ modifiers = [] }: SqlNode): boolean {
  return modifiers.some(({ type }) => String(type).startsWith("LIMIT_"));
}

/** Groups, joins, windows and sets come out in whatever order the threads finish, and so do rows that tie. */
function shuffles(node: SqlNode): boolean {
  const groups = node.group_expressions || node.aggregate_handling === "FORCE_AGGREGATES";
  return Boolean(groups) || ordersOf(node).length > 0 || SHUFFLES.test(String(node.type)) || node.class === "SUBQUERY";
}

/** The statement with its ties broken, or nothing where that would undo the order of an inner query. */
function inSteadyOrder({ sql, tree, columns }: Statement): string | undefined {
  const nodes = descendants(tree);
  const orders = ordersOf(tree);
  if (!nodes.some(shuffles) || orders[0]?.expression.class === "STAR") return sql;
  if (!columns || tree.from_table?.type === "SHOW_REF") return undefined;
  const words = outerWords(sql);
  const order = words.findLastIndex(({ word }) => word === "order");
  if (orders.length > 0 ? order < 0 : nodes.some((node) => ordersOf(node).length > 0)) return undefined;
  if (orders.length === 0 && !isLimited(tree)) return `select * from ${subquery(sql)} order by all`;
  const cut = isLimited(tree)
    ? words.slice(order + 1).find(({ word }) => /^(limit|offset|fetch)$/.test(word))
    : undefined;
  const end = tokensOf(sql).findLast(({ start }) => start < (cut?.start ?? sql.length))?.end ?? 0;
  // The guard has seen the statement as it was, so the addition must never split a lexeme.
  if (/\S/.test(sql.charAt(end)) || (isLimited(tree) && !cut)) return undefined;
  const taken = orders.map(({ expression }) => placeOf(expression, tree));
  const others = columns.flatMap((_, at) => (taken.includes(at) ? [] : `, ${at + 1}`)).join("");
  return sql.slice(0, end) + (orders.length > 0 ? others : " order by all") + sql.slice(end);
}

export function isSteady(statement: Statement): boolean {
  return inSteadyOrder(statement) !== undefined;
}

export function steadied(statement: Statement): string {
  return inSteadyOrder(statement) ?? statement.sql;
}

function formOf(node: SqlNode): string {
  return foldName(JSON.stringify(node, (key, value) => (/^(alias|query_location.*)$/.test(key) ? undefined : value)));
}

/** The item of the select list that a term of GROUP BY or ORDER BY means, or -1. */
export function placeOf(term: SqlNode, { select_list = [] }: SqlNode): number {
  if (term.literal?.kind === "INTEGER") return Number(term.literal.text) - 1;
  if (select_list.some((item) => item.class === "STAR")) return -1;
  const [name, qualified] = term.column_names ?? [];
  const named = select_list.findIndex(
    ({ alias, column_names }) => name && !qualified && foldName(alias ?? column_names?.at(-1) ?? "") === foldName(name),
  );
  return named >= 0 ? named : select_list.findIndex((item) => formOf(item) === formOf(term));
}

type Traced = Statement & { outputs?: Output[] };
/** `texts` are those of the `items`, and `rest` is from FROM up to the grouping. */
type Grouping = { items: SqlNode[]; texts: string[]; isKey(at: number): boolean; start: string; rest: string };

/** The outer query in parts, where it groups. Nothing, if a group is not told by the columns that it selects. */
function groupingOf({ sql, tree, outputs }: Traced): Grouping | undefined {
  const { select_list: items = [], group_expressions: groups = [], group_sets = [] } = tree;
  const grouping = groups.map((term) => placeOf(term, tree));
  const isKey = (at: number): boolean => grouping.includes(at) || outputs?.[at]?.key === true;
  const isPlain = group_sets.length <= 1 && !grouping.includes(-1) && !items.some((item) => item.class === "STAR");
  if (!items.some(aggregates) || !isPlain) return undefined;
  const words = outerWords(sql);
  const [select, from] = ["select", "from"].map((wanted) => words.find(({ word }) => word === wanted));
  if (!select || !from || from.start < select.start || tree.modifiers?.some(({ type }) => type === "DISTINCT_MODIFIER"))
    return undefined;
  const edges = [
    select,
    ...words.filter(({ word, start }) => word === "," && start > select.start && start < from.start),
    from,
  ];
  if (edges.length !== items.length + 1) return undefined;
  const end = words.find(({ word, start }) => start > from.start && AFTER_ROWS.includes(word));
  const texts = items.map((_, at) => sql.slice(edges[at]?.end, edges[at + 1]?.start));
  return { items, texts, isKey, start: sql.slice(0, select.end), rest: sql.slice(from.start, end?.start) };
}

/**
 * The rows that the outer query groups, each with its group's columns first; with `figure`, those that count towards
 * the column in that place.
 */
export function ungrouped(statement: Traced, figure?: number): string | undefined {
  const grouping = groupingOf(statement);
  if (!grouping) return undefined;
  const { items, texts, isKey, start, rest } = grouping;
  // The star brings a column of the only table under its own name.
  const isListed = (item: SqlNode): boolean =>
    item.class === "COLUMN_REF" && !item.alias && statement.tree.from_table?.type !== "JOIN";
  const keys = items.flatMap((item, at) => (isKey(at) && !isListed(item) ? String(texts[at]) : []));
  const item = figure === undefined || isKey(figure) ? undefined : items[figure];
  const counted = item ? countedRows(item, statement.sql) : {};
  if (!counted) return undefined;
  const head = `${start}${[...keys, " * "].join(",")}`;
  if (!counted.condition) return `${head}${rest}`.trim();
  const where = outerWords(rest).find(({ word }) => word === "where");
  const own = where ? `(${rest.slice(where.end)}\n) and ` : "";
  return `${head}${rest.slice(0, where?.start)}\nwhere ${own}(${counted.condition})`;
}

/** The outer query's figures over all its rows together. Keys are blank, and so is what a window makes of groups. */
export function totalled(statement: Traced): string | undefined {
  const grouping = groupingOf(statement);
  if (!grouping?.items.some((_, at) => grouping.isKey(at))) return undefined;
  const { items, texts, start, rest } = grouping;
  const isFigure = (item: SqlNode): boolean =>
    aggregates(item) && descendants(item).every((one) => one.class !== "WINDOW");
  return `${start}${items.map((item, at) => (isFigure(item) ? texts[at] : " null ")).join(",")}${rest}`;
}
