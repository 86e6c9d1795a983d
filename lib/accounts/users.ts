import { eq } from "drizzle-orm";
import { notFound } from "@/lib/base/errors";
import { users } from "@/lib/store/accounts";
import { db } from "@/lib/store/db";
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
