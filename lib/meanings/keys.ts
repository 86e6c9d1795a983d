import type { Column, StoredDataset, Table } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import type { Relation } from "@/lib/datasets/meanings";
import { quoteName } from "@/lib/sql/quote";
import { tableSql } from "@/lib/sql/table";

type Side = { table: Table; column: Column };
/** `overlap` is the share of the sampled values of `from` that `to` holds. */
export type ProposedKey = Relation & { overlap: number };

const MOST_TRIED = 40;
const SAMPLED_ROWS = 10_000;
/** Opening a page must not scan a large table, least of all in a warehouse. */
const MOST_KEY_ROWS = { file: 20_000_000, warehouse: 200_000 };
/** The overlap that is enough where the names agree, and where they don't. */
const LEAST_OVERLAP = { named: 0.5, unnamed: 0.9 };

function letters(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** customer_id agrees with customers.customer_id and customers.id; id and id are each their own table's. */
function namesAgree(from: Side, to: Side): boolean {
  const [pointer, key] = [letters(from.column.name), letters(to.column.name)];
  const entity = letters(to.table.name).replace(/(ies|es|s|y|e|表)$/, "");
  const isGeneric = /^(id|key|code|no|name|编号|序号|代码|名称)$/.test(key);
  if (isGeneric) return pointer !== key && entity !== "" && pointer.includes(entity);
  return pointer.endsWith(key) || (pointer.length > 2 && key.endsWith(pointer) && key.startsWith(entity));
}

function mayBeKey({ table, column: { type, profile } }: Side): boolean {
  if (!["integer", "text", "date"].includes(type)) return false;
  // The count of distinct values may be an estimate.
  return profile.sampled === true || profile.distinct >= 0.6 * (table.rowCount - profile.blanks);
}

function candidates({ tables }: StoredDataset): { from: Side; to: Side; named: boolean }[] {
  const sides = tables.flatMap((table) => table.columns.map((column) => ({ table, column })));
  return sides
    .filter(mayBeKey)
    .flatMap((to) =>
      sides
        .filter((from) => from.table !== to.table && from.column.type === to.column.type)
        .map((from) => ({ from, to, named: namesAgree(from, to) })),
    )
    .filter(({ to, named }) => named || to.column.type === "text") // Small numbers and dates overlap by chance.
    .sort((a, b) => Number(b.named) - Number(a.named) || b.from.table.rowCount - a.from.table.rowCount)
    .slice(0, MOST_TRIED);
}

/** A column's values as `v`, from its first `most` filled rows or from all. */
function valuesSql(dataset: StoredDataset, { table, column }: Side, most?: number): string {
  const name = quoteName(column.name);
  return `(select ${name} as v from ${tableSql(dataset, table.name)} where ${name} is not null${most ? ` limit ${most}` : ""})`;
}

/** How many rows repeat a value that an earlier row has. A key has none. */
export async function repeatsIn(
  dataset: StoredDataset,
  key: Side,
  signal?: AbortSignal,
  most?: number,
): Promise<number> {
  const sql = `select count(v) - count(distinct v) from ${valuesSql(dataset, key, most)} k`;
  return Number((await engineFor(dataset).run(sql, signal)).rows[0]?.[0]);
}

function keyRows({ source }: StoredDataset): number {
  return MOST_KEY_ROWS[source.kind === "duckdb" ? "file" : "warehouse"];
}

async function overlapOf(dataset: StoredDataset, from: Side, to: Side, signal?: AbortSignal): Promise<number> {
  const sql = `select count(distinct f.v), count(distinct k.v)
    from (select distinct v from ${valuesSql(dataset, from, SAMPLED_ROWS)} s) f
    left join ${valuesSql(dataset, to, keyRows(dataset))} k on k.v = f.v`;
  const [values, found] = (await engineFor(dataset).run(sql, signal)).rows[0] ?? [];
  return Number(found) / Math.max(1, Number(values));
}

function joinSameTables(a: Relation, b: Relation): boolean {
  return [a.from.table, a.to.table].every((table) => table === b.from.table || table === b.to.table);
}

/** The likeliest key between each two tables that have no confirmed one. */
export async function proposeKeys(dataset: StoredDataset, signal?: AbortSignal): Promise<ProposedKey[]> {
  const proposed: ProposedKey[] = [];
  for (const { from, to, named } of candidates(dataset)) {
    const relation = {
      from: { table: from.table.name, column: from.column.name },
      to: { table: to.table.name, column: to.column.name },
    };
    if ([...dataset.meanings.relations, ...proposed].some((known) => joinSameTables(known, relation))) continue;
    const overlap = await overlapOf(dataset, from, to, signal);
    if (overlap < LEAST_OVERLAP[named ? "named" : "unnamed"]) continue;
    if ((await repeatsIn(dataset, to, signal, keyRows(dataset))) === 0) proposed.push({ ...relation, overlap });
  }
  return proposed;
}
