import { best, count, range, unique } from "../lists";
import type { ReadOptions } from "../recipe";
import { type Body, filledCount, fitOf, isFilled, isTyped, kindOf, type Row } from "./cell-kind";
import { headerWords, type Role, roleOf, textRowIsData } from "./header-evidence";
import { isUnit } from "./words";

/** Rows are counted from 0. With no header, `levels` is empty and `top` equals `start`. */
export type Header = {
  /** The first row after the titles. */
  top: number;
  /** The rows that make up the names, outermost first. */
  levels: number[];
  units?: number;
  /** The first row of data. */
  start: number;
};

/** So many rows of data with no names between them are the table, and not export details. */
const SURE_RUN = 40;
const MOST_LEVELS = 4;

const distinctCount = (row: Row): number => unique(row.filter(isFilled)).length;
const isUnitsRow = (row: Row): boolean => count(row, (cell) => isFilled(cell) && isUnit(cell)) * 2 > filledCount(row);
const headerless = (start: number): Header => ({ top: start, levels: [], start });

function score(head: Row[], index: number, body: Body): number {
  const row = head[index] ?? [];
  const coverage = Math.min(1, distinctCount(row) / body.usual);
  const opens = index === 0 || filledCount(head[index - 1] ?? []) <= 1;
  const detail = /[:：=]\s*$|^#/.test(row[0] ?? "") || row.some((cell) => kindOf(cell) === "date");
  const words = headerWords(row, body) / filledCount(row);
  return 4 * coverage + words + (opens ? 0.6 : 0) - (detail ? 1 : 0) - (isUnitsRow(row) && !opens ? 2 : 0);
}

/** Where the table's data surely runs: the first run of data rows that is about as long as any. */
function bulkStart(head: Row[], body: Body, roles: Role[]): number {
  const runs: number[][] = [[]];
  for (const [index, row] of head.entries()) {
    const role = roleOf(row, body);
    roles.push(role);
    if (role === "names") runs.push([]);
    if (role === "data" && runs.at(-1)?.push(index) === SURE_RUN) break;
  }
  const longest = Math.max(...runs.map((run) => run.length));
  return runs.find((run) => run.length > 0 && run.length * 2 > longest)?.[0] ?? head.length;
}

function mainRowOfTyped(head: Row[], body: Body): number | undefined {
  const roles: Role[] = [];
  const candidates = range(bulkStart(head, body, roles)).filter((index) => {
    const row = head[index] ?? [];
    if (roles[index] !== "names" || filledCount(row) * 2 < body.usual) return false;
    // Right below data, a row with a stray word in it is data too.
    return (
      roles[index - 1] !== "data" ||
      (fitOf(row, body.kinds).matches === 0 && (headerWords(row, body) > 0 || fitOf(row, body.kinds).labels > 1))
    );
  });
  // Of equals, the nearest to the data; of a header that is repeated, the first.
  const main = best(candidates.toReversed(), (index) => score(head, index, body));
  return candidates.find((index) => head[index]?.join() === head[main ?? 0]?.join());
}

function mainRowOfText(head: Row[], body: Body): number | undefined {
  const wide = (index: number): boolean => filledCount(head[index] ?? []) * 2 > body.usual;
  const openers = range(Math.min(head.length, 30)).filter((index) => wide(index) && !wide(index - 1));
  const named = openers.filter((index, at) => at === 0 || headerWords(head[index] ?? [], body) * 2 > body.usual);
  const main = best(named, (index) => score(head, index, body)) ?? 0;
  const below = head.slice(main + 1, main + 300).filter((row) => filledCount(row) > 0);
  return textRowIsData(head[main] ?? [], below, body) ? undefined : main;
}

/** Whether `upper` holds the names of groups whose members `lower` names. */
function groups(upper: Row, lower: Row, body: Body): boolean {
  const first = body.kinds.findIndex((kind) => kind !== "blank");
  if (!upper.some((cell, column) => column > first && isFilled(cell))) return false;
  if (upper.some((cell) => /[:：]/.test(cell) || cell.length > 80) || roleOf(lower, body) === "data") return false;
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

function extend(head: Row[], main: number, body: Body): Header {
  const row = (index: number): Row => head[index] ?? [];
  const typed = count(body.kinds, isTyped);
  let [top, start] = [main, main + 1];
  while (start - top < MOST_LEVELS && groups(row(top - 1), row(top), body)) top--;
  while (
    start - top < MOST_LEVELS &&
    roleOf(row(start), body) === "names" &&
    !isUnitsRow(row(start)) &&
    groups(row(start - 1), row(start), body)
  )
    start++;
  const header: Header = { top, levels: range(start - top, top), start };
  // Loggers add rows below the names: units, and others that say nothing of use.
  for (; header.start < start + MOST_LEVELS; header.start++) {
    const next = row(header.start);
    const { matches, labels } = fitOf(next, body.kinds);
    if (matches > 0 || labels === 0) break;
    if (header.units === undefined && isUnitsRow(next) && (filledCount(next) > 1 || !isFilled(next[0])))
      header.units = header.start;
    else if (labels < 2 || (labels < typed && header.units === undefined) || !describes(next, body)) break;
  }
  return header;
}

/** A row of data names its subject and says the same of each figure ("absent"); a second header does neither. */
function describes(row: Row, body: Body): boolean {
  return !isFilled(row[0]) || distinctCount(row) === filledCount(row) || body.kinds[0] !== "text";
}

export function findHeader(head: Row[], body: Body, { headerRow, headerRows }: ReadOptions): Header {
  const firstWide = Math.max(
    0,
    head.findIndex(
      (row) => filledCount(row) * 2 > body.usual || roleOf(row, body) === "data" || fitOf(row, body.kinds).matches > 0,
    ),
  );
  if (headerRow === 0) return headerless(0);
  const typed = body.kinds.some(isTyped);
  const main = headerRow ? headerRow - 1 : (typed ? mainRowOfTyped : mainRowOfText)(head, body);
  if (main === undefined) return headerless(firstWide);
  const found = headerRow || !typed ? { top: main, levels: [main], start: main + 1 } : extend(head, main, body);
  return headerRows ? { top: found.top, levels: range(headerRows, found.top), start: found.top + headerRows } : found;
}
