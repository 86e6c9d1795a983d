export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function sumOf<T>(items: readonly T[], value: (item: T, index: number) => number): number {
  return sum(items.map(value));
}

export function count<T>(items: readonly T[], test: (item: T, index: number) => unknown): number {
  return items.filter(test).length;
}

export function range(length: number, from = 0): number[] {
  return Array.from({ length }, (_, index) => from + index);
}

export function chunks<T>(items: readonly T[], size: number): T[][] {
  return range(Math.ceil(items.length / size)).map((at) => items.slice(at * size, (at + 1) * size));
}

export function unique<T>(items: readonly T[]): T[] {
  return [...new Set(items)];
}

/** For objects, which `unique` tells apart by identity. */
export function uniqueByContent<T>(items: readonly T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

/** The first of the items with the highest score. */
export function best<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(scores.reduce((a, b) => Math.max(a, b), -Infinity))];
}

export function groupBy<T, Key>(items: readonly T[], keyOf: (item: T) => Key): T[][] {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

export function commonest<T>(items: readonly T[]): T | undefined {
  return best(
    groupBy(items, (item) => item),
    (group) => group.length,
  )?.[0];
}

export function extent(values: number[]): [number, number] {
  if (values.length === 0) return [0, 0];
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** A step for picking every so-manyth row. Rows often repeat in a cycle, which a prime is unlikely to share. */
export function primeFrom(least: number): number {
  for (let divisor = 2; divisor * divisor <= least; divisor++) if (least % divisor === 0) return primeFrom(least + 1);
  return least;
}

/** The part of the items that pass, from 0 to 1; 0 of none. */
export function share<T>(items: T[], test: (item: T) => boolean): number {
  return count(items, test) / Math.max(1, items.length);
}

/** With `item` in place of the first that `isFormer` finds, or else at the end. */
export function replacedOrAdded<T>(items: readonly T[], item: T, isFormer: (other: T) => boolean): T[] {
  const at = items.findIndex(isFormer);
  return at < 0 ? [...items, item] : items.with(at, item);
}
