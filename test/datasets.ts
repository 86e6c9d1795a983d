import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { Readable } from "node:stream";
import { LOCAL_USER } from "@/lib/accounts/access";
import { importFile } from "@/lib/ingest/import-file";

export function uploadOfText(name: string, text: string | Uint8Array) {
  return { name, body: Readable.from([Buffer.from(text)]) };
}

export function datasetFromText(name: string, text: string | Uint8Array) {
  return importFile({ ...uploadOfText(name, text), ownerId: LOCAL_USER.id });
}

export function datasetFromFile(path: string) {
  return importFile({ name: basename(path), body: createReadStream(path), ownerId: LOCAL_USER.id });
}
