import { eq, or, sql } from "drizzle-orm";
import { badInput } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import { apiTokens, sessions, users, verifications } from "@/lib/store/accounts";
import { db, flushStore } from "@/lib/store/db";
import type { User } from "./access";
import { madeBy, madeFor } from "./invitations";
import { requireAccount } from "./users";

/** Accounts are deactivated, never deleted, so that what they own is not lost. Links end with their maker's right. */
export async function changeAccount(
  by: User,
  id: string,
  change: { admin?: boolean; active?: boolean },
): Promise<void> {
  // Whoever makes the change stays an administrator, so there is always one.
  if (id === by.id) throw badInput(msg("own-account"));
  const { admin } = await requireAccount({ id });
  const leaves = change.active === false;
  const stepsDown = admin && (leaves || change.admin === false);
  const voidLinks = or(sql`0`, stepsDown ? madeBy(id) : undefined, leaves ? madeFor(id) : undefined);
  const signOuts = [sessions, apiTokens].map((table) => db().delete(table).where(eq(table.userId, id)));
  await db().batch([
    db()
      .update(users)
      .set({ ...change, updatedAt: new Date() })
      .where(eq(users.id, id)),
    db().delete(verifications).where(voidLinks),
    ...(leaves ? signOuts : []),
  ]);
  await flushStore();
}
