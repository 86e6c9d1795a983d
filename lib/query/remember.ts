import { LRUCache } from "lru-cache";
import { processState } from "@/lib/base/process-state";
import type { StoredDataset } from "@/lib/datasets/dataset";

const MOST_CHARACTERS = 16_000_000;

type Memory = { values: LRUCache<string, object>; marks: WeakMap<StoredDataset, number>; nextMark: number };

function memory(): Memory {
  return processState("remembered", () => ({
    values: new LRUCache<string, object>({
      maxSize: MOST_CHARACTERS,
      maxEntrySize: MOST_CHARACTERS / 8,
      sizeCalculation: (value, key) => key.length + JSON.stringify(value).length,
    }),
    marks: new WeakMap(),
    nextMark: 0,
  }));
}

/**
 * Keeps what was computed from a dataset, if `keep` agrees. It is never stale: any change to the data or its meanings
 * makes a new dataset object, and with it new keys. A warehouse changes without telling us, so nothing of it is kept.
 */
export async function remember<T extends object>(
  dataset: StoredDataset,
  key: string,
  compute: () => Promise<T>,
  keep: (value: T) => boolean = () => true,
): Promise<T> {
  if (dataset.source.kind !== "duckdb") return compute();
  const state = memory();
  if (!state.marks.has(dataset)) state.marks.set(dataset, state.nextMark++);
  const fullKey = `${state.marks.get(dataset)} ${key}`;
  const known = state.values.get(fullKey);
  if (known) return known as T;
  const value = await compute();
  if (keep(value)) state.values.set(fullKey, value);
  return value;
}
