import { constants, createWriteStream } from "node:fs";
import { chmod, copyFile, mkdir, open, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { newId } from "@/lib/base/ids";
import { scratchFolder } from "@/lib/base/paths";
import { checkFileSize } from "./limits";
import type { Original } from "./recipe";

/** The `body` is the bytes as they arrive, or a file on this machine. */
export type Upload = { name: string; body: AsyncIterable<Uint8Array> | { path: string }; signal?: AbortSignal };

const ORIGINAL = "original-";
const WRITE_BYTES = 4 * 2 ** 20;

export function discard(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true });
}

/** Gives `work` a scratch folder, which is gone afterwards whatever happens. */
export async function staged<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = join(scratchFolder(), newId());
  await mkdir(folder);
  try {
    return await work(folder);
  } finally {
    await discard(folder);
  }
}

async function* withinLimit(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    checkFileSize(bytes);
    yield chunk;
  }
}

/** Not a link, since the user may overwrite their file. A file system that can share the blocks copies nothing. */
async function keepCopy(from: string, to: string): Promise<void> {
  checkFileSize((await stat(from)).size);
  await copyFile(from, to, constants.COPYFILE_FICLONE);
  // A copy of a read-only file could not be opened to sync it.
  await chmod(to, 0o600);
}

/** Puts an upload into the folder. It is not synced yet. */
export async function receive({ name, body, signal }: Upload, folder: string): Promise<Original> {
  const file = ORIGINAL + newId();
  const path = join(folder, file);
  if (Symbol.asyncIterator in body)
    await pipeline(withinLimit(body), createWriteStream(path, { highWaterMark: WRITE_BYTES }), { signal });
  else await keepCopy(body.path, path);
  return { file, name: name.split(/[\\/]/).at(-1) || name };
}

/** The size of the uploads in these folders. One that is not there, or goes meanwhile, has none. */
export async function originalBytes(folders: string[]): Promise<number> {
  let bytes = 0;
  for (const folder of folders) {
    const files = (await readdir(folder).catch(() => [])).filter((file) => file.startsWith(ORIGINAL));
    for (const file of files) bytes += (await stat(join(folder, file)).catch(() => undefined))?.size ?? 0;
  }
  return bytes;
}

/** Makes a file's bytes, or a folder's list of files, survive a power cut. */
export async function syncToDisk(path: string, kind: "file" | "folder"): Promise<void> {
  // Windows can't open a folder, and has no need to.
  if (kind === "folder" && process.platform === "win32") return;
  const handle = await open(path, kind === "file" ? "r+" : "r");
  await handle.sync().finally(() => handle.close());
}
