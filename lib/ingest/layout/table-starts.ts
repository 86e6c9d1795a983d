import { count, unique } from "@/lib/base/lists";
import { bodyOf, filledCount, fitOf, isFilled, isTyped, isYear, kindOf, type Row } from "./cell-kind";
import { findHeader } from "./find-header";
import { headerWords } from "./header-evidence";
import { isHeaderWord, mentionsTotal } from "./words";

const namesOf = (row: Row): string[] => row.filter(isFilled).map((cell) => cell.trim().toLowerCase());

/**
 * The header of a block that is a table in its own right: names above figures or plainly named text. Two columns need
 * `fewestPairs` rows, to be more than export details.
 */
export function ownHeader(block: Row[], fewestPairs = 3): Row | undefined {
  const body = bodyOf(block);
  const { levels, start } = findHeader(block, body, {});
  const rows = block.slice(start).filter((row) => filledCount(row) > 1);
  const header = block[levels[0] ?? -1] ?? [];
  const fits = rows.map((row) => fitOf(row, body.kinds));
  const fitting = count(fits, ({ matches, labels }) => matches > 0 && matches >= labels);
  const isTable = body.kinds.some(isTyped)
    ? fitting >= (body.usual > 2 ? 1 : fewestPairs) &&
      fitting >= count(fits, ({ matches, labels }) => matches + labels) * 0.8
    : rows.length > 1 && body.usual > 2 && headerWords(header, { ...body, rows }) * 2 > body.usual;
  return isTable && levels.length > 0 ? header : undefined;
}

/** Whether a row could open a table: several names, set off from the rows above, by two empty rows if none is a usual name. */
function mayOpen(head: Row[], index: number): boolean {
  const cells = (head[index] ?? []).filter(isFilled);
  if (cells.length < 2 || filledCount(head[index - 1] ?? []) > 1 || mentionsTotal(cells[0] ?? "")) return false;
  const farApart = head.slice(index - 2, index).every((row) => filledCount(row) === 0);
  return cells.every((cell) => kindOf(cell) === "text" || isYear(cell)) && (farApart || cells.some(isHeaderWord));
}

/** Where each of a sheet's tables begins, with its title. A header that only comes again begins none. */
export function tableStarts(head: Row[]): number[] {
  const openers = [...head.keys()].filter((index) => index > 1 && mayOpen(head, index)).slice(0, 30);
  const starts = [0];
  for (const [at, opener] of openers.entries()) {
    const from = starts.at(-1) ?? 0;
    const lastWide = head.slice(0, opener).findLastIndex((row) => filledCount(row) > 1);
    const gap = head.slice(0, opener).findIndex((row, index) => index > lastWide && filledCount(row) === 0);
    if (gap <= from) continue;
    const [above, below] = [ownHeader(head.slice(from, gap)), ownHeader(head.slice(opener, openers[at + 1]))];
    if (!above || below !== head[opener] || !below) continue;
    if (unique([...namesOf(above), ...namesOf(below)]).length > unique(namesOf(above)).length) starts.push(gap);
  }
  return starts;
}
