import { best, count, unique } from "@/lib/base/lists";
import type { Assumption } from "@/lib/present/messages/ingest/assumptions";
import { dateCandidate } from "./dates";
import { numberCandidate } from "./numbers";
import { type Candidate, type Context, namesCodes, type Reading } from "./reading";
import { isMissing, textSql, tidy, tidying } from "./spelling";

/** Above this share of unreadable cells, a column is text. */
const MOST_STRAYS = 0.1;
/** How spreadsheets are told to keep a code's zeros. */
const GUARDED_CODE = '^="(.*)"$';

const BOOLEAN: Candidate = {
  type: "boolean",
  sql: (cell) => `case lower(${cell}) when 'true' then true when 'false' then false end`,
  accepts: (text) => /^(true|false)$/i.test(text),
};

/** For a column with no value so far. Any cell fails it, and so becomes evidence. */
export const EMPTY: Reading = { type: "text", sql: () => "null::varchar" };

export function textReading(cells: string[], reason?: Assumption): Reading {
  const guarded = cells.some((cell) => new RegExp(GUARDED_CODE).test(cell));
  const ascii = cells.every((cell) => /^[ -~]*$/.test(cell));
  return {
    type: "text",
    sql: (cell, once) => textSql(guarded ? once(`regexp_replace(${cell}, '${GUARDED_CODE}', '\\1')`) : cell, ascii),
    infallible: true,
    assumptions: reason && [reason],
  };
}

/** The reading of a column whose unreadable cells show that it is text; none if they may become blanks, with a note. */
export function fallbackReading(
  strays: string[],
  share: number,
  { name, chosen }: Context,
  type: string,
): Reading | undefined {
  if (chosen.type || strays.length === 0) return undefined;
  // C536379 among invoice numbers, or 12B among house numbers, is as good a value as the rest.
  const codes = namesCodes(name) || strays.some((text) => /^[a-z]+-?\d+$|^\d+-?[a-z]$/i.test(text));
  if (codes && type === "integer") return textReading(strays);
  return share > MOST_STRAYS ? textReading(strays, "mixed-values") : undefined;
}

export function candidates(texts: string[], context: Context): Candidate[] {
  switch (context.chosen.type) {
    case "boolean":
      return [{ ...BOOLEAN, sql: (cell) => `try_cast(replace(replace(${cell}, '是', 'y'), '否', 'n') as boolean)` }];
    case "integer":
    case "number":
      return [numberCandidate(texts, context)];
    case "date":
    case "datetime":
      return [dateCandidate(texts, context)];
    default:
      return texts.some((text) => /\d/.test(text))
        ? [dateCandidate(texts, context), numberCandidate(texts, context), BOOLEAN]
        : [BOOLEAN];
  }
}

/** The reading that most of these cells fit. Whether the rest can be spared is judged later, from every row. */
export function inferReading(cells: string[], context: Context): Reading {
  const forced = context.chosen.type;
  if (forced === "text") return textReading(cells);
  const values = cells.map(tidy).filter((text) => text !== "" && !isMissing(text));
  if (values.length === 0 && !forced) return EMPTY;
  const texts = unique(values);
  const fitting = (candidate: Candidate): number => count(values, (text) => candidate.accepts(text));
  const found = best(candidates(texts, context), fitting) ?? BOOLEAN;
  if (!forced && fitting(found) * 2 <= values.length) return textReading(cells);
  // Keeping a code as it is written assumes nothing.
  if (!forced && found.conflict) return textReading(cells, found.conflict === "codes" ? undefined : found.conflict);
  const tidySql = tidying(cells);
  return tidySql ? { ...found, sql: (cell, once) => found.sql(once(tidySql(cell)), once) } : found;
}
