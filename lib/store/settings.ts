import { eq } from "drizzle-orm";
import { sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { z } from "zod";
import { db } from "./db";

const settings = sqliteTable("settings", {
  key: text("key").primaryKey(),
  value: text("value", { mode: "json" }).notNull(),
});

/** A server-wide value. Keys and passwords don't belong here. */
export async function readSetting<T>(key: string, schema: z.ZodType<T>): Promise<T> {
  const [row] = await db().select().from(settings).where(eq(settings.key, key));
  return schema.parse(row?.value);
}

export async function writeSetting(key: string, value: unknown): Promise<void> {
  await db().insert(settings).values({ key, value }).onConflictDoUpdate({ target: settings.key, set: { value } });
}
