import { isDeepStrictEqual } from "node:util";
import { appError, badInput } from "@/lib/base/errors";
import { looksUp, plainContext, replay, skippedNotes, sourceOf } from "@/lib/cleaning/replay";
import type { StoredDataset, Table } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import { holdData, updateDataset } from "@/lib/datasets/repository";
import type { CleanStep } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { publishVersion } from "../publish";
import { recipeOf, requireTable } from "../stored-tables";
import { copyAsRead } from "./in-file";
import { cleanOnWarehouse } from "./on-warehouse";

/** A step that a new file broke may stay until the user gets to it, but no change may break another. */
async function checkSteps(
  dataset: StoredDataset,
  table: Table,
  steps: CleanStep[],
  signal?: AbortSignal,
): Promise<void> {
  const broken = table.cleaning?.skipped.map(({ at }) => table.cleaning?.steps[at]) ?? [];
  const { skipped } = await holdData(dataset, (held) => {
    if (held !== dataset) throw appError(409, msg("dataset-changed"));
    return replay(sourceOf(table), steps, plainContext(dataset, engineFor(dataset), signal));
  });
  const fault = skipped.find(({ at }) => !broken.some((step) => isDeepStrictEqual(step, steps[at])));
  if (fault) throw badInput(msg("clean-step-fails", { place: fault.at + 1, problem: fault.problem }));
}

async function keepOnWarehouse(
  dataset: StoredDataset,
  table: Table,
  steps: CleanStep[],
  signal?: AbortSignal,
): Promise<StoredDataset> {
  const all = dataset.tables.map((one) => {
    const own = one === table ? steps : (one.cleaning?.steps ?? []);
    return { source: sourceOf(one), steps: own, done: one === table || looksUp(own)[0] ? undefined : one };
  });
  const tables = await cleanOnWarehouse(dataset, all, signal);
  return updateDataset(dataset.id, ({ version, notes }) => {
    if (version !== dataset.version) throw appError(409, msg("dataset-changed"));
    const others = notes.filter(({ code }) => code !== "clean-step-skipped");
    return { tables, notes: [...others, ...tables.flatMap(skippedNotes)], version: version + 1 };
  });
}

/** Makes these the table's cleaning steps, in place of those that it had. Its original is not touched. */
export async function keepSteps(
  dataset: StoredDataset,
  name: string,
  steps: CleanStep[],
  signal?: AbortSignal,
): Promise<StoredDataset> {
  const table = requireTable(dataset, name);
  await checkSteps(dataset, table, steps, signal);
  if (dataset.source.kind !== "duckdb") return keepOnWarehouse(dataset, table, steps, signal);
  const recipe = { ...recipeOf(dataset, name), clean: steps };
  return publishVersion(dataset, {
    signal,
    replaced: [name],
    undoable: "clean",
    build: async (site) => [{ table: await copyAsRead(site, dataset, table), recipe }],
  });
}
