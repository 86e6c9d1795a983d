import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Source, Table } from "@/lib/datasets/dataset";
import type { Message } from "@/lib/present/messages";

export const datasets = sqliteTable("datasets", {
  id: text("id").primaryKey(),
  ownerId: text("owner_id").notNull(),
  name: text("name").notNull(),
  version: integer("version").notNull(),
  source: text("source", { mode: "json" }).$type<Source>().notNull(),
  tables: text("tables", { mode: "json" }).$type<Table[]>().notNull(),
  notes: text("notes", { mode: "json" }).$type<Message[]>().notNull(),
  meanings: text("meanings", { mode: "json" }).notNull(),
  updatedAt: integer("updated_at").notNull(),
});
