import { sqliteTable, text } from "drizzle-orm/sqlite-core";

export const shares = sqliteTable("shares", {
  kind: text("kind").notNull(),
  itemId: text("item_id").notNull(),
  userId: text("user_id").notNull(),
});
