import PQueue from "p-queue";
import { processState } from "@/lib/base/process-state";

type Lock = { queue: PQueue; deletion: AbortController; stop?: AbortSignal };

function locks(): Map<string, Lock> {
  return processState("chat-locks", () => new Map());
}

export function isBusy(chatId: string): boolean {
  return locks().has(chatId);
}

function newLock(chatId: string): Lock {
  const lock = { queue: new PQueue({ concurrency: 1 }), deletion: new AbortController() };
  lock.queue.once("idle", () => locks().delete(chatId));
  locks().set(chatId, lock);
  return lock;
}

/**
 * Runs `work` once earlier work on the chat has ended. `deletion` aborts if the chat is being deleted, and `stop` is
 * the caller's own signal to end the work.
 */
export function withChat<T>(
  chatId: string,
  work: (deletion: AbortSignal) => Promise<T>,
  stop?: AbortSignal,
): Promise<T> {
  const lock = locks().get(chatId) ?? newLock(chatId);
  return lock.queue.add(() => {
    lock.stop = stop;
    return work(lock.deletion.signal);
  });
}

/** Work that was stopped, as by a reload, needs a moment to store how it ended. */
export async function stoppedWorkEnded(chatId: string): Promise<void> {
  const lock = locks().get(chatId);
  if (lock?.stop?.aborted) await new Promise((resolve) => lock.queue.once("next", () => resolve(undefined)));
}

export function stopChat(chatId: string): void {
  locks().get(chatId)?.deletion.abort();
}
