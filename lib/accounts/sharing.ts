import { and, eq, type SQL } from "drizzle-orm";
import { unique } from "@/lib/base/lists";
import { db, flushStore } from "@/lib/store/db";
import { shares } from "@/lib/store/shares";

export type Shareable = "dataset" | "board";

function sharesOf(kind: Shareable, itemId: string): SQL | undefined {
  return and(eq(shares.kind, kind), eq(shares.itemId, itemId));
}

export async function readersOf(kind: Shareable, itemId: string): Promise<string[]> {
  return (await db().select().from(shares).where(sharesOf(kind, itemId))).map((share) => share.userId);
}

export async function setReaders(kind: Shareable, itemId: string, userIds: string[]): Promise<void> {
  await db().batch([
    db().delete(shares).where(sharesOf(kind, itemId)),
    ...unique(userIds).map((userId) => db().insert(shares).values({ kind, itemId, userId })),
  ]);
  await flushStore();
}
