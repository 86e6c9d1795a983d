import { count, unique } from "@/lib/base/lists";
import { quoteText } from "@/lib/sql/quote";
import { currencyOf, MULTIPLIERS } from "./number-patterns";
import type { Candidate } from "./reading";

// These patterns run both in JavaScript and in DuckDB.

/** One or more, in alphabetical order, which `usd` and `sec` are not. Those for thousands and millions are not among them. */
const FLAG_LETTERS = [..."bcdefnprsuz"]
  .map(
    (first, at, all) =>
      first +
      all
        .slice(at + 1)
        .map((next) => `${next}?`)
        .join(""),
  )
  .join("|");
/** As statistical offices put after a provisional or revised figure. */
const FLAG = String.raw` ?(?:\*+|[†‡]|\([a-z]\)|\[(?:[a-z]|(?:note )?\d\d?)\])| (?:${FLAG_LETTERS})`;
const REMARK = String.raw` ?\([^()]*\p{L}[^()]*\)`;
const AFTER = `^([^0-9]*[0-9].*?)(${FLAG}|${REMARK})$`;
const REMARKED = new RegExp(AFTER, "u");
const FLAGGED = new RegExp(String.raw`(?<=[\d%])(?:${FLAG})$`);
const WEEKDAY = /^\((mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?\)$|^\((星期|周)?[一二三四五六日月火水木金土](曜日)?\)$/i;
const LONGEST = 200;

export function unflagged(text: string): string {
  return text.length > LONGEST ? text : text.replace(FLAGGED, "");
}

/** `5(万)` and `5 (USD)` say what the figure is. */
function isUnit(remark: string): boolean {
  const word = remark.replace(/[()]/g, "");
  return (
    currencyOf(word)?.written === word || MULTIPLIERS.some(([sign]) => word.startsWith(sign)) || /^[kKmM]$/.test(word)
  );
}

/** What follows some values is a remark on them. What follows most, and differs, is part of them: `2019 (Q1)`, `3 d` beside `5 s`. */
function areRemarks(remarks: string[], values: number): boolean {
  const worded = remarks.filter(
    (remark) => /\p{L}/u.test(remark) && !WEEKDAY.test(remark) && !/^[[(][a-z][\])]$/.test(remark),
  );
  const flags = worded.every((remark) => !remark.startsWith("("));
  const timed = unique(worded).length > 1 && worded.includes("s");
  const few = flags ? worded.length < values || !timed : worded.length * 2 <= values;
  return few && !remarks.some(isUnit);
}

/** The candidate for these texts, which leaves out a flag or a remark in brackets after a value if that lets it read more. */
export function withRemarks(texts: string[], candidateFor: (texts: string[]) => Candidate): Candidate {
  const plain = candidateFor(texts);
  const split = (text: string): string[] => (text.length <= LONGEST && REMARKED.exec(text)?.slice(1)) || [text];
  const parts = texts.map(split);
  if (!parts.some(([, remark]) => remark)) return plain;
  const found = candidateFor(unique(parts.map(([value = ""]) => value)));
  const read = parts.filter(([value = ""]) => found.accepts(value));
  const remarks = read.flatMap(([, remark]) => remark?.trim() ?? []);
  if (read.length <= count(texts, plain.accepts) || !areRemarks(remarks, read.length)) return plain;
  return {
    ...found,
    sql: (cell, once) => found.sql(once(`regexp_replace(${cell}, ${quoteText(AFTER)}, '\\1')`), once),
    accepts: (text) => found.accepts(split(text)[0] ?? ""),
    assumptions: [
      ...(found.assumptions ?? []),
      ...(remarks.every((remark) => WEEKDAY.test(remark)) ? [] : ["footnote-marks" as const]),
    ],
  };
}
