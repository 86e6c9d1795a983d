import { isAscii } from "node:buffer";
import { createReadStream, createWriteStream } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { badInput } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import type { Workshop } from "../workshop";

export const UTF8 = "UTF-8";
const SCAN_BYTES = 4 * 2 ** 20;
const SAMPLE_BYTES = 128 * 1024;
/** With other single-byte encodings to choose from, a £ among figures is taken for a Polish, Russian or Thai letter. */
const GUESSED = "ascii utf-8 utf-16 utf-16-le utf-16-be utf-32 gb18030 big5hkscs cp932 euc_jis_2004 cp949 cp1252".split(
  " ",
);

/** Only bytes beyond ASCII tell encodings apart, so the sample starts at the first, on a boundary of UTF-32. */
async function sampleStart(file: FileHandle): Promise<number> {
  // One buffer for the whole file: a stream's new ones would cost more than the reading.
  const room = Buffer.allocUnsafe(SCAN_BYTES);
  for (let passed = 0; ; ) {
    const bytes = room.subarray(0, (await file.read(room)).bytesRead);
    if (bytes.length === 0) return 0;
    if (!isAscii(bytes)) return passed + (bytes.findIndex((byte) => byte > 127) & ~3);
    passed += bytes.length;
  }
}

async function tellingBytes(path: string): Promise<Buffer> {
  const file = await open(path);
  const start = await sampleStart(file).finally(() => file.close());
  return buffer(createReadStream(path, { start, end: start + SAMPLE_BYTES - 1 }));
}

export function guessEncoding(bytes: Buffer): string {
  return chardet.detect(bytes, { includeEncodings: GUESSED }).encoding ?? UTF8;
}

export async function encodingOf(path: string, chosen?: string): Promise<string> {
  const encoding = chosen ?? guessEncoding(await tellingBytes(path));
  if (!iconv.encodingExists(encoding)) throw badInput(msg("unknown-encoding", { encoding }));
  return /^(ascii|utf-8)$/i.test(encoding) ? UTF8 : encoding;
}

/** iconv-lite 0.7 takes the byte order of "UTF-16" from its mark; version 1 would not. */
export async function* readText(path: string, encoding: string, start = 0): AsyncIterable<string> {
  const decoder = iconv.getDecoder(encoding);
  for await (const bytes of createReadStream(path, { start })) yield decoder.write(bytes);
  yield decoder.end() ?? "";
}

/** The path of the same text in UTF-8, which is all that DuckDB reads. */
export async function asUtf8(shop: Workshop, path: string, encoding: string): Promise<string> {
  if (encoding === UTF8) return path;
  const copy = shop.scratchFile();
  await pipeline(readText(path, encoding), createWriteStream(copy), { signal: shop.signal });
  return copy;
}
