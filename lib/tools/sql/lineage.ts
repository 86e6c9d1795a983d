import { isDeepStrictEqual } from "node:util";
import type { TableSchema } from "@/lib/datasets/dataset";
import type { ColumnRef } from "@/lib/datasets/meanings";
import { aggregates, type Output } from "./meaning";
import { isNamed, joined, outputOf, type Reach, type Relation, selected } from "./names";
import { descendants, partsOf, type SqlNode } from "./tree";

/** Finds the table column that an expression names, if it is just that. */
export type OriginOf = (expression: SqlNode | undefined) => ColumnRef | undefined;

/** `known` are the tables and WITH queries that can be named here. */
type Place = { known: Relation[]; reach: Reach; visit(expression: SqlNode, originOf: OriginOf): void };

function renamed(outputs: Output[] | undefined, names: string[] = []): Output[] | undefined {
  return outputs?.map((output, at) => ({ ...output, name: names[at] ?? output.name }));
}

/** Visits an expression and all that is in it. The names in `unclear` could mean two things. */
function walk(node: SqlNode | undefined, place: Place, unclear: string[] = []): void {
  if (!node) return;
  if (String(node.type).endsWith("_NODE")) return void trace(node, place);
  place.visit(node, (expression) => {
    const { name = "", origin, fn } = outputOf(expression, place.reach);
    return fn || isNamed(...unclear)({ name }) ? undefined : origin;
  });
  for (const part of partsOf(node)) walk(part, place, unclear);
}

function within(place: Place, ...scopes: Reach): Place {
  return { ...place, reach: [...scopes, ...place.reach] };
}

function relationsOf(from: SqlNode | undefined, place: Place): Relation[] {
  if (!from || from.type === "EMPTY") return [];
  const name = from.alias ?? from.table_name ?? "";
  if (from.type === "JOIN") {
    const left = relationsOf(from.left, place);
    const leftNames = left.flatMap(({ outputs = [] }) => outputs.map((output) => output.name));
    const merged = from.ref_type === "NATURAL" ? leftNames : from.using_columns;
    const both = [...left, ...relationsOf(from.right, within(place, left)).map((right) => ({ merged, ...right }))];
    walk(from.condition, within(place, both));
    return both;
  }
  if (from.type === "PIVOT") {
    const { source, ...clauses } = from;
    walk(clauses, within(place, relationsOf(source, place)));
    return [{ name }];
  }
  const outputs = from.subquery
    ? trace(from.subquery.node, place)
    : place.known.findLast(isNamed(from.table_name))?.outputs;
  return [{ name, outputs: renamed(outputs, from.column_name_alias) }];
}

/** A column of a UNION is a table's only where every part has that same one. */
function common([first, ...others]: (Output[] | undefined)[]): Output[] | undefined {
  return first?.map((output, at) =>
    others.every((other) => other?.[at]?.origin === output.origin && other?.[at]?.fn === output.fn)
      ? output
      : {
          name: output.name,
          format: others.every((other) => isDeepStrictEqual(other?.[at]?.format, output.format))
            ? output.format
            : undefined,
        },
  );
}

function trace(query: SqlNode, outer: Place): Output[] | undefined {
  const { cte_map, from_table, where_clause, select_list, ...clauses } = query;
  const known = query.cte_name ? [...outer.known, { name: query.cte_name }] : [...outer.known];
  const place = { ...outer, known };
  for (const { key, value } of cte_map?.map ?? []) {
    known.push({ name: key, outputs: renamed(trace(value.query_node, place), value.aliases) });
  }
  if (query.setop_type) {
    const parts = (query.children ?? []).map((part) => trace(part, place));
    return query.setop_type.endsWith("BY_NAME") ? undefined : common(parts);
  }
  const scope = relationsOf(from_table, place);
  const groups = (select_list ?? []).some(aggregates);
  const earlier: Output[] = [];
  const items = (select_list ?? []).map((item) => {
    const outputs = selected(item, [scope, [{ name: "", outputs: earlier }], ...place.reach]);
    if (item.alias) earlier.push(...(outputs ?? []));
    if (!groups) return outputs;
    const isOfGroup =
      !aggregates(item) && !descendants(item).some((node) => /^(SUBQUERY|WINDOW)$/.test(String(node.class)));
    return outputs?.map((output) => ({ ...output, key: isOfGroup && (!output.fn || item.class === "COLUMN_REF") }));
  });
  const aliased = (select_list ?? []).flatMap((item, at) => (item.alias ? (items[at] ?? []) : []));
  // WHERE and the select list take a column before an alias of the same name. Later clauses may not.
  const inner = within(place, scope, [{ name: "", outputs: aliased }]);
  for (const part of [where_clause, ...(select_list ?? [])]) walk(part, inner);
  const computed = aliased.filter(({ origin, fn }) => fn || !origin).map(({ name }) => name);
  for (const part of partsOf(clauses)) walk(part, inner, computed);
  return select_list && joined(items);
}

/** Follows a query's columns back to the tables, and shows `visit` each expression along with the names in its reach. */
export function traceQuery(tree: SqlNode, tables: TableSchema[], visit: Place["visit"]): Output[] | undefined {
  const known = tables.map(({ name: table, columns }) => ({
    name: table,
    outputs: columns.map(({ name, type, format }) => ({
      name,
      format,
      flag: type === "boolean",
      origin: { table, column: name },
    })),
  }));
  return trace(tree, { known, reach: [], visit });
}
