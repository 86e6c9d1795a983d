import { badInput } from "@/lib/base/errors";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import { rowFacts } from "@/lib/datasets/row-facts";
import type { Cell } from "@/lib/engines/engine";
import { withFlags } from "@/lib/engines/to-cell";
import { msg } from "@/lib/present/messages";
import { engineForTree } from "@/lib/sandbox/engine";
import { dialectOf } from "@/lib/sql/dialects";
import { printSql } from "@/lib/sql/print";
import { asText, call, countRows, literal } from "@/lib/tree/expr";
import { byItem } from "@/lib/tree/items";
import { define, limit, scanColumn, sort, summarise, where } from "@/lib/tree/rel";

const MOST_VALUES = 50;
/** A warehouse may charge for every row that a keystroke makes it read. */
const MOST_WAREHOUSE_ROWS = 100_000;
/** A filter can't hold a longer value. */
const MOST_LETTERS = 2000;

export type ColumnValues = { values: { value: NonNullable<Cell>; count?: number }[]; more: boolean };

/** A column's commonest values, or items, that contain `q` in any case. Read from part of a table, they have no counts. */
export async function columnValues(
  dataset: StoredDataset,
  { table, column, q }: { table: string; column: string; q: string },
  signal?: AbortSignal,
): Promise<ColumnValues> {
  const stored = dataset.tables.find(({ name }) => name === table);
  const found = stored?.columns.find(({ name }) => name === column);
  if (!stored || !found) throw badInput(msg("values-of-no-column", { table, column }));
  const { profile } = found;
  const local = dataset.source.kind === "duckdb";
  const partial = !local && stored.rowCount > MOST_WAREHOUSE_ROWS;
  let counts: [Cell | undefined, Cell | undefined][];
  const list = rowFacts(dataset, table).lists.find((one) => one.column === column);
  if (profile.complete && local && !list) {
    const matches = profile.values.filter(({ value }) => String(value).toLowerCase().includes(q.toLowerCase()));
    counts = matches.map(({ value, count }) => [value, count]);
  } else {
    const cells = scanColumn(stored, column);
    const rows = limit(cells.rows, local ? undefined : MOST_WAREHOUSE_ROWS);
    const { rel, item: value } = list ? byItem(rows, cells.value, list.separator) : { rel: rows, item: cells.value };
    const text = asText(value);
    const matches = where(
      rel,
      call("lte", call("length", text), MOST_LETTERS),
      q ? call("gt", call("strpos", call("lower", text), call("lower", literal(q))), 0) : undefined,
    );
    const [key, count] = [define(value), define(countRows())];
    const ranked = sort(summarise(matches, [key], [count]), [{ by: count.column, desc: true }, { by: key.column }]);
    const sql = printSql(limit(ranked, MOST_VALUES + 1), dialectOf(dataset.source.kind), dataset.tables);
    const ran = await engineForTree(dataset, ranked, engineFor(dataset)).run(sql, signal);
    counts = withFlags(ran.rows, ranked.columns).map(([value, count]) => [value, count]);
  }
  const values = counts.flatMap(([value = null, count]) =>
    value === null ? [] : { value, count: partial ? undefined : Number(count) },
  );
  return { values: values.slice(0, MOST_VALUES), more: partial || values.length > MOST_VALUES };
}
