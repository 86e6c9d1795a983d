import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { processState } from "@/lib/base/process-state";
import { fold } from "@/lib/base/text-match";
import type { DatasetSchema, StoredDataset } from "@/lib/datasets/dataset";
import type { SavedTable } from "@/lib/datasets/meanings";
import { DAY } from "@/lib/plan/periods";
import type { Computed } from "@/lib/results/result";

const MOST_CHARACTERS = 16_000_000;

const letters = (text: string): string => fold(text).replace(/[^\p{L}\p{N}]/gu, "");

/** All that a saved call's result rests on. Any meaning counts unless it is named here as one that shapes no figure. */
function basisOf({ id, version, source }: StoredDataset, schema: DatasetSchema, saved: SavedTable): string {
  const { descriptions, verified, ignoredFindings, sharedLabels, shareResults, synonyms, tables, ...shaping } =
    schema.meanings;
  const before = tables.filter(({ name }) => schema.tables.some((table) => table.name === name));
  const columns = schema.tables.map(({ name, columns }) => [name, columns.map((one) => [one.name, one.type])]);
  const written = JSON.stringify([saved, before, shaping]);
  const words = letters(written);
  const used = synonyms.filter(({ word }) => words.includes(letters(word)));
  // A calendar stops at today.
  const basis = JSON.stringify([id, version, source, columns, written, used, Math.floor(Date.now() / DAY)]);
  return createHash("sha256").update(basis).digest("hex");
}

/** Every change of meanings opens a dataset anew. A file's saved analyses run again only if it may alter them. */
export async function keptResult(
  dataset: StoredDataset,
  schema: DatasetSchema,
  saved: SavedTable,
  compute: () => Promise<Computed>,
): Promise<Computed> {
  if (schema.kind !== "duckdb" || schema.within) return compute();
  const results = processState(
    "saved-results",
    () =>
      new LRUCache<string, Computed>({
        maxSize: MOST_CHARACTERS,
        sizeCalculation: (computed) => JSON.stringify(computed).length,
      }),
  );
  const key = basisOf(dataset, schema, saved);
  const computed = results.get(key) ?? (await compute());
  if (!results.has(key)) results.set(key, computed);
  return computed;
}
