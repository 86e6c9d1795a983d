export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function count<T>(items: T[], test: (item: T, index: number) => unknown): number {
  return items.filter(test).length;
}

export function range(length: number, from = 0): number[] {
  return Array.from({ length }, (_, index) => from + index);
}

export function unique<T>(items: T[]): T[] {
  return [...new Set(items)];
}

/** The first of the items with the highest score. */
export function best<T>(items: T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(scores.reduce((a, b) => Math.max(a, b), -Infinity))];
}

export function groupBy<T, Key>(items: T[], keyOf: (item: T) => Key): T[][] {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

export function commonest<T>(items: T[]): T | undefined {
  return best(
    groupBy(items, (item) => item),
    (group) => group.length,
  )?.[0];
}

/** `wanted`, numbered if it is taken. SQL names ignore case. */
export function freeName(wanted: string, taken: Iterable<string>): string {
  const used = new Set([...taken].map((name) => name.toLowerCase()));
  let name = wanted;
  for (let number = 2; used.has(name.toLowerCase()); number++) name = `${wanted}_${number}`;
  return name;
}
