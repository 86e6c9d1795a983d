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

function state(): { queue: PQueue; idleSince: number } {
  return processState("query-queue", () => {
    const made = { queue: new PQueue({ concurrency: QUERIES_AT_ONCE }), idleSince: Number.NEGATIVE_INFINITY };
    made.queue.on("next", () => {
      made.idleSince = performance.now();
    });
    return made;
  });
}

/** For how long no query has run. */
export function idleMilliseconds(): number {
  const { queue, idleSince } = state();
  return queue.pending > 0 ? 0 : performance.now() - idleSince;
}

/** Runs `work` when a slot is free. The slot is held until the work has really ended, even after an abort. */
export function enqueue<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  const { queue } = state();
  if (queue.size >= MOST_WAITING) return Promise.reject(appError(503, msg("overloaded"), { retryAfter: 1 }));
  return queue.add(() => {
    if (signal?.aborted) throw stopped();
    return work();
  });
}
