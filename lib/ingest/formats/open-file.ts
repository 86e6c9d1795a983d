import { stripVTControlCharacters } from "node:util";
import { fileTypeFromFile } from "file-type";
import { appError, badInput, isAppError } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import type { ReadOptions } from "../recipe";
import type { Workshop } from "../workshop";
import { asUtf8, encodingOf, readText } from "./decode";
import { openDelimited } from "./delimited";
import { openJson } from "./json";
import { openParquet } from "./parquet";
import type { Sheet } from "./sheet";
import { splitTables, wholeSheetName } from "./split-tables";
import { openWorkbook } from "./xlsx/workbook";

const SAMPLE_LENGTH = 48_000;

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

async function openSheets(shop: Workshop, path: string, options: ReadOptions, only?: string[]): Promise<Sheet[]> {
  const kind = await fileTypeFromFile(path).catch(() => undefined);
  if (kind?.ext === "parquet") return [await opening("Parquet", openParquet(shop, path, options))];
  if (/^(zip|xl[st][xm])$/.test(kind?.ext ?? "")) return opening("xlsx", openWorkbook(shop, path, only));

  const encoding = await encodingOf(path, options.encoding);
  const sample = await sampleOf(path, encoding);
  // Signatures are short: "BMI,age" begins like a bitmap. Only control characters prove that it is no text.
  const controls = stripVTControlCharacters(sample).match(/(?![\s\cA\cZ\x7f-\x9f])\p{Cc}/gu)?.length ?? 0;
  if (controls > Math.max(2, sample.length / 100) || /^(pdf|rtf)$/.test(kind?.ext ?? "")) {
    throw appError(415, kind?.ext === "cfb" ? msg("old-workbook") : msg("not-a-table", { kind: kind?.mime }));
  }
  if (/^\s*<(\?xml|!doctype|html|table)/i.test(sample)) throw appError(415, msg("not-a-table", { kind: "HTML/XML" }));
  if (sample.trim() === "" && sample.length < SAMPLE_LENGTH / 2) throw badInput(msg("file-empty"));
  if (
    !options.separator &&
    /^\s*(\{\s*("[^\n]*"\s*:|\})|\[\s*([[{\]]|("[^\n]*"|[\d.]+)\s*,[^\n]*(\]\s*)?$))/.test(sample)
  ) {
    return [await opening("JSON", openJson(shop, await asUtf8(shop, path, encoding)))];
  }
  return [await openDelimited(shop, { path, encoding, sample }, options)];
}

/** A file's sheets that hold anything, or `only` those named. Its content says what it is, whatever its name. */
export async function openFile(shop: Workshop, path: string, options: ReadOptions, only?: string[]): Promise<Sheet[]> {
  const sheets = await openSheets(shop, path, options, only?.map(wholeSheetName));
  return sheets
    .flatMap((sheet) => splitTables(shop, sheet))
    .filter(({ name, head }) => head.length > 0 && (!only || only.includes(name)));
}
