import { groupBy, sumOf } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";

/** A group: its value in each grouping, how many people it has, and how many of them have each amount. */
export type Head = { key: Cell[]; counts: number[]; hidden: boolean };

export const keyText = (key: Cell[]): string => JSON.stringify(key);

export function isSmall([people = 0, ...withAmount]: number[], fewest: number): boolean {
  return people < fewest || withAmount.some((count) => count > 0 && count < fewest);
}

/**
 * Hides groups until no total gives a hidden one away. `wholes[n]` are the groups without the nth grouping, already
 * settled. The parts of a hidden whole are hidden; of a shown one, none are, or several that are together large enough.
 * The outcome depends only on the data, so that tiles which show the same groups hide the same ones.
 */
export function suppress(heads: Head[], wholes: Map<string, Head>[], fewest: number): void {
  const bySize = heads.toSorted(
    (a, b) => (a.counts[0] ?? 0) - (b.counts[0] ?? 0) || (keyText(a.key) < keyText(b.key) ? -1 : 1),
  );
  const lines: Head[][] = [];
  // A whole's only part is known as soon as the whole is, so hiding it covers for nothing.
  const known = new Set<Head>();
  for (const [at, whole] of wholes.entries()) {
    const wholeKey = ({ key }: Head): string => keyText(key.toSpliced(at, 1));
    for (const line of groupBy(bySize, wholeKey)) {
      const [first] = line;
      if (first && whole.get(wholeKey(first))?.hidden === false) {
        if (line.length === 1) known.add(first);
        lines.push(line);
      } else for (const head of line) head.hidden = true;
    }
  }
  for (let changed = true; changed; ) {
    changed = false;
    for (const line of lines) {
      const hidden = line.filter((head) => head.hidden && !known.has(head));
      const together = hidden[0]?.counts.map((_, at) => sumOf(hidden, ({ counts }) => counts[at] ?? 0));
      if (!together || (hidden.length > 1 && !isSmall(together, fewest))) continue;
      const next = line.find((head) => !head.hidden && !known.has(head));
      if (next) next.hidden = changed = true;
    }
  }
}
