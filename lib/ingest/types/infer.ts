import { best, count, unique } from "@/lib/base/lists";
import type { Assumption } from "@/lib/present/messages/ingest/assumptions";
import { dateCandidate } from "./dates";
import { durationCandidate } from "./durations";
import { numberCandidate } from "./numbers";
import { type Candidate, type Context, namesCodes, type Reading } from "./reading";
import { withRemarks } from "./remarks";
import { isGuarded, isMissing, textSql, tidy, tidying, unguardedSql } from "./spelling";

/** Above this share of unreadable cells, a column is text. */
const MOST_STRAYS = 0.1;

const BOOLEAN: Candidate = {
  type: "boolean",
  sql: (cell) => `case lower(${cell}) when 'true' then true when 'false' then false end`,
  accepts: (text) => /^(true|false)$/i.test(text),
};

/** For a column with no value so far. Any cell fails it, and so becomes evidence. */
export const EMPTY: Reading = { type: "text", sql: () => "null::varchar" };

export function textReading(cells: string[], reason?: Assumption): Reading {
  const guarded =
    cells.some((cell) => cell.startsWith("=") && isGuarded(cell)) || count(cells, isGuarded) * 2 > cells.length;
  const ascii = cells.every((cell) => /^[ -~]*$/.test(cell));
  return {
    type: "text",
    sql: (cell, once) => textSql(guarded ? once(unguardedSql(cell)) : cell, ascii),
    infallible: true,
    assumptions: reason && [reason],
  };
}

/** A few long numbers that are not round, over and over, stand for things, as an app's number does. Amounts vary. */
function areLabels(cells: string[]): boolean {
  const numbers = cells.filter((cell) => /^\d+$/.test(cell));
  return (
    numbers.length >= unique(numbers).length * 4 &&
    numbers.length > 0 &&
    numbers.every((cell) => /^\d{6,}(?<!00)$/.test(cell))
  );
}

/** The reading of a column whose unreadable cells show that it is text; none if they may become blanks, with a note. */
export function fallbackReading(
  strays: string[],
  share: number,
  { name, chosen }: Context,
  type: string,
  evidence: string[] = [],
): Reading | undefined {
  if (chosen.type || strays.length === 0) return undefined;
  // C536379 among invoice numbers, or 12B among house numbers, is as good a value as the rest.
  const codes =
    namesCodes(name) || strays.some((text) => /^[a-z]+-?\d+$|^\d+-?[a-z]$/i.test(text)) || areLabels(evidence);
  if (codes && type === "integer") return textReading(strays);
  return share > MOST_STRAYS ? textReading(strays, "mixed-values") : undefined;
}

export function candidates(texts: string[], context: Context): Candidate[] {
  const dates = (): Candidate => withRemarks(texts, (bare) => dateCandidate(bare, context));
  const numbers = (): Candidate => withRemarks(texts, (bare) => numberCandidate(bare, context));
  switch (context.chosen.type) {
    case "boolean":
      return [{ ...BOOLEAN, sql: (cell) => `try_cast(replace(replace(${cell}, '是', 'y'), '否', 'n') as boolean)` }];
    case "integer":
    case "number":
      return [numbers(), ...durationCandidate(texts, context)];
    case "date":
    case "datetime":
      return [dates()];
    default:
      return texts.some((text) => /\d/.test(text))
        ? [dates(), numbers(), ...durationCandidate(texts, context), BOOLEAN]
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
  // Whoever guards a code's digits means it as text, even if none of these has a zero to lose.
  const guardsCodes = cells.some(isGuarded) && (namesCodes(context.name) || texts.some((text) => /^\d{12}/.test(text)));
  if (!forced && found.type === "integer" && guardsCodes) return textReading(cells);
  const tidySql = tidying(cells);
  return tidySql ? { ...found, sql: (cell, once) => found.sql(once(tidySql(cell)), once) } : found;
}
