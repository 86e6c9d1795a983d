import { best, range } from "@/lib/base/lists";
import type { ReadOptions } from "../recipe";
import {
  type Body,
  bodyOf,
  filledCount,
  fitOf,
  isCaptioned,
  isFilled,
  isTyped,
  kindOf,
  type Row,
  usedLength,
} from "./cell-kind";
import { mayBeData } from "./header-doubt";
import { headerWords, numbersAreNames, type Role, roleOf } from "./header-evidence";
import { distinctCount, extendHeader, type Header, isUnitsRow, labelsValues } from "./header-rows";
import { holdsNotes, namesNotes } from "./notes-sheet";
import { textRowRole } from "./text-header";
import { wordingOf } from "./words";

/** So many rows of data with no names between them are the table, and not export details. */
const SURE_RUN = 40;
/** A row with more cells is no title, even above rows that run on into long lists. */
const WIDEST_TITLE = 6;

const headerless = (start: number): Header => ({ top: start, levels: [], start });
const oneRow = (top: number): Header => ({ top, levels: [top], start: top + 1 });

function score(head: Row[], index: number, body: Body): number {
  const row = head[index] ?? [];
  const coverage = Math.min(1, distinctCount(row) / body.usual);
  const opens = index === 0 || filledCount(head[index - 1] ?? []) <= 1;
  const detail =
    /[:：=]\s*$|^#/.test(row[0] ?? "") ||
    labelsValues(row, head[index + 1] ?? [], body) ||
    (row.some((cell) => kindOf(cell) === "number") && !numbersAreNames(row, body));
  const words = headerWords(row, body) / filledCount(row);
  const overlong = body.rows.every((other) => other === row || other.length < filledCount(row));
  // Export details may be a row of names above a row of values, both far wider than the table.
  const wideDetails =
    [row, head[index + 1] ?? []].every((each) =>
      body.rows.every((other) => usedLength(other) * 1.5 < filledCount(each)),
    ) && fitOf(head[index + 1] ?? [], body.kinds).matches > 0;
  const faults = Number(detail) + Number(overlong) + (wideDetails || (isUnitsRow(row) && !opens) ? 2 : 0);
  return 4 * coverage + words + (opens ? 0.6 : 0) - faults;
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

/** Above two columns of readings, names and values look like a header. Only the last of them can be one. */
function isDetail(row: Row, below: Row[], body: Body): boolean {
  if (body.usual > 2 || !isCaptioned(row, body.kinds)) return false;
  const valued = /number|date/.test(kindOf(row[1])) && !numbersAreNames(row, body);
  return (
    valued || below.some((other) => isCaptioned(other, body.kinds) && filledCount(other) > 1 && !isUnitsRow(other))
  );
}

function mainRowOfTyped(head: Row[], body: Body): number | undefined {
  const roles: Role[] = [];
  const bulk = bulkStart(head, body, roles);
  const candidates = range(bulk).filter((index) => {
    const row = head[index] ?? [];
    if (isDetail(row, head.slice(index + 1, bulk), body)) return false;
    const wide =
      filledCount(row) * 2 >= body.usual ||
      (filledCount(row) > WIDEST_TITLE && headerWords(row, body) * 2 > filledCount(row));
    if (roles[index] !== "names" || !wide) return false;
    // Right below data, a row with a stray word in it is data too.
    return (
      roles[index - 1] !== "data" ||
      (fitOf(row, body.kinds).matches === 0 && (headerWords(row, body) > 0 || fitOf(row, body.kinds).labels > 1))
    );
  });
  // Whole names below an empty row leave whatever is above it, such as a pivot table's filter, outside the table.
  const opener = candidates.findLast((index) => {
    const row = head[index] ?? [];
    return filledCount(head[index - 1] ?? []) === 0 && distinctCount(row) >= body.usual && !isUnitsRow(row);
  });
  // Of equals, the nearest to the data; of a header that is repeated, the first.
  const main = best(candidates.filter((index) => index >= (opener ?? 0)).toReversed(), (index) =>
    score(head, index, body),
  );
  return candidates.find((index) => head[index]?.join() === head[main ?? 0]?.join());
}

function headerOfTyped(head: Row[], body: Body): Header | undefined {
  const main = mainRowOfTyped(head, body);
  if (main === undefined) return undefined;
  // "s,V,V" names nothing. The names are above it, even if they are channel numbers that look like data.
  const [above = [], row = []] = [head[main - 1], head[main]];
  const onlyUnits = isUnitsRow(row) && distinctCount(row) < filledCount(row);
  return extendHeader(head, onlyUnits && distinctCount(above) === filledCount(row) ? main - 1 : main, body);
}

/** `,,unit`: the columns that label the rows have no names, as pandas writes them. */
function namesLastColumns(row: Row, below: Row): boolean {
  const names = row.slice(row.findIndex(isFilled), usedLength(row));
  const aligned = !isFilled(row[0]) && isFilled(below[0]) && usedLength(row) === usedLength(below);
  return aligned && names.every((name) => /sure|usual/.test(wordingOf(name)));
}

function headerOfText(head: Row[], body: Body): Header | undefined {
  const wide = (index: number): boolean => filledCount(head[index] ?? []) * 2 > Math.min(body.usual, WIDEST_TITLE * 2);
  const openers = range(Math.min(head.length, 30)).filter((index) => wide(index) && !wide(index - 1));
  const named = openers.filter((index, at) => at === 0 || headerWords(head[index] ?? [], body) * 2 > body.usual);
  const main = best(named, (index) => score(head, index, body)) ?? 0;
  const below = head.slice(main + 1, main + 300).filter((row) => filledCount(row) > 0);
  const role = textRowRole(head[main] ?? [], below);
  if (role !== "names" && namesLastColumns(head[main - 1] ?? [], head[main] ?? [])) return oneRow(main - 1);
  return role === "data" ? undefined : { ...oneRow(main), unproven: role === "likely-names" };
}

/** Words where the table has figures, in a row of another length than the table's. */
function isPreamble(row: Row, { kinds, usual, rows }: Body): boolean {
  const captioned = isCaptioned(row, kinds);
  const worded = captioned || (filledCount(row) * 2 <= usual && fitOf(row, kinds).labels > 0);
  return (captioned && usual <= 2) || (worded && rows.every((other) => other.length !== row.length));
}

function firstDataRow(head: Row[], body: Body): number {
  const isData = (row: Row): boolean => filledCount(row) * 2 > body.usual || fitOf(row, body.kinds).matches > 0;
  return Math.max(
    0,
    head.findIndex((row) => isData(row) && !isPreamble(row, body)),
  );
}

/** What programs call columns that they found no names for. The first may be a title, as pandas leaves it. */
function isStockRow(row: Row): boolean {
  const names = row.slice(1).filter(isFilled);
  return (
    names.length > 0 && names.every((name) => /^(column|spalte|colonne|columna|field|unnamed:|列)[ _]?\d+$/i.test(name))
  );
}

/** A real header below a row of stock names. */
function belowStockRow(head: Row[]): Header | undefined {
  const top = head.findIndex(filledCount);
  if (!isStockRow(head[top] ?? [])) return undefined;
  const rest = head.with(top, []);
  const body = bodyOf(rest);
  const found = (body.kinds.some(isTyped) ? headerOfTyped : headerOfText)(rest, body);
  return found?.unproven ? undefined : found;
}

export function findHeader(head: Row[], body: Body, { headerRow, headerRows }: ReadOptions, sheetName = ""): Header {
  // The rows of a table above this one are blank in `head`, but still in the file.
  const allData = headerless(Math.max(0, head.findIndex(filledCount)));
  if (headerRow === 0 || (!headerRow && !headerRows && holdsNotes(head))) return allData;
  const find = body.kinds.some(isTyped) ? headerOfTyped : headerOfText;
  const found = headerRow ? oneRow(headerRow - 1) : (belowStockRow(head) ?? find(head, body));
  if (!found) return headerless(firstDataRow(head, body));
  // Names that may be data bring a question for the owner, which a sheet of notes is not worth.
  if (found.unproven && namesNotes(sheetName, head)) return allData;
  if (headerRows) return { top: found.top, levels: range(headerRows, found.top), start: found.top + headerRows };
  return { ...found, unproven: found.unproven || (!headerRow && mayBeData(head, found, body)) };
}
