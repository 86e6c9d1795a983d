import { posix } from "node:path";
import type { Workshop } from "../../workshop";
import type { Archive } from "../archive";
import type { Sheet } from "../sheet";
import { type DateSystem, readStyles } from "./styles";
import { openWorksheet, unescapeText } from "./worksheet";
import { isOn, readXml } from "./xml";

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

type Related = { id?: string; kind: string; path: string };

/** The parts that a part refers to. The package itself is the part "". */
async function relatedTo(archive: Archive, part: string): Promise<Related[]> {
  const folder = posix.dirname(part);
  const parts: Related[] = [];
  await readXml(archive, posix.join(folder, "_rels", `${posix.basename(part)}.rels`), {
    open(_, { Id: id, Type: type = "", Target: target = "" }) {
      parts.push({ id, kind: posix.basename(type), path: posix.resolve("/", folder, target).slice(1) });
    },
  });
  return parts;
}

/** Whether a sheet is needed. */
export type Wants = (name: string, hidden: boolean) => boolean;

/** Streams each sheet into a scratch file, if the archive is a workbook. Only the shared strings are held in memory. */
export async function openXlsx(shop: Workshop, archive: Archive, wants: Wants): Promise<Sheet[] | undefined> {
  const main = (await relatedTo(archive, "")).find(({ kind }) => kind === "officeDocument")?.path ?? "xl/workbook.xml";
  if (!archive.has(main)) return undefined;
  const parts = await relatedTo(archive, main);
  const listed: { name: string; path: string; hidden: boolean }[] = [];
  const settings = { system: 1900 as DateSystem, recalculates: false };
  await readXml(archive, main, {
    open(tag, attributes) {
      if (tag === "workbookPr" && isOn(attributes.date1904)) settings.system = 1904;
      if (tag === "calcPr") settings.recalculates = isOn(attributes.fullCalcOnLoad);
      if (tag !== "sheet") return;
      const id = Object.entries(attributes).find(([name]) => name.endsWith(":id"))?.[1];
      const part = parts.find((each) => each.id === id && each.kind === "worksheet");
      const { name = "", state = "" } = attributes;
      if (part) listed.push({ name, path: part.path, hidden: /hidden/i.test(state) });
    },
  });
  // Documents and slides are packed in the same way.
  if (listed.length === 0) return undefined;
  const pathOf = (kind: string): string => parts.find((part) => part.kind === kind)?.path ?? `xl/${kind}.xml`;
  const strings = await readStrings(archive, pathOf("sharedStrings"));
  const book = { archive, strings, styles: await readStyles(archive, pathOf("styles")), ...settings };
  const sheets: Sheet[] = [];
  for (const { name, path, hidden } of listed) {
    if (wants(name, hidden)) sheets.push({ ...(await openWorksheet(shop, book, path)), name, hidden });
  }
  return sheets;
}
