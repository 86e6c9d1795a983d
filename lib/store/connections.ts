import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { WarehouseKind } from "@/lib/engines/warehouse/drivers";

export const connections = sqliteTable("connections", {
  id: text("id").primaryKey(),
  ownerId: text("owner_id").notNull(),
  name: text("name").notNull(),
  kind: text("kind").$type<WarehouseKind>().notNull(),
  host: text("host").notNull(),
  port: integer("port").notNull(),
  database: text("database").notNull(),
  user: text("user").notNull(),
  tls: integer("tls", { mode: "boolean" }).notNull(),
});
