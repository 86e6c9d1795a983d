import { and, asc, desc, eq, isNotNull, max, or, type SQL, sql } from "drizzle-orm";
import { type User, visibleTo } from "@/lib/accounts/access";
import { notFound } from "@/lib/base/errors";
import type { ChatSummary, FoundChat } from "@/lib/present/chat-view";
import { chats, modelRequests, turns } from "@/lib/store/chats";
import { contains } from "@/lib/store/contains";
import { datasets } from "@/lib/store/datasets";
import { db, flushStore } from "@/lib/store/db";
import { questionOf, type Turn } from "./events";

export type Chat = typeof chats.$inferSelect;

const MOST_LISTED = 500;

export function toSummary({ id, datasetId, title, updatedAt }: Chat): ChatSummary {
  return { id, datasetId, title, updatedAt };
}

/** A chat is its owner's alone: to anyone else, its id is an error. */
export async function findChat(user: User, id: string): Promise<Chat | undefined> {
  const [chat] = await db().select().from(chats).where(eq(chats.id, id));
  if (chat && chat.ownerId !== user.id) throw notFound("chat");
  return chat;
}

export async function requireChat(user: User, id: string): Promise<Chat> {
  const chat = await findChat(user, id);
  if (!chat) throw notFound("chat");
  return chat;
}

export async function listChats(user: User, search?: string): Promise<FoundChat[]> {
  const lastAsked = (text: string): SQL<number | null> =>
    sql`${db()
      .select({ position: max(turns.position) })
      .from(turns)
      .where(and(eq(turns.chatId, chats.id), contains(turns.question, text)))}`;
  const found = await db()
    .select({ chat: chats, turn: search ? lastAsked(search) : sql<null>`null` })
    .from(chats)
    .innerJoin(datasets, eq(datasets.id, chats.datasetId))
    .where(
      and(
        eq(chats.ownerId, user.id),
        visibleTo(user, "dataset", datasets),
        search ? or(contains(chats.title, search), isNotNull(lastAsked(search))) : undefined,
      ),
    )
    .orderBy(desc(chats.updatedAt))
    .limit(MOST_LISTED);
  return found.map(({ chat, turn }) => ({ ...toSummary(chat), turn: turn ?? undefined }));
}

export async function loadTurns(chatId: string): Promise<Turn[]> {
  const rows = await db()
    .select({ turn: turns.turn })
    .from(turns)
    .where(eq(turns.chatId, chatId))
    .orderBy(asc(turns.position));
  return rows.map(({ turn }) => turn);
}

/** Creates the chat too, with its first turn. */
export async function saveTurn(chat: Chat, turn: Turn): Promise<void> {
  const updatedAt = Date.now();
  const row = { chatId: chat.id, position: turn.position, question: questionOf(turn)?.text, turn };
  await db().batch([
    db()
      .insert(chats)
      .values({ ...chat, updatedAt })
      .onConflictDoUpdate({ target: chats.id, set: { updatedAt } }),
    db()
      .insert(turns)
      .values(row)
      .onConflictDoUpdate({ target: [turns.chatId, turns.position], set: { turn } }),
  ]);
}

export async function renameChat(id: string, title: string): Promise<void> {
  await db().update(chats).set({ title }).where(eq(chats.id, id));
}

/** Its turns, results, logged requests and audit text go with it, by foreign key and trigger. */
export async function deleteChat(id: string): Promise<void> {
  await db().delete(chats).where(eq(chats.id, id));
  await flushStore();
}

export async function logRequests(chatId: string, turnId: string, bodies: string[]): Promise<void> {
  const rows = bodies.map((body) => ({ chatId, turnId, body }));
  if (rows.length > 0) await db().insert(modelRequests).values(rows);
}

export function loggedRequests(chatId: string, turnId?: string): Promise<{ body: string }[]> {
  return db()
    .select({ body: modelRequests.body })
    .from(modelRequests)
    .where(and(eq(modelRequests.chatId, chatId), turnId ? eq(modelRequests.turnId, turnId) : undefined))
    .orderBy(asc(modelRequests.id));
}
