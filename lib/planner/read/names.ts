import { NAME_CONCEPTS } from "../words/thesaurus";
import { type Atom, atomsOf, entries, isHan, Phrases, root } from "./text";

/** Gives each word of a thesaurus the first word of its concept. */
export function indexConcepts(thesaurus: string): Phrases<string> {
  const index = new Phrases<string>();
  for (const words of thesaurus.split("|").map(entries)) for (const word of words) index.add(word, words[0] ?? word);
  return index;
}

export const CONCEPTS = indexConcepts(NAME_CONCEPTS);
const LINKS = new Set(entries("of the their its with in at is has to ' s - 的 是 否"));

/** A word of a name. The words of one phrase of the thesaurus share its `concepts` and `phrase`. */
type Part = { root: string; concepts: string[]; phrase: number; optional: boolean };
export type Name = { parts: Part[]; concepts: Set<string>; initials?: string };

export function nameOf(text: string): Name {
  const atoms = atomsOf(text);
  const unitAt = text.search(/(?<=.)[(（[]/);
  const parts: Part[] = [];
  for (let at = 0; at < atoms.length; ) {
    const { length = 1, meanings = [] } = CONCEPTS.at(atoms, at)[0] ?? {};
    for (const { key, start } of atoms.slice(at, at + length).filter((atom) => atom.isWord)) {
      const optional = (LINKS.has(key) && atoms.length > 1) || (unitAt > 0 && start > unitAt);
      parts.push({ root: root(key), concepts: meanings, phrase: at, optional });
    }
    at += length;
  }
  const initials = /^[A-Z]{2,5}\b/.exec(text)?.[0].toLowerCase();
  return { parts, concepts: new Set(parts.flatMap((part) => part.concepts)), initials };
}

/** How well words name a column. A `thing` is a name without its last word: "customer" for Customer Name. */
export const FIT = { exact: 6, synonym: 5, thingByName: 4, thingById: 3, half: 2, part: 1 } as const;
export type NameMatch = { length: number; fit: number; missing: Part[] };

function fitOf(name: Name, missing: Part[], bySynonym: boolean): number {
  if (missing.length === 0) return bySynonym ? FIT.synonym : FIT.exact;
  const needed = name.parts.filter((part) => !part.optional);
  const lacksOnly = (concept: string): boolean =>
    missing.every((part) => part.concepts.includes(concept) && part.phrase > 0);
  if (lacksOnly("name")) return FIT.thingByName;
  if (lacksOnly("id")) return FIT.thingById;
  return missing.length * 2 <= needed.length ? FIT.half : FIT.part;
}

function spellsInitials({ initials = "" }: Name, atoms: Atom[], from: number): boolean {
  const words = atoms.slice(from, from + initials.length);
  return (
    initials.length > 2 &&
    words.map(({ key }) => key[0]).join("") === initials &&
    words.some(({ key }) => key.length > 4)
  );
}

/**
 * The longest run of words, in any order, that all belong to a name. `reserved` gives the length of the grammar's
 * word at an atom, so that the run doesn't take the first character of a Chinese one.
 */
export function matchName(name: Name, atoms: Atom[], from: number, reserved: number[]): NameMatch | undefined {
  let left = name.parts;
  let best: NameMatch | undefined;
  let bySynonym = false;
  for (let at = from, atom = atoms[at]; atom; atom = atoms[at]) {
    const phrases = CONCEPTS.at(atoms, at);
    const literal = (length: number): Part[] | undefined => {
      const found = atoms.slice(at, at + length).map(({ key }) => left.find((part) => part.root === root(key)));
      return found.every((part) => part !== undefined) ? found : undefined;
    };
    const wordLength = isHan(atom.key) ? Math.max(1, reserved[at] ?? 0, phrases[0]?.length ?? 0) : 1;
    const synonym = phrases
      .filter(({ length }) => length >= wordLength)
      .map(({ length, meanings }) => ({
        length,
        part: left.find((part) => part.concepts.some((c) => meanings.includes(c))),
      }))
      .find(({ part }) => part);
    const same = literal(synonym?.length ?? wordLength);
    const taken = same ?? left.filter((part) => part.phrase === synonym?.part?.phrase);
    if (taken.length === 0 && !(best && LINKS.has(atom.key))) break;
    at += taken.length === 0 ? 1 : (synonym?.length ?? wordLength);
    bySynonym ||= !same && taken.length > 0;
    left = left.filter((part) => !taken.includes(part));
    const missing = left.filter((part) => !part.optional);
    if (taken.length > 0 && !LINKS.has(atom.key))
      best = { length: at - from, fit: fitOf(name, missing, bySynonym), missing };
  }
  if (!best && spellsInitials(name, atoms, from))
    return { length: name.initials?.length ?? 0, fit: FIT.half, missing: [] };
  // One Chinese character says too little, unless it is a word of its own.
  const first = atoms[from]?.key ?? "";
  const fragment = best?.length === 1 && (isHan(first) || first.length < 3) && CONCEPTS.get(first).length === 0;
  return fragment && best?.fit !== FIT.exact ? undefined : best;
}
