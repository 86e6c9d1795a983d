import { appError } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import type { ChatAction } from "@/lib/present/chat-view";
import { msg } from "@/lib/present/messages";
import { type ChatEvent, type EventKind, type EventOf, eventsOf, type Turn } from "../chats/events";
import type { OpenChat, Session } from "../session";

export type ActionOf<Type extends ChatAction["type"]> = Extract<ChatAction, { type: Type }>;

/** An action that has passed its checks: the turn that it touches, and the work that is left. */
export type Accepted = {
  turn: Turn;
  work(session: Session): Promise<void>;
  /** Events that the work may replace. They are not sent until `conclude` has given those that stay. */
  inDoubt?: { events: ChatEvent[]; conclude(failed: boolean): ChatEvent[] };
};

export function newTurn({ turns }: OpenChat, first: ChatEvent): Turn {
  const turn = { id: newId(), position: turns.length, events: [first] };
  turns.push(turn);
  return turn;
}

export function requireEvent<Kind extends EventKind>(
  { turns }: OpenChat,
  kind: Kind,
  id: string,
): { turn: Turn; event: EventOf<Kind> } {
  for (const turn of turns) {
    const event = eventsOf([turn], kind).find((candidate) => candidate.id === id);
    if (event) return { turn, event };
  }
  throw appError(404, msg("no-such-chat-event"));
}

/** A turn that goes on no longer shows why it had ended. */
export function reopen(turn: Turn): void {
  turn.events = turn.events.filter(({ kind }) => kind !== "failure");
}
