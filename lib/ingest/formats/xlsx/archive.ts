import type { Readable } from "node:stream";
import { promisify } from "node:util";
import { SaxesParser } from "saxes";
import yauzl, { type Entry, type Options, type ZipFile } from "yauzl";
import { sum } from "@/lib/base/lists";
import { checkUnpackedSize } from "../../limits";

export type Attributes = Record<string, string | undefined>;
/** Elements are named without their namespace prefix. */
type XmlHandlers = {
  open?(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
};

export type Archive = {
  has(name: string): boolean;
  /** A part's text, in pieces; none if the part is absent. */
  text(name: string): AsyncIterable<string>;
  close(): void;
};

const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

export async function openArchive(path: string, signal: AbortSignal): Promise<Archive> {
  const zip = await promisify<string, Options, ZipFile>(yauzl.open)(path, { autoClose: false });
  const entries = new Map<string, Entry>();
  try {
    zip.on("entry", (entry: Entry) => entries.set(entry.fileName.toLowerCase(), entry));
    await new Promise((resolve, reject) => zip.on("end", resolve).on("error", reject));
    // The reader holds each part to the size that it declares, so this needs no unpacking.
    checkUnpackedSize(sum([...entries.values()].map((entry) => entry.uncompressedSize)));
  } catch (error) {
    zip.close();
    throw error;
  }
  return {
    has: (name) => entries.has(name.toLowerCase()),
    async *text(name) {
      const entry = entries.get(name.toLowerCase());
      if (!entry) return;
      const stream = await promisify<Entry, Readable>(zip.openReadStream.bind(zip))(entry);
      for await (const piece of stream.setEncoding("utf8")) {
        signal.throwIfAborted();
        yield piece;
      }
    },
    close: () => zip.close(),
  };
}

export function xmlParser({ open, text, close }: XmlHandlers): SaxesParser {
  const parser = new SaxesParser({ position: false });
  if (open) parser.on("opentag", (tag) => open(localName(tag.name), tag.attributes as Attributes));
  if (close) parser.on("closetag", (tag) => close(localName(tag.name)));
  if (text) for (const event of ["text", "cdata"] as const) parser.on(event, text);
  return parser as SaxesParser;
}

export async function readXml(archive: Archive, name: string, handlers: XmlHandlers): Promise<void> {
  const parser = xmlParser(handlers);
  for await (const piece of archive.text(name)) parser.write(piece);
}
