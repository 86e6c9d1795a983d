import { count, unique } from "@/lib/base/lists";
import { filledCount, isFilled, kindOf, type Row } from "./cell-kind";
import { isDetailLabel, wordingOf } from "./words";

/** Above more rows than this, the first is more likely a survey's question than the first of some notes. */
const MOST_ROWS = 60;

const NOTES_SHEET =
  /^(about|info(rmation)?)$|\b(not[ae]s?|cover|read[ -]?me|instructions?|guidance|contents|disclaimer|metadata|hinweise)\b|说明|封面|目录|备注|须知/i;

const isSentence = (cell: string): boolean => /(\S+\s+){4}\S|\p{Script=Han}.{11}|[。！]$/u.test(cell);
const isPhrase = (cell: string): boolean => /(\S+\s+){2}\S|\p{Script=Han}.{7}/u.test(cell) && !/[?？]$/.test(cell);

/** `Author, Ann Lee` above `Updated, 2024-03-05`. Above `Author, Who wrote it`, `Field, Description` is a header. */
function areDetails(rows: Row[]): boolean {
  const pairs = rows.filter((cells) => cells.length === 2);
  const [[label = "", value = ""] = []] = pairs;
  const labels = pairs.map(([each = ""]) => each);
  const isHeader = !/[:：]$/.test(label) && (wordingOf(value) !== "other" || !isDetailLabel(label));
  // 华东地区 and 华北地区 read like labels, but are values of one kind.
  const endings = unique(labels.slice(1).map((each) => each.replace(/[:：]$/, "").slice(-2)));
  const alike = pairs.length > 2 && endings.length === 1;
  if (isHeader || alike || unique(labels).length < pairs.length) return false;
  const worded = pairs.slice(1).some(([, each]) => kindOf(each) === "text");
  return worded && count(labels, isDetailLabel) * 2 > pairs.length;
}

function isProse(rows: Row[]): boolean {
  const lines = rows.flatMap((cells) => (cells.length === 1 ? cells : []));
  const titled = rows[0]?.length === 1 && isPhrase(lines[0] ?? "");
  return titled && count(lines, isSentence) * 2 >= rows.length;
}

/** Whether a sheet is a cover or a read-me: paragraphs, or labels with their values. It has no header to find. */
export function holdsNotes(head: Row[]): boolean {
  const filled = head.filter((row) => filledCount(row) > 0);
  if (filled.length < 2 || filled.length > MOST_ROWS || filled.some((row) => filledCount(row) > 2)) return false;
  const rows = filled.map((row) => row.filter(isFilled).map((cell) => cell.trim()));
  const isTextOnly = rows.flat().every((cell) => kindOf(cell) === "text");
  return areDetails(rows) || (isTextOnly && isProse(rows));
}

/** Whether a sheet's name says that it holds notes. A long one, of credit notes say, is a table all the same. */
export function namesNotes(sheetName: string, head: Row[]): boolean {
  return count(head, (row) => filledCount(row) > 0) <= MOST_ROWS && NOTES_SHEET.test(sheetName.replaceAll("_", " "));
}
