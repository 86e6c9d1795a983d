import { sqliteTable, text } from "drizzle-orm/sqlite-core";

export const TRANSPORTS = ["http", "sse", "stdio"] as const;

export type OutsideTool = { name: string; description: string; inputSchema: object; allowed: boolean };

export const outsideServers = sqliteTable("outside_servers", {
  id: text("id").primaryKey(),
  name: text("name").notNull(),
  /** A URL, or for stdio a command line. */
  address: text("url").notNull(),
  transport: text("transport", { enum: TRANSPORTS }).notNull(),
  /** As last listed, so that no question waits for a listing, and a server can't reword an allowed tool unseen. */
  tools: text("tools", { mode: "json" }).$type<OutsideTool[]>().notNull(),
});
