import { asCleaned, cleanEach, plainContext, replay, type Uncleaned } from "@/lib/cleaning/replay";
import type { StoredDataset, Table } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import { guessRowFacts } from "@/lib/datasets/find-row-facts";
import { sampleProfile } from "@/lib/datasets/sample-profile";
import { schemaColumns } from "@/lib/query/clean/cleaned-table";
import type { RunContext } from "@/lib/query/context";
import { compile, rowsOf } from "@/lib/query/run";
import { limit } from "@/lib/tree/rel";
import { sampleSize } from "../warehouse/tables";

// Nothing is written to a warehouse: its cleaned table is a query, which stands wherever the table is read.

async function cleanedQuery({ source, steps }: Uncleaned, context: RunContext): Promise<Table> {
  const replayed = await replay(source, steps, context);
  const { stage, rel } = replayed;
  const most = sampleSize(stage.columns.length);
  const sample = await rowsOf(limit(rel, most + 1), context);
  const rowCount = sample.length <= most ? sample.length : Math.max(sample.length, source.rowCount);
  const columns = schemaColumns(stage.columns).map((column, at) => {
    const cells = sample.slice(0, most).map((row) => row[at] ?? null);
    return { ...column, profile: sampleProfile(cells, column.type, rowCount) };
  });
  const made = { name: source.name, path: source.path, query: compile(rel, context).sql, rowCount, columns };
  return asCleaned({ ...made, facts: guessRowFacts(made, sample) }, replayed, { source, steps });
}

export function cleanOnWarehouse(dataset: StoredDataset, all: Uncleaned[], signal?: AbortSignal): Promise<Table[]> {
  return cleanEach(all, (one, tables) =>
    cleanedQuery(one, plainContext({ ...dataset, tables }, engineFor(dataset), signal)),
  );
}
