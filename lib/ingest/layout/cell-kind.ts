import { best, commonest, count, groupBy, range } from "@/lib/base/lists";
import { isDate } from "../types/date-format";
import { isWordedDuration } from "../types/durations";
import { isNumber } from "../types/numbers";
import { unflagged } from "../types/remarks";
import { isMissing, tidy } from "../types/spelling";

export type Kind = "blank" | "missing" | "text" | "number" | "date" | "time" | "boolean";
export type Row = string[];

export function kindOf(cell: string | undefined): Kind {
  const text = tidy(cell ?? "");
  if (text === "") return "blank";
  // A column may well be named x or #.
  if (isMissing(text)) return /^[a-z#]$/i.test(text) ? "text" : "missing";
  if (!/\d/.test(text)) return /^(true|false)$/i.test(text) ? "boolean" : "text";
  if (isNumber(unflagged(text))) return "number";
  if (isWordedDuration(text)) return "time";
  if (/^-?\d+:\d\d(:\d\d([.,]\d+)?)?( ?[ap]m)?$/i.test(text)) return "time";
  return isDate(text) ? "date" : "text";
}

export function isFilled(cell: string | undefined): boolean {
  return cell !== undefined && cell.trim() !== "";
}

export function isYear(cell: string | undefined): boolean {
  return /^(1[89]|20)\d\d$/.test(cell?.trim() ?? "");
}

export function filledCount(row: Row): number {
  return count(row, isFilled);
}

/** A line drawn with dashes or the like. */
export function isRule(row: Row): boolean {
  return filledCount(row) > 0 && row.every((cell) => /^[-=_:+*`\s]{3,}$|^\s*$/.test(cell));
}

/** Words at the start of a row, where the table has numbers or dates. */
export function isCaptioned(row: Row, kinds: Kind[]): boolean {
  return isTyped(kinds[0]) && kindOf(row[0]) === "text";
}

/** Up to the last cell that holds something. */
export function usedLength(row: Row): number {
  return row.findLastIndex(isFilled) + 1;
}

/** What the table's rows look like, whatever stands above and below them. */
export type Body = {
  /** How many cells a row usually fills. */
  usual: number;
  kinds: Kind[];
  /** Some rows that are surely data. */
  rows: Row[];
};

const JUDGED_ROWS = 60;

/** Export details come as names and values, and can outnumber the rows of the wider table below them. */
function afterDetails(counts: number[]): number[] {
  const rest = counts.slice(
    Math.max(
      0,
      counts.findIndex((filled) => filled > 2),
    ),
  );
  const wide = count(rest, (filled) => filled > 2);
  return wide > 2 && wide * 2 > rest.length ? rest : counts;
}

export function bodyOf(head: Row[]): Body {
  const groups = groupBy(afterDetails(head.map(filledCount).filter(Boolean)), (filled) => filled);
  const repeated = groups.filter((group) => group.length > 1 && group[0] !== 1);
  // Wide rows count for more, since titles and notes are narrow.
  const usual = best(repeated.length > 0 ? repeated : groups, (group) => group.length * (group[0] ?? 0) ** 2)?.[0] ?? 0;
  const fullest = head.filter((row) => filledCount(row) * 2 > usual);
  // A lone full row is the header of rows that leave most of its columns blank.
  const full = fullest.length > 1 ? fullest : head.filter((row) => fullest.includes(row) || filledCount(row) > 2);
  const rows = full.slice(Math.floor(full.length / 2)).slice(-JUDGED_ROWS);
  const kinds = range(Math.max(0, ...head.map(usedLength))).map((column): Kind => {
    const seen = rows.map((row) => kindOf(row[column])).filter((kind) => kind !== "blank" && kind !== "missing");
    const kind = commonest(seen.filter((each) => each !== "text"));
    if (kind && count(seen, (each) => each === kind) * 2 >= seen.length) return kind;
    return seen.length > 0 ? "text" : "blank";
  });
  return { usual, kinds, rows };
}

export function isTyped(kind: Kind | undefined): boolean {
  return kind !== undefined && kind !== "text" && kind !== "blank";
}

/** Of a row's cells in typed columns: how many are of the column's kind, and how many are something else. */
export function fitOf(row: Row, kinds: Kind[]): { matches: number; labels: number } {
  const fit = { matches: 0, labels: 0 };
  row.forEach((cell, column) => {
    const kind = isTyped(kinds[column]) ? kindOf(cell) : "blank";
    if (kind === kinds[column] && kind !== "blank") fit.matches++;
    else if (kind !== "blank" && kind !== "missing") fit.labels++;
  });
  return fit;
}

/** Letter case and punctuation without the letters: `Ann Lee` and `Bo Wu` are alike. */
export function shapeOf(cell: string): string {
  return cell
    .replace(/\p{Lu}+/gu, "A")
    .replace(/\p{Ll}+/gu, "a")
    .replace(/\p{Lo}+/gu, "字")
    .replace(/\d+/g, "9");
}
