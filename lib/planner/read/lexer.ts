import type { StoredDataset } from "@/lib/datasets/dataset";
import { atomsOf, entries, foldWidth, Phrases } from "@/lib/language/text";
import { msg } from "@/lib/present/messages";
import { CLASSIFIERS } from "../words/grammar";
import { annotate, mend } from "./lexicon";
import { RANK, type Reading, readAt, type Source } from "./readings";
import { type Token, token } from "./token";
import { type StoredValue, type Vocabulary, vocabulariesOf } from "./vocabulary";

export type Lexed = { vocabulary: Vocabulary; tokens: Token[] };

const MEASURE_WORDS = new Set(entries(CLASSIFIERS));

/** In 多少名学生 and 每种类型 the measure word is no part of a name, though 名 and 种类 could be. */
function isClassifier(source: Source, at: number, reading: Reading, before?: Token): boolean {
  if (!/^(count|number|by|which)$/.test(before?.kind ?? "") || !MEASURE_WORDS.has(source.atoms[at]?.key ?? ""))
    return false;
  const next = readAt(source, at + 1);
  const length = next.length + (reading.rank >= RANK.name ? 0 : 1);
  return /^(rows|column|distinct|generic)$/.test(next.token.kind) && length >= reading.length;
}

/** Reads a question into tokens. `found` holds values of large columns that were looked up for it. */
export function lex(question: string, vocabulary: Vocabulary, found = new Phrases<StoredValue>()): Token[] {
  const text = foldWidth(question);
  const source = { text, atoms: annotate(atomsOf(text)), vocabulary, found };
  const { atoms } = source;
  const tokens: Token[] = [];
  for (let at = 0, atom = atoms[0]; atom; atom = atoms[at]) {
    let reading = readAt(source, at);
    if (isClassifier(source, at, reading, tokens.at(-1))) reading = { length: 1, rank: 0, token: token("filler") };
    // An unknown word may be mended, and the user is told of it.
    const key = reading.token.kind === "unknown" ? mend(atom.key, vocabulary.fields) : undefined;
    if (key) reading = readAt({ ...source, atoms: annotate(atoms.with(at, { ...atom, key })) }, at);
    at += reading.length;
    const span = { start: atom.start, end: atoms[at - 1]?.end ?? atom.end };
    const typed = text.slice(span.start, span.end);
    const { kind, arg, fields } = reading.token;
    const meant = (kind === "column" && fields.length === 1 ? fields[0]?.name : key) ?? "";
    const guess = arg === "guessed" ? msg("planner-rows", { typed, table: vocabulary.table.name }) : undefined;
    const note = key ? msg("planner-mended", { typed, meant }) : guess;
    tokens.push({ ...reading.token, ...span, text: typed, note });
  }
  return tokens;
}

export const lexAll = (question: string, dataset: StoredDataset): Lexed[] =>
  vocabulariesOf(dataset).map((vocabulary) => ({ vocabulary, tokens: lex(question, vocabulary) }));

/** The table's one column that these words name, and nothing else. */
export function columnNamed(words: string, vocabulary: Vocabulary): string | undefined {
  const [word, another] = lex(words, vocabulary).filter(({ kind }) => kind !== "filler");
  const own = word?.fields.filter(({ table }) => table === vocabulary.table.name) ?? [];
  return another || own.length !== 1 || word?.kind === "value" ? undefined : own[0]?.column.name;
}
