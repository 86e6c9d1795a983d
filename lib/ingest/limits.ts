import { appError } from "@/lib/base/errors";
import { numberSetting } from "@/lib/base/settings";
import { msg } from "@/lib/present/messages";

const MEGABYTE = 2 ** 20;

export function checkFileSize(bytes: number): void {
  const megabytes = numberSetting("ASKFRAME_MAX_UPLOAD_MB", 2048);
  if (bytes > megabytes * MEGABYTE) throw appError(413, msg("file-too-large", { megabytes }));
}

/** Gives a function that adds up what one upload unpacks to, in however many layers, and refuses too much. */
export function unpackedMeter(): (bytes: number) => void {
  const megabytes = numberSetting("ASKFRAME_MAX_UNPACKED_MB", 1024);
  let total = 0;
  return (bytes) => {
    total += bytes;
    if (total > megabytes * MEGABYTE) throw appError(413, msg("workbook-too-large", { megabytes }));
  };
}

const MOST_FILES = 1000;

export function checkFileCount(files: number): void {
  if (files > MOST_FILES) throw appError(413, msg("too-many-files", { files, most: MOST_FILES }));
}

export function checkWidth(columns: number): void {
  const most = numberSetting("ASKFRAME_MAX_COLUMNS", 2000);
  if (columns > most) throw appError(413, msg("too-many-columns", { columns, most }));
}

export const MOST_ROW_BYTES = 16 * MEGABYTE;

export function checkRowLength(length: number, row: number): void {
  if (length > MOST_ROW_BYTES) throw appError(413, msg("row-too-long", { row, megabytes: MOST_ROW_BYTES / MEGABYTE }));
}
