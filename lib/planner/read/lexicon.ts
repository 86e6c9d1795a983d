import { unique } from "@/lib/base/lists";
import { type Annotated, CONCEPTS, conceptsAt } from "@/lib/language/names";
import { type Atom, entries, isHan, oneEditApart, Phrases, root } from "@/lib/language/text";
import { CLASSIFIERS, FILLER_WORDS, GRADED_WORDS, GRAMMAR_WORDS } from "../words/grammar";
import type { Field } from "./fields";
import type { Kind } from "./token";
import { VALUE_WORDS } from "./vocabulary";

type Entry = { kind: Kind; arg: string; concept?: string };

const LEXICON = new Phrases<Entry>();
/** Verbs that mean the same in every form. */
const VERBS = new Map<string, Entry>();
/** Long words that can be mended when misspelt. Never filler, or a word that we don't know could be lost as one. */
const MENDABLE: string[] = [];

function define(words: string, key: string, concept?: string): void {
  const [kind, arg = ""] = key.split(/:(.*)/) as [Kind, string?];
  for (const word of entries(words)) {
    LEXICON.add(word, { kind, arg, concept });
    if (/^(filler|plot|split|color|facet|style|sort|vs|correlation)$/.test(kind) && word.length > 3)
      VERBS.set(root(word), { kind, arg });
    if (/^[a-z]{7,}$/.test(word) && kind !== "filler") MENDABLE.push(word);
  }
}
for (const [key, words] of Object.entries(GRAMMAR_WORDS)) define(words, key);
for (const [concept = "", ...forms] of GRADED_WORDS.split("|").map((line) => line.trim().split(/[:,]/))) {
  for (const [i, key] of ["most:desc", "most:asc", "more:gt", "more:lt"].entries())
    define(forms[i] ?? "", key, concept);
}
define(`${FILLER_WORDS} ${CLASSIFIERS}`, "filler");

/** The grammar's longest word at an atom. */
export function entryAt(atoms: Atom[], at: number): (Entry & { length: number }) | undefined {
  const { length = 1, meanings = [] } = LEXICON.at(atoms, at)[0] ?? {};
  const key = atoms[at]?.key ?? "";
  const entry = meanings[0] ?? (/(ed|ing)$/.test(key) ? VERBS.get(root(key)) : undefined);
  return entry && { ...entry, length };
}

export function annotate(atoms: Atom[]): Annotated[] {
  return atoms.map((atom, at) => {
    const phrases = conceptsAt(atoms, at);
    const entry = entryAt(atoms, at);
    // A name must not take the first character of a Chinese word, such as the 最 of 最多.
    const lengths = isHan(atom.key) ? [entry?.kind === "filler" ? 0 : entry?.length, phrases[0]?.length] : [];
    return { ...atom, root: root(atom.key), phrases, wordLength: Math.max(1, ...lengths.map((length) => length ?? 0)) };
  });
}

/** The word that an unknown one misspells, or that a column's name shortens it to. */
export function mend(key: string, fields: Field[]): string | undefined {
  if (!/^[a-z]{3,}$/.test(key) || CONCEPTS.get(key)[0] || VALUE_WORDS.get(key)[0]) return undefined;
  const parts = unique(fields.flatMap(({ words }) => words.parts.map((part) => part.key)));
  const letters = (word: string): string => [...word].sort().join("");
  const slip = (word: string): boolean =>
    word[0] === key[0] && oneEditApart(word, key) && (word.length > 5 || letters(word) === letters(key));
  const shortens = (part: string): boolean =>
    part.length === 3 && key.length > 4 && key.startsWith(part) && !CONCEPTS.get(part)[0] && !LEXICON.get(part)[0];
  const synonyms = parts.flatMap((part) => CONCEPTS.get(part).flat());
  const near = [parts.filter(slip), synonyms.filter(slip), MENDABLE.filter(slip), parts.filter(shortens)];
  const [only, another] = new Set(near.find((words) => words.length > 0));
  return another ? undefined : only;
}
