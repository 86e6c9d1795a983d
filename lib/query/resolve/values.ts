import { appError, isAppError, needsChoice } from "@/lib/base/errors";
import { unique } from "@/lib/base/lists";
import { fold, nearestFirst } from "@/lib/base/text-match";
import type { TableSchema } from "@/lib/datasets/dataset";
import type { ColumnRef } from "@/lib/datasets/meanings";

import { type Message, msg } from "@/lib/present/messages";
import { among, call, type Expr, literal, type Origin } from "@/lib/tree/expr";
import { itemsOfLists } from "@/lib/tree/items";
import { limit, scanColumn, select, sort, summarise, where } from "@/lib/tree/rel";
import { profileOf } from "../bind/field";
import { sameMeaning } from "../bind/value-words";
import type { RunContext } from "../context";
import { lookUp } from "../run";

/** With a `separator`, the column's values are the items of its lists. */
type ValuesRef = ColumnRef & { separator?: string };
export type ReadValues = { stored: string[]; spellings: string[]; notes: Message[] };

const MOST_OFFERED = 12;
const MOST_LOOKED_AT = 2000;
const MOST_GUESSED_FROM = 100_000;

const NARROW = Array.from({ length: 95 }, (_, at) => String.fromCharCode(32 + at)).join("");

function widen(text: string): string {
  return text
    .replace(/[!-~]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0))
    .replaceAll(" ", "\u3000");
}

function lowerAmong(text: Expr, values: string[]): Expr {
  const trimmed = unique(values.map((value) => value.replace(/^ +| +$/g, "")));
  return among(
    call("lower", text),
    trimmed.map((value) => call("lower", literal(value))),
  );
}

/** The condition that text is one of `values`, but for case and outer spaces. */
export function looselyAmong(text: Expr, values: string[]): Expr {
  return lowerAmong(call("trim", text), values);
}

/** Whether `matchValues` gives every spelling. A warehouse is only searched until one is found. */
export function valuesAreKnown({ dataset }: RunContext): boolean {
  return dataset.source.kind === "duckdb";
}

function profiledValues({ dataset }: RunContext, origin: ValuesRef): string[] {
  const cells = (profileOf(dataset, { origin })?.values ?? []).flatMap(({ value }) =>
    value === null ? [] : String(value),
  );
  const { separator } = origin;
  return separator
    ? unique(cells.flatMap((cell) => cell.split(separator).flatMap((item) => item.trim() || [])))
    : cells;
}

function isListed(context: RunContext, origin: ValuesRef): boolean {
  return valuesAreKnown(context) && profileOf(context.dataset, { origin })?.complete === true;
}

/**
 * The column's values that pass a condition. With `most`, the scan ends as soon as it has met that many rows.
 * A `guess` is not worth a scan of a whole warehouse table, so it reads only the first rows of one.
 */
async function valuesWhere(
  context: RunContext,
  ref: ValuesRef,
  condition: (value: Expr) => Expr,
  { most, guess }: { most?: number; guess?: boolean } = {},
): Promise<string[]> {
  const cells = scanColumn(context.dataset.tables.find(({ name }) => name === ref.table) as TableSchema, ref.column);
  const rows = guess && !valuesAreKnown(context) ? limit(cells.rows, MOST_GUESSED_FROM) : cells.rows;
  const items = ref.separator ? itemsOfLists(rows, cells.value, ref.separator) : undefined;
  const value = items?.item ?? cells.value;
  const passing = where(items?.rel ?? rows, condition(value));
  const distinct = summarise(passing, [value], []);
  const found = await lookUp(
    context,
    most
      ? limit(select(passing, [value]), most)
      : sort(
          distinct,
          distinct.columns.map((by) => ({ by })),
        ),
  );
  return unique(found.map(([cell]) => String(cell)));
}

/** Values among which are the spellings of all that was typed, as far as one quick look finds them. */
async function likelyValues(context: RunContext, ref: ValuesRef, typed: string[]): Promise<string[]> {
  if (isListed(context, ref) || !valuesAreKnown(context)) return profiledValues(context, ref);
  const forms = typed.flatMap((text) => [text, fold(text), widen(fold(text))]);
  // An import strips outer spaces, and trimming here would make the scan twenty times slower.
  return valuesWhere(context, ref, (value) => lowerAmong(value, forms));
}

