import { namesIdentifier } from "@/lib/present/column-kind";
import { type Atom, atomsOf, entries, isHan, Phrases, root } from "./text";
import { NAME_CONCEPTS, PEOPLE, THINGS } from "./thesaurus";

/** Gives each word of a thesaurus the words of its concept. The first of them names the concept. */
export function indexConcepts(thesaurus: string): Phrases<string[]> {
  const index = new Phrases<string[]>();
  for (const words of thesaurus.split("|").map(entries)) for (const word of words) index.add(word, words);
  return index;
}

export const CONCEPTS = indexConcepts(NAME_CONCEPTS);
const LINKS = new Set(entries("of the their its with in at is has to ' s - 的 是 否"));
export const NOUNS = entries(`${PEOPLE} ${THINGS}`);
const ROLES =
  /(\bby|person|salesman|driver|assignee|consultant|technician|engineer|analyst|recruiter|cashier|nurse|operator|contractor|seller|requester|approver|reviewer|trainer|coach|donor|tenant|.[人员师]|司机|顾问)( name)?$/i;
const UNITS = new Set(entries("kg lb cm km usd eur"));

/** The concepts that begin at an atom, longest first. */
export function conceptsAt(atoms: Atom[], at: number): { length: number; concepts: string[] }[] {
  const found = CONCEPTS.at(atoms, at);
  const stem = root(atoms[at]?.key ?? "");
  const inflected = stem.length > 3 ? [stem, `${stem}e`].flatMap((word) => CONCEPTS.get(word)) : [];
  const phrases = found.length > 0 || inflected.length === 0 ? found : [{ length: 1, meanings: inflected }];
  return phrases.map(({ length, meanings }) => ({ length, concepts: meanings.map(([concept = ""]) => concept) }));
}

/** A word of a name. The words of one phrase of the thesaurus share its `concepts` and `phrase`. */
type Part = { key: string; root: string; concepts: string[]; phrase: number; optional: boolean };
export type Name = { parts: Part[]; concepts: Set<string> };

export function nameOf(text: string): Name {
  const atoms = atomsOf(text);
  const bracket = text.search(/(?<=.)[(（[]/);
  const parts: Part[] = [];
  for (let at = 0; at < atoms.length; ) {
    const { length = 1, concepts: meant = [] } = conceptsAt(atoms, at)[0] ?? {};
    const last = !atoms.slice(at + length).some((atom) => atom.isWord);
    const concepts = last && /number|no/.test(atoms[at]?.key ?? "") && namesIdentifier(text) ? ["id"] : meant;
    for (const { key, start } of atoms.slice(at, at + length).filter((atom) => atom.isWord)) {
      const optional = ((LINKS.has(key) || UNITS.has(key)) && atoms.length > 1) || (bracket > 0 && start > bracket);
      parts.push({ key, root: root(key), concepts, phrase: at, optional });
    }
    at += length;
  }
  return { parts, concepts: new Set(parts.flatMap((part) => part.concepts)) };
}

/** Whether a column names people: Customer Name, Sales Rep, Submitted By, 姓名, 报销人. */
export function namesPerson(column: string): boolean {
  const last = nameOf(column).parts.findLast(({ concepts }) => !concepts.includes("name"));
  if (!last) return /^(full )?name$|^姓名$/i.test(column);
  const roles = entries(`${PEOPLE} agent manager owner`);
  return last.concepts.some((one) => roles.includes(one)) || ROLES.test(column);
}

/** Whether a column is called after things that each have rows of their own, as Customer and Store are. */
export function namesThings(column: string): boolean {
  const nouns = [...NOUNS, "store", "supplier", "account"];
  return (
    namesPerson(column) || nameOf(column).parts.every(({ concepts }) => concepts.some((one) => nouns.includes(one)))
  );
}

/** How well words name a column. A `thing` is a name without its last word: "customer" for Customer Name. */
export const FIT = { exact: 6, synonym: 5, thingByName: 4, thingById: 3, half: 2, part: 1 } as const;
export type NameMatch = { length: number; fit: number; missing: Part[]; literal: boolean; fromStart: boolean };

function fitOf(name: Name, missing: Part[], literal: boolean): number {
  if (missing.length === 0) return literal ? FIT.exact : FIT.synonym;
  const lacksOnly = (concept: string): boolean =>
    missing.every((part) => part.concepts.includes(concept) && part.phrase > 0);
  if (lacksOnly("name")) return FIT.thingByName;
  if (lacksOnly("id")) return FIT.thingById;
  return missing.length * 2 <= name.parts.filter((part) => !part.optional).length ? FIT.half : FIT.part;
}

/** What the lexer knows of each atom: its concepts, and how many atoms belong with it in a Chinese word. */
export type Annotated = Atom & { root: string; phrases: ReturnType<typeof conceptsAt>; wordLength: number };

/** The longest run of words, in any order, that all belong to a name. */
export function matchName(name: Name, atoms: Annotated[], from: number): NameMatch | undefined {
  let left = name.parts;
  let best: NameMatch | undefined;
  let literal = true;
  for (let at = from, atom = atoms[at]; atom; atom = atoms[at]) {
    const { phrases, wordLength, key } = atom;
    const meant = ({ concepts }: (typeof phrases)[number]): Part | undefined =>
      [...left.filter((part) => part.key === key), ...left].find((part) =>
        part.concepts.some((concept) => concepts.includes(concept)),
      );
    const synonym = phrases.find((phrase) => phrase.length >= wordLength && meant(phrase));
    const run = atoms.slice(at, at + (synonym?.length ?? wordLength));
    const same = left.filter((part) => run.some((one) => one.root === part.root));
    const taken = synonym ? left.filter((part) => part.phrase === meant(synonym)?.phrase) : same;
    const isLink = LINKS.has(key) && run.length === 1;
    if (isLink ? !best : !synonym && same.length < run.length) break;
    // In 各状态订单数 the orders are what is counted, and no part of 订单状态.
    const isNoun = taken[0]?.concepts.some((concept) => NOUNS.includes(concept));
    if (best && isHan(key) && isNoun && taken[0] === name.parts[0]) break;
    // 销售额 is an amount, and never the 销售 of 销售单号.
    if (run[1] && run.at(-1)?.key === "额" && name.concepts.has("id")) break;
    at += run.length;
    literal &&= isLink || taken.map((part) => part.key).join() === run.map((one) => one.key).join();
    left = left.filter((part) => !taken.includes(part));
    const missing = left.filter((part) => !part.optional);
    const fromStart = best?.fromStart ?? [name.parts[0], name.parts.find((part) => !part.optional)].includes(taken[0]);
    if (!isLink) best = { length: at - from, fit: fitOf(name, missing, literal), missing, literal, fromStart };
  }
  // One letter or Chinese character says too little, unless it is a word of its own.
  const { key = "", phrases = [] } = atoms[from] ?? {};
  const isWord = isHan(key) && (phrases.length > 0 || name.parts.some((part) => part.optional && part.key === key));
  const fragment = best?.length === 1 && /^(.|\d+)$/.test(key) && !isWord;
  return fragment && best?.fit !== FIT.exact ? undefined : best;
}
