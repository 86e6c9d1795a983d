import { range, unique } from "@/lib/base/lists";
import { importMegabytes } from "@/lib/engines/duckdb/memory";
import { STORED_AS } from "@/lib/engines/duckdb/types";
import type { SomeRows } from "@/lib/present/messages/ingest/wording";
import { quoteName } from "@/lib/sql/quote";
import { cellName, type Grid } from "../formats/sheet";
import type { Layout } from "../layout/layout";
import { LISTED_ROWS } from "../row-tally";
import type { Once, Reading } from "../types/reading";
import type { Workshop } from "../workshop";

/**
 * A column that serves the import and is dropped at its end; no name from a file can hold a control character. It has
 * a line for each cell that its reading failed on: the column's index, a colon, and the cell as JSON.
 */
export const ODD = '"\u0001odd"';
/** In place of a column's index, for what is odd about a whole row. */
export const UNEVEN = -1;
export const GARBLED = -2;

const TELLING_CELLS = 500;

/** `sql` is the column's quoted name while it is loaded, and `evidence` the cells that its reading was guessed from. */
export type LoadedColumn = { sql: string; reading: Reading; evidence: string[] };
/** A sheet's rows in a table, each at the rowid that is its place after the header. */
export type Loaded = { shop: Workshop; table: string; columns: LoadedColumn[]; layout: Layout };

/** A column named rowid would hide the row's place, so it gets its name last. */
export function workingName(name: string): string {
  return quoteName(name.toLowerCase() === "rowid" ? "\u0001rowid" : name);
}

/** A line of the odd column: `when` is a cheap test, and `line` may still be null. */
type Oddity = { when: string; line: string };

function cellOddity(index: number): Oddity {
  const cell = cellName(index);
  return {
    when: `(v${index} is null and ${cell} <> '')`,
    line: `case when trim(${cell}) <> '' then '${index}:' || to_json(${cell})::varchar || chr(10) end`,
  };
}

function rowOddities({ ragged, decoded, width }: Grid, { least, most }: Layout["lengths"]): Oddity[] {
  const wholeRow = `concat(${range(width).map(cellName)})`;
  const line = (flag: number): string => `case when trim(${wholeRow}) <> '' then '${flag}:""' || chr(10) end`;
  const long = range(Math.max(0, width - most), most).map((column) => `${cellName(column)} <> ''`);
  const uneven = ragged ? [...(least > 0 ? [`${cellName(least - 1)} is null`] : []), ...long] : [];
  return [
    ...(uneven.length > 0 ? [{ when: `(${uneven.join(" or ")})`, line: line(UNEVEN) }] : []),
    ...(decoded ? [{ when: `contains(${wholeRow}, chr(65533))`, line: line(GARBLED) }] : []),
  ];
}

function oddSql({ columns, layout }: Loaded, grid: Grid): string {
  const checked = range(columns.length).filter((index) => !columns[index]?.reading.infallible);
  const oddities = [...checked.map(cellOddity), ...rowOddities(grid, layout.lengths)];
  if (oddities.length === 0) return "null::varchar";
  const lines = oddities.map(({ when, line }) => `case when ${when} then ${line} end`);
  return `case when ${oddities.map(({ when }) => when).join(" or ")} then nullif(concat(${lines}), '') end`;
}

/** The grid with each column's value beside its cell, as v0, v1 and so on. */
function valuesSql(columns: LoadedColumn[], grid: Grid): string {
  const stages: string[][] = [];
  const values = columns.map(({ reading }, index) => {
    let stage = 0;
    const once: Once = (sql) => {
      const name = `s${index}_${stage}`;
      stages[stage] ??= [];
      stages[stage++]?.push(`${sql} as ${name}`);
      return name;
    };
    return `${reading.sql(cellName(index), once)} as v${index}`;
  });
  return [...stages, values].reduce((rows, added) => `(select *, ${added} from ${rows})`, grid.sql);
}

/** Packing text that never repeats, such as names or comments, would take a fifth of the import and slow its reading. */
function definitionSql({ sql, reading: { type }, evidence }: LoadedColumn): string {
  const unpacked =
    type === "text" && evidence.length >= TELLING_CELLS && unique(evidence).length > evidence.length * 0.99;
  return `${sql} ${STORED_AS[type]} ${unpacked ? "using compression uncompressed" : ""}`;
}

/** One pass over every row, which converts each cell and keeps those that do not fit. Gives the number of rows. */
export async function createTyped(loaded: Loaded, grid: Grid): Promise<number> {
  const { shop, table, columns } = loaded;
  await shop.run(`set memory_limit = '${importMegabytes(columns.length)}MiB';
    create or replace ${table.startsWith("temp.") ? "temp" : ""} table ${table} (${columns.map(definitionSql)}, ${ODD} varchar)`);
  const [rows] = await shop.row(`insert into ${table}
    select ${columns.map((_, index) => `v${index}`)}, ${oddSql(loaded, grid)} from ${valuesSql(columns, grid)}`);
  return Number(rows);
}

export function rowNumber({ layout }: Loaded, rowid: number): number {
  return layout.skip + rowid + 1;
}

/** For a select list: the first few rows' numbers in the file, as JSON. */
export function rowNumbersSql(loaded: Loaded): string {
  return `to_json(min(rowid + ${rowNumber(loaded, 0)}, ${LISTED_ROWS}))`;
}

export function among(rowids: number[]): string {
  return rowids.length > 0 ? `rowid in (select unnest(string_split('${rowids}', ','))::bigint)` : "false";
}

export async function rowidsWhere({ shop, table }: Loaded, condition: string): Promise<number[]> {
  return (await shop.run(`select rowid from ${table} where ${condition}`)).rows.map(([rowid]) => Number(rowid));
}

export async function rowsWhere(loaded: Loaded, condition: string): Promise<SomeRows> {
  const [count, rows] = await loaded.shop.row(
    `select count(*), ${rowNumbersSql(loaded)} from ${loaded.table} where ${condition}`,
  );
  return { count: Number(count), rows: JSON.parse(String(rows)) ?? [] };
}
