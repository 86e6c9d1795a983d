import { type AppError, appError, isAppError } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";

/** DuckDB's error, for the user. It may quote cells. */
export function queryFailure(cause: unknown): AppError {
  if (isAppError(cause)) return cause;
  const reason = cause instanceof Error ? cause.message : String(cause);
  if (/^Out of Memory/i.test(reason)) return appError(422, msg("query-memory"), { cause });
  if (/^(IO|Serialization|Data Corruption) Error/i.test(reason) && !/No space left/.test(reason)) {
    return appError(500, msg("dataset-damaged"), { cause });
  }
  return appError(422, msg("query-failed", { reason: reason.split("\n\nLINE")[0] ?? reason }), { cause });
}
