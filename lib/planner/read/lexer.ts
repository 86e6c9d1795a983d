import { msg } from "@/lib/present/messages";
import { FILLER_WORDS, GRADED_WORDS, GRAMMAR_WORDS } from "../words/grammar";
import { PEOPLE, THINGS } from "../words/thesaurus";
import { type Field, isNumeric, isTime, means } from "./fields";
import { CONCEPTS, FIT, matchName } from "./names";
import { readNumber } from "./numbers";
import { readPeriod } from "./periods";
import { type Atom, atomsOf, entries, fold, isHan, oneEditApart, Phrases, root } from "./text";
import { type Kind, type Token, token } from "./token";
import { type StoredValue, VALUE_WORDS, type Vocabulary } from "./vocabulary";

type Entry = { kind: Kind; arg: string; concept?: string };

const LEXICON = new Phrases<Entry>();
/** Verbs that mean the same in every form. */
const VERBS = new Map<string, Entry>();
/** Long words that can be mended when misspelt. */
const MENDABLE: string[] = [];

function define(words: string, key: string, concept?: string): void {
  const [kind, arg = ""] = key.split(/:(.*)/) as [Kind, string?];
  for (const word of entries(words)) {
    LEXICON.add(word, { kind, arg, concept });
    if (/^(filler|plot|split|color|facet|style|sort|vs|tool)$/.test(kind) && word.length > 3)
      VERBS.set(root(word), { kind, arg });
    if (/^[a-z]{7,}$/.test(word)) MENDABLE.push(word);
  }
}
for (const [key, words] of Object.entries(GRAMMAR_WORDS)) define(words, key);
for (const [concept, ...forms] of GRADED_WORDS) {
  for (const [i, key] of ["most:desc", "most:asc", "more:gt", "more:lt"].entries())
    define(forms[i] ?? "", key, concept);
}
define(FILLER_WORDS, "filler");

/** A name that is only partly given can't begin with one of these words. */
const STRONG = /^(fn|most|many|not|cmp|every|by|count|distinct|which)$/;
const QUOTED = /(?<![a-z])(?:"([^"]+)"|'([^']+)'(?![a-z]))|“([^”]+)”|[「《]([^」》]+)[」》]/iy;

type Source = {
  text: string;
  lower: string;
  atoms: Atom[];
  reserved: number[];
  vocabulary: Vocabulary;
  found: Phrases<StoredValue>;
};
/** One way to read the atoms at a place. The longest wins, and then the one of the highest `rank`. */
type Reading = { length: number; rank: number; token: Token };

const RANK = { synonym: 9, name: 8, literal: 7, word: 6, rows: 5, value: 4, thing: 3, part: 2, guess: 1 };

function wordAt({ atoms, vocabulary }: Source, at: number): Reading[] {
  const { length = 1, meanings = [] } = LEXICON.at(atoms, at)[0] ?? {};
  const entry = meanings[0] ?? VERBS.get(root(atoms[at]?.key ?? ""));
  if (!entry) return [];
  const { kind, arg, concept } = entry;
  const graded = (field: Field): boolean => isNumeric(field) && means(field.words, concept ?? "");
  const fields = concept === "date" ? vocabulary.times : vocabulary.fields.filter(graded);
  // "Longest" suits any number column, but "oldest" needs an age.
  if (concept && fields.length === 0 && !/length|speed/.test(concept)) return [];
  return [{ length, rank: RANK.word, token: token(kind, { arg, fields }) }];
}

