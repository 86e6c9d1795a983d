import { badInput } from "@/lib/base/errors";
import type { Cell } from "@/lib/engines/engine";
import { quoteName, quoteText } from "@/lib/engines/sql-text";
import { msg } from "@/lib/present/messages";
import { dialectOf } from "@/lib/sql/dialects";
import { tableSql } from "@/lib/sql/table";
import type { StoredDataset } from "./dataset";
import { engineFor } from "./engine-for";

const MOST_VALUES = 50;
/** A warehouse may charge for every row that a keystroke makes it read. */
const MOST_WAREHOUSE_ROWS = 100_000;
/** A filter can't hold a longer value. */
const MOST_LETTERS = 2000;

export type ColumnValues = { values: { value: NonNullable<Cell>; count?: number }[]; more: boolean };

/** A column's commonest values that contain `q`, whatever their case. Read from part of a table, they have no counts. */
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
  if (profile.complete && local) {
    const matches = profile.values.filter(({ value }) => String(value).toLowerCase().includes(q.toLowerCase()));
    counts = matches.map(({ value, count }) => [value, count]);
  } else {
    const name = quoteName(column);
    const text = `cast(${name} as varchar)`;
    const tests = [
      `length(${text}) <= ${MOST_LETTERS}`,
      ...(q ? [`strpos(lower(${text}), lower(${quoteText(q)})) > 0`] : []),
    ];
    const order =
      found.type === "text"
        ? String(dialectOf(dataset.source.kind).functions.sortable ?? "$0").replace("$0", () => name)
        : name;
    const whole = tableSql(dataset, table);
    const from = local ? whole : `(select ${name} from ${whole} limit ${MOST_WAREHOUSE_ROWS}) as part`;
    const sql = `select ${name}, count(*) from ${from} where ${tests.join(" and ")} group by 1 order by 2 desc, ${order} limit ${MOST_VALUES + 1}`;
    counts = (await engineFor(dataset).run(sql, signal)).rows.map(([value, count]) => [value, count]);
  }
  const values = counts.flatMap(([value = null, count]) =>
    value === null ? [] : { value, count: partial ? undefined : Number(count) },
  );
  return { values: values.slice(0, MOST_VALUES), more: partial || values.length > MOST_VALUES };
}
