import { count, range, unique } from "@/lib/base/lists";
import { type Body, filledCount, fitOf, isFilled, isRule, isTyped, kindOf, type Row } from "./cell-kind";
import { headerWords, roleOf } from "./header-evidence";
import { isDetailLabel, isHeaderWord, isUnit, wordingOf } from "./words";

/** Rows are counted from 0. With no header, `levels` is empty and `top` equals `start`. */
export type Header = {
  /** The first row after the titles. */
  top: number;
  /** The rows that make up the names, outermost first. */
  levels: number[];
  units?: number;
  /** The first row of data. */
  start: number;
  /** The names may be a first row of data. */
  unproven?: boolean;
};

const MOST_LEVELS = 4;
const MOST_EXTRAS = 12;
const SHORT_NAME = 12;

export const distinctCount = (row: Row): number => unique(row.filter(isFilled)).length;
export const isUnitsRow = (row: Row): boolean =>
  count(row, (cell) => isFilled(cell) && isUnit(cell)) * 2 > count(row, (cell) => !/^[-–—\s]*$/.test(cell));

/** Whether `upper` holds the names of groups whose members `lower` names. */
function groups(upper: Row, lower: Row, body: Body): boolean {
  const first = body.kinds.findIndex((kind) => kind !== "blank");
  if (!upper.some((cell, column) => column > first && isFilled(cell))) return false;
  const details = count(upper, (cell) => /^[^(（]*[:：]/.test(cell) || cell.length > 80);
  if (details * 3 >= filledCount(upper) || roleOf(lower, body) === "data") return false;
  const spans = lower.some(
    (cell, column) => isFilled(cell) && (!isFilled(upper[column]) || upper[column] === upper[column - 1]),
  );
  const sharesStub = isFilled(upper[first]) && (!isFilled(lower[first]) || lower[first] === upper[first]);
  const needsGroups = distinctCount(lower) < filledCount(lower);
  if (sharesStub) return spans || lower[first] === upper[first];
  // A lone cell above names that need no more is a centred title.
  return (
    spans && (needsGroups || (!isFilled(upper[first]) && distinctCount(upper) > 1 && roleOf(lower, body) === "names"))
  );
}

/** `Customer, Acme Ltd, Period, March` above a row of usual names. */
export function labelsValues(upper: Row, lower: Row, body: Body): boolean {
  const pairs = upper.every((cell, at) => (at % 2 === 0 ? isDetailLabel(cell) : wordingOf(cell) === "other"));
  return pairs && upper.length % 2 === 0 && headerWords(lower, body) * 2 > lower.length;
}

/** Two full rows of names, as when each name is broken over two lines, or is followed by its description. */
function areTwins(upper: Row, lower: Row, body: Body): boolean {
  const isNames = (row: Row): boolean =>
    filledCount(row) >= Math.max(3, body.usual) &&
    !isUnitsRow(row) &&
    row.every((cell) => /text|blank/.test(kindOf(cell)) && !/[:：]$/.test(cell));
  if (labelsValues(upper, lower, body)) return false;
  // A comment's commas may cut it into just as many cells.
  if (/^#.{40}/.test(upper[0] ?? "")) return false;
  return isNames(upper) && isNames(lower) && describes(lower, body) && filledCount(upper) === filledCount(lower);
}

/** Whether a row has the names of columns that the rows above it leave without, beside its `#` and `%`. */
function namesMore(lower: Row, above: Row[]): boolean {
  return lower.some(
    (cell, column) => isHeaderWord(cell) && !isUnit(cell) && !above.some((row) => isFilled(row[column])),
  );
}

/** The whole header around its main row: groups above, and members, units or descriptions below. */
export function extendHeader(head: Row[], main: number, body: Body): Header {
  const row = (index: number): Row => head[index] ?? [];

  let top = main;
  while (areTwins(row(top - 1), row(top), body)) top--;
  const wrapped =
    areTwins(row(top), row(top + 1), body) &&
    !areTwins(row(top + 1), row(top + 2), body) &&
    row(top + 1).every((cell) => cell.length <= SHORT_NAME) &&
    headerWords(row(top + 1), body) * 2 >= filledCount(row(top + 1));
  let start = top + (wrapped ? 2 : 1);
  while (start - top < MOST_LEVELS && groups(row(top - 1), row(top), body)) top--;
  const levels = range(start - top, top);
  while (levels.length < MOST_LEVELS) {
    // Cells that were merged over several rows leave empty ones inside a header.
    const next = range(MOST_LEVELS, start).find((index) => filledCount(row(index)) > 0) ?? start;
    const lower = row(next);
    const onlyUnits = isUnitsRow(lower) && !namesMore(lower, levels.map(row));
    if (roleOf(lower, body) !== "names" || onlyUnits || !groups(row(start - 1), lower, body)) break;
    levels.push(next);
    start = next + 1;
  }
  const header: Header = { top, levels, start };
  // Loggers add rows below the names: units, and others that say nothing of use.
  for (; header.start < start + MOST_EXTRAS; header.start++) {
    const next = row(header.start);
    if (isRule(next) || /^-+$/.test(next.join(""))) continue;
    const { matches, labels } = fitOf(next, body.kinds);
    if (matches > 0 || labels === 0) break;
    if (header.units === undefined && isUnitsRow(next) && (filledCount(next) > 1 || !isFilled(next[0])))
      header.units = header.start;
    else if (!describes(next, body)) break;
  }
  return header;
}

/** A row of data names its subject and says the same of each figure ("absent"); a second header does neither. */
function describes(row: Row, body: Body): boolean {
  if (body.kinds[0] !== "text") return true;
  const { labels } = fitOf(row, body.kinds);
  const hasUnit = row.slice(1).some((cell) => /^[[(].*[\])]$/.test(cell) && kindOf(cell) === "text");
  return (
    labels > 1 &&
    (!isFilled(row[0]) || hasUnit || (labels === count(body.kinds, isTyped) && distinctCount(row) === filledCount(row)))
  );
}
