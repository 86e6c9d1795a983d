import { and, eq, inArray, or, type SQL } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { appError, notFound } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import { db } from "@/lib/store/db";
import { shares } from "@/lib/store/shares";

export type User = { id: string; name: string; admin: boolean };
export type Intent = "read" | "write";
export type Owned = "dataset" | "board" | "chat" | "result";

/** Everyone, while accounts are off. The first administrator takes over this id, and so all that was stored before. */
export const LOCAL_USER: User = { id: "local", name: "local", admin: true };

/** Shared with this in place of a user's id, an item can be read by every account. */
export const EVERYONE = "*";

function sharedWith(user: User, kind: Owned): SQL | undefined {
  return and(eq(shares.kind, kind), inArray(shares.userId, [user.id, EVERYONE]));
}

/** A condition for listing what a user owns or may read. */
export function visibleTo(
  user: User,
  kind: Owned,
  table: { id: SQLiteColumn; ownerId: SQLiteColumn },
): SQL | undefined {
  const sharedIds = db().select({ id: shares.itemId }).from(shares).where(sharedWith(user, kind));
  return or(eq(table.ownerId, user.id), inArray(table.id, sharedIds));
}

/** To a user who may not read it, an item does not exist. */
export async function checkAccess(
  user: User,
  kind: Owned,
  item: { id: string; ownerId: string },
  intent: Intent,
): Promise<void> {
  if (item.ownerId === user.id) return;
  const [share] = await db()
    .select()
    .from(shares)
    .where(and(sharedWith(user, kind), eq(shares.itemId, item.id)));
  if (!share) throw notFound(kind);
  if (intent === "write") throw appError(403, msg("read-only", { thing: kind }));
}
