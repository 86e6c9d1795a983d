import { commonest, count, share, sum, unique } from "@/lib/base/lists";
import { isFilled, type Row, shapeOf } from "./cell-kind";
import { isHeaderWord, wordingOf } from "./words";

/** A cell of the first row, and the cells below it. */
type Column = { cell: string; values: string[] };

/** So many values in one letter case show that a first cell in another is not one of them. */
const TELLING_VALUES = 20;

/** How strongly a cell looks like the name of these values (above 0), or like one of them (below 0). */
function voteOf({ cell, values }: Column): number {
  const shape = shapeOf(cell);
  const alike = share(values, (value) => shapeOf(value) === shape) > 0.25;
  const phrase = /\s/.test(cell);
  if (values.includes(cell) || /\w@\w+\.|^https?:|\d{5}/.test(cell) || (alike && /\d/.test(cell))) return -2;
  // "Area Manager" above "Store Manager" names nothing.
  if (isHeaderWord(cell) && !(alike && share(values, isHeaderWord) > 0.25)) return alike && phrase ? 1 : 2;
  if (/^\d+ \p{L}|\p{L}{3}[.!。！]$/u.test(cell) && share(values, (value) => value.length * 2 > cell.length) > 0.5)
    return -1;
  const categories = values.length >= 8 && unique(values).length * 4 <= values.length;
  if (categories) return 1;
  if (alike) return phrase ? -1 : 0;
  // In free text every cell has a shape of its own, so only a column with a style can be departed from.
  const usual = commonest(values.map(shapeOf));
  const styled = !phrase && share(values, (value) => shapeOf(value) === usual) > 0.5;
  const initial = share(values, (value) => shapeOf(value)[0] === shape[0]) === 0;
  return styled || initial || share(values, (value) => value.length > cell.length * 2) > 0.5 ? 1 : 0;
}

function looksLikeData(columns: Column[]): boolean {
  const votes = columns.map(voteOf);
  const [inFavour, ...others] = columns.filter((_, at) => (votes[at] ?? 0) > 0);
  // One word such as "Manager" does not outweigh cells that look like their neighbours below.
  const lone = inFavour && others.length === 0 && columns.length > 2;
  if (lone && (wordingOf(inFavour.cell) === "two-way" || votes.some((vote) => vote < 0))) return true;
  return sum(votes) <= 0 && count(votes, (vote) => vote === 2) * 2 <= columns.length;
}

/** `first_name` or `TITLE`, above many values of which none is written so. */
function differsInCase({ cell, values }: Column): boolean {
  const style = [/^\p{Ll}/u, /^[\p{Lu}_\d]{4,}$/u].find((pattern) => pattern.test(cell));
  const unlike = style !== undefined && !values.some((value) => style.test(value));
  return unlike && !/\s/.test(cell) && values.length >= TELLING_VALUES;
}

/** Rare labels and unusual shapes are not enough: the director, who comes first in a staff list, has both. */
function provesNames(columns: Column[]): boolean {
  const wordings = columns.map(({ cell, values }) =>
    // Down a list of names and values, every first cell reads like a name.
    values.includes(cell) || count(values, (value) => wordingOf(value) !== "other") * 2 > values.length
      ? "other"
      : wordingOf(cell),
  );
  const most = (some: number): boolean => some * 2 > columns.length;
  const recased = count(columns, differsInCase);
  return (
    wordings.includes("sure") ||
    !wordings.includes("other") ||
    most(count(wordings, (wording) => wording === "usual")) ||
    (recased > 1 && most(recased))
  );
}

/** What the first row of a table of nothing but text is. A row that nothing tells from those below it is data. */
export function textRowRole(row: Row, below: Row[]): "data" | "likely-names" | "names" {
  const others = below.filter((other) => other.join() !== row.join());
  if (others.length === 0) return "likely-names";
  const valuesOf = (column: number): string[] => others.map((other) => other[column]?.trim() ?? "").filter(Boolean);
  const columns = row.flatMap((cell, at) => (isFilled(cell) ? { cell: cell.trim(), values: valuesOf(at) } : []));
  if (looksLikeData(columns)) return "data";
  return provesNames(columns) ? "names" : "likely-names";
}
