import { count, range, sum, unique } from "@/lib/base/lists";
import { type Body, filledCount, isFilled, isTyped, isYear, kindOf, type Row } from "./cell-kind";
import { numbersAreNames } from "./header-evidence";
import type { Header } from "./header-rows";
import { textRowRole } from "./text-header";
import { isHeaderWord, isUnit, mentionsTotal, wordingOf } from "./words";

/** A table on its side has a row for each field, and so not many. */
const MOST_FIELDS = 200;

const FIGURE =
  /\b(actual|balance|bonus|budget|cash|discount|expense|experience|headcount|height|hour|income|margin|pay|points|population|profit|revenue|salar(y|ie)|sales|spend|staff|stock|tax|tenure|turnover|visit|volume|wage|weight)s?\b|(额|量|数|率|价|费|薪|龄|分|比|值|工资|奖金|收入|支出|成本|利润|预算|身高|体重|年限|成绩)$/i;
const PERIOD =
  /^((jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|[qhw]\d\d?|fy ?\d+)\b|(19|20)\d\d\D|[\d一二三四五六七八九十][月年季周]/i;
/** `unit_price`, `HireDate`, `x`. */
const CODE_NAME = /^[a-z]\w*_\w+$|[a-z]{3}[A-Z]|^[a-z]{1,2}\d?$/;

function isPeriod(cell: string): boolean {
  return isYear(cell) || kindOf(cell) === "date" || PERIOD.test(cell);
}

function readsAsName(cell: string): boolean {
  return isHeaderWord(cell) || FIGURE.test(cell) || CODE_NAME.test(cell) || mentionsTotal(cell);
}

/** Stricter than `readsAsName`: "Store 4" and "Team Red" are values. */
function namesField(cell: string): boolean {
  return !/\d/.test(cell) && (wordingOf(cell) !== "other" || FIGURE.test(cell));
}

function share<T>(items: T[], test: (item: T) => boolean): number {
  return count(items, test) / Math.max(1, items.length);
}

function kindsIn(cells: Row): string[] {
  return unique(cells.map(kindOf)).filter((kind) => kind !== "blank" && kind !== "missing");
}

/** How many powers of ten lie between the least and the greatest of some numbers. */
function spanOf(cells: Row): number {
  const sizes = cells.map((cell) => Math.log10(Math.abs(Number(cell.replace(/[^\d.]/g, ""))))).filter(Number.isFinite);
  return sizes.length > 0 ? Math.max(...sizes) - Math.min(...sizes) : 0;
}

/** Cells are alike across a row and unlike down a column, as in `Age, 31, 45` above `Hired, 2020-01-06, 2018-03-01`. */
function runsAcross(rows: Row[]): boolean {
  const width = rows[0]?.length ?? 0;
  if (width < 2 || share(rows, (row) => kindsIn(row).length <= 1) < 0.8) return false;
  const kinds = kindsIn(rows.flatMap((row) => row.slice(0, 2)));
  if (kinds.length > 1) return true;
  const down = sum(range(width).map((at) => spanOf(rows.map((row) => row[at] ?? "")))) / width;
  return kinds[0] === "number" && width > 2 && down > 1.5 && rows.every((row) => spanOf(row) * 3 < down);
}

/** `Name, Ann, Bo` above `Age, 31, 45`: the names run down the first column, and the first row is data. */
function liesSideways([, ...across]: Row, below: Row[]): boolean {
  const labels = below.map(([label = ""]) => label.trim());
  const listed = unique(labels).length === labels.length && labels.every((label) => kindOf(label) === "text");
  const named = share(across.filter(isFilled), (cell) => readsAsName(cell) || isPeriod(cell));
  if (!listed || below.length > MOST_FIELDS || !across.some(isFilled)) return false;
  const fields = share(labels, namesField);
  if (fields * 3 > 1 && fields > named) return true;
  return named * 3 < 1 && runsAcross(below.map((row) => row.slice(1)));
}

function countsUp(numbers: number[]): boolean {
  return numbers.length > 2 && numbers.every((number, at) => number === (numbers[0] ?? 0) + at);
}

/** `Ann Lee, unknown, Sales` above `Bo Wu, 41, Sales`: a stray word or two above figures are all that makes it a header. */
function restsOnStrayWords(row: Row, below: Row[], body: Body): boolean {
  const typed = row.filter((cell, at) => isTyped(body.kinds[at]) && isFilled(cell));
  const words = unique(typed.filter((cell) => kindOf(cell) === "text"));
  const names = (cell: string): boolean => readsAsName(cell) || isPeriod(cell) || isUnit(cell);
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
  return liesSideways(row, below) || (levels.length === 1 && restsOnStrayWords(row, below, body));
}
