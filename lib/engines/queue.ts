import PQueue from "p-queue";
import { appError, stopped } from "@/lib/base/errors";
import { processState } from "@/lib/base/process-state";
import { numberSetting } from "@/lib/base/settings";
import { msg } from "@/lib/present/messages";

// Each running query holds a thread of libuv's pool, so half of it is left for imports and file reads.
const QUERIES_AT_ONCE = Math.ceil(numberSetting("UV_THREADPOOL_SIZE", 4) / 2);
const MOST_WAITING = 1000;

export function querySeconds(): number {
  return numberSetting("ASKFRAME_QUERY_SECONDS", 25);
}

/** Runs `work` when a slot is free. The slot is held until the work has really ended, even after an abort. */
export function enqueue<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  const queue = processState("query-queue", () => new PQueue({ concurrency: QUERIES_AT_ONCE }));
  if (queue.size >= MOST_WAITING) return Promise.reject(appError(503, msg("overloaded"), { retryAfter: 1 }));
  return queue.add(() => {
    if (signal?.aborted) throw stopped();
    return work();
  });
}
