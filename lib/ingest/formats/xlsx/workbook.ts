import { posix } from "node:path";
import { appError } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import type { Workshop } from "../../workshop";
import type { Sheet } from "../sheet";
import { type Archive, openArchive, readXml } from "./archive";
import { type DateSystem, readStyles } from "./styles";
import { openWorksheet, unescapeText } from "./worksheet";

const WORKBOOK = "xl/workbook.xml";

async function readStrings(archive: Archive, part: string): Promise<string[]> {
  const strings: string[] = [];
  let [current, reading, phonetic] = ["", false, false];
  await readXml(archive, part, {
    open(name) {
      if (name === "rPh") phonetic = true;
      reading = name === "t" && !phonetic;
    },
    text(text) {
      if (reading) current += text;
    },
    close(name) {
      reading = false;
      if (name === "rPh") phonetic = false;
      if (name !== "si") return;
      strings.push(unescapeText(current));
      current = "";
    },
  });
  return strings;
}

async function readSheets(shop: Workshop, archive: Archive, only?: string[]): Promise<Sheet[]> {
  if (!archive.has(WORKBOOK)) throw appError(415, msg("not-a-table", { kind: "application/zip" }));
  const parts: { id?: string; kind: string; path: string }[] = [];
  await readXml(archive, "xl/_rels/workbook.xml.rels", {
    open(_, { Id: id, Type: type = "", Target: target = "" }) {
      parts.push({ id, kind: posix.basename(type), path: posix.resolve("/xl", target).slice(1) });
    },
  });
  const listed: { name: string; path: string }[] = [];
  let system: DateSystem = 1900;
  await readXml(archive, WORKBOOK, {
    open(tag, attributes) {
      if (tag === "workbookPr" && /^(1|true)$/.test(attributes.date1904 ?? "")) system = 1904;
      const id = Object.entries(attributes).find(([name]) => name.endsWith(":id"))?.[1];
      const part = parts.find((each) => each.id === id && each.kind === "worksheet");
      if (tag === "sheet" && part) listed.push({ name: attributes.name ?? "", path: part.path });
    },
  });
  const pathOf = (kind: string): string => parts.find((part) => part.kind === kind)?.path ?? `xl/${kind}.xml`;
  const strings = await readStrings(archive, pathOf("sharedStrings"));
  const book = { archive, strings, styles: await readStyles(archive, pathOf("styles")), system };
  const sheets: Sheet[] = [];
  for (const { name, path } of listed) {
    if (!only || only.includes(name)) sheets.push(await openWorksheet(shop, book, name, path));
  }
  return sheets;
}

/** Streams each sheet, or those named in `only`, into a scratch file. Only the shared strings are held in memory. */
export async function openWorkbook(shop: Workshop, path: string, only?: string[]): Promise<Sheet[]> {
  const archive = await openArchive(path, shop.signal);
  try {
    return await readSheets(shop, archive, only);
  } finally {
    archive.close();
  }
}
