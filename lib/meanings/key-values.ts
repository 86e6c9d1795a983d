import type { Column, Table } from "@/lib/datasets/dataset";
import { matches } from "@/lib/query/bind/links";
import { reach } from "@/lib/query/bind/tables";
import type { RunContext } from "@/lib/query/context";
import { lookUpRow } from "@/lib/query/run";
import { call, countRows, type Expr, notBlank } from "@/lib/tree/expr";
import { join, limit, type Rel, select, summarise, where } from "@/lib/tree/rel";

/** One end of a key. */
export type Side = { table: Table; columns: Pick<Column, "name" | "type" | "profile">[] };

const SAMPLED_ROWS = 10_000;

/** Some columns of all a table's rows, whatever its default filter. */
export async function rowsOfColumns(context: RunContext, table: Table, names: string[]): Promise<Rel> {
  const reached = reach(table);
  const fields = names.flatMap((name) => reached.columns.find((one) => one.name === name) ?? []);
  return select((await reached.open(context, fields)).rel, fields);
}

/** Each value in the first `most` rows that have one, and then how many have it. */
async function valuesOf(context: RunContext, { table, columns }: Side, most?: number): Promise<Rel> {
  const rows = await rowsOfColumns(
    context,
    table,
    columns.map(({ name }) => name),
  );
  return summarise(limit(where(rows, ...rows.columns.map(notBlank)), most), rows.columns, [countRows()]);
}

/** How many rows repeat a value that an earlier row has. A key has none. */
export async function repeatsIn(context: RunContext, key: Side, most?: number): Promise<number> {
  const values = await valuesOf(context, key, most);
  const [rows, distinct] = await lookUpRow(context, values, [call("sum", values.columns.at(-1) as Expr), countRows()]);
  return Number(rows) - Number(distinct);
}

/** The share of the sampled values of `from` that the first `most` rows of `to` hold. */
export async function overlapOf(context: RunContext, from: Side, to: Side, most: number): Promise<number> {
  const [here, there] = [await valuesOf(context, from, SAMPLED_ROWS), await valuesOf(context, to, most)];
  const tests = from.columns.map((_, at) => matches([here.columns[at] as Expr, there.columns[at] as Expr]));
  const [values, found] = await lookUpRow(context, join(here, "left", there, ...tests), [
    countRows(),
    call("count", there.columns.at(-1) as Expr),
  ]);
  return Number(found) / Math.max(1, Number(values));
}
