import type { Cell, Rows } from "@/lib/engines/engine";
import { quoteName } from "@/lib/engines/sql-text";
import { type Column, type ColumnSchema, MOST_PROFILED_VALUES } from "./dataset";

export async function profileColumns(
  run: (sql: string) => Promise<Rows>,
  table: string,
  columns: ColumnSchema[],
): Promise<Column[]> {
  const profiled: Column[] = [];
  for (const column of columns) {
    const name = quoteName(column.name);
    const from = quoteName(table);
    const [facts] = (
      await run(`select count(*) - count(${name}), count(distinct ${name}), min(${name}), max(${name}) from ${from}`)
    ).rows;
    const [blanks, distinct, min, max] = facts as [number, number, Cell, Cell];
    const complete = distinct <= MOST_PROFILED_VALUES;
    const { rows } = await run(
      `select ${name}, count(*) from ${from} where ${name} is not null group by 1 order by 2 desc, 1 limit ${complete ? MOST_PROFILED_VALUES : 10}`,
    );
    const values = rows.map(([value = null, count]) => ({ value, count: Number(count) }));
    profiled.push({ ...column, profile: { blanks, distinct, min, max, values, complete } });
  }
  return profiled;
}
