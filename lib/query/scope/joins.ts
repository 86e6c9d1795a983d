import { appError } from "@/lib/base/errors";
import { relationSql } from "@/lib/connections/relation";
import type { DatasetSchema, StoredDataset } from "@/lib/datasets/dataset";
import type { ColumnRef, Meanings } from "@/lib/datasets/meanings";
import { quoteName } from "@/lib/engines/sql-text";
import { msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/tools/tool";
import { lookUp } from "../run/look-up";

export type Relation = Meanings["relations"][number];

/** A replaced file may have lost a key's column. */
function liveRelations({ tables, meanings }: DatasetSchema): Relation[] {
  const exists = (ref: ColumnRef): boolean =>
    tables.some((table) => table.name === ref.table && table.columns.some(({ name }) => name === ref.column));
  return meanings.relations.filter(({ from, to }) => exists(from) && exists(to));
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

export function columnSql({ table, column }: ColumnRef): string {
  return `${quoteName(table)}.${quoteName(column)}`;
}

export function tableSql({ tables }: StoredDataset, name: string): string {
  const table = tables.find((one) => one.name === name);
  return table?.path ? `${relationSql(table.path, table.columns)} as ${quoteName(name)}` : quoteName(name);
}

/** A key as the other side can be compared with it: a code may be a number in one file and text in the other. */
export function joinKeySql({ tables }: StoredDataset, key: ColumnRef, other: ColumnRef): string {
  const isText = (ref: ColumnRef): boolean =>
    tables.find(({ name }) => name === ref.table)?.columns.find(({ name }) => name === ref.column)?.type === "text";
  return isText(other) && !isText(key) ? `cast(${columnSql(key)} as varchar)` : columnSql(key);
}

/** The key was unique when it was confirmed, but the data may have been replaced since. */
export async function joinSql({ from, to }: Relation, context: RunContext): Promise<string> {
  const { dataset } = context;
  const [key, table] = [columnSql(to), tableSql(dataset, to.table)];
  const repeats = await lookUp(context, `select count(${key}) - count(distinct ${key}) from ${table}`);
  if (repeats[0]?.[0] !== 0) throw appError(422, msg("key-not-unique", { ...to, other: from.table }));
  return `left join ${table} on ${joinKeySql(dataset, from, to)} = ${joinKeySql(dataset, to, from)}`;
}
