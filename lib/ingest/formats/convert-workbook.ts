import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { appError } from "@/lib/base/errors";
import { packagePath } from "@/lib/base/paths";
import { queryMegabytes } from "@/lib/engines/duckdb/memory";
import { msg } from "@/lib/present/messages";
import type { Workshop } from "../workshop";
import type { WorkbookKind } from "./to-xlsx";

const MOST_MINUTES = 5;

/**
 * Gives the path of an xlsx copy of an xls, xlsb or ods workbook, or of the tables in `markup` that is in UTF-8, so that
 * one reader serves them all. SheetJS holds a whole workbook in memory, so it runs in a process that can be ended.
 */
export async function asXlsx(shop: Workshop, path: string, kind: WorkbookKind): Promise<string> {
  const copy = shop.scratchFile();
  const command = [`--max-old-space-size=${queryMegabytes()}`, packagePath("dist", "convert-workbook.js")];
  const { stdout: complaint } = await promisify(execFile)(process.execPath, [...command, kind, path, copy], {
    env: { NODE_ENV: "production", TZ: "UTC" },
    signal: shop.signal,
    timeout: MOST_MINUTES * 60_000,
    killSignal: "SIGKILL",
  }).catch((cause) => {
    shop.signal.throwIfAborted();
    throw cause.signal ? appError(413, msg("workbook-too-complex")) : appError(500, msg("internal"), { cause });
  });
  if (/password|^Unsupported ODS Encryption|Encryption Flags/i.test(complaint)) throw appError(415, msg("file-locked"));
  if (/Cannot find Workbook stream|Unsupported file|Workbook is empty/i.test(complaint))
    throw appError(415, msg("not-a-table", { kind: kind === "markup" ? "HTML/XML" : undefined }));
  if (complaint) throw new Error(complaint);
  return copy;
}
