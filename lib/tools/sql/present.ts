import { describeRows } from "@/lib/answer/describe";
import { drawResult } from "@/lib/answer/drawing";
import type { ColumnSchema, DatasetSchema } from "@/lib/datasets/dataset";
import type { ColumnRef } from "@/lib/datasets/meanings";
import type { Rows } from "@/lib/engines/engine";
import { periodAround, timeOf } from "@/lib/plan/periods";
import { measureSchema } from "@/lib/plan/plan";
import type { ChartWish } from "@/lib/present/chart-choice";
import { isTemporal } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { headed, keysAreUnique, rolesOf, type Shape } from "@/lib/present/result-roles";
import { bindScope, fieldOf } from "@/lib/query/bind/scope";
import type { RunContext } from "@/lib/query/context";
import { unfinishedPeriod } from "@/lib/query/resolve/partial-periods";
import type { Computed, ComputedColumn } from "@/lib/results/result";
import { column as newColumn } from "@/lib/tree/expr";
import type { Output } from "./names";
import { descendants, type SqlNode } from "./tree";

export function columnAt({ tables }: DatasetSchema, ref?: ColumnRef): ColumnSchema | undefined {
  return tables.find(({ name }) => name === ref?.table)?.columns.find(({ name }) => name === ref?.column);
}

/** DuckDB names a plain aggregate `count_star()` or `avg(Salary)`, which is no heading for people. */
function labelOf(column: ComputedColumn, { origin, fn }: Partial<Output>): Message | undefined {
  const aggregate = measureSchema.shape.fn.safeParse(fn).data;
  const isPlain = column.name === "count_star()" || (origin && /^\w+\([^()]+\)$/.test(column.name));
  if (!aggregate || !isPlain) return undefined;
  return msg("measure-label", { fn: aggregate, column: origin?.column, time: isTemporal(column) });
}

export function withLineage(
  columns: Rows["columns"],
  outputs: Output[] | undefined,
  schema: DatasetSchema,
): ComputedColumn[] {
  if (outputs?.length !== columns.length) return columns;
  return columns.map((column, at) => {
    const { origin, fn, grain } = outputs[at] ?? {};
    const format = fn?.startsWith("count") ? undefined : columnAt(schema, origin)?.format;
    const label = labelOf(column, { origin, fn });
    return { ...column, source: origin?.column, fn, format, label, grain: isTemporal(column) ? grain : undefined };
  });
}

/** A warning, if the rows are periods of a table's date and the data ends within the last of them. */
export async function unfinishedNote(
  { columns, rows }: Rows,
  outputs: Output[] | undefined,
  schema: DatasetSchema,
  context: RunContext,
): Promise<Message | undefined> {
  if (outputs?.length !== columns.length) return undefined;
  const at = outputs.findIndex(({ truncated }) => truncated);
  const { truncated, grain } = outputs[at] ?? {};
  const last = rows
    .flatMap((row) => row[at] ?? [])
    .map(String)
    .sort()
    .at(-1);
  if (!truncated || !grain || !last) return undefined;
  const field = fieldOf(bindScope({ ...schema, within: undefined }, { table: truncated.table }), truncated.column);
  return unfinishedPeriod(field, periodAround(timeOf(last), grain), context);
}

/** Beside aggregates, a table's own column of integers is what they were grouped by, and no figure. */
function withNumberKeys(shape: Shape): Shape {
  const { keys, measures } = rolesOf(shape);
  const numbers = measures.filter(({ type, source, fn }) => type === "integer" && source && !fn);
  const areKeys = numbers.length > 0 && measures.some(({ fn }) => fn) && !keysAreUnique(shape, keys);
  const all = [...keys, ...numbers];
  if (!areKeys || !keysAreUnique(shape, all)) return shape;
  const columns = shape.columns.map((column) =>
    all.includes(column) ? { ...column, group: all.indexOf(column) } : column,
  );
  return { ...shape, columns };
}

/** What a LIMIT, HAVING or QUALIFY leaves out may hold the highest or the lowest. */
function leavesGroupsOut({ type, having, qualify }: SqlNode): boolean {
  return Boolean(having || qualify || String(type).startsWith("LIMIT_"));
}

/** The sentence, chart and headings for a statement's rows. */
export async function presentRows(
  page: Shape & { sql: string },
  tree: SqlNode,
  context: RunContext,
  { wish, unfinished }: { wish?: ChartWish; unfinished?: Message },
): Promise<Computed> {
  const nodes = descendants(tree);
  const shape = { ...withNumberKeys(page), partial: nodes.some(leavesGroupsOut) };
  // A subtotal is no group: it would be named as the highest, and drawn beside its own parts.
  const hasSubtotals = nodes.some(({ group_sets = [] }) => group_sets.length > 1);
  const drawing =
    hasSubtotals && !wish
      ? { chart: null, notes: [] }
      : await drawResult(
          shape,
          { kind: "sql", text: page.sql, tables: [], columns: shape.columns.map((one) => newColumn(one.name, one)) },
          context,
          hasSubtotals ? { kind: "table", ...wish } : wish,
        );
  const summary = hasSubtotals
    ? [msg("says-size", { rows: page.rowCount, columns: page.columns.length })]
    : describeRows({ ...shape, unfinished: unfinished !== undefined });
  const chartData = drawing.chartData && { ...drawing.chartData, columns: headed(page.columns) };
  const notes = [...(unfinished ? [unfinished] : []), ...drawing.notes];
  return { ...page, ...drawing, columns: headed(page.columns), chartData, summary, notes };
}
