import { appError } from "@/lib/base/errors";
import type { Table } from "@/lib/datasets/dataset";
import { guessRowFacts } from "@/lib/datasets/find-row-facts";
import { LONGEST_VALUE, sampleProfile } from "@/lib/datasets/sample-profile";
import type { Ask, SourceColumn } from "@/lib/engines/warehouse/driver";
import { DRIVERS } from "@/lib/engines/warehouse/drivers";
import { readWhole, type Warehouse } from "@/lib/engines/warehouse/engine";
import { type Message, msg } from "@/lib/present/messages";
import { pathSql, quoteName, quoteText } from "@/lib/sql/quote";
import { readSql } from "@/lib/sql/stored";

const MOST_LISTED = 500;
const SAMPLE_ROWS = 10_000;
const SAMPLE_CELLS = 300_000;

export function sampleSize(columns: number): number {
  return Math.min(SAMPLE_ROWS, Math.ceil(SAMPLE_CELLS / columns));
}

export type TableList = { tables: string[][]; more: boolean };

/** Tables and views as schema and name, narrowed to those whose `schema.name` holds `search`. */
export async function listTables(warehouse: Warehouse, search: string, signal: AbortSignal): Promise<TableList> {
  const sql = `select table_schema, table_name from (${DRIVERS[warehouse.kind].tablesSql}) as listed
    where position(lower(${quoteText(search)}) in lower(table_schema || '.' || table_name)) > 0
    order by 1, 2 limit ${MOST_LISTED + 1}`;
  const { rows } = await readWhole(warehouse, sql, signal);
  return { tables: rows.slice(0, MOST_LISTED).map((row) => row.map(String)), more: rows.length > MOST_LISTED };
}

/** For each column, how many of the first rows hold a value that is read as a blank. */
async function countOddValues(ask: Ask, table: string, columns: SourceColumn[], rows: number): Promise<number[]> {
  if (!columns.some(({ keepIf }) => keepIf)) return [];
  const counts = columns.map(({ name, keepIf }) =>
    keepIf ? `count(case when not (${keepIf}) then ${quoteName(name)} end)` : "0",
  );
  const names = columns.flatMap(({ name, keepIf }) => (keepIf ? quoteName(name) : []));
  const [found = []] = await ask(
    `select ${counts.join(", ")} from (select ${names.join(", ")} from ${table} limit ${rows}) as sampled`,
  );
  return found.map(Number);
}

/** Reads a table's columns, its first rows and the engine's estimate of the rest: it never scans. */
export async function describeTable(
  warehouse: Warehouse,
  { name, path }: { name: string; path: string[] },
  signal: AbortSignal,
): Promise<{ table: Table; notes: Message[] }> {
  const ask: Ask = async (sql) => (await readWhole(warehouse, sql, signal)).rows;
  const found = (await readWhole(warehouse, `select * from ${pathSql(path)} limit 0`, signal)).columns;
  const usable = found.filter(({ readAs }) => readAs !== null);
  if (usable.length === 0) throw appError(422, msg("warehouse-no-columns", { table: name }));

  const most = sampleSize(usable.length);
  const list = usable.map((column) =>
    column.type === "text" ? `substr(${readSql(column)}, 1, ${LONGEST_VALUE + 1})` : readSql(column),
  );
  const sample = await ask(`select ${list.join(", ")} from ${pathSql(path)} limit ${most + 1}`);
  const isWhole = sample.length <= most;
  const estimate = isWhole ? 0 : await DRIVERS[warehouse.kind].estimateRows(ask, pathSql(path));
  const rowCount = Math.max(sample.length, Math.round(estimate));
  const odd = await countOddValues(ask, pathSql(path), usable, most);
  const columns = usable.map((column, at) => {
    const cells = sample.slice(0, most).map((row) => row[at] ?? null);
    return { ...column, profile: { ...sampleProfile(cells, column.type, rowCount), unread: odd[at] || undefined } };
  });

  const leftOut = found.filter(({ readAs }) => readAs === null).map((column) => column.name);
  const blanked = usable.filter((_, at) => odd[at]).map((column) => column.name);
  const notes = [
    ...(blanked.length > 0 ? [msg("warehouse-odd-values", { table: name, columns: blanked })] : []),
    ...(isWhole ? [] : [msg("warehouse-sampled", { table: name, rows: most })]),
    ...(leftOut.length > 0 ? [msg("warehouse-columns-left-out", { table: name, columns: leftOut })] : []),
  ];
  const table = { name, path, rowCount, columns };
  return { table: { ...table, facts: guessRowFacts(table, sample) }, notes };
}
