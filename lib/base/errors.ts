import type { z } from "zod";
import type { Choice } from "@/lib/present/choice";
import { type Message, msg, render } from "@/lib/present/messages";
import type { Thing } from "@/lib/present/messages/common";
import { PARSE_OPTIONS, problemsOf } from "./input-problems";

type Extra = { cause?: unknown; choice?: Choice; retryAfter?: number };

/** A failure that we can explain to the user. */
export type AppError = Error & Extra & { name: "AppError"; status: number; detail: Message };

export function appError(status: number, detail: Message, extra: Extra = {}): AppError {
  return Object.assign(new Error(render(detail, "en")), { name: "AppError" as const, status, detail, ...extra });
}

export function badInput(detail: Message): AppError {
  return appError(400, detail);
}

export function notFound(thing: Thing): AppError {
  return appError(404, msg("not-found", { thing }));
}

/** The caller gave up: by Stop, or by closing the connection. */
export function stopped(): AppError {
  return appError(499, msg("stopped"));
}

/** Not a failure of the user's: the call can go on once they have picked. */
export function needsChoice(choice: Choice): AppError {
  return appError(422, choice.prompt, { choice });
}

// By name, since each route has its own copy of this module.
export function isAppError(error: unknown): error is AppError {
  return error instanceof Error && error.name === "AppError";
}

const DISK_FULL = /ENOSPC|EDQUOT|SQLITE_FULL|No space left on device|disk is full/i;

export function isDiskFull(error: unknown): boolean {
  return error instanceof Error && ((!isAppError(error) && DISK_FULL.test(error.message)) || isDiskFull(error.cause));
}

/** Logs what kind of fault it was, and where. Its message may quote cells, so that is left out. */
export function logFault(error: unknown): void {
  for (let fault = error; fault instanceof Error; fault = fault.cause) {
    const frames = (fault.stack ?? "")
      .replace(fault.message, "")
      .split("\n")
      .filter((line) => /^ +at /.test(line));
    console.error([`${fault.name} ${"code" in fault ? fault.code : ""}`, ...frames].join("\n"));
  }
}

/** Whatever was thrown, as something to tell the user. A fault of ours is logged. */
export function explain(error: unknown): AppError {
  if (isDiskFull(error)) return appError(507, msg("disk-full"), { cause: error });
  if (isAppError(error)) return error;
  if (error instanceof Error && /^(AbortError|ResponseAborted)$/.test(error.name)) return stopped();
  logFault(error);
  return appError(500, msg("internal"), { cause: error });
}

/** Checks input from outside; the error names each bad field. */
export function parseInput<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input, PARSE_OPTIONS);
  if (parsed.success) return parsed.data;
  const problems = problemsOf(parsed.error.issues).slice(0, 5);
  throw badInput(msg("bad-arguments", { problems }));
}

/** What was made, or nothing if it was refused. */
export function unlessRefused<T>(make: () => T): T[] {
  try {
    return [make()];
  } catch (error) {
    if (isAppError(error)) return [];
    throw error;
  }
}

/** Nothing, where the work is refused. */
export function unlessItFails<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => (isAppError(error) && error.status < 500 ? undefined : Promise.reject(error)));
}
