import { type Body, filledCount, fitOf, isFilled, isTyped, type Row } from "./cell-kind";
import { mentionsTotal, opensFootnote } from "./words";

const SENTENCE_LENGTH = 50;

/** How many of a table's last rows are notes below it. */
export function footerLength(rows: Row[], { kinds, usual }: Pick<Body, "kinds" | "usual">): number {
  const typed = kinds.some(isTyped);
  let start = rows.length;
  for (let index = rows.length - 1; index > 0; index--) {
    const row = rows[index] ?? [];
    const filled = filledCount(row);
    if (filled === 0) continue;
    const first = row.find(isFilled) ?? "";
    const { matches, labels } = fitOf(row, kinds);
    const apart = filledCount(rows[index - 1] ?? []) === 0;
    const announced = opensFootnote(first) && (usual > 1 || apart);
    const sparse = filled === 1 || filled * 3 <= usual;
    const sentence = row.some((cell) => cell.length >= SENTENCE_LENGTH);
    // "1,Figures are provisional" has a number where the table has one, and is still a note.
    const hasFigures = matches > 0 && !(sentence && labels > 0 && filled <= 2) && !(announced && filled * 2 <= usual);
    if (hasFigures || (!typed && !sparse) || (mentionsTotal(first) && matches > 0)) break;
    if (usual === 1 && !announced && !(apart && labels > 0)) continue;
    if (announced || (apart && (sparse || labels > 0)) || (sparse && (sentence || (labels > 0 && isFilled(row[0])))))
      start = index;
  }
  return rows.length - start;
}
