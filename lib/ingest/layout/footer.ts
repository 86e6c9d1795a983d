import { type Body, filledCount, fitOf, isCaptioned, isFilled, isRule, isTyped, type Row } from "./cell-kind";
import { mentionsTotal, opensFootnote } from "./words";

const SENTENCE_LENGTH = 50;

type Shape = Pick<Body, "kinds" | "usual">;

const hasSentence = (row: Row): boolean => row.some((cell) => cell.length >= SENTENCE_LENGTH);

/** Whether a row has figures where the table does. "1,Figures are provisional" has, and is still a note. */
function holdsData(row: Row, { kinds, usual }: Shape): boolean {
  const filled = filledCount(row);
  const first = row.find(isFilled) ?? "";
  if (!kinds.some(isTyped)) return filled > 1 && filled * 3 > usual;
  const { matches, labels } = fitOf(row, kinds);
  if (matches === 0 || mentionsTotal(first)) return matches > 0;
  const prose = filled <= 2 && labels > 0 && (hasSentence(row) || isCaptioned(row, kinds));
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
  if (announced || detail) return true;
  return (apart && (sparse || labels > 0)) || (sparse && (hasSentence(row) || isCaptioned(row, kinds)));
}

/** How many of a table's last rows are notes below it. */
export function footerLength(rows: Row[], shape: Shape): number {
  let start = rows.length;
  for (let index = rows.length - 1; index > 0; index--) {
    const row = rows[index] ?? [];
    if (filledCount(row) === 0) continue;
    if (holdsData(row, shape)) break;
    if (opensFooter(row, filledCount(rows[index - 1] ?? []) === 0, shape)) start = index;
  }
  return rows.length - start;
}
