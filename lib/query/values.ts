import { appError, needsChoice } from "@/lib/base/errors";
import type { ColumnRef } from "@/lib/datasets/meanings";
import { quoteName, quoteText } from "@/lib/engines/sql-text";
import { msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/tools/tool";
import { exactProfileOf, profileOf } from "./field";
import { tableSql } from "./joins";
import { lookUp } from "./look-up";
import { fold, nearestFirst } from "./text-match";
import { sameMeaning } from "./value-words";

const MOST_OFFERED = 12;
const MOST_LOOKED_AT = 2000;

const NARROW = Array.from({ length: 95 }, (_, at) => String.fromCharCode(32 + at)).join("");

function widen(text: string): string {
  return text
    .replace(/[!-~]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0))
    .replaceAll(" ", "\u3000");
}

/** The condition that text is one of `values`, but for case and outer spaces. */
export function looselyInSql(text: string, values: string[]): string {
  const keys = new Set(values.map((value) => `lower(${quoteText(value.replace(/^ +| +$/g, ""))})`));
  return `lower(trim(${text})) in (${[...keys].join(", ")})`;
}

/** Whether the profile lists every value of the column, so that `matchValue` gives every spelling. */
export function valuesAreKnown({ dataset }: RunContext, origin: ColumnRef): boolean {
  return exactProfileOf(dataset, { origin })?.complete ?? false;
}

/** Some of the column's values that pass a condition. The scan ends as soon as it has met `most` rows. */
async function someValues(context: RunContext, ref: ColumnRef, condition: string, most: number): Promise<string[]> {
  const rows = `select ${quoteName(ref.column)} as v from ${tableSql(context.dataset, ref.table)} where ${condition}`;
  const found = await lookUp(context, `${rows} limit ${most}`);
  return [...new Set(found.map(([value]) => String(value)))];
}

function profiledValues({ dataset }: RunContext, origin: ColumnRef): string[] {
  return (profileOf(dataset, { origin })?.values ?? []).flatMap(({ value }) => (value === null ? [] : String(value)));
}

async function spellings(context: RunContext, ref: ColumnRef, typed: string): Promise<string[]> {
  const key = fold(typed);
  const profiled = profiledValues(context, ref).filter((value) => fold(value) === key);
  if (profiled.length > 0 || valuesAreKnown(context, ref)) return profiled;
  const column = quoteName(ref.column);
  const found = await someValues(context, ref, looselyInSql(column, [typed, key]), 1);
  if (found.length > 0) return found;
  // Slower, so tried last: the stored text may be the one in full-width letters.
  const narrowed = `translate(${column}, ${quoteText(widen(NARROW))}, ${quoteText(NARROW)})`;
  return someValues(context, ref, looselyInSql(narrowed, [key]), 1);
}

async function candidates(context: RunContext, ref: ColumnRef, typed: string): Promise<string[]> {
  const profiled = profiledValues(context, ref);
  if (valuesAreKnown(context, ref)) return profiled;
  const holding = (part: string): Promise<string[]> =>
    someValues(context, ref, `strpos(lower(${quoteName(ref.column)}), ${quoteText(part)}) > 0`, MOST_LOOKED_AT);
  // A slip of the finger leaves one half of the text whole.
  const letters = [...fold(typed)];
  const half = Math.ceil(letters.length / 2);
  const parts = new Set([letters, letters.slice(0, half), letters.slice(-half)].map((part) => part.join("")));
  return [...new Set([...(await Promise.all([...parts].map(holding))).flat(), ...profiled])];
}

/**
 * How a text column spells what was typed: but for case, width and outer spaces, by a kept synonym, or as a yes/no or
 * gender word. With no match it asks the user to pick, since a silent zero is a wrong answer.
 */
export async function matchValue(context: RunContext, ref: ColumnRef, typed: string): Promise<string[]> {
  const direct = await spellings(context, ref, typed);
  if (direct.length > 0) return direct;
  const kept = context.dataset.meanings.synonyms.find(
    ({ table, column, word, value }) =>
      value !== undefined && table === ref.table && column === ref.column && fold(word) === fold(typed),
  );
  const meant = kept?.value === undefined ? [] : await spellings(context, ref, kept.value);
  if (meant.length > 0) return meant;
  const translated = sameMeaning(typed, profiledValues(context, ref));
  if (translated.length > 0) return translated;

  const nearest = nearestFirst(typed, await candidates(context, ref, typed)).slice(0, MOST_OFFERED);
  if (nearest.length === 0) throw appError(422, msg("column-all-blank", { column: ref.column }));
  throw needsChoice({
    prompt: msg("value-not-found", { typed, column: ref.column }),
    options: nearest.map((value) => ({
      label: msg("verbatim", { text: value }),
      synonym: { table: ref.table, column: ref.column, word: typed, value },
    })),
  });
}
