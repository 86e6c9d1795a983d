import { range, share, sum, unique } from "@/lib/base/lists";
import { isFilled, kindOf, type Row, shapeOf } from "./cell-kind";
import { isPeriod, namesField, readsAsName } from "./field-names";
import { wordingOf } from "./words";

/** A table on its side has a row for each field, and so not many. */
export const MOST_FIELDS = 200;

const isKnown = (cell: string): boolean => !/blank|missing/.test(kindOf(cell));
const kindsIn = (cells: Row): string[] => unique(cells.filter(isKnown).map(kindOf));

/** `Age, 31, 45` above `Hired, 2020-01-06, 2018-03-01`: each row holds one kind of cell, and no column does. */
function kindsRunAcross(rows: Row[]): boolean {
  const mixed = (at: number): boolean => kindsIn(rows.map((row) => row[at] ?? "")).length > 1;
  return share(rows, (row) => kindsIn(row).length <= 1) >= 0.8 && share(range(rows[0]?.length ?? 0), mixed) > 0.5;
}

/** From 0 for the same cell to 1 for cells that hardly belong to one field. */
function unlikeness(a: string, b: string): number {
  if (a === b) return 0;
  if (kindOf(a) !== kindOf(b)) return 1;
  const written = shapeOf(a) === shapeOf(b) ? 0 : 0.4;
  const size = (cell: string): number => Math.log10(1 + Number(cell.replace(/[^\d.]/g, "")) || 1);
  return Math.min(1, written + (kindOf(a) === "number" ? Math.abs(size(a) - size(b)) : 0.3));
}

/** How unlike each cell is to the next in its line, on average. */
function unlikenessAlong(lines: Row[]): number {
  const steps = lines
    .map((line) => line.filter(isKnown))
    .flatMap((line) => line.slice(1).map((cell, at) => unlikeness(line[at] ?? "", cell)));
  return sum(steps) / Math.max(1, steps.length);
}

/** Cells are clearly more alike down a column than across a row, as when each column is a field. */
function runsDown(rows: Row[]): boolean {
  const columns = range(rows[0]?.length ?? 0).map((at) => rows.map((row) => row[at] ?? ""));
  return unlikenessAlong(rows) > unlikenessAlong(columns) * 1.3 + 0.1;
}

/** `Red, Blue` of `Team Red, Team Blue`: a word for a kind of thing does not make names of its members. */
function withoutKind(cells: Row): Row {
  const [kind = ""] = cells[0]?.split(" ") ?? [];
  const members = cells.length > 1 && cells.every((cell) => cell.startsWith(`${kind} `) && !/ \d\d?$/.test(cell));
  return members && wordingOf(kind) === "two-way" ? cells.map((cell) => cell.slice(kind.length + 1)) : cells;
}

/**
 * `Name, Ann, Bo` above `Age, 31, 45`: the names run down the first column, and the first row is data. Where the first
 * column could be such a list, it takes the first row's wording or the cells below it to show that it is not.
 */
export function mayLieSideways([corner, ...top]: Row, below: Row[]): boolean {
  const labelled = below.filter(([label]) => isFilled(label) && label !== corner);
  const labels = labelled.map(([label = ""]) => label.trim());
  const listed = unique(labels.filter((label) => kindOf(label) === "text")).length > labels.length * 0.8;
  const across = withoutKind(top.filter(isFilled));
  if (!listed || labelled.length * 2 < below.length || below.length > MOST_FIELDS || across.length === 0) return false;

  const rows = labelled.map((row) => row.slice(1));
  const [named, fields] = [share(across, readsAsName), share(labels, namesField)];
  if (fields * 3 > 1 && fields > named) return true;
  if (kindsRunAcross(rows)) return share(across, (cell) => namesField(cell) || isPeriod(cell)) <= 0.5;

  // A person or a product would have a capital, where the labels do.
  const lowered = across.every((cell) => /^\p{Ll}+\b/u.test(cell)) && labels.every((label) => /^\P{Ll}/u.test(label));
  const ordinary = across.length < 2 || named > 0.5 || lowered || share(labels, isPeriod) > 0.5;
  return !ordinary && !runsDown(rows);
}
