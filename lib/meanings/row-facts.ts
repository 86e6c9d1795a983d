import { isDeepStrictEqual } from "node:util";
import { badInput } from "@/lib/base/errors";
import type { Column } from "@/lib/datasets/dataset";
import type { Meanings } from "@/lib/datasets/meanings";
import { rowFacts } from "@/lib/datasets/row-facts";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/query/context";
import { lookUp } from "@/lib/query/run";
import { call, type Expr, notBlank } from "@/lib/tree/expr";
import { define, limit, summarise, where } from "@/lib/tree/rel";
import { rowsOfColumns } from "./key-values";

const HOLDS = { numbers: isNumeric, dates: isTemporal, text: ({ type }: Column) => type === "text" };

/** Checks an owner's word on what a table's rows are. */
export async function checkRowFacts(
  context: RunContext,
  { table, key = [], repeats = [], spans = [], lists = [], orders = [], scenarios = [] }: Meanings["rows"][number],
): Promise<void> {
  const { dataset } = context;
  const stored = dataset.tables.find(({ name }) => name === table);
  if (!stored) throw badInput(msg("no-such-table", { name: table, known: dataset.tables.map(({ name }) => name) }));
  const check = (column: string, needs?: keyof typeof HOLDS): void => {
    const found = stored.columns.find(({ name }) => name === column);
    if (!found) throw badInput(msg("meaning-no-column", { table, column }));
    if (needs && !HOLDS[needs](found)) throw badInput(msg("meaning-wrong-type", { column, needs }));
  };
  for (const column of [...key, ...repeats.map(({ per }) => per)]) check(column);
  for (const { column } of repeats) check(column, "numbers");
  for (const { column } of [...lists, ...orders, ...scenarios]) check(column, "text");
  for (const column of spans.flatMap(({ start, end }) => [start, end])) check(column, "dates");
  if (spans.some(({ start, end }) => start === end) || repeats.some(({ column, per }) => column === per))
    throw badInput(msg("meaning-same-column"));

  // Counting once an amount that differs between lines would give a wrong total.
  const known = rowFacts(dataset, table).repeats;
  for (const repeat of repeats.filter((one) => !known.some((old) => isDeepStrictEqual(old, one)))) {
    const rows = await rowsOfColumns(context, stored, [repeat.column, repeat.per]);
    const [amount, per] = rows.columns as [Expr & { kind: "column" }, Expr & { kind: "column" }];
    const differs = define(call("lt", call("min", amount), call("max", amount)));
    const groups = summarise(where(rows, notBlank(per)), [per], [differs]);
    const [row] = await lookUp(context, limit(where(groups, differs.column), 1));
    if (row) throw badInput(msg("meaning-not-repeated", repeat));
  }
}
