import { uniqueNamer } from "@/lib/base/free-name";
import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { type ColumnRef, keyColumns, type Relation } from "@/lib/datasets/meanings";
import { asText, call, type Expr } from "@/lib/tree/expr";
import type { Field } from "./field";
import { type Reached, reach } from "./tables";

// How confirmed keys lead from one table to others.

/** A table in which each row of the scope has at most one row. `pairs` are the key's columns there and here. */
export type Link = Reached & { relation: Relation; via: Reached; pairs: [pointer: Field, key: Field][] };

const MOST_LINKS = 60;

/** A replaced file may have lost a key's column. */
function liveRelations({ tables, meanings }: DatasetSchema): Relation[] {
  const exists = (ref: ColumnRef): boolean =>
    tables.some((table) => table.name === ref.table && table.columns.some(({ name }) => name === ref.column));
  return meanings.relations.filter((relation) => keyColumns(relation).flat().every(exists));
}

/** For each table in which a row of `base` has one row, the shortest chain of keys that leads there. */
export function parentChains(schema: DatasetSchema, base: string): Map<string, Relation[]> {
  const relations = liveRelations(schema);
  const chains = new Map<string, Relation[]>([[base, []]]);
  for (const [table, chain] of chains) {
    for (const relation of relations) {
      if (relation.from.table === table && !chains.has(relation.to.table)) {
        chains.set(relation.to.table, [...chain, relation]);
      }
    }
  }
  return chains;
}

/** The keys by which other tables have many rows for a row of `base`. */
export function childRelations(schema: DatasetSchema, base: string): Relation[] {
  return liveRelations(schema).filter(({ from, to }) => to.table === base && from.table !== base);
}

/** A step's column holds a stored column's values too, unless it has cut them into periods or bins. */
export function holderOf({ name, columns, derived }: Reached, ref: ColumnRef): Field | undefined {
  if (derived?.saved && name === ref.table) return columns.find((one) => one.name === ref.column);
  return columns.find(
    ({ origin, style = {} }) =>
      origin?.table === ref.table && origin.column === ref.column && !style.grain && !style.binWidth && !style.fn,
  );
}

/** Two columns as they can be compared: a code may be a number in one file and text in the other. */
export function comparable(a: Expr, b: Expr): [Expr, Expr] {
  return a.type === "text" || b.type === "text" ? [asText(a), asText(b)] : [a, b];
}

export function matches([a, b]: [Expr, Expr]): Expr {
  return call("eq", ...comparable(a, b));
}

function linkBy(relation: Relation, via: Reached, table: TableSchema): Link | undefined {
  const refs = keyColumns(relation);
  // A step that lists a table's own key leads back to that table.
  const pointers = refs.map(([from, to]) => holderOf(via, from) ?? (via.derived && holderOf(via, to)));
  if (!pointers.every((pointer) => pointer !== undefined)) return undefined;
  const reached = reach(table);
  const pairs = refs.map(([, to], at) => [pointers[at], holderOf(reached, to)] as [Field, Field]);
  return { ...reached, relation, via, pairs };
}

/**
 * The tables that `base` points to, nearest first. One that is as near by several keys is there once for each, under
 * the name of the key's column; so is a table that points to itself.
 */
export function linksFrom(schema: DatasetSchema, base: Reached): Link[] {
  const relations = liveRelations(schema);
  const alias = uniqueNamer(schema.tables.map(({ name }) => name));
  const links: Link[] = [];
  for (let nearest: Reached[] = [base]; nearest.length > 0 && links.length < MOST_LINKS; ) {
    const known = [base, ...links].map(({ name }) => name);
    const found = nearest.flatMap((via) =>
      relations.flatMap((relation) => {
        const table = schema.tables.find(({ name }) => name === relation.to.table);
        const toItself = via === base && relation.from.table === base.name && relation.to.table === base.name;
        return (table && (toItself || !known.includes(table.name)) && linkBy(relation, via, table)) || [];
      }),
    );
    const distinct = found.filter(
      (link, at) =>
        found.findIndex((other) => other.name === link.name && other.pairs[0]?.[0] === link.pairs[0]?.[0]) === at,
    );
    const next = distinct.map((link) => {
      const twice = link.name === base.name || distinct.some((other) => other !== link && other.name === link.name);
      const prefix = link.via === base ? "" : `${link.via.alias ?? link.via.name}.`;
      const key = prefix + link.pairs[0]?.[0].name;
      return twice ? { ...link, alias: link.name === base.name ? key : alias(key) } : link;
    });
    links.push(...next);
    nearest = next.filter(({ name }) => name !== base.name);
  }
  return links;
}
