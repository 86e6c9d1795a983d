import { basename } from "node:path";
import { Readable } from "node:stream";
import { LOCAL_USER } from "@/lib/accounts/access";
import { addTables, importFile } from "@/lib/ingest/import-file";

export function uploadOfText(name: string, text: string | Uint8Array) {
  return { name, body: Readable.from([Buffer.from(text)]) };
}

export function datasetFromText(name: string, text: string | Uint8Array) {
  return importFile({ ...uploadOfText(name, text), ownerId: LOCAL_USER.id });
}

export function datasetFromFile(path: string) {
  return importFile({ name: basename(path), body: { path }, ownerId: LOCAL_USER.id });
}

/** One dataset of several files, given as their names and texts. */
export async function datasetFromTables(files: Record<string, string>) {
  const [[name, text], ...rest] = Object.entries(files);
  let dataset = await datasetFromText(name, text);
  for (const file of rest) dataset = await addTables(dataset, { ...uploadOfText(...file), ownerId: LOCAL_USER.id });
  return dataset;
}
