import { rm } from "node:fs/promises";
import type { DuckDBInstance } from "@duckdb/node-api";
import { processState } from "@/lib/base/process-state";
import { openReadOnly } from "./open";

const MOST_IDLE = 8;

type Entry = { instance?: Promise<DuckDBInstance>; readers: number; retired: boolean };
export type Lease = { instance: DuckDBInstance; release(): Promise<void> };

/** By file, least recently used first. */
function entries(): Map<string, Entry> {
  return processState("duckdb-pool", () => new Map());
}

async function close(path: string, entry: Entry): Promise<void> {
  entries().delete(path);
  // One that failed to open has already told its readers.
  (await entry.instance?.catch(() => undefined))?.closeSync();
  if (entry.retired) await rm(path, { force: true });
}

async function closeSurplus(): Promise<void> {
  const idle = [...entries()].filter(([, entry]) => entry.readers === 0);
  const surplus = idle.filter(([, entry], index) => entry.retired || index < idle.length - MOST_IDLE);
  await Promise.all(surplus.map(([path, entry]) => close(path, entry)));
}

export function isOpen(path: string): boolean {
  return entries().get(path)?.instance !== undefined;
}

function enter(path: string): { entry: Entry; release(): Promise<void> } {
  const entry = entries().get(path) ?? { readers: 0, retired: false };
  entries().delete(path);
  entries().set(path, entry);
  entry.readers++;
  const release = (): Promise<void> => {
    entry.readers--;
    return closeSurplus();
  };
  return { entry, release };
}

/** Keeps a file from being deleted until the function that it gives is called. */
export function holdFile(path: string): () => Promise<void> {
  return enter(path).release;
}

export async function lease(path: string): Promise<Lease> {
  const { entry, release } = enter(path);
  entry.instance ??= openReadOnly(path, { keeps: true });
  try {
    return { instance: await entry.instance, release };
  } catch (error) {
    entry.instance = undefined;
    await release();
    throw error;
  }
}

/** Deletes a dataset file, at once or when its last reader is done. */
export async function retireFile(path: string): Promise<void> {
  const entry = entries().get(path);
  if (!entry) return rm(path, { force: true });
  entry.retired = true;
  await closeSurplus();
}
