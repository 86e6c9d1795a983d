import { count, share, unique } from "@/lib/base/lists";
import { type Body, filledCount, isFilled, isTyped, kindOf, type Row } from "./cell-kind";
import { isPeriod, readsAsName } from "./field-names";
import { numbersAreNames } from "./header-evidence";
import type { Header } from "./header-rows";
import { MOST_FIELDS, mayLieSideways } from "./sideways";
import { textRowRole } from "./text-header";
import { isUnit, wordingOf } from "./words";

function countsUp(numbers: number[]): boolean {
  return numbers.length > 2 && numbers.every((number, at) => number === (numbers[0] ?? 0) + at);
}

/** `Ann Lee, unknown, Sales` above `Bo Wu, 41, Sales`: a stray word or two above figures are all that makes it a header. */
function restsOnStrayWords(row: Row, below: Row[], body: Body): boolean {
  const typed = row.filter((cell, at) => isTyped(body.kinds[at]) && isFilled(cell));
  const words = unique(typed.filter((cell) => kindOf(cell) === "text"));
  const names = (cell: string): boolean => readsAsName(cell) || isUnit(cell);
  if (typed.length === 0 || row.some((cell) => wordingOf(cell) === "sure") || share(words, names) >= 0.5) return false;
  // Rows that are numbered leave none out.
  if (kindOf(row[0]) === "text" && countsUp(below.map(([first]) => Number(first)))) return false;
  const texts = (cells: Row): Row => cells.map((cell, at) => (body.kinds[at] === "text" ? cell : ""));
  const others = below.filter((other) => other.join() !== row.join());
  if (texts(row).some((cell, at) => isFilled(cell) && others.some((other) => other[at] === cell))) return true;
  if (words.length === 0 && (typed.every(isPeriod) || numbersAreNames(row, body))) return false;
  const few = count(words, (word) => !/^\W*\d/.test(word)) <= 2;
  return few && filledCount(texts(row)) > 0 && textRowRole(texts(row), others.map(texts)) === "data";
}

/** Whether a header that was found could as well be cells, which no model may see. */
export function mayBeData(head: Row[], { top, levels }: Header, body: Body): boolean {
  const row = head[top] ?? [];
  const below = head.slice(top + 1, top + 2 + MOST_FIELDS).filter((other) => filledCount(other) > 1);
  if (below.length === 0) return false;
  return mayLieSideways(row, below) || (levels.length === 1 && restsOnStrayWords(row, below, body));
}
