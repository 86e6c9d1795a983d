import { entries, isHan, root, wordsOf } from "@/lib/language/text";

/** Words, names of results, and pairs of Chinese characters. */
function termsOf(text: string): Set<string> {
  const words = wordsOf(text);
  return new Set(words.map((word, index) => (isHan(word) || word === "r" ? word + (words[index + 1] ?? "") : word)));
}

/** The items by how much of `question` they share, rare words counting most. Ties keep their order. */
export function byRelevance<T>(items: T[], textOf: (item: T) => string, question: string): T[] {
  const asked = termsOf(question);
  const matches = items.map((item) => ({ item, terms: [...termsOf(textOf(item))].filter((term) => asked.has(term)) }));
  const counts = new Map<string, number>();
  for (const term of matches.flatMap(({ terms }) => terms)) counts.set(term, (counts.get(term) ?? 0) + 1);
  return matches
    .map(({ item, terms }) => ({ item, score: terms.reduce((sum, term) => sum + 1 / (counts.get(term) ?? 1), 0) }))
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}

/** The items by how many of their cues `question` holds whole. `_` joins the words of a cue. Ties keep their order. */
export function byCues<T>(items: T[], cuesOf: (item: T) => string, question: string): T[] {
  const spaced = (text: string): string => ` ${wordsOf(text).map(root).join(" ")} `;
  const asked = spaced(question);
  return items
    .map((item) => ({ item, score: entries(cuesOf(item)).filter((cue) => asked.includes(spaced(cue))).length }))
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}
