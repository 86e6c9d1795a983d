import { count } from "@/lib/base/lists";
import { type Body, filledCount, fitOf, isCaptioned, isFilled, isRule, isTyped, kindOf, type Row } from "./cell-kind";
import { isCode, mentionsTotal, opensFootnote, saysOnlyTotal } from "./words";

const SENTENCE_LENGTH = 50;
const WIDE = 6;
const TELLING_ROWS = 5;

type Shape = Pick<Body, "kinds" | "usual">;

const hasSentence = (row: Row): boolean => row.some((cell) => cell.length >= SENTENCE_LENGTH);

/** Whether a row has figures where the table does. "1,Figures are provisional" has, and is still a note. */
function holdsData(row: Row, { kinds, usual }: Shape): boolean {
  const filled = filledCount(row);
  const first = row.find(isFilled) ?? "";
  if (!kinds.some(isTyped)) return filled > 1 && (filled * 3 > usual || filled >= WIDE);
  const { matches, labels } = fitOf(row, kinds);
  if (matches === 0 || mentionsTotal(first)) return matches > 0;
  // A key and its figures, however the key begins: #1004, or 注射器.
  const figured = row.some((cell, column) => kinds[column] === "number" && kindOf(cell) === "number");
  if (figured && labels === 0 && !/[:：]/.test(first) && !hasSentence([first])) return true;
  // Between spaces, a sentence falls into many cells, and may name a year.
  const wordy = filled <= 2 ? labels > 0 : labels > matches * 2;
  const prose = wordy && (hasSentence(row) || isCaptioned(row, kinds));
  return !prose && !(opensFootnote(first) && filled * 2 <= usual);
}

/** Whether a row without data starts the notes, and is not just a row with most cells blank. */
function opensFooter(row: Row, apart: boolean, { kinds, usual }: Shape): boolean {
  const announced = opensFootnote(row.find(isFilled) ?? "") || isRule(row);
  const { labels } = fitOf(row, kinds);
  if (usual === 1) return apart && (announced || labels > 0);
  const sparse = filledCount(row) === 1 || filledCount(row) * 3 <= usual;
  // Such as "Margin of error: 2%".
  const detail = usual > 2 && filledCount(row) === 1 && /\D[:：](?!\/)./.test(row[0] ?? "");
  // A total whose figures were withheld, or never calculated.
  const [label = "", ...others] = row.filter((cell) => !/blank|missing/.test(kindOf(cell)));
  const emptyTotal = kinds.some(isTyped) && saysOnlyTotal(label) && others.length === 0;
  if (announced || detail || emptyTotal) return true;
  const misplaced = isCaptioned(row, kinds) || (labels > 0 && !isFilled(row[0]));
  return (apart && (sparse || labels > 0)) || (sparse && (hasSentence(row) || misplaced));
}

/** Words alone below a wide table are no row if every row has a label or date of its own beside its first. */
function isLoneLabel(row: Row, above: Row[], { kinds, usual }: Shape): boolean {
  const label = row.find(isFilled) ?? "";
  if (usual < WIDE || filledCount(row) > 1 || above.length < TELLING_ROWS) return false;
  const isOneToken = /^\S*\d\S*$/.test(label);
  if (isOneToken || above.some((other) => other.includes(label) || filledCount(other) * 2 <= usual)) return false;
  return count(kinds, (kind, column) => kind !== "number" && above.every((other) => isFilled(other[column]))) > 1;
}

/** `A6` below `A4` and `A5` is the next record, however little else it has. Notes are numbered too, so `6` proves nothing. */
function lastKeyed(rows: Row[], lastData: number): number {
  const keys = rows.slice(0, lastData + 1).map(([key = ""]) => key);
  const shapeOf = (key: string): string => key.replace(/\d+/g, "9");
  const isNext = (key: string): boolean =>
    isCode(key) && kindOf(key) === "text" && !keys.includes(key) && keys.some((one) => shapeOf(one) === shapeOf(key));
  return lastData + 1 + rows.slice(lastData + 1).findLastIndex(([key = ""]) => isNext(key));
}

/** How many of a table's last rows are notes below it. */
export function footerLength(rows: Row[], shape: Shape): number {
  const lastData = rows.findLastIndex((row) => holdsData(row, shape));
  const end = Math.max(1, lastKeyed(rows, lastData) + 1);
  const data = rows.slice(0, end).filter((row) => filledCount(row) > 0);
  const start = rows.findIndex((row, index) => {
    if (index < end || filledCount(row) === 0) return false;
    return opensFooter(row, filledCount(rows[index - 1] ?? []) === 0, shape) || isLoneLabel(row, data, shape);
  });
  return start < 0 ? 0 : rows.length - start;
}
