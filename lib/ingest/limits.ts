import { appError } from "@/lib/base/errors";
import { numberSetting } from "@/lib/base/settings";
import { msg } from "@/lib/present/messages";

const MEGABYTE = 2 ** 20;

export function checkFileSize(bytes: number): void {
  const megabytes = numberSetting("ASKFRAME_MAX_UPLOAD_MB", 2048);
  if (bytes > megabytes * MEGABYTE) throw appError(413, msg("file-too-large", { megabytes }));
}

export function checkUnpackedSize(bytes: number): void {
  const megabytes = numberSetting("ASKFRAME_MAX_UNPACKED_MB", 1024);
  if (bytes > megabytes * MEGABYTE) throw appError(413, msg("workbook-too-large", { megabytes }));
}

export function checkWidth(columns: number): void {
  const most = numberSetting("ASKFRAME_MAX_COLUMNS", 2000);
  if (columns > most) throw appError(413, msg("too-many-columns", { columns, most }));
}

/** A longer row is nearly always a quote that was never closed. */
export const MOST_ROW_BYTES = 16 * MEGABYTE;
