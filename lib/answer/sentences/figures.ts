import type { Cell } from "@/lib/engines/engine";
import { type Message, msg } from "@/lib/present/messages";
import type { Stated } from "@/lib/present/messages/results/figures";
import { cellWording, keyWording, labelOf, type Shape } from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";
import { askedMove, measureBehind, periodSaid, settingFor, type Telling, topicOf } from "./wording";

export const MOST_FIGURES = 6;

export function beside({ columns }: Shape, column: ComputedColumn, row: Cell[], derived: string): number | undefined {
  const cell = row[columns.findIndex((other) => other.measure === column.measure && other.derived === derived)];
  return column.derived || typeof cell !== "number" ? undefined : cell;
}

/** A rate's two counts. */
export function partOf(shape: Shape, column: ComputedColumn, row: Cell[]): [number, number] | undefined {
  const [matching, total] = [beside(shape, column, row, "matching"), beside(shape, column, row, "total")];
  return matching === undefined || total === undefined ? undefined : [matching, total];
}

function stated(shape: Shape, column: ComputedColumn, row: Cell[]): Stated {
  const { columns } = shape;
  const [cell = null, all] = [
    row[columns.indexOf(column)],
    row[columns.findIndex(({ name }) => name === column.outOf)],
  ];
  const measure = measureBehind(column);
  if (typeof cell === "number" && typeof all === "number" && all > 0 && measure?.where) {
    const value = cellWording(cell / all, { name: "", type: "number", format: { style: "percent" } });
    return { of: labelOf(column), value, part: [cell, all], where: measure.where, own: true };
  }
  const topic = topicOf(column);
  const where = measure?.fn === "rate" && !measure.flag ? measure.where : undefined;
  return {
    ...topic,
    of: measure ? labelOf(column) : topic.of,
    value: cellWording(cell, column),
    move: askedMove(shape, column, row),
    part: partOf(shape, column, row),
    where,
    own: where !== undefined,
  };
}

/** The figures of a result of one row, each in full. */
export function describeOneRow(
  shape: Shape,
  keys: ComputedColumn[],
  measures: ComputedColumn[],
  telling: Telling,
): Message[] {
  const [row = []] = shape.rows;
  // With no groups, a share is what was asked for.
  const isSaid = ({ derived }: ComputedColumn): boolean => !derived || (derived === "share" && keys.length === 0);
  const shown = measures.filter(isSaid).filter(({ name }) => !measures.some(({ outOf }) => outOf === name));
  const figures = shown.slice(0, MOST_FIGURES).map((column) => stated(shape, column, row));
  const [first] = figures;
  if (!first) return [];
  const setting = { ...settingFor(first, telling) };
  const periods = keys.filter((key) => key.type === "date" && row[shape.columns.indexOf(key)] !== null).slice(0, 1);
  const others = keys.filter((key) => !periods.includes(key));
  if (others.length > 0) setting.values = [keyWording(shape.columns, others, row)];
  for (const time of periods) {
    setting.when = periodSaid(shape, time, row[shape.columns.indexOf(time)] ?? null, telling);
    if (setting.when !== telling.setting?.when) setting.day = (time.grain ?? "day") === "day";
  }
  if (first.where || (shown[0] && measureBehind(shown[0])?.things)) setting.among = undefined;
  return [msg("says-stated", { figures, things: telling.things, setting })];
}