function namesAt(source: Source, at: number, word?: Token): Reading[] {
  const { atoms, reserved, vocabulary } = source;
  const whole = (index: Phrases<Field>, rank: number): Reading[] =>
    index
      .at(atoms, at)
      .map(({ length, meanings }) => ({ length, rank, token: token("column", { fields: [...new Set(meanings)] }) }));
  const matches = vocabulary.fields
    .flatMap((field) => {
      const match = matchName(field.words, atoms, at, reserved);
      return match && (match.fit >= FIT.synonym || !STRONG.test(word?.kind ?? "")) ? { ...match, field } : [];
    })
    .sort((a, b) => b.length - a.length || b.fit - a.fit);
  const readings = [...whole(vocabulary.synonyms, RANK.synonym), ...whole(vocabulary.names, RANK.name)];
  const [best] = matches;
  if (!best) return readings;
  const equals = matches.filter(({ length, fit }) => length === best.length && fit === best.fit);
  const fields = equals.map(({ field }) => field);
  const thing = best.fit === FIT.thingByName || best.fit === FIT.thingById;
  const events = equals.filter(
    ({ field, missing }) => isTime(field) && missing.some((part) => /date|year/.test(part.concepts.join())),
  );
  let [kind, rank]: [Kind, number] = ["column", RANK.part];
  if (best.fit >= FIT.synonym)
    rank = word && word.kind !== "generic" && best.fit < FIT.exact ? RANK.word - 0.5 : RANK.word + 0.5;
  else if (thing) [kind, rank] = [best.field.unique ? "rows" : "column", RANK.thing];
  else if (events.length === equals.length)
    [kind, rank] = ["event", word?.kind === "filler" ? RANK.literal : RANK.part];
  else if (word?.kind === "generic") rank = RANK.word + 0.5;
  const arg =
    word?.kind === "generic" && best.fit < FIT.exact && word.end === atoms[at + best.length - 1]?.end ? "generic" : "";
  return [...readings, { length: best.length, rank, token: token(kind, { fields, thing, arg }) }];
}

function rowsAt({ atoms, reserved, vocabulary }: Source, at: number): Reading[] {
  const { rowName, knowsRows, ofPeople } = vocabulary;
  const match = matchName(rowName, atoms, at, reserved);
  const head = rowName.parts.at(-1);
  if (match && head && !match.missing.includes(head))
    return [{ length: match.length, rank: RANK.rows, token: token("rows") }];
  if (head && isHan(head.root) && head.root === atoms[at]?.key)
    return [{ length: 1, rank: RANK.guess, token: token("rows") }];
  const { length = 0, meanings = [] } = CONCEPTS.at(atoms, at)[0] ?? {};
  const nouns = entries(ofPeople ? PEOPLE : `${PEOPLE} ${THINGS}`);
  const sale = means(rowName, "sales order transaction") && meanings.some((noun) => /order|transaction/.test(noun));
  const guessed = sale || (!knowsRows && meanings.some((noun) => nouns.includes(noun)));
  return guessed ? [{ length, rank: RANK.guess, token: token("rows", { arg: "guessed" }) }] : [];
}

function valuesAt({ text, atoms, vocabulary, found }: Source, at: number): Reading[] {
  return [...vocabulary.values.at(atoms, at), ...found.at(atoms, at)].flatMap(({ length }, _, all) => {
    const typed = text.slice(atoms[at]?.start, atoms[at + length - 1]?.end);
    const meanings = all.filter((other) => other.length === length).flatMap((other) => other.meanings);
    const closeness = ({ value, rank }: StoredValue): number => rank + (String(value).trim() === typed ? 0.5 : 0);
    const closest = Math.max(...meanings.map(closeness));
    const values = meanings.filter((value) => closeness(value) === closest);
    // "IN" is a state and "in" a preposition, but "it" can hardly be a pronoun where there is an IT department.
    const spelledAsStored = closest === 1.5 && /[A-Z]/.test(typed) && (at > 0 || /^[A-Z]{2}/.test(typed));
    const marked = closest >= 2 || spelledAsStored || /^(it|US)$/.test(typed);
    if (/^[a-z]$/.test(typed) && !marked) return [];
    return { length, rank: marked ? RANK.literal + 0.5 : RANK.value, token: token("value", { values }) };
  });
}

function literalsAt(source: Source, at: number): Reading[] {
  const { lower, atoms, vocabulary } = source;
  const start = atoms[at]?.start ?? 0;
  const upTo = (end: number, rank: number, literal: Token): Reading[] => {
    const length = atoms.findIndex((atom) => atom.end === end) + 1 - at;
    return length > 0 ? [{ length, rank, token: literal }] : [];
  };
  const number = readNumber(lower, start);
  const period = vocabulary.fields.some(isTime) ? readPeriod(lower, start) : undefined;
  return [
    ...(number
      ? upTo(number.end, RANK.rows, token("number", { number: number.number, arg: number.percent ? "%" : "" }))
      : []),
    ...(period ? upTo(period.end, RANK.thing, token("period", { period: period.period })) : []),
  ];
}

