import type { User } from "@/lib/accounts/access";
import { type AuditFacts, record } from "@/lib/audit/record";
import { newId } from "@/lib/base/ids";
import type { StoredDataset } from "@/lib/datasets/dataset";
import type { Synonym } from "@/lib/datasets/meanings";
import { keepSynonym, requireDataset } from "@/lib/datasets/repository";
import type { Locale } from "@/lib/present/locale";
import type { Message } from "@/lib/present/messages";
import { requireResult } from "@/lib/results/repository";
import type { StoredResult } from "@/lib/results/result";
import { withSaved } from "@/lib/tools/saved/open";
import type { Author, ChatEvent, EventKind, EventOf, Turn } from "./chats/events";
import type { Chat } from "./chats/repository";

/** A chat that one action holds. */
export type OpenChat = {
  user: User;
  chat: Chat;
  turns: Turn[];
  dataset: StoredDataset;
  /** The results read or computed so far, by id. */
  results: Map<string, StoredResult>;
  signal: AbortSignal;
};

/** An action at work on one turn. */
export type Session = OpenChat & {
  turn: Turn;
  /** The answer's language, for words that are stored as text. */
  locale: Locale;
  /** The calls started by this action, by event id. They never reject. */
  running: Map<string, Promise<void>>;
  /** Sends the event, as it now is, to the page. */
  show(event: ChatEvent): void;
};

export function addEvent<Kind extends EventKind>(
  session: Session,
  kind: Kind,
  author: Author,
  fields: Omit<EventOf<Kind>, "id" | "kind" | "author">,
): EventOf<Kind> {
  const event = { id: newId(), kind, author, ...fields } as EventOf<Kind>;
  session.turn.events.push(event as ChatEvent);
  session.show(event as ChatEvent);
  return event;
}

export function addNote(session: Session, message: Message): void {
  addEvent(session, "note", session.turn.answeredBy ?? "user", { message });
}

export function log({ user, chat }: OpenChat, facts: AuditFacts): void {
  record({ user, datasetId: chat.datasetId, chatId: chat.id }, facts);
}

export async function loadResult({ user, results }: OpenChat, id: string): Promise<StoredResult> {
  const result = results.get(id) ?? (await requireResult(user, id)).result;
  results.set(id, result);
  return result;
}

/** The dataset as it is now, with what a reader has picked in this chat. */
export async function datasetOfChat(user: User, datasetId: string, turns: Turn[]): Promise<StoredDataset> {
  const dataset = await requireDataset(user, datasetId);
  const picked = turns.flatMap((turn) => turn.synonyms ?? []);
  if (picked.length === 0) return withSaved(dataset);
  return withSaved({
    ...dataset,
    meanings: { ...dataset.meanings, synonyms: [...dataset.meanings.synonyms, ...picked] },
  });
}

export async function refreshDataset(session: Session): Promise<void> {
  session.dataset = await datasetOfChat(session.user, session.chat.datasetId, session.turns);
}

export async function learn(session: Session, synonym: Synonym): Promise<void> {
  const { user, dataset, turn } = session;
  if (dataset.ownerId === user.id) await keepSynonym(dataset.id, synonym);
  else turn.synonyms = [...(turn.synonyms ?? []), synonym];
  await refreshDataset(session);
}
