import { mkdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { appError } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { processState } from "@/lib/base/process-state";
import type { StoredDataset, Table } from "@/lib/datasets/dataset";
import { datasetPath } from "@/lib/datasets/files";
import { msg } from "@/lib/present/messages";
import { storeTable } from "../build-table";
import { onSite } from "../publish";
import type { Site } from "../read-part";
import type { ReadOptions, Renames } from "../recipe";
import { discard, receive, type Upload } from "../staging";
import { attachTable, fileOf, tableAsRead } from "../stored-tables";
import { checkRenames, likelyRenames } from "./match-columns";
import { applyFile, type Choices, type NextFile } from "./next-file";
import { type NewFile, readNewFile } from "./read-new-file";

const MOST_DRAFTS = 50;
const DRAFT_MINUTES = 60;

/** A new file for a table, read but not yet applied: `read` is its table, in the database at `path`. */
export type Draft = NextFile & { id: string; path: string; read: Table; file: NewFile; suggested: Renames };

function drafts(): LRUCache<string, Draft> {
  const dispose = ({ incoming }: Draft, _: string, reason: LRUCache.DisposeReason): void => {
    if (reason !== "delete") discard(incoming.folder).catch(console.error);
  };
  return processState(
    "import-drafts",
    () => new LRUCache({ max: MOST_DRAFTS, ttl: DRAFT_MINUTES * 60_000, ttlAutopurge: true, dispose }),
  );
}

export async function createDraft(
  dataset: StoredDataset,
  name: string,
  upload: Upload & { options?: ReadOptions },
): Promise<Draft> {
  fileOf(dataset);
  const table = tableAsRead(dataset, name);
  // In the dataset's folder, so that it goes when the dataset does.
  const folder = datasetPath(dataset.id, `draft-${newId()}`);
  await mkdir(folder, { recursive: true });
  try {
    const next = {
      dataset,
      table,
      incoming: { original: await receive(upload, folder), folder },
      options: upload.options,
    };
    const path = join(folder, "draft.duckdb");
    async function read(site: Site): Promise<Draft> {
      const file = await readNewFile(site, next);
      const built = await storeTable(site, file.plan, file.rows);
      const suggested = likelyRenames(built.table, table, file.plain);
      return { ...next, id: newId(), path, read: built.table, file, suggested };
    }
    const job = { id: dataset.id, incoming: next.incoming, signal: upload.signal };
    const draft = await onSite(job, read, (made, built) => rename(built, path).then(() => made));
    drafts().set(draft.id, draft);
    return draft;
  } catch (error) {
    await discard(folder);
    throw error;
  }
}

/** A draft holds for the version that the user saw it against. */
export function requireDraft(dataset: StoredDataset, table: string, id: string): Draft {
  const draft = drafts().get(id);
  if (draft?.dataset.id !== dataset.id || draft.table.name !== table || draft.dataset.version !== dataset.version) {
    throw appError(404, msg("draft-expired"));
  }
  return { ...draft, dataset };
}

export function dropDraft({ id, incoming }: Draft): Promise<void> {
  drafts().delete(id);
  return discard(incoming.folder);
}

/** The draft's file, without reading it again. */
export async function draftFile(site: Site, { path, read, file }: Draft): Promise<NewFile> {
  const { table } = await attachTable(site, path, "draft", read);
  return { ...file, rows: { ...file.rows, table } };
}

export function checkDraftRenames({ read }: Draft, renames: Renames): void {
  checkRenames(
    renames,
    read.columns.map(({ name }) => name),
  );
}

export async function applyDraft(draft: Draft, choices: Choices, signal?: AbortSignal): Promise<StoredDataset> {
  checkDraftRenames(draft, choices.renames ?? []);
  const dataset = await applyFile(draft, (site) => draftFile(site, draft), choices, signal);
  await dropDraft(draft);
  return dataset;
}
