import { createReadStream, createWriteStream } from "node:fs";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import { createGunzip } from "node:zlib";
import iconv from "iconv-lite";
import yauzl, { type Entry, type Options, type ZipFile } from "yauzl";
import { appError } from "@/lib/base/errors";
import { sumOf } from "@/lib/base/lists";
import { msg } from "@/lib/present/messages";
import type { Workshop } from "../workshop";
import { guessEncoding, UTF8 } from "./decode";

/** A workshop that counts the bytes which an upload unpacks to. */
export type Unpacker = Workshop & { unpacks(bytes: number): void };

export type Archive = {
  names: string[];
  has(name: string): boolean;
  /** A part's text, in pieces; none if the part is absent. */
  text(name: string): AsyncIterable<string>;
  /** Gives the path of a scratch file that holds the part. */
  extract(name: string): Promise<string>;
};

const NAMED_IN_UTF8 = 0x800;

/** By name. Windows writes names in its own code page, and does not say which. */
async function entriesOf(zip: ZipFile): Promise<Map<string, Entry>> {
  const entries: Entry[] = [];
  zip.on("entry", (entry: Entry) => entries.push(entry));
  await new Promise((resolve, reject) => zip.on("end", resolve).on("error", reject));
  const guessed = guessEncoding(Buffer.concat(entries.slice(0, 1000).map(({ fileNameRaw }) => fileNameRaw)));
  const nameOf = ({ fileNameRaw, generalPurposeBitFlag }: Entry): string =>
    iconv.decode(fileNameRaw, generalPurposeBitFlag & NAMED_IN_UTF8 ? UTF8 : guessed).replaceAll("\\", "/");
  return new Map(entries.map((entry) => [nameOf(entry), entry]));
}

/** A name in the archive never becomes a path on the disk. */
export async function inArchive<T>(shop: Unpacker, path: string, use: (archive: Archive) => Promise<T>): Promise<T> {
  const zip = await promisify<string, Options, ZipFile>(yauzl.open)(path, { autoClose: false, decodeStrings: false });
  try {
    const entries = await entriesOf(zip);
    const all = [...entries.values()];
    if (all.some((entry) => entry.isEncrypted())) throw appError(415, msg("file-locked"));
    // The reader holds each part to the size that it declares, so this needs no unpacking.
    shop.unpacks(sumOf(all, (entry) => entry.uncompressedSize));
    const anyCase = new Map([...entries].map(([name, entry]) => [name.toLowerCase(), entry]));
    const entryOf = (name: string): Entry | undefined => entries.get(name) ?? anyCase.get(name.toLowerCase());
    const read = promisify<Entry, Readable>(zip.openReadStream.bind(zip));
    return await use({
      names: [...entries.keys()],
      has: (name) => entryOf(name) !== undefined,
      async *text(name) {
        const entry = entryOf(name);
        if (!entry) return;
        for await (const piece of (await read(entry)).setEncoding("utf8")) {
          shop.signal.throwIfAborted();
          yield piece;
        }
      },
      async extract(name) {
        const [entry, copy] = [entryOf(name), shop.scratchFile()];
        await pipeline(entry ? await read(entry) : [], createWriteStream(copy), { signal: shop.signal });
        return copy;
      },
    });
  } finally {
    zip.close();
  }
}

/** Gives the path of a scratch file that holds a gzip file's contents. */
export async function gunzipped(shop: Unpacker, path: string): Promise<string> {
  const copy = shop.scratchFile();
  async function* counted(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    for await (const chunk of chunks) {
      shop.unpacks(chunk.length);
      yield chunk;
    }
  }
  const gunzip = createGunzip({ chunkSize: 2 ** 20 });
  await pipeline(createReadStream(path), gunzip, counted, createWriteStream(copy), { signal: shop.signal });
  return copy;
}
