import { schemaOf } from "@/lib/datasets/dataset";
import { isTimeGrain, periodAround, timeOf } from "@/lib/plan/periods";
import type { ChartWish } from "@/lib/present/chart-choice";
import { isNumeric } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import {
  cellsIn,
  cellWording,
  keysAreUnique,
  labelOf,
  leadingMeasure,
  rolesOf,
  type Shape,
} from "@/lib/present/result-roles";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { fieldOf } from "@/lib/query/bind/scope";
import type { Outline } from "@/lib/query/bind/tables";
import type { RunContext } from "@/lib/query/context";
import { unfinishedPeriod } from "@/lib/query/resolve/partial-periods";
import { lookUpRow } from "@/lib/query/run";
import type { Computed, ComputedColumn } from "@/lib/results/result";
import { type Column, call } from "@/lib/tree/expr";
import type { Rel } from "@/lib/tree/rel";
import { describeRows } from "./describe";
import { drawResult } from "./drawing";

const MOST_NAMED = 4;

/** Marks groups and measures as a plan does, if the rows turn out to be groups. Types and names settle the unknown. */
function withRoles(shape: Shape, { roles }: Outline): Shape {
  const guessed = rolesOf(shape).keys;
  const keys = shape.columns.filter(
    (column) => (roles.get(column.name) ?? (guessed.includes(column) && "group")) === "group",
  );
  const measures = shape.columns.filter((column) => !keys.includes(column));
  if (!measures.some(({ name }) => roles.has(name)) || !keysAreUnique(shape, keys)) return shape;
  const columns = shape.columns.map((column) =>
    keys.includes(column)
      ? { ...column, group: keys.indexOf(column) }
      : { ...column, measure: measures.indexOf(column) },
  );
  return { ...shape, columns };
}

/** A warning, if the rows are periods of a table's date and the data ends within the last of them. */
async function unfinishedNote(shape: Shape, { periods }: Outline, context: RunContext): Promise<Message | undefined> {
  const column = shape.columns.find(({ name }) => name === periods?.name);
  const last =
    column &&
    cellsIn(shape, column)
      .flatMap((cell) => cell ?? [])
      .map(String)
      .sort()
      .at(-1);
  if (!periods || !last || !isTimeGrain(column.grain)) return undefined;
  const field = fieldOf(bindScope(schemaOf(context.dataset), { table: periods.of.table }), periods.of.column);
  return unfinishedPeriod(field, periodAround(timeOf(last), column.grain, column.fiscalStart), context);
}

/** A subtotal is no group: it would be named as the highest. One whose key is not a column's own can't be told. */
function withoutSubtotals(shape: Shape): Shape | undefined {
  const { keys } = rolesOf(shape);
  const rows = shape.rows.filter((row) => keys.every((key) => row[shape.columns.indexOf(key)] !== null));
  const isKnown = keys.every(({ source }) => source) && shape.rows.length === shape.rowCount && rows.length > 0;
  return isKnown ? { ...shape, rows, rowCount: rows.length, partial: true } : undefined;
}

async function endsOf(shape: Shape, column: ComputedColumn, whole: Rel, context: RunContext): Promise<Shape["range"]> {
  const value = whole.columns[shape.columns.indexOf(column)] as Column;
  const cells =
    shape.rows.length < shape.rowCount
      ? await lookUpRow(context, whole, [call("min", value), call("max", value)])
      : cellsIn(shape, column);
  const sorted = cells.filter((cell) => cell !== null).sort((a, b) => Number(a) - Number(b));
  return sorted.length > 1 ? { low: sorted[0] ?? null, high: sorted.at(-1) ?? null } : undefined;
}

/** A plan's sentence where the rows are groups. Otherwise how many they are, of what, and how far their figure ranges. */
async function summaryOf(shape: Shape, { subtotals }: Outline, whole: Rel, context: RunContext): Promise<Message[]> {
  const groups = subtotals ? withoutSubtotals(shape) : shape;
  const said = groups ? describeRows(groups) : [];
  if (shape.rowCount === 0 || said.some(({ code }) => code !== "says-size")) return said;
  const { keys, measures } = rolesOf(shape);
  const of = shape.columns.slice(0, MOST_NAMED).map(labelOf);
  if (shape.columns.length > MOST_NAMED) of.push(msg("verbatim", { text: "…" }));
  const found = msg("says-rows-found", { rows: shape.rowCount, of });
  const [name] = keys;
  if (name && shape.columns.length === 1 && keysAreUnique(shape, keys))
    return describeRows({ ...shape, columns: [{ ...name, group: 0 }] });
  const lead = subtotals ? undefined : leadingMeasure(shape, measures);
  const range = lead && (await endsOf(shape, lead, whole, context));
  if (!lead || !range) return [found];
  return [
    found,
    msg("says-spread", { of: labelOf(lead), low: cellWording(range.low, lead), high: cellWording(range.high, lead) }),
  ];
}

/** The sentence and chart for the rows of an SQL statement, or for some of them. `whole` gives every row. */
export async function answerStatement(
  page: Shape,
  whole: Rel,
  outline: Outline,
  wish: ChartWish,
  context: RunContext,
): Promise<Pick<Computed, "columns" | "summary" | "notes" | "chart" | "chartData">> {
  const marked = withRoles(page, outline);
  const { columns } = marked;
  const order = page.sorted ? { ...page.sorted, by: page.sorted.by.name } : outline.sorted;
  const by = rolesOf(marked).measures.find((column) => column.name === order?.by && isNumeric(column));
  const within = columns.find(({ name }) => name === page.sorted?.within?.name);
  const unfinished = await unfinishedNote(marked, outline, context);
  const shape = {
    ...marked,
    partial: outline.partial,
    unfinished: unfinished !== undefined,
    sorted: by && order && { ...order, by, within },
  };
  // Unless a kind is asked for, subtotals are not drawn beside their own parts.
  const drawing =
    outline.subtotals && !wish.kind ? { chart: null, notes: [] } : await drawResult(shape, whole, context, wish);
  const summary = await summaryOf(shape, outline, whole, context);
  return { ...drawing, columns, summary, notes: [...(unfinished ? [unfinished] : []), ...drawing.notes] };
}
