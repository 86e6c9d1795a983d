import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Computed } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";

export const results = sqliteTable("results", {
  id: text("id").primaryKey(),
  ownerId: text("owner_id").notNull(),
  datasetId: text("dataset_id").notNull(),
  chatId: text("chat_id"),
  dataVersion: integer("data_version").notNull(),
  call: text("call", { mode: "json" }).$type<ToolCall>().notNull(),
  computed: text("computed", { mode: "json" }).$type<Computed>().notNull(),
  createdAt: integer("created_at").notNull(),
});
