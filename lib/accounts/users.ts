import { eq } from "drizzle-orm";
import { badInput, notFound } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import { apiTokens, sessions, users } from "@/lib/store/accounts";
import { db, flushStore } from "@/lib/store/db";
import type { User } from "./access";

export type Account = User & { email: string; active: boolean };
type AccountKey = { id: string } | { email: string };

const ACCOUNT = { id: users.id, name: users.name, email: users.email, admin: users.admin, active: users.active };

export async function findAccount(key: AccountKey): Promise<Account | undefined> {
  const match = "id" in key ? eq(users.id, key.id) : eq(users.email, key.email.toLowerCase());
  return (await db().select(ACCOUNT).from(users).where(match))[0];
}

export async function requireAccount(key: AccountKey): Promise<Account> {
  const account = await findAccount(key);
  if (!account) throw notFound("account");
  return account;
}

export function listAccounts(): Promise<Account[]> {
  return db().select(ACCOUNT).from(users).orderBy(users.name);
}

/** Accounts are deactivated, never deleted, so that what they own is not lost. */
export async function changeAccount(
  by: User,
  id: string,
  change: { admin?: boolean; active?: boolean },
): Promise<void> {
  // Whoever makes the change stays an administrator, so there is always one.
  if (id === by.id) throw badInput(msg("own-account"));
  await requireAccount({ id });
  await db()
    .update(users)
    .set({ ...change, updatedAt: new Date() })
    .where(eq(users.id, id));
  if (change.active === false) {
    await db().batch([
      db().delete(sessions).where(eq(sessions.userId, id)),
      db().delete(apiTokens).where(eq(apiTokens.userId, id)),
    ]);
  }
  await flushStore();
}
