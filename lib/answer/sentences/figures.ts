import type { Cell } from "@/lib/engines/engine";
import { type Message, msg } from "@/lib/present/messages";
import { cellWording, comparesPeriods, keyWording, labelOf, type Shape } from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";

export const MOST_FIGURES = 6;

/** A figure with what belongs to it: a rate's two counts, or a share of the total. */
export function figure({ columns }: Shape, column: ComputedColumn, row: Cell[]): Message {
  const beside = (derived: string): number | undefined => {
    const at = columns.findIndex((other) => other.measure === column.measure && other.derived === derived);
    return column.derived || typeof row[at] !== "number" ? undefined : row[at];
  };
  const cell = row[columns.indexOf(column)] ?? null;
  const all = row[columns.findIndex(({ name }) => name === column.outOf)];
  if (typeof cell === "number" && typeof all === "number" && all > 0)
    return msg("figure-out-of", { matching: cell, total: all });
  const value = cellWording(cell, column);
  return msg("figure", { value, matching: beside("matching"), total: beside("total"), share: beside("share") });
}

export function describeChanges(shape: Shape, row: Cell[], when?: Message, days = false): Message[] {
  return shape.columns.flatMap((column, at) => {
    const change = row[at];
    const own = shape.columns.find(({ measure }) => measure === column.measure);
    if (!comparesPeriods(column.derived) || typeof change !== "number" || !own) return [];
    const size = cellWording(Math.abs(change), column);
    return msg("says-change", {
      of: labelOf(own),
      when,
      days,
      size,
      sign: Math.sign(change),
      yearly: !!column.derived?.startsWith("yoy"),
    });
  });
}

export function describeOneRow(
  shape: Shape,
  keys: ComputedColumn[],
  measures: ComputedColumn[],
  population?: Message,
): Message[] {
  const [row = []] = shape.rows;
  const figures = measures
    .filter(({ derived }) => !derived)
    .slice(0, MOST_FIGURES)
    .map((column) => ({ label: labelOf(column), value: figure(shape, column, row) }));
  const subject = keys.length > 0 ? keyWording(shape.columns, keys, row) : undefined;
  return [msg("says-figures", { figures, subject, population }), ...describeChanges(shape, row)];
}
