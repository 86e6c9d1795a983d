import { isDeepStrictEqual } from "node:util";
import { badInput } from "@/lib/base/errors";
import type { Column, StoredDataset } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import type { Meanings } from "@/lib/datasets/meanings";
import { rowFacts } from "@/lib/datasets/row-facts";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { quoteName } from "@/lib/sql/quote";
import { tableSql } from "@/lib/sql/table";

const HOLDS = { numbers: isNumeric, dates: isTemporal, text: ({ type }: Column) => type === "text" };

/** Checks an owner's word on what a table's rows are. */
export async function checkRowFacts(
  dataset: StoredDataset,
  { table, key = [], repeats = [], spans = [], lists = [], orders = [] }: Meanings["rows"][number],
  signal?: AbortSignal,
): Promise<void> {
  const columns = dataset.tables.find(({ name }) => name === table)?.columns;
  if (!columns) throw badInput(msg("no-such-table", { name: table, known: dataset.tables.map(({ name }) => name) }));
  const check = (column: string, needs?: keyof typeof HOLDS): void => {
    const found = columns.find(({ name }) => name === column);
    if (!found) throw badInput(msg("meaning-no-column", { table, column }));
    if (needs && !HOLDS[needs](found)) throw badInput(msg("meaning-wrong-type", { column, needs }));
  };
  for (const column of [...key, ...repeats.map(({ per }) => per)]) check(column);
  for (const { column } of repeats) check(column, "numbers");
  for (const { column } of [...lists, ...orders]) check(column, "text");
  for (const column of spans.flatMap(({ start, end }) => [start, end])) check(column, "dates");
  if (spans.some(({ start, end }) => start === end) || repeats.some(({ column, per }) => column === per))
    throw badInput(msg("meaning-same-column"));

  // Counting once an amount that differs between lines would give a wrong total.
  const known = rowFacts(dataset, table).repeats;
  for (const repeat of repeats.filter((one) => !known.some((old) => isDeepStrictEqual(old, one)))) {
    const [amount, per] = [repeat.column, repeat.per].map(quoteName);
    const sql = `select 1 from ${tableSql(dataset, table)} where ${per} is not null
      group by ${per} having min(${amount}) < max(${amount}) limit 1`;
    if ((await engineFor(dataset).run(sql, signal)).rows[0]) throw badInput(msg("meaning-not-repeated", repeat));
  }
}
