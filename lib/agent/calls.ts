import PQueue from "p-queue";
import { explain } from "@/lib/base/errors";
import { type PreparedCall, runTool } from "@/lib/tools/run-tool";
import type { ToolCall } from "@/lib/tools/tool";
import type { Author, EventOf, Made, Outcome } from "./chats/events";
import { saveTurn } from "./chats/repository";
import { dependencies, nextRef, resolveCall } from "./references";
import { addEvent, type OpenChat, type Session } from "./session";

export const CALLS_AT_ONCE = 4;

const queues = new WeakMap<Session, PQueue>();

function queueOf(session: Session): PQueue {
  const queue = queues.get(session) ?? new PQueue({ concurrency: CALLS_AT_ONCE });
  queues.set(session, queue);
  return queue;
}

/** `prepared` saves checking again a call that points at nothing. */
export async function compute(
  open: OpenChat,
  author: Author,
  call: ToolCall,
  prepared?: PreparedCall,
): Promise<Outcome> {
  const { user, chat, signal } = open;
  const caller = { user, chatId: chat.id, signal, author, written: call };
  // Taken at the start, so that calls made together keep their order whichever ends first.
  const at = Date.now();
  signal.throwIfAborted();
  const result = await runTool(open.dataset, prepared ? call : resolveCall(open.turns, call), caller, prepared);
  open.results.set(result.id, result);
  return { type: "result", resultId: result.id, at };
}

type Rerun = { call?: ToolCall; author?: Author; prepared?: PreparedCall };

async function settle(session: Session, event: EventOf<"call">, rerun: Rerun): Promise<void> {
  const { call = event.call, author = event.author, prepared } = rerun;
  try {
    await Promise.all(dependencies(session.turns, call).map(({ id }) => session.running.get(id)));
    event.outcome = await queueOf(session).add(() => compute(session, author, call, prepared));
  } catch (thrown) {
    const { choice, detail } = explain(thrown);
    event.outcome = choice ? { type: "choice" } : { type: "failure", message: detail };
    if (choice) addEvent(session, "choice", event.author, { choice, callEventId: event.id });
  }
  session.show(event);
  // So that what was shown outlives a crash. If this fails, so does the turn's last save, which is reported.
  await saveTurn(session.chat, session.turn).catch(() => {});
}

/** Starts a call, whose outcome goes to its event and the page, and never to the caller. */
export function startCall(session: Session, event: EventOf<"call">, rerun: Rerun = {}): void {
  session.running.set(event.id, settle(session, event, rerun));
}

export function addCall(session: Session, author: Author, call: ToolCall, made?: Made): EventOf<"call"> {
  return addEvent(session, "call", author, { ref: nextRef(session.turns), call, made });
}

export function startCalls(session: Session, author: Author, calls: ToolCall[]): void {
  for (const call of calls) startCall(session, addCall(session, author, call));
}

export async function callsEnded({ running }: Session): Promise<void> {
  await Promise.all(running.values());
}
