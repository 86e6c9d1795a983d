import { z } from "zod";
import { uniqueByContent } from "@/lib/base/lists";
import type { DatasetSchema } from "./dataset";

const name = z.string().min(1).max(500);

/** What a row of a table is. */
export const rowFactsSchema = z.object({
  /** What one row is called: "order", "employee". */
  noun: z.string().max(100).optional(),
  /** The columns that together tell one row from every other. */
  key: z.array(name).max(6).optional(),
  /** `column` holds one amount for each value of `per`, written again on each of its lines. */
  repeats: z.array(z.object({ column: name, per: name })).max(100),
  /** A row lasts from `start` until `end`, which is blank while it goes on. */
  spans: z.array(z.object({ start: name, end: name })).max(100),
  /** A cell holds several items. Spaces around an item are no part of it. */
  lists: z.array(z.object({ column: name, separator: z.string().min(1).max(5) })).max(2000),
  /** Labels are cells, so they are never for the model. One that is not listed comes after those that are. */
  orders: z.array(z.object({ column: name, labels: z.array(z.string().max(500)).max(200) })).max(2000),
  /** `column` tells actuals from budgets and forecasts. `actuals` are cells, so they are never for the model. */
  scenarios: z
    .array(z.object({ column: name, actuals: z.array(name).min(1).max(20) }))
    .max(20)
    .optional(),
});

export type RowFacts = z.infer<typeof rowFactsSchema>;
export type Actuals = NonNullable<RowFacts["scenarios"]>[number];

/**
 * The facts that were found in a table, where its owner has not said otherwise. A correction replaces all facts of its
 * kind, and one that names a column which has since gone is left out.
 */
export function rowFacts(
  { tables, meanings }: Pick<DatasetSchema, "tables" | "meanings">,
  tableName: string,
): RowFacts & { scenarios: Actuals[] } {
  const table = tables.find(({ name }) => name === tableName);
  const said = meanings.rows.find(({ table }) => table === tableName);
  const { noun, key, repeats = [], spans = [], lists = [], orders = [], scenarios = [] } = { ...table?.facts, ...said };
  const exist = (...names: string[]): boolean => names.every((one) => table?.columns.some(({ name }) => name === one));
  const computed = (table?.columns ?? []).flatMap(({ name, repeatsPer: per }) => (per ? { column: name, per } : []));
  return {
    ...(noun && { noun }),
    ...(key?.[0] && exist(...key) && { key }),
    repeats: uniqueByContent([...repeats, ...computed]).filter(({ column, per }) => exist(column, per)),
    spans: spans.filter(({ start, end }) => exist(start, end)),
    lists: lists.filter(({ column }) => exist(column)),
    orders: orders.filter(({ column }) => exist(column)),
    scenarios: scenarios.filter(({ column }) => exist(column)),
  };
}
