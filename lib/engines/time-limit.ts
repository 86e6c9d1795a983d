import { appError, stopped } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import { querySeconds } from "./queue";

/** Gives `work` a signal that aborts with the caller's, or at the time limit with an error that says so. */
export async function withTimeLimit<T>(
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const seconds = querySeconds();
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(appError(422, msg("query-timeout", { seconds }))), seconds * 1000);
  const stop = (): void => limit.abort(stopped());
  signal?.addEventListener("abort", stop);
  try {
    return await work(limit.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}
