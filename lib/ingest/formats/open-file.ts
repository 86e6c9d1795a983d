import { basename, posix } from "node:path";
import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { stripVTControlCharacters } from "node:util";
import { type FileTypeResult, fileTypeFromFile } from "file-type";
import { appError, badInput, isAppError } from "@/lib/base/errors";
import { uniqueNamer } from "@/lib/base/free-name";
import { type Message, msg } from "@/lib/present/messages";
import { stemOf } from "../layout/column-names";
import { checkFileCount, unpackedMeter } from "../limits";
import type { ReadOptions } from "../recipe";
import type { Workshop } from "../workshop";
import { type Archive, gunzipped, inArchive, type Unpacker } from "./archive";
import { asXlsx } from "./convert-workbook";
import { asUtf8, encodingOf, readText } from "./decode";
import { openDelimited } from "./delimited";
import { openJson } from "./json";
import { openParquet } from "./parquet";
import type { Sheet } from "./sheet";
import { splitTables, wholeSheetName } from "./split-tables";
import type { WorkbookKind } from "./to-xlsx";
import { openXlsx, type Wants } from "./xlsx/workbook";

/** `depth` counts the archives that the file came in. */
type Job = { options: ReadOptions; wants: Wants; depth: number };

const SAMPLE_LENGTH = 48_000;
const MOST_LAYERS = 2;
const MARKUP = /^\s*<(\?xml|!doctype|!--|(html|head|meta|style|body|div|table)\b)/i;
const JSON_START = /^\s*(\{\s*("[^\n]*"\s*:|\})|\[\s*([[{\]]|("[^\n]*"|[\d.]+)\s*,[^\n]*(\]\s*)?$))/;

/** The start of a text, cut after a whole line. */
async function sampleOf(path: string, encoding: string): Promise<string> {
  let text = "";
  for await (const chunk of readText(path, encoding)) {
    text += chunk;
    if (text.length < SAMPLE_LENGTH) continue;
    return text.slice(0, Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1 || undefined);
  }
  return text;
}

/** A parser's complaint about the file, as a refusal. Anything else is passed on. */
export function unreadable(cause: unknown, format: string): unknown {
  if (
    isAppError(cause) ||
    !(cause instanceof Error) ||
    cause.name === "AbortError" ||
    ("errno" in cause && "syscall" in cause)
  )
    return cause;
  if (/^(Out of Memory|INTERRUPT)|No space left/i.test(cause.message)) return cause;
  // DuckDB quotes the file's place on the server.
  const reason = cause.message.split("\n")[0]?.replace(/ ?(in file |file )?["']?\/[^\s"']{20,}["']?/g, "") ?? "";
  return appError(400, msg("file-damaged", { format, reason }), { cause });
}

function opening<T>(format: string, work: Promise<T>): Promise<T> {
  return work.catch((cause) => Promise.reject(unreadable(cause, format)));
}

async function openText(shop: Unpacker, path: string, job: Job, kind?: FileTypeResult): Promise<Sheet[]> {
  const { options } = job;
  const encoding = await encodingOf(path, options.encoding);
  const sample = await sampleOf(path, encoding);
  // Signatures are short: "BMI,age" begins like a bitmap. Only control characters prove that it is no text.
  const controls = stripVTControlCharacters(sample).match(/(?![\s\cA\cZ\x7f-\x9f])\p{Cc}/gu)?.length ?? 0;
  if (controls > Math.max(2, sample.length / 100) || /^(pdf|rtf|tar)$/.test(kind?.ext ?? "")) {
    throw appError(415, msg("not-a-table", { kind: kind?.mime }));
  }
  if (MARKUP.test(sample)) {
    const sheets = await opening("HTML/XML", openConverted(shop, await asUtf8(shop, path, encoding), "markup", job));
    return sheets.map((sheet) => ({ ...sheet, encoding }));
  }
  if (sample.trim() === "" && sample.length < SAMPLE_LENGTH / 2) throw badInput(msg("file-empty"));
  if (!options.separator && JSON_START.test(sample))
    return [await opening("JSON", openJson(shop, await asUtf8(shop, path, encoding)))];
  return [await openDelimited(shop, { path, encoding, sample }, options)];
}

async function openConverted(shop: Unpacker, path: string, kind: WorkbookKind, job: Job): Promise<Sheet[]> {
  return inArchive(
    shop,
    await asXlsx(shop, path, kind),
    async (archive) => (await openXlsx(shop, archive, job.wants)) ?? [],
  );
}

/** The sheets of each file in an archive, named after it. A lone file is read as if it had come unpacked. */
async function openMembers(shop: Unpacker, archive: Archive, job: Job): Promise<Sheet[]> {
  const files = archive.names.filter((name) => !/\/$|(^|\/)(\.[^./]|__MACOSX\/|~\$)/.test(name));
  checkFileCount(files.length);
  const inner = { ...job, depth: job.depth + 1 };
  if (files[0] && files.length === 1) return openSheets(shop, await archive.extract(files[0]), inner);
  const claim = uniqueNamer();
  const sheets: Sheet[] = [];
  const others: string[] = [];
  for (const file of files) {
    const stem = claim(stemOf(posix.basename(file)));
    const own = await openSheets(shop, await archive.extract(file), { ...inner, wants: () => true }).catch((error) => {
      if (!isAppError(error) || !/^(not-a-table|file-empty)$/.test(error.detail.code)) throw error;
      others.push(file);
      return [];
    });
    const filled = own.filter(({ head }) => head.length > 0);
    for (const sheet of filled)
      sheets.push({ ...sheet, name: filled.length > 1 ? claim(`${stem} ${sheet.name}`) : stem });
  }
  if (sheets.length === 0) throw appError(415, msg("not-a-table", { kind: "application/zip" }));
  return noted(sheets, others.length > 0 ? [msg("files-left-out", { files: others })] : []);
}

function openZip(shop: Unpacker, path: string, job: Job, { ext, mime }: FileTypeResult): Promise<Sheet[]> {
  return inArchive(shop, path, async (archive) => {
    if (ext === "ods" || archive.has("xl/workbook.bin")) {
      // SheetJS would unpack a part to any size, whatever size it declares.
      for (const name of archive.names) await finished(Readable.from(archive.text(name)).resume());
      return openConverted(shop, path, ext === "ods" ? "ods" : "excel", job);
    }
    const sheets = await openXlsx(shop, archive, job.wants);
    if (sheets) return sheets;
    if (ext !== "zip" || job.depth >= MOST_LAYERS) throw appError(415, msg("not-a-table", { kind: mime }));
    return openMembers(shop, archive, job);
  });
}

async function openSheets(shop: Unpacker, path: string, job: Job): Promise<Sheet[]> {
  const kind = await fileTypeFromFile(path).catch(() => undefined);
  if (kind?.ext === "parquet") return [await opening("Parquet", openParquet(shop, path, job.options))];
  if (kind?.ext === "cfb") return opening("xls", openConverted(shop, path, "excel", job));
  if (kind && /^(zip|xl[st][xm]|ods)$/.test(kind.ext)) return opening(kind.ext, openZip(shop, path, job, kind));
  if (kind?.ext === "gz" && job.depth < MOST_LAYERS)
    return openSheets(shop, await opening("gzip", gunzipped(shop, path)), { ...job, depth: job.depth + 1 });
  return openText(shop, path, job, kind);
}

/** What is said of a whole file goes with its first sheet that shows. */
function noted(sheets: Sheet[], notes: Message[]): Sheet[] {
  const first = sheets.find(({ hidden }) => !hidden);
  return sheets.map((sheet) => (sheet === first ? { ...sheet, notes: [...(sheet.notes ?? []), ...notes] } : sheet));
}

/** Hidden sheets stay out, unless they are named or there is nothing else. */
function withoutHidden(sheets: Sheet[], named: string[] = []): Sheet[] {
  const shown = sheets.filter(({ name, hidden }) => !hidden || named.includes(name));
  if (shown.length === 0) return sheets;
  const hiddenSheets = sheets.filter((sheet) => !shown.includes(sheet)).map(({ name }) => name);
  if (hiddenSheets.length === 0) return sheets;
  return shown.map((sheet) => ({ ...sheet, hiddenSheets }));
}

/**
 * A file's sheets that hold anything, or `only` those named; hidden ones must be `revealed`. Its content says what it
 * is, whatever its name.
 */
export async function openFile(
  shop: Workshop,
  path: string,
  options: ReadOptions,
  only?: string[],
  revealed = only,
): Promise<Sheet[]> {
  const named = only?.map(wholeSheetName);
  const wants = (name: string, hidden: boolean): boolean => hidden || !named || named.includes(name);
  const all = await openSheets({ ...shop, unpacks: unpackedMeter() }, path, { options, wants, depth: 0 });
  const choices = options.rows?.filter(({ file }) => file === basename(path)) ?? [];
  return withoutHidden(
    all.filter(({ head }) => head.length > 0),
    revealed?.map(wholeSheetName),
  )
    .flatMap((sheet) => splitTables(shop, sheet, only?.includes(sheet.name)))
    .filter(({ name }) => !only || only.includes(name))
    .map((sheet) => {
      const own = choices.filter((choice) => choice.sheet === sheet.name);
      return { ...sheet, chosen: new Map(own.map(({ row, keep }) => [row, keep])) };
    });
}
