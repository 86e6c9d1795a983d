import { quoteName } from "@/lib/engines/sql-text";
import type { SomeRows } from "@/lib/present/messages/ingest/wording";
import { cellName, type Grid } from "../formats/sheet";
import type { Layout } from "../layout/layout";
import { range } from "../lists";
import { LISTED_ROWS } from "../row-tally";
import type { Reading } from "../types/reading";
import type { Workshop } from "../workshop";

// Columns that serve the import and are dropped at its end. No name from a file can hold a control character.
/** One line for each cell that its reading failed on: the column's index, a colon, and the cell as JSON. */
export const ODD = '"\u0001odd"';
export const UNEVEN = '"\u0001uneven"';
export const GARBLED = '"\u0001garbled"';

/** `sql` is the column's quoted name while it is loaded. */
export type LoadedColumn = { sql: string; reading: Reading };
/** A sheet's rows in a table, each at the rowid that is its place after the header. */
export type Loaded = { shop: Workshop; table: string; columns: LoadedColumn[]; layout: Layout };

/** A column named rowid would hide the row's place, so it gets its name last. */
export function workingName(name: string): string {
  return quoteName(name.toLowerCase() === "rowid" ? "\u0001rowid" : name);
}

function oddSql(columns: LoadedColumn[]): string {
  const checked = range(columns.length).filter((index) => !columns[index]?.reading.infallible);
  if (checked.length === 0) return "null::varchar";
  const failed = (index: number): string => `(v${index} is null and ${cellName(index)} <> '')`;
  const line = (index: number): string =>
    `case when ${failed(index)} and trim(${cellName(index)}) <> '' then '${index}:' || to_json(${cellName(index)})::varchar || chr(10) end`;
  return `case when ${checked.map(failed).join(" or ")} then nullif(concat(${checked.map(line)}), '') end`;
}

function unevenSql({ ragged, width }: Grid, { least, most }: Layout["lengths"]): string {
  if (!ragged) return "false";
  const tests = range(Math.max(0, width - most), most).map((column) => `${cellName(column)} <> ''`);
  return [least > 0 ? `${cellName(least - 1)} is null` : "false", ...tests].join(" or ");
}

/** One pass over every row, which converts each cell and keeps those that do not fit. Gives the number of rows. */
export async function createTyped({ shop, table, columns, layout }: Loaded, grid: Grid): Promise<number> {
  const values = columns.map(({ reading }, index) => `${reading.sql(cellName(index))} as v${index}`);
  const named = columns.map(({ sql }, index) => `v${index} as ${sql}`);
  const garbled = grid.decoded ? `contains(concat(${range(grid.width).map(cellName)}), chr(65533))` : "false";
  await shop.run(`drop table if exists ${table}`);
  const [rows] = await shop.row(`create ${table.startsWith("temp.") ? "temp" : ""} table ${table} as
    select ${named}, ${oddSql(columns)} as ${ODD}, ${unevenSql(grid, layout.lengths)} as ${UNEVEN}, ${garbled} as ${GARBLED}
    from (select *, ${values} from ${grid.sql})`);
  return Number(rows);
}

export function rowNumber({ layout }: Loaded, rowid: number): number {
  return layout.skip + rowid + 1;
}

/** For a select list: the first few rows' numbers in the file, as JSON. */
export function rowNumbersSql(loaded: Loaded): string {
  return `to_json(min(rowid + ${rowNumber(loaded, 0)}, ${LISTED_ROWS}))`;
}

export async function rowsWhere(loaded: Loaded, condition: string): Promise<SomeRows> {
  const [count, rows] = await loaded.shop.row(
    `select count(*), ${rowNumbersSql(loaded)} from ${loaded.table} where ${condition}`,
  );
  return { count: Number(count), rows: JSON.parse(String(rows)) ?? [] };
}
