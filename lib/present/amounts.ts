import { extent, unique } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { namesIdentifier, namesYear } from "@/lib/present/column-kind";
import type { Chart, Result, ResultColumn } from "@/lib/results/result";
import { heading, isAmount } from "./cell-texts";

export type Unit = NonNullable<Chart["unit"]>;
const SIZES: Record<Unit, number> = { K: 1e3, 万: 1e4, M: 1e6, 亿: 1e8, B: 1e9 };

function isFigure(column: ResultColumn): boolean {
  const isLabel =
    !column.fn?.startsWith("count") &&
    [namesYear, namesIdentifier].some((names) => names(column.source ?? column.name));
  return isAmount(column) && !isLabel && !column.pValue;
}

/** The least and greatest figure of each column. A pivot's columns of one measure are read together. */
export function rangesOf({ columns, rows }: Result): ([number, number] | undefined)[] {
  const own = columns.map((_, at) => rows.flatMap((row) => (row[at] === null ? [] : Number(row[at]))));
  const bounds = own.map((values) => (values.length > 0 ? extent(values) : []));
  return columns.map((column, at) => {
    const isPeer = (other: ResultColumn, place: number): boolean =>
      place === at ||
      Boolean(
        (column.pivot || column.rowTotal) &&
          other.pivot &&
          other.measure === column.measure &&
          other.derived === column.derived,
      );
    return isFigure(column)
      ? extent(columns.flatMap((other, place) => (isPeer(other, place) ? (bounds[place] ?? []) : [])))
      : undefined;
  });
}

/** How large each column's amounts get. Percentages and durations have units of their own. */
function sizesOf(result: Result): number[] {
  return rangesOf(result).map(([low, high] = [0, 0], at) =>
    ["currency", undefined].includes(result.columns[at]?.format?.style) ? Math.max(-low, high) : 0,
  );
}

/** The units that some column is large enough for. */
export function unitsFor(result: Result): Unit[] {
  const [, largest] = extent(sizesOf(result));
  return (Object.keys(SIZES) as Unit[]).filter((unit) => largest >= SIZES[unit]);
}

type InUnit = { columns: (ResultColumn & { decimals?: number })[]; scale(row: Cell[]): Cell[]; shared?: string };

/** The columns that are large enough for the table's unit, with the unit in their headings. */
export function inUnit(result: Result, named: (heading: string, unit: string) => string): InUnit {
  const unit = result.chart?.unit;
  if (!unit) return { columns: result.columns, scale: (row) => row };
  const sizes = sizesOf(result).map((size) => size / SIZES[unit]);
  const isScaled = (at: number): boolean => (sizes[at] ?? 0) >= 1;
  function unitOf({ format }: ResultColumn): string {
    const symbol = format?.style === "currency" ? format.symbol : "";
    return /\p{Script=Han}/u.test(symbol) ? `${unit}${symbol}` : `${symbol}${unit}`;
  }
  // A pivot of one figure may say its unit once.
  const units = unique(
    result.columns.flatMap((column, at) => (column.pivot ? [isScaled(at) ? unitOf(column) : undefined] : [])),
  );
  const shared = units.length === 1 ? units[0] : undefined;
  return {
    shared,
    columns: result.columns.map((column, at) => {
      if (!isScaled(at)) return column;
      const label = named(heading(column), unitOf(column));
      return { ...column, label, decimals: unit === "K" ? 1 : 2 };
    }),
    scale: (row) => row.map((cell, at) => (isScaled(at) && cell !== null ? Number(cell) / SIZES[unit] : cell)),
  };
}
