import type { TableSchema } from "@/lib/datasets/dataset";
import type { ColumnRef } from "@/lib/datasets/meanings";
import { foldName, partsOf, type SqlNode } from "./tree";

/** A column of a query: a table's own column, or with `fn` an aggregate of it, or neither where the tree can't tell. */
export type Output = { name: string; origin?: ColumnRef; fn?: string };
/** Finds the table column that an expression names, if it is just that. */
export type OriginOf = (expression: SqlNode | undefined) => ColumnRef | undefined;

/** Without `outputs`, its columns are not known. */
type Relation = { name: string; outputs?: Output[] };
type Visitor = (expression: SqlNode, originOf: OriginOf) => void;

const AGGREGATES = new Map([
  ...["count", "sum", "avg", "median", "min", "max", "stddev"].map((fn) => [fn, fn] as const),
  ["count_star", "count"],
  ["mean", "avg"],
  ["stddev_samp", "stddev"],
]);

function isNamed(name: string | undefined): (item: { name: string }) => boolean {
  return (item) => foldName(item.name) === foldName(name ?? "");
}

function renamed(outputs: Output[] | undefined, names: string[] = []): Output[] | undefined {
  return outputs?.map((output, at) => ({ ...output, name: names[at] ?? output.name }));
}

function lookUp({ column_names: path = [] }: SqlNode, scope: Relation[]): Output | undefined {
  const relations = path.length > 1 ? scope.filter(isNamed(path.at(-2))) : scope;
  const found = relations.flatMap(({ outputs = [] }) => outputs.filter(isNamed(path.at(-1))));
  return found.length === 1 ? found[0] : undefined;
}

function describe(expression: SqlNode | undefined, scope: Relation[]): Partial<Output> {
  if (expression?.class === "COLUMN_REF")
    return { name: expression.column_names?.at(-1), ...lookUp(expression, scope) };
  if (expression?.class !== "FUNCTION") return {};
  const name = foldName(expression.function_name ?? "");
  const argument = describe(expression.arguments?.[0]?.expression, scope);
  if (name === "round" && argument.fn) return { origin: argument.origin, fn: argument.fn };
  const fn = AGGREGATES.get(name);
  if (!fn || (expression.distinct && fn !== "count")) return {};
  return { origin: argument.fn ? undefined : argument.origin, fn: expression.distinct ? "count_distinct" : fn };
}

function selected(item: SqlNode, scope: Relation[]): Output[] | undefined {
  if (item.class !== "STAR") {
    const { name = "", ...rest } = describe(item, scope);
    return [{ ...rest, name: item.alias ?? name }];
  }
  const [only, ...others] = item.relation_name ? scope.filter(isNamed(item.relation_name)) : scope;
  const isPlain = partsOf(item).length === 0;
  return isPlain && others.length === 0 ? only?.outputs : undefined;
}

function relationsOf(from: SqlNode | undefined, known: Relation[], visit: Visitor): Relation[] {
  if (!from || from.type === "EMPTY") return [];
  if (from.type === "JOIN") return [from.left, from.right].flatMap((side) => relationsOf(side, known, visit));
  const outputs = from.subquery
    ? trace(from.subquery.node, known, visit)
    : known.findLast(isNamed(from.table_name))?.outputs;
  return [{ name: from.alias ?? from.table_name ?? "", outputs: renamed(outputs, from.column_name_alias) }];
}

function joinConditions(from: SqlNode | undefined): SqlNode[] {
  if (from?.type !== "JOIN") return [];
  return [...joinConditions(from.left), ...joinConditions(from.right), ...(from.condition ? [from.condition] : [])];
}

function trace(query: SqlNode, outer: Relation[], visit: Visitor): Output[] | undefined {
  const { cte_map, from_table, ...clauses } = query;
  const known = query.cte_name ? [...outer, { name: query.cte_name }] : [...outer];
  for (const { key, value } of cte_map?.map ?? []) {
    known.push({ name: key, outputs: renamed(trace(value.query_node, known, visit), value.aliases) });
  }
  const scope = relationsOf(from_table, known, visit);
  // A name that the query also gives to a computed column could mean either.
  const computed = (query.select_list ?? []).filter((item) => item.alias && item.class !== "COLUMN_REF");
  const originOf: OriginOf = (expression) => {
    const { name, origin, fn } = describe(expression, scope);
    return fn || computed.some(({ alias = "" }) => isNamed(name)({ name: alias })) ? undefined : origin;
  };
  const walk = (node: SqlNode): void => {
    if (String(node.type).endsWith("_NODE")) return void trace(node, known, visit);
    visit(node, originOf);
    partsOf(node).forEach(walk);
  };
  [...partsOf(clauses), ...joinConditions(from_table)].forEach(walk);
  const items = query.select_list?.map((item) => selected(item, scope));
  return items?.every((item) => item !== undefined) ? items.flat() : undefined;
}

/** Follows a query's columns back to the tables, and shows `visit` each expression along with the names in its reach. */
export function traceQuery(tree: SqlNode, tables: TableSchema[], visit: Visitor): Output[] | undefined {
  const relations = tables.map(({ name: table, columns }) => ({
    name: table,
    outputs: columns.map(({ name }) => ({ name, origin: { table, column: name } })),
  }));
  return trace(tree, relations, visit);
}
