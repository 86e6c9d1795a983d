import { appError, needsChoice } from "@/lib/base/errors";
import { unique } from "@/lib/base/lists";
import type { ColumnRef } from "@/lib/datasets/meanings";
import { quoteName, quoteText } from "@/lib/engines/sql-text";
import { msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/tools/tool";
import { lookUp } from "../run/look-up";
import { exactProfileOf, profileOf } from "../scope/field";
import { tableSql } from "../scope/joins";
import { fold, nearestFirst } from "../scope/text-match";
import { sameMeaning } from "./value-words";

const MOST_OFFERED = 12;
const MOST_LOOKED_AT = 2000;
const MOST_GUESSED_FROM = 100_000;

const NARROW = Array.from({ length: 95 }, (_, at) => String.fromCharCode(32 + at)).join("");

function widen(text: string): string {
  return text
    .replace(/[!-~]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0))
    .replaceAll(" ", "\u3000");
}

function lowered(values: string[]): string {
  return unique(values.map((value) => `lower(${quoteText(value.replace(/^ +| +$/g, ""))})`)).join(", ");
}

/** The condition that text is one of `values`, but for case and outer spaces. */
export function looselyInSql(text: string, values: string[]): string {
  return `lower(trim(${text})) in (${lowered(values)})`;
}

/** Whether `matchValues` gives every spelling. A warehouse is only searched until one is found. */
export function valuesAreKnown({ dataset }: RunContext, origin: ColumnRef): boolean {
  return exactProfileOf(dataset, { origin }) !== undefined;
}

function profiledValues({ dataset }: RunContext, origin: ColumnRef): string[] {
  return (profileOf(dataset, { origin })?.values ?? []).flatMap(({ value }) => (value === null ? [] : String(value)));
}

function isListed({ dataset }: RunContext, origin: ColumnRef): boolean {
  return exactProfileOf(dataset, { origin })?.complete ?? false;
}

/**
 * The column's values that pass a condition. With `most`, the scan ends as soon as it has met that many rows.
 * A `guess` is not worth a scan of a whole warehouse table, so it reads only the first rows of one.
 */
async function valuesWhere(
  context: RunContext,
  ref: ColumnRef,
  condition: string,
  { most, guess }: { most?: number; guess?: boolean } = {},
): Promise<string[]> {
  const [column, table] = [quoteName(ref.column), tableSql(context.dataset, ref.table)];
  const from =
    guess && !valuesAreKnown(context, ref)
      ? `(select ${column} from ${table} limit ${MOST_GUESSED_FROM}) as part`
      : table;
  const rows = `${column} from ${from} where ${condition}`;
  const found = await lookUp(context, most ? `select ${rows} limit ${most}` : `select distinct ${rows} order by 1`);
  return unique(found.map(([value]) => String(value)));
}

/** Values among which are the spellings of all that was typed, as far as one quick look finds them. */
async function likelyValues(context: RunContext, ref: ColumnRef, typed: string[]): Promise<string[]> {
  if (isListed(context, ref) || !valuesAreKnown(context, ref)) return profiledValues(context, ref);
  const forms = typed.flatMap((text) => [text, fold(text), widen(fold(text))]);
  // An import strips outer spaces, and trimming here would make the scan twenty times slower.
  return valuesWhere(context, ref, `lower(${quoteName(ref.column)}) in (${lowered(forms)})`);
}

async function spellings(context: RunContext, ref: ColumnRef, typed: string, likely: string[]): Promise<string[]> {
  const key = fold(typed);
  const found = likely.filter((value) => fold(value) === key);
  if (found.length > 0 || isListed(context, ref)) return found;
  const column = quoteName(ref.column);
  const most = valuesAreKnown(context, ref) ? undefined : 1;
  const loose = await valuesWhere(context, ref, looselyInSql(column, [typed, key]), { most });
  if (loose.length > 0) return loose;
  // Slowest, so tried last: the stored text may mix full-width letters with others.
  const narrowed = `translate(${column}, ${quoteText(widen(NARROW))}, ${quoteText(NARROW)})`;
  const wide = context.engine.kind === "duckdb" ? `strlen(${column}) > length(${column}) and ` : "";
  return valuesWhere(context, ref, wide + looselyInSql(narrowed, [key]), { most, guess: true });
}

async function candidates(context: RunContext, ref: ColumnRef, typed: string): Promise<string[]> {
  const profiled = profiledValues(context, ref);
  if (isListed(context, ref)) return profiled;
  const holding = (part: string): Promise<string[]> =>
    valuesWhere(context, ref, `strpos(lower(${quoteName(ref.column)}), ${quoteText(part)}) > 0`, {
      most: MOST_LOOKED_AT,
      guess: true,
    });
  // A slip of the finger leaves one half of the text whole. Any value at all is better than none to pick from.
  const letters = [...fold(typed)];
  const half = Math.ceil(letters.length / 2);
  const parts = new Set([letters, letters.slice(0, half), letters.slice(-half), []].map((part) => part.join("")));
  return unique([...profiled, ...(await Promise.all([...parts].map(holding))).flat()]);
}

async function askWhich(context: RunContext, ref: ColumnRef, typed: string): Promise<never> {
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

/**
 * For each typed value, how a text column spells it: but for case, width and outer spaces, by a kept synonym, or as a
 * yes/no or gender word. With no match it asks the user to pick, since a silent zero is a wrong answer.
 */
export async function matchValues(context: RunContext, ref: ColumnRef, typed: string[]): Promise<string[][]> {
  const synonyms = context.dataset.meanings.synonyms.filter(
    ({ table, column }) => table === ref.table && column === ref.column,
  );
  const meant = (text: string): string[] =>
    synonyms.flatMap(({ word, value }) => (value !== undefined && fold(word) === fold(text) ? value : []));
  const likely = await likelyValues(context, ref, [...typed, ...typed.flatMap(meant)]);
  const match = async (text: string): Promise<string[]> => {
    for (const reading of [text, ...meant(text)]) {
      const found = await spellings(context, ref, reading, likely);
      if (found.length > 0) return found;
    }
    const translated = sameMeaning(text, profiledValues(context, ref));
    return translated.length > 0 ? translated : askWhich(context, ref, text);
  };
  const matches: string[][] = [];
  for (const text of typed) matches.push(await match(text));
  return matches;
}
