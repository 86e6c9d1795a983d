import {
  type DuckDBDataChunk,
  type DuckDBResult,
  type DuckDBType,
  type DuckDBValue,
  DuckDBTypeId as Id,
} from "@duckdb/node-api";
import type { Cell, ColumnType, Rows } from "../engine";

const TYPE_IDS: [ColumnType, Id[]][] = [
  ["integer", [Id.TINYINT, Id.SMALLINT, Id.INTEGER, Id.BIGINT, Id.HUGEINT, Id.BIGNUM]],
  ["integer", [Id.UTINYINT, Id.USMALLINT, Id.UINTEGER, Id.UBIGINT, Id.UHUGEINT]],
  ["number", [Id.FLOAT, Id.DOUBLE, Id.DECIMAL]],
  ["boolean", [Id.BOOLEAN]],
  ["date", [Id.DATE]],
  ["datetime", [Id.TIMESTAMP, Id.TIMESTAMP_S, Id.TIMESTAMP_MS, Id.TIMESTAMP_NS, Id.TIMESTAMP_TZ]],
];

function columnType({ typeId }: DuckDBType): ColumnType {
  return TYPE_IDS.find(([, ids]) => ids.includes(typeId))?.[0] ?? "text";
}

function integerCell(value: DuckDBValue): Cell {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : String(value);
}

function numberCell(value: DuckDBValue): Cell {
  const number = typeof value === "number" ? value : Number(String(value));
  return Number.isFinite(number) ? number : null;
}

function datetimeCell(value: DuckDBValue): Cell {
  // The driver prints a zoned time in the server's zone; we keep UTC.
  const zoned = /[+-]\d\d(:\d\d)?$/.test(String(value)) && typeof value === "object" && value && "micros" in value;
  if (zoned) return new Date(Number(value.micros / 1000n)).toISOString().replace(/(\.000)?Z$/, "");
  return String(value).replace(" ", "T");
}

const TO_CELL: Record<ColumnType, (value: DuckDBValue) => Cell> = {
  integer: integerCell,
  number: numberCell,
  boolean: Boolean,
  text: String,
  date: String,
  datetime: datetimeCell,
};

export function columnsOf(result: DuckDBResult): Rows["columns"] {
  const names = result.deduplicatedColumnNames();
  return names.map((name, index) => ({ name, type: columnType(result.columnType(index)) }));
}

export function cellsOf(chunk: DuckDBDataChunk, columns: Rows["columns"]): Cell[][] {
  const rows = Array.from({ length: chunk.rowCount }, (): Cell[] => []);
  columns.forEach(({ type }, index) => {
    const vector = chunk.getColumnVector(index);
    const toCell = TO_CELL[type];
    rows.forEach((row, at) => {
      const value = vector.getItem(at);
      row.push(value === null ? null : toCell(value));
    });
  });
  return rows;
}

export async function readRows(result: DuckDBResult): Promise<Rows> {
  const columns = columnsOf(result);
  const chunks = await result.fetchAllChunks();
  return { columns, rows: chunks.flatMap((chunk) => cellsOf(chunk, columns)) };
}
