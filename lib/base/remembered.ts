/** Computes once for each object, which must never change in place. The result lives as long as the object does. */
export function remembered<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  return keptIn(new WeakMap<Key, T>(), compute);
}

/** Computes once for each text. Results are kept for ever, so the texts must be the program's own. */
export function rememberedByText<T>(compute: (text: string) => T): (text: string) => T {
  return keptIn(new Map<string, T>(), compute);
}

type Store<Key, T> = { get(key: Key): T | undefined; set(key: Key, value: T): unknown };

function keptIn<Key, T>(store: Store<Key, T>, compute: (key: Key) => T): (key: Key) => T {
  return (key) => {
    const known = store.get(key);
    if (known !== undefined) return known;
    const value = compute(key);
    store.set(key, value);
    return value;
  };
}
