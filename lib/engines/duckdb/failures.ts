import { type AppError, appError, isAppError } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";

const WIDE = /[\p{Script=Han}\u3000-\u30ff\uff01-\uff60]/u;

/** The SQL that the carets under DuckDB's quoted line point at. They count columns of a terminal. */
function nearIn(error: string): string | undefined {
  const [, line = "", indent, carets = ""] = /\n\n(LINE \d+: .*)\n( *)(\^+)\s*$/.exec(error) ?? [];
  if (indent === undefined) return undefined;
  const cells = [...line].flatMap((letter) => (WIDE.test(letter) ? [letter, ""] : letter));
  const end = indent.length + carets.length;
  return cells.slice(indent.length, end).join("") + (/^[\p{L}\p{N}_]*/u.exec(cells.slice(end).join(""))?.[0] ?? "");
}

/** DuckDB's error, for the user. It may quote cells. */
export function queryFailure(cause: unknown): AppError {
  if (isAppError(cause)) return cause;
  const reason = cause instanceof Error ? cause.message : String(cause);
  if (/^Out of Memory/i.test(reason)) return appError(422, msg("query-memory"), { cause });
  if (/^(IO|Serialization|Data Corruption) Error/i.test(reason) && !/No space left/.test(reason)) {
    return appError(500, msg("dataset-damaged"), { cause });
  }
  return appError(422, msg("query-failed", { reason: reason.split("\n\nLINE")[0] ?? reason, near: nearIn(reason) }), {
    cause,
  });
}