/** Quotes hold a name or a value as a whole, or else a text to look for. */
function quotedAt(source: Source, at: number): Reading[] {
  QUOTED.lastIndex = source.atoms[at]?.start ?? 0;
  const inner = QUOTED.exec(source.text)?.slice(1).join("").trim();
  if (!inner) return [];
  const length = source.atoms.findIndex((atom) => atom.end === QUOTED.lastIndex) + 1 - at;
  const values = [...source.vocabulary.values.get(inner), ...source.found.get(inner)];
  if (source.vocabulary.names.get(inner).length > 0 || /^[\d.-]+$/.test(inner)) return [];
  const stored = values.filter(({ rank }) => rank === Math.max(...values.map((value) => value.rank)));
  return [
    { length, rank: RANK.synonym, token: token(values.length > 0 ? "value" : "text", { values: stored, arg: inner }) },
  ];
}

function readAt(source: Source, at: number): Reading {
  const words = wordAt(source, at);
  const word = words[0] && { ...words[0].token, end: source.atoms[at + words[0].length - 1]?.end ?? 0 };
  const readings = [quotedAt, valuesAt, rowsAt, literalsAt].flatMap((read) => read(source, at));
  const all = [...words, ...namesAt(source, at, word), ...readings].sort(
    (a, b) => b.length - a.length || b.rank - a.rank,
  );
  const [best = { length: 1, rank: 0, token: token("unknown") }] = all;
  // The rules may still find that the word is a value, or that "customers" needs its column.
  const rivals = all.filter(({ length }) => length === best.length).map((reading) => reading.token);
  const values = rivals.find((rival) => rival.values.length > 0)?.values ?? [];
  const fields = best.token.kind === "rows" ? (rivals.find((rival) => rival.thing)?.fields ?? []) : best.token.fields;
  return { ...best, token: { ...best.token, values, fields } };
}

/** The one word of a column's name, or long word of the grammar, that an unknown word is a slip away from. */
function mend(key: string, { fields }: Vocabulary): string | undefined {
  if (!/^[a-z]{3,}$/.test(key) || CONCEPTS.get(key).length > 0 || VALUE_WORDS.get(key).length > 0) return undefined;
  const sorted = (word: string): string => [...word].sort().join("");
  const slip = (word: string): boolean =>
    word[0] === key[0] && oneEditApart(word, key) && (word.length > 5 || sorted(word) === sorted(key));
  const names = fields.flatMap(({ column }) => atomsOf(column.name).map((atom) => atom.key));
  const near = [names, MENDABLE].map((words) => [...new Set(words.filter(slip))]).find((words) => words.length > 0);
  return near?.length === 1 ? near[0] : undefined;
}

/** Reads a question into tokens. `found` holds values of large columns that were looked up for it. */
export function lex(question: string, vocabulary: Vocabulary, found: Phrases<StoredValue>): Token[] {
  const text = fold(question);
  const atoms = atomsOf(text);
  const reserved = atoms.map((_, at) => LEXICON.at(atoms, at)[0]?.length ?? 0);
  const source = {
    text,
    lower: text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
    atoms,
    reserved,
    vocabulary,
    found,
  };
  const tokens: Token[] = [];
  for (let at = 0, atom = atoms[0]; atom; atom = atoms[at]) {
    let reading = readAt(source, at);
    const mended = reading.token.kind === "unknown" ? mend(atom.key, vocabulary) : undefined;
    if (mended) reading = readAt({ ...source, atoms: atoms.with(at, { ...atom, key: mended }) }, at);
    at += reading.length;
    const span = { start: atom.start, end: atoms[at - 1]?.end ?? atom.end };
    const typed = text.slice(span.start, span.end);
    const { kind, arg, fields } = reading.token;
    const meant = kind === "column" && fields.length === 1 ? fields[0]?.name : mended;
    const guess = arg === "guessed" ? msg("planner-rows", { typed, table: vocabulary.table.name }) : undefined;
    const note = mended && meant ? msg("planner-mended", { typed, meant }) : guess;
    tokens.push({ ...reading.token, ...span, text: typed, note });
  }
  return tokens;
}
