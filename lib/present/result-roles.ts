import type { Cell } from "@/lib/engines/engine";
import { cellOfTime, parsePeriod } from "@/lib/plan/periods";
import type { ComputedColumn } from "@/lib/results/result";
import { identifies, isNumeric, isTemporal, namesIdentifier, namesPartOfYear, namesYear } from "./column-kind";
import { styleOf } from "./format";
import { type Message, msg } from "./messages";

/** A result as its sentence and chart see it. `rows` may be only the first of `rowCount`. */
export type Shape = {
  columns: ComputedColumn[];
  rows: Cell[][];
  rowCount: number;
  /** Its rows are the table's own, not groups. */
  listing?: boolean;
  /** In a listing, the column that says which row is which. */
  naming?: ComputedColumn;
  /** The ends of the first measure, over all `rowCount` rows. */
  range?: { low: Cell; high: Cell };
  /** Groups were left out, so its highest and lowest may not be the table's. */
  partial?: boolean;
  /** The data or a filter takes in only part of its first period, or of its last. */
  begunLate?: boolean;
  unfinished?: boolean;
  /** The figure that a row's change is on, where no row shows it. `part` says that it is of part of its period. */
  baseOf?(row: Cell[], measure?: number): { cell: Cell; part: boolean } | undefined;
  /** `cut` says that a limit made it a ranking, perhaps `within` each value of a column. */
  sorted?: { by: ComputedColumn; desc: boolean; cut: boolean; nth?: number; within?: ComputedColumn; asked?: boolean };
};

export function isTime(column: ComputedColumn): boolean {
  return (
    isTemporal(column) ||
    (column.type === "text" && column.grain !== undefined) ||
    (column.type === "integer" && !column.grain && !column.binWidth && namesYear(column.name))
  );
}

/** Whether a measure's `show`, or a column's `derived`, is a change on an earlier period. */
export function comparesPeriods(show: ComputedColumn["derived"]): boolean {
  return show === "change" || show === "change_pct" || show === "yoy" || show === "yoy_pct";
}

/** Keys say what a row is about, and measures give its figures. Where no plan says which is which, types and names do. */
export function rolesOf({ columns }: Shape): { keys: ComputedColumn[]; measures: ComputedColumn[] } {
  const planned = columns.some(({ group, measure }) => group !== undefined || measure !== undefined);
  const isKey = (column: ComputedColumn): boolean => {
    if (planned) return column.group !== undefined;
    const label =
      column.type === "integer" &&
      /^[^(]*$/.test(column.name) &&
      (isTime(column) || namesIdentifier(column.name) || namesPartOfYear(column.name));
    return !column.fn && (!isNumeric(column) || label);
  };
  const counts = ["matching", "total"];
  return {
    keys: columns.filter(isKey),
    measures: columns.filter((column) => !isKey(column) && !counts.includes(column.derived ?? "")),
  };
}

export function cellsIn({ columns, rows }: Pick<Shape, "columns" | "rows">, column: ComputedColumn): Cell[] {
  const at = columns.indexOf(column);
  return rows.map((row) => row[at] ?? null);
}

/** Whether no two rows have the same keys, as in the result of a grouping. */
export function keysAreUnique({ columns, rows }: Shape, keys: ComputedColumn[]): boolean {
  if (keys.every(({ group }) => group !== undefined)) return keys.length > 0 || rows.length === 1;
  const places = keys.map((key) => columns.indexOf(key));
  return new Set(rows.map((row) => JSON.stringify(places.map((at) => row[at])))).size === rows.length;
}

export function labelOf({ label, name }: ComputedColumn): Message {
  return label ?? msg("verbatim", { text: name });
}

/** The columns with their labels worded as headings. */
export function headed(columns: ComputedColumn[]): ComputedColumn[] {
  return columns.map((column) => ({ ...column, label: column.label && msg("heading", { of: column.label }) }));
}

export function cellWording(cell: Cell, column: ComputedColumn): Message {
  return msg("cell-text", { cells: [{ cell, style: styleOf(column) }] });
}

/** 104K, for a sentence beside a table that has the exact figure. */
export function briefWording(cell: Cell, column: ComputedColumn): Message {
  return msg("cell-text", { cells: [{ cell, style: styleOf(column), brief: true }] });
}

/** "Nov 2025" for 2025-11. What is no single period of the calendar stays as it was written. */
export function periodWording(period: string): Message {
  const { start, step, fiscalStart } = parsePeriod(period) ?? {};
  if (start === undefined || step?.count !== 1 || fiscalStart || /^FY/i.test(period))
    return msg("verbatim", { text: period });
  return cellWording(cellOfTime(start), { name: "", type: "date", grain: step.grain });
}

/** A bare 4 or Yes does not say what it is, so it is written with its column's name. */
export function isBare(key: ComputedColumn, cell: Cell): boolean {
  if (typeof cell === "number") return !key.grain && !isTime(key);
  return (
    typeof cell !== "string" ||
    (key.type === "text" && /^(yes|no|true|false|[a-z是否]|[<>≤≥]? ?\d{1,3}(\+|[–-]\d+)?)$/i.test(cell)) ||
    isNumeric(key)
  );
}

/** Whether one column is the identifier of the things that another names. */
export function isKeyOf(key: ComputedColumn, name: ComputedColumn): boolean {
  return identifies(key.source ?? key.name, name.source ?? name.name);
}

/** Names a row by its keys: "Sales / Female". */
export function keyWording(columns: ComputedColumn[], keys: ComputedColumn[], row: Cell[], plain = false): Message {
  const cells = keys.map((key) => {
    const cell = row[columns.indexOf(key)] ?? null;
    const isNamed = !plain && isBare(key, cell) && !keys.some((name) => isKeyOf(key, name));
    return { cell, style: styleOf(key), named: isNamed ? key.name : undefined };
  });
  return msg("cell-text", { cells });
}

/** The measure that a result is chiefly about: what it was asked to be sorted by, or else its first figure that is no mere count. */
export function leadingMeasure(shape: Shape, measures: ComputedColumn[]): ComputedColumn | undefined {
  const { sorted } = shape;
  const numbers = measures.filter(isNumeric);
  if (
    sorted &&
    (sorted.asked !== false || sorted.cut || shape.rows.length < shape.rowCount) &&
    numbers.includes(sorted.by)
  )
    return sorted.by;
  return numbers.find(({ fn, derived, outOf }) => (fn !== "count" || outOf) && !derived) ?? numbers[0];
}
