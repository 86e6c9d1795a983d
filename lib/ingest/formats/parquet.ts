import type { ColumnType } from "@/lib/engines/engine";
import { quoteName, quoteText } from "@/lib/sql/quote";
import { checkWidth } from "../limits";
import type { ReadOptions } from "../recipe";
import type { Reading } from "../types/reading";
import { textSql } from "../types/spelling";
import type { Workshop } from "../workshop";
import { cellName, headLength, onlyGrid, type Sheet } from "./sheet";

const cast = (type: ColumnType, sqlType: string): Reading => ({
  type,
  infallible: true,
  sql: (cell) => `${cell}::${sqlType}`,
});
const finite = (type: ColumnType, value: (cell: string) => string): Reading => ({
  type,
  infallible: true,
  sql: (cell) => `case when isfinite(${cell}) then ${value(cell)} end`,
});

/** By DuckDB's name for the type. Without a reading, a column is typed from its text, as in a CSV file. */
const READINGS: [RegExp, Reading | undefined][] = [
  [
    /[[(].*[\])]$(?<!DECIMAL\(\d+,\d+\))/,
    { type: "text", infallible: true, sql: (cell) => `to_json(${cell})::varchar` },
  ],
  [/^(UBIGINT|U?HUGEINT|DECIMAL\(\d+,0\))$/, undefined],
  [/^U?(TINYINT|SMALLINT|INTEGER|BIGINT)$/, cast("integer", "bigint")],
  // Through text, or 0.1 would become 0.10000000149.
  [/^FLOAT$/, finite("number", (cell) => `${cell}::varchar::double`)],
  [/^DOUBLE$/, finite("number", (cell) => cell)],
  [/^DECIMAL/, cast("number", "double")],
  [/^BOOLEAN$/, cast("boolean", "boolean")],
  [/^DATE$/, finite("date", (cell) => cell)],
  [/^TIMESTAMP/, finite("datetime", (cell) => `${cell}::timestamp`)],
  [/^/, { type: "text", infallible: true, sql: (cell) => textSql(`${cell}::varchar`, false) }],
];

export async function openParquet(shop: Workshop, path: string, { types = [] }: ReadOptions): Promise<Sheet> {
  const file = `read_parquet(${quoteText(path)}, hive_partitioning = false)`;
  const described = (await shop.run(`describe from ${file}`)).rows.map(([name, type]) => ({
    name: String(name),
    type: String(type),
  }));
  checkWidth(described.length);
  const readings = described.map(({ name, type }) =>
    types.some(({ column }) => column === name) ? undefined : READINGS.find(([pattern]) => pattern.test(type))?.[1],
  );
  const cells = described.map(
    ({ name }, index) => `${quoteName(name)}${readings[index] ? "" : "::varchar"} as ${cellName(index)}`,
  );
  const sql = `(select ${cells} from ${file})`;
  const { rows } = await shop.run(
    `select coalesce(columns(*)::varchar, '') from ${sql} limit ${headLength(cells.length)}`,
  );
  return {
    name: "",
    head: rows as string[][],
    names: described.map(({ name }) => name),
    readings,
    habits: { decimal: "." },
    grids: onlyGrid(() => ({ sql, width: cells.length })),
  };
}
