import { count, range, unique } from "@/lib/base/lists";
import { bodyOf, filledCount, fitOf, isFilled, isTyped, isYear, kindOf, type Row, usedLength } from "./cell-kind";
import { findHeader } from "./find-header";
import { headerWords } from "./header-evidence";
import { isDetailLabel, isHeaderWord, mentionsTotal, wordingOf } from "./words";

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

const MOST_OPENERS = 100;
const PAGE_MARK =
  /\b(page|seite) \d+( (of|von) \d+)?|\d+ ?\/ ?\d+$|第 ?\d+ ?页|共 ?\d+ ?页|\(?\bcont(inued|'d|\.)\)?|[（(]续表?[）)]/gi;

/** Whether a row could open a table: several names, set off from the rows above or standing below figures. */
function mayOpen(head: Row[], index: number): boolean {
  const [above = [], row = []] = [head[index - 1], head[index]];
  const cells = row.filter(isFilled);
  if (cells.length < 2 || !cells.every((cell) => kindOf(cell) === "text" || isYear(cell))) return false;
  if (cells.some(isYear) || !head[index + 1]?.some((cell) => kindOf(cell) === "number"))
    return filledCount(above) <= 1 && !mentionsTotal(cells[0] ?? "");
  return (
    filledCount(above) <= 2 ||
    count(above, (cell, column) => isFilled(row[column]) && /number|date/.test(kindOf(cell))) > 1
  );
}

/** The first row of the title above a header: lone cells, or a label with its value below an empty row. */
function titleStart(head: Row[], header: number): number {
  const filled = (index: number): number => filledCount(head[index] ?? []);
  const isDetail = (index: number): boolean =>
    filled(index) === 2 &&
    filled(header) > 2 &&
    filled(index - 1) <= 1 &&
    !head[index]?.some(mentionsTotal) &&
    (index === 0 || filled(index - 1) === 0 || filled(index - 2) === 0);
  let top = header;
  while (top > 0 && (filled(top - 1) <= 1 || isDetail(top - 1))) top--;
  // Notes before the first empty row belong to the table above.
  return top === 0 ? 0 : (range(header - top, top).find((index) => filled(index) === 0) ?? top);
}

function titlesOf(head: Row[], header: number): string[] {
  const lines = head.slice(titleStart(head, header), header).map((row) => row.filter(isFilled).join(" "));
  return lines.map((line) => line.replace(PAGE_MARK, "").trim()).filter((line) => /[\p{L}\d]/u.test(line));
}

/** A table's first row. `caption` is the part of its title that tells it from a table with the same header. */
export type Start = { row: number; caption?: string };

/**
 * Where each of a sheet's tables begins, with its title. A header that comes again begins one only with `byTitle`, under
 * a title of its own, and above rows without dates: there the title is all that tells one period from another.
 */
export function tableStarts(head: Row[], byTitle: boolean): Start[] {
  const openers = [...head.keys()].filter((index) => index > 1 && mayOpen(head, index)).slice(0, MOST_OPENERS);
  const starts: Start[] = [{ row: 0 }];
  for (const [at, opener] of openers.entries()) {
    const last = starts.at(-1) ?? { row: 0 };
    const row = titleStart(head, opener);
    if (row <= last.row) continue;
    const next = openers[at + 1];
    const [upper, lower] = [head.slice(last.row, row), head.slice(opener, next)];
    const [label = "", value = ""] = lower[0] ?? [];
    const details = isDetailLabel(label) && wordingOf(value) === "other";
    const [above, below] = [ownHeader(upper), ownHeader(lower, details ? 3 : 2)];
    if (!above || !below || below !== head[opener]) continue;
    const kindsOf = (block: Row[]): string => bodyOf(block).kinds.join();
    if (unique([...namesOf(above), ...namesOf(below)]).length > unique(namesOf(above)).length) {
      // A record may have words in place of its figures, so names need a sign: other columns, room above, or usual words.
      const gap = count(head.slice(row, opener), (each) => filledCount(each) === 0);
      if (
        gap > 1 ||
        (gap > 0 && below.some(isHeaderWord)) ||
        (kindsOf(upper) !== kindsOf(lower) && (gap > 0 || usedLength(below) < usedLength(above)))
      )
        starts.push({ row });
    } else if (byTitle && !kindsOf(upper).includes("date")) {
      const [earlier, later] = [titlesOf(head, head.indexOf(above)), titlesOf(head, opener)];
      const own = (these: string[], those: string[]): string | undefined =>
        these.findLast((line) => !those.includes(line));
      if (!own(earlier, later) || !own(later, earlier)) continue;
      last.caption ??= own(earlier, later);
      starts.push({ row, caption: own(later, earlier) });
    }
  }
  return starts;
}