async function spellings(context: RunContext, ref: ValuesRef, typed: string, likely: string[]): Promise<string[]> {
  const key = fold(typed);
  const found = likely.filter((value) => fold(value) === key);
  if (found.length > 0 || isListed(context, ref)) return found;
  const most = valuesAreKnown(context) ? undefined : 1;
  const loose = await valuesWhere(context, ref, (value) => looselyAmong(value, [typed, key]), { most });
  if (loose.length > 0) return loose;
  // Slowest, so tried last: the stored text may mix full-width letters with others.
  const narrowed = (value: Expr): Expr => call("translate", value, literal(widen(NARROW)), literal(NARROW));
  const isWide = (value: Expr): Expr => call("regexp_matches", value, literal("[\u3000\uff01-\uff5e]"));
  return valuesWhere(context, ref, (value) => call("and", isWide(value), looselyAmong(narrowed(value), [key])), {
    most,
    guess: true,
  });
}

async function candidates(context: RunContext, ref: ValuesRef, typed: string): Promise<string[]> {
  const profiled = profiledValues(context, ref);
  if (isListed(context, ref)) return profiled;
  const holding = (part: string): Promise<string[]> =>
    valuesWhere(context, ref, (value) => call("gt", call("strpos", call("lower", value), literal(part)), 0), {
      most: MOST_LOOKED_AT,
      guess: true,
    });
  // A slip of the finger leaves one half of the text whole. Any value at all is better than none to pick from.
  const letters = [...fold(typed)];
  const half = Math.ceil(letters.length / 2);
  const parts = new Set([letters, letters.slice(0, half), letters.slice(-half), []].map((part) => part.join("")));
  return unique([...profiled, ...(await Promise.all([...parts].map(holding))).flat()]);
}

async function askWhich(context: RunContext, ref: ValuesRef, typed: string): Promise<never> {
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
 * yes/no or gender word. If none matches it asks the user to pick, since a silent zero is a wrong answer.
 */
export async function matchValues(context: RunContext, ref: ValuesRef, typed: string[]): Promise<string[][]> {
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
    return sameMeaning(text, profiledValues(context, ref));
  };
  const matches: string[][] = [];
  for (const text of typed) matches.push(await match(text));
  return matches.flat().length > 0 ? matches : askWhich(context, ref, String(typed[0]));
}

/** The same in a column that was cleaned for this call: a merged spelling stands for its group's name. */
async function matchRespelled(context: RunContext, ref: Origin, typed: string[]): Promise<string[][]> {
  const { respelled = [] } = ref;
  const newNames = (text: string): string[] => respelled.flatMap(({ name }) => (fold(name) === fold(text) ? name : []));
  const nameOf = (value: string): string =>
    respelled.reduce((now, { name, values }) => (values.includes(now) ? name : now), value);
  const stored = await matchValues(context, ref, typed).catch((error) =>
    isAppError(error) && error.choice && typed.some((text) => newNames(text)[0]) ? [] : Promise.reject(error),
  );
  return typed.map((text, at) => unique([...newNames(text), ...(stored[at] ?? [])].map(nameOf)));
}

/** All `stored` values that were meant, one of their `spellings` for each typed one, and notes on how they were read. */
export async function readValues(context: RunContext, ref: ValuesRef, typed: string[]): Promise<ReadValues> {
  const matches = await matchRespelled(context, ref, typed);
  const { column } = ref;
  const missing = typed.filter((_, at) => matches[at]?.length === 0);
  const readAs = matches.flatMap((found, at) => {
    const word = String(typed[at]);
    const plain = found.length === 0 || (found.length === 1 && fold(String(found[0])) === fold(word));
    return plain ? [] : msg("value-read-as", { typed: word, column, values: found.slice(0, 5) });
  });
  return {
    stored: unique(matches.flat()),
    spellings: unique(matches.flatMap((found, at) => found.find((value) => value === typed[at]) ?? found[0] ?? [])),
    notes: [
      ...readAs,
      ...(missing.length > 0 ? [msg("values-not-found", { column, typed: missing.slice(0, 10) })] : []),
    ],
  };
}
