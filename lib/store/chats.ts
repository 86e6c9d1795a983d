import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Turn } from "@/lib/agent/chats/events";

export const chats = sqliteTable("chats", {
  id: text("id").primaryKey(),
  ownerId: text("owner_id").notNull(),
  datasetId: text("dataset_id").notNull(),
  title: text("title").notNull(),
  updatedAt: integer("updated_at").notNull(),
});

export const turns = sqliteTable("turns", {
  chatId: text("chat_id").notNull(),
  position: integer("position").notNull(),
  /** A copy, for searching. */
  question: text("question"),
  turn: text("turn", { mode: "json" }).$type<Turn>().notNull(),
});

export const modelRequests = sqliteTable("model_requests", {
  id: integer("id").primaryKey(),
  chatId: text("chat_id").notNull(),
  turnId: text("turn_id").notNull(),
  body: text("body").notNull(),
});
