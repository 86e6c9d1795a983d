import { groupBy } from "@/lib/base/lists";
import { remembered } from "@/lib/base/remembered";
import { type Atom, atomsOf, entries, isHan, oneEditApart, root } from "@/lib/language/text";
import type { Span } from "@/lib/present/chat-view";
import type { Asking } from "./asking";

type Rooted = Atom & { root: string };
type CuePhrase = { cue: string; roots: string[] };

/** A text as it is compared with a tool's words: in any inflection, and with or without hyphens. */
export function rootsOf(text: string): Rooted[] {
  return atomsOf(text.replace(/(?<=[a-z])-(?=[a-z])/gi, " ")).map((atom) => ({ ...atom, root: root(atom.key) }));
}

/** An asking's phrases by their first letter, longest first. */
const phrasesOf = remembered((asking: Asking): Map<string | undefined, CuePhrase[]> => {
  const phrases = Object.entries({ ...asking.cues, ...asking.triggers })
    .flatMap(([cue, words]) => entries(words).map((word) => ({ cue, roots: rootsOf(word).map((one) => one.root) })))
    .sort((a, b) => b.roots.length - a.roots.length);
  const initial = ({ roots }: CuePhrase): string | undefined => roots[0]?.[0];
  return new Map(groupBy(phrases, initial).map((list) => [list.map(initial)[0], list]));
});

/** A long word may have one slip. */
function fits(word: string, atom?: Rooted): boolean {
  if (!atom) return false;
  return (
    atom.root === word || (word.length > 6 && word[0] === atom.key[0] && !isHan(word) && oneEditApart(word, atom.root))
  );
}

/** Where a tool's own words stand in a text, of the places that are `free`. */
export function findCues(atoms: Rooted[], asking: Asking, free: (span: Span) => boolean): (Span & { cue: string })[] {
  const found: (Span & { cue: string })[] = [];
  for (const [at, { start, key }] of atoms.entries()) {
    if (start < (found.at(-1)?.end ?? 0)) continue;
    const phrase = phrasesOf(asking)
      .get(key[0])
      ?.find(({ roots }) => roots.every((one, i) => fits(one, atoms[at + i])));
    const end = phrase && atoms[at + phrase.roots.length - 1]?.end;
    if (end && free({ start, end })) found.push({ cue: phrase.cue, start, end });
  }
  return found;
}
