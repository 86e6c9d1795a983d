import { createWriteStream } from "node:fs";
import { mkdir, open, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { newId } from "@/lib/base/ids";
import { scratchFolder } from "@/lib/base/paths";
import { checkFileSize } from "./limits";
import type { Original } from "./recipe";

export type Upload = { name: string; body: AsyncIterable<Uint8Array>; signal?: AbortSignal };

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

/** Streams an upload into the folder. It is not synced yet. */
export async function receive({ name, body, signal }: Upload, folder: string): Promise<Original> {
  const file = ORIGINAL + newId();
  async function* measured(): AsyncIterable<Uint8Array> {
    let bytes = 0;
    for await (const chunk of body) {
      bytes += chunk.length;
      checkFileSize(bytes);
      yield chunk;
    }
  }
  await pipeline(measured(), createWriteStream(join(folder, file), { highWaterMark: WRITE_BYTES }), { signal });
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
