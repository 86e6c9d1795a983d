import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { appError, stopped } from "@/lib/base/errors";
import { processState } from "@/lib/base/process-state";
import { numberSetting } from "@/lib/base/settings";
import { msg } from "@/lib/present/messages";

// Each running query holds a thread of libuv's pool, so half of it is left for imports and file reads.
const QUERIES_AT_ONCE = Math.ceil(numberSetting("UV_THREADPOOL_SIZE", 4) / 2);
const MOST_WAITING = 1000;
const QUIET_MILLISECONDS = 1500;
const WATCH_MILLISECONDS = 5;

export function querySeconds(): number {
  return numberSetting("ASKFRAME_QUERY_SECONDS", 25);
}

function queries(): PQueue {
  return processState("query-queue", () => new PQueue({ concurrency: QUERIES_AT_ONCE }));
}

/** Queries that may give way to others: how many there are, and when any other last ran. */
function patient(): { count: number; lastBusy: number } {
  return processState("patient-queries", () => {
    const state = { count: 0, lastBusy: performance.now() };
    queries().on("add", () => {
      if (queries().size + queries().pending > state.count) state.lastBusy = performance.now();
    });
    return state;
  });
}

/** Runs a query once no other has for a while, and starts it again later if one comes, until it is `needed`. */
export async function whenIdle<T>(query: (signal?: AbortSignal) => Promise<T>, needed: () => boolean): Promise<T> {
  const state = patient();
  const isBusy = (): boolean =>
    queries().size + queries().pending > state.count || performance.now() - state.lastBusy < QUIET_MILLISECONDS;
  while (!needed()) {
    if (isBusy()) {
      await sleep(WATCH_MILLISECONDS * 10, undefined, { ref: false });
      continue;
    }
    const giveWay = new AbortController();
    const watch = setInterval(() => isBusy() && !needed() && giveWay.abort(), WATCH_MILLISECONDS);
    state.count++;
    try {
      return await query(giveWay.signal);
    } catch (error) {
      if (!giveWay.signal.aborted) throw error;
    } finally {
      state.count--;
      clearInterval(watch);
    }
  }
  return query();
}

/** Runs `work` when a slot is free. The slot is held until the work has really ended, even after an abort. */
export function enqueue<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  const queue = queries();
  if (queue.size >= MOST_WAITING) return Promise.reject(appError(503, msg("overloaded"), { retryAfter: 1 }));
  return queue.add(() => {
    if (signal?.aborted) throw stopped();
    return work();
  });
}
