import { z } from "zod";
import type { User } from "@/lib/accounts/access";
import { badInput } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { rule } from "@/lib/base/input-problems";
import { skippedNotes } from "@/lib/cleaning/replay";
import { getConnection, warehouseOf } from "@/lib/connections/repository";
import type { StoredDataset, Table } from "@/lib/datasets/dataset";
import { meaningsSchema } from "@/lib/datasets/meanings";
import { insertDataset, requireDataset, updateDataset } from "@/lib/datasets/repository";
import type { CleanStep } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { pathSql } from "@/lib/sql/quote";
import { cleanOnWarehouse } from "../cleaning/on-warehouse";
import { describeTable } from "./tables";

const part = z.string().regex(/^[^\0]{1,500}$/, rule("needs 1 to 500 characters", "应为 1 到 500 个字符"));

/** With `datasetId`, that dataset gets these tables, read afresh, and keeps its chats and meanings. */
export const tableChoiceSchema = z.object({
  name: z.string().trim().min(1).max(200).optional(),
  tables: z
    .array(z.tuple([part, part]))
    .min(1)
    .max(30),
  datasetId: z.string().optional(),
});

/** A table keeps the name that it had. A new one takes its own, or with its schema where that is taken. */
function nameTables(paths: string[][], before: Table[]): { name: string; path: string[] }[] {
  const taken = new Set(before.map(({ name }) => name.toLowerCase()));
  return [...new Map(paths.map((path) => [pathSql(path), path]))].map(([key, path]) => {
    const kept = before.find((table) => pathSql(table.path ?? []) === key)?.name;
    const choices = [path.at(-1) ?? "", path.join("_")];
    const name = kept ?? choices.find((choice) => !taken.has(choice.toLowerCase())) ?? `${choices[1]}_${taken.size}`;
    taken.add(name.toLowerCase());
    return { name, path };
  });
}

export async function chooseTables(
  user: User,
  connectionId: string,
  { name, tables: paths, datasetId }: z.infer<typeof tableChoiceSchema>,
  signal: AbortSignal,
): Promise<StoredDataset> {
  const warehouse = await warehouseOf(connectionId);
  const before = datasetId === undefined ? undefined : await requireDataset(user, datasetId, "write");
  if (before && (before.source.kind === "duckdb" || before.source.connectionId !== connectionId)) {
    throw badInput(msg("dataset-not-on-connection"));
  }
  const described = [];
  // One by one, so that none spends its time limit waiting for the others.
  for (const table of nameTables(paths, before?.tables ?? [])) {
    described.push(await describeTable(warehouse, table, signal));
  }
  const read = { tables: described.map(({ table }) => table), notes: described.flatMap(({ notes }) => notes) };
  if (before) {
    const stepsOf = (table: Table): CleanStep[] =>
      before.tables.find((old) => old.name === table.name)?.cleaning?.steps ?? [];
    const tables = await cleanOnWarehouse(
      before,
      read.tables.map((source) => ({ source, steps: stepsOf(source) })),
      signal,
    );
    const notes = [...read.notes, ...tables.flatMap(skippedNotes)];
    return updateDataset(before.id, (now) => ({ tables, notes, name: name ?? now.name, version: now.version + 1 }));
  }

  const connection = await getConnection(connectionId);
  const dataset: StoredDataset = {
    ...read,
    id: newId(),
    ownerId: user.id,
    name: name ?? (paths.length === 1 ? read.tables[0]?.name : undefined) ?? connection.name,
    version: 1,
    source: { kind: connection.kind, connectionId },
    meanings: meaningsSchema.parse({}),
    updatedAt: Date.now(),
  };
  await insertDataset(dataset);
  return dataset;
}
