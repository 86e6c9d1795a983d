// Finds texts that are one slip apart by looking up each one's slips, since comparing all pairs would take hours.

const HAN = /\p{Script=Han}/u;
const SHORTEST = 5;
const LONGEST = 60;
/** One character is a whole word in Chinese: 华东 is not 华南, nor 副经理 经理. Only these may come and go. */
const OPTIONAL_HAN = "省市区县的";

// A slip's hash follows from the text's own in a few steps, where building millions of strings takes seconds.
const BASE = 1_000_003;
const POWERS = [1];
for (let at = 1; at <= LONGEST; at++) POWERS.push(Math.imul(POWERS[at - 1] ?? 1, BASE));
const extended = (hash: number, code: number): number => (Math.imul(hash, BASE) + code) | 0;
/** A map is quickest with small integers. */
const slot = (hash: number): number => (hash << 2) >> 2;

/** `before` is the hash of its letters up to the place that is being tried. */
type Text<Item> = { key: string; item: Item; han: boolean; hash: number; before: number };

const without = (key: string, at: number): string => key.slice(0, at) + key.slice(at + 1);

/** Tells of each pair whose keys differ by a letter more, a letter changed or two swapped. */
export function forNearMisses<Item>(items: Map<string, Item>, meet: (a: Item, b: Item) => void): void {
  let texts: Text<Item>[] = [];
  for (const [key, item] of items) {
    let hash = 0;
    for (let at = 0; at < key.length; at++) hash = extended(hash, key.charCodeAt(at));
    if (key.length <= LONGEST) texts.push({ key, item, hash, han: HAN.test(key), before: key.charCodeAt(0) });
  }
  const hashes = new Set(texts.map(({ hash }) => slot(hash)));
  const meetKey = (item: Item, key: string): void => {
    if (items.has(key)) meet(item, items.get(key) as Item);
  };
  texts = texts.filter(({ key, han }) => key.length >= (han ? 3 : SHORTEST));
  // The first letter is seldom the one that slips, and Gambia is not Zambia.
  for (let at = 1; texts.length > 0; at++) {
    texts = texts.filter(({ key }) => key.length > at);
    const gapped = new Map<number, Text<Item>>();
    for (const text of texts) {
      const { key, item, han, hash, before } = text;
      const [code, left] = [key.charCodeAt(at), key.length - at - 1];
      text.before = extended(before, code);
      const shorter = slot(hash + Math.imul(before - text.before, POWERS[left] ?? 0));
      if (hashes.has(shorter) && (!han || OPTIONAL_HAN.includes(key.charAt(at)))) meetKey(item, without(key, at));
      const swapped = slot(hash + Math.imul(Math.imul(key.charCodeAt(at + 1) - code, BASE - 1), POWERS[left - 1] ?? 0));
      if (swapped !== slot(hash) && key.length >= SHORTEST && hashes.has(swapped))
        meetKey(item, key.slice(0, at) + key.charAt(at + 1) + key.charAt(at) + key.slice(at + 2));
      if (han || key.length <= SHORTEST) continue;
      const first = gapped.get(shorter);
      if (!first) gapped.set(shorter, text);
      else if (without(first.key, at) === without(key, at)) meet(item, first.item);
    }
  }
}
