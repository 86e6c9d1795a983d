import PQueue from "p-queue";
import { appError, stopped } from "@/lib/base/errors";
import { processState } from "@/lib/base/process-state";
import { msg } from "@/lib/present/messages";

// Downloads have their own lane, since each holds a child for as long as its reader takes. No user can fill a lane.
const AT_ONCE = { query: { all: 4, each: 3 }, download: { all: 3, each: 2 } };
const MOST_WAITING = 200;

type Leave = () => void;

function waitIn(name: string, concurrency: number, signal?: AbortSignal): Promise<Leave> {
  const queue = processState(`sql-lane ${name}`, () => new PQueue({ concurrency }));
  if (queue.size >= MOST_WAITING) return Promise.reject(appError(503, msg("overloaded"), { retryAfter: 1 }));
  return new Promise((entered, reject) => {
    queue.add(() => new Promise<void>((leave) => entered(leave)), { signal }).catch(() => reject(stopped()));
  });
}

/** Waits for a place in a lane, and gives the function that frees it. An abort ends the wait, or frees the place. */
export async function enter(lane: keyof typeof AT_ONCE, askerId?: string, signal?: AbortSignal): Promise<Leave> {
  const { all, each } = AT_ONCE[lane];
  const leaveOwn = askerId === undefined ? undefined : await waitIn(`${lane} ${askerId}`, each, signal);
  try {
    const leaveShared = await waitIn(lane, all, signal);
    return () => {
      leaveShared();
      leaveOwn?.();
    };
  } catch (error) {
    leaveOwn?.();
    throw error;
  }
}
