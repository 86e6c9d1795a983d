import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import chardet from "chardet";
import iconv from "iconv-lite";
import { badInput } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import type { Workshop } from "../workshop";

export const UTF8 = "UTF-8";
const SAMPLE_BYTES = 128 * 1024;

export async function encodingOf(path: string, chosen?: string): Promise<string> {
  const encoding = chosen ?? (await chardet.detectFile(path, { sampleSize: SAMPLE_BYTES })) ?? UTF8;
  if (!iconv.encodingExists(encoding)) throw badInput(msg("unknown-encoding", { encoding }));
  return encoding === "ASCII" ? UTF8 : encoding;
}

export async function* readText(path: string, encoding: string): AsyncIterable<string> {
  const decoder = iconv.getDecoder(encoding);
  for await (const bytes of createReadStream(path)) yield decoder.write(bytes);
  yield decoder.end() ?? "";
}

/** The path of the same text in UTF-8, which is all that DuckDB reads. */
export async function asUtf8(shop: Workshop, path: string, encoding: string): Promise<string> {
  if (encoding === UTF8) return path;
  const copy = shop.scratchFile();
  await pipeline(readText(path, encoding), createWriteStream(copy), { signal: shop.signal });
  return copy;
}
