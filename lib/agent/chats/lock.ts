import PQueue from "p-queue";
import { processState } from "@/lib/base/process-state";

type Lock = { queue: PQueue; deletion: AbortController };

function locks(): Map<string, Lock> {
  return processState("chat-locks", () => new Map());
}

export function isBusy(chatId: string): boolean {
  return locks().has(chatId);
}

/** Runs `work` once earlier work on the chat has ended. Its signal aborts if the chat is being deleted. */
export function withChat<T>(chatId: string, work: (deletion: AbortSignal) => Promise<T>): Promise<T> {
  let lock = locks().get(chatId);
  if (!lock) {
    lock = { queue: new PQueue({ concurrency: 1 }), deletion: new AbortController() };
    lock.queue.once("idle", () => locks().delete(chatId));
    locks().set(chatId, lock);
  }
  const { signal } = lock.deletion;
  return lock.queue.add(() => work(signal));
}

export function stopChat(chatId: string): void {
  locks().get(chatId)?.deletion.abort();
}
