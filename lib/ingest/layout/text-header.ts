import { commonest, count, sum, unique } from "@/lib/base/lists";
import { filledCount, isFilled, type Row } from "./cell-kind";
import { isHeaderWord } from "./words";

/** Letter case and punctuation without the letters: `Ann Lee` and `Bo Wu` are alike. */
function shapeOf(cell: string): string {
  return cell
    .replace(/\p{Lu}+/gu, "A")
    .replace(/\p{Ll}+/gu, "a")
    .replace(/\p{Lo}+/gu, "字")
    .replace(/\d+/g, "9");
}

/** How strongly a cell looks like the name of these values (above 0), or like one of them (below 0). */
function voteOf(cell: string, values: string[]): number {
  const share = (test: (value: string) => boolean): number => count(values, test) / Math.max(1, values.length);
  const shape = shapeOf(cell);
  const alike = share((value) => shapeOf(value) === shape) > 0.25;
  const phrase = /\s/.test(cell);
  if (values.includes(cell) || /\w@\w+\.|^https?:|\d{5}/.test(cell) || (alike && /\d/.test(cell))) return -2;
  // "Area Manager" above "Store Manager" names nothing.
  if (isHeaderWord(cell) && !(alike && share(isHeaderWord) > 0.25)) return alike && phrase ? 1 : 2;
  if (/^\d+ \p{L}|\p{L}{3}[.!。！]$/u.test(cell) && share((value) => value.length * 2 > cell.length) > 0.5) return -1;
  const categories = values.length >= 8 && unique(values).length * 4 <= values.length;
  if (categories) return 1;
  if (alike) return phrase ? -1 : 0;
  // In free text every cell has a shape of its own, so only a column with a style can be departed from.
  const usual = commonest(values.map(shapeOf));
  const styled = !phrase && share((value) => shapeOf(value) === usual) > 0.5;
  const initial = share((value) => shapeOf(value)[0] === shape[0]) === 0;
  return styled || initial || share((value) => value.length > cell.length * 2) > 0.5 ? 1 : 0;
}

/**
 * Whether the first row of a table of nothing but text is data. Names go to the model, so a row
 * that nothing tells from those below it is taken for data.
 */
export function textRowIsData(row: Row, below: Row[]): boolean {
  const others = below.filter((other) => other.join() !== row.join());
  if (others.length === 0) return false;
  const valuesOf = (column: number): string[] => others.map((other) => other[column]?.trim() ?? "").filter(Boolean);
  const votes = row.map((cell, column) => (isFilled(cell) ? voteOf(cell.trim(), valuesOf(column)) : 0));
  // One word such as "Manager" does not outweigh a cell that looks like its neighbours below.
  const lone = filledCount(row) > 2 && count(votes, (vote) => vote > 0) === 1 && votes.some((vote) => vote < 0);
  if (lone) return true;
  return sum(votes) <= 0 && count(votes, (vote) => vote === 2) * 2 <= filledCount(row);
}
