import { existsSync, readFileSync } from "node:fs";
import { LOCAL_USER } from "@/lib/accounts/access";
import { applyDraft, createDraft } from "@/lib/ingest/refresh/drafts";
import { previewDraft } from "@/lib/ingest/refresh/preview";
import { datasetFromText, uploadOfText } from "./datasets";

const FOLDERS = ["test/fixtures/refresh", "docs/guide/examples"];

/** A file is its lines, its bytes, or its name in one of the `FOLDERS`. */
function named(file): [string, Uint8Array | string] {
  if (typeof file === "string")
    return [file, readFileSync(FOLDERS.map((folder) => `${folder}/${file}`).find(existsSync))];
  return ["file.csv", Array.isArray(file) ? `${file.join("\n")}\n` : file];
}

export const start = (file) => datasetFromText(...named(file));

export const draftOf = (dataset, file) => createDraft(dataset, dataset.tables[0].name, uploadOfText(...named(file)));

export const previewOf = (draft, choices = {}) => previewDraft(draft, choices, { user: LOCAL_USER, locale: "en" });

export async function append(dataset, file, overlap = undefined) {
  return applyDraft(await draftOf(dataset, file), { mode: "append", overlap });
}

/** The dataset of the first file with each of the others appended. */
export async function appendAll([first, ...others]) {
  let dataset = await start(first);
  for (const file of others) dataset = await append(dataset, file);
  return dataset;
}
