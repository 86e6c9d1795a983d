import { and, eq } from "drizzle-orm";
import { notFound } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { apiTokens } from "@/lib/store/accounts";
import { db, flushStore } from "@/lib/store/db";
import type { User } from "./access";
import { digestOf, newSecret } from "./secret-tokens";

export type ApiToken = { id: string; name: string; createdAt: number };

/** The only time that the token itself is known. */
export async function createToken(user: User, name: string): Promise<ApiToken & { token: string }> {
  const token = `askframe_${newSecret()}`;
  const listed = { id: newId(), name, createdAt: Date.now() };
  await db()
    .insert(apiTokens)
    .values({ ...listed, userId: user.id, digest: digestOf(token) });
  return { ...listed, token };
}

export function listTokens(user: User): Promise<ApiToken[]> {
  const { id, name, createdAt } = apiTokens;
  return db().select({ id, name, createdAt }).from(apiTokens).where(eq(apiTokens.userId, user.id));
}

export async function revokeToken(user: User, id: string): Promise<void> {
  const { rowsAffected } = await db()
    .delete(apiTokens)
    .where(and(eq(apiTokens.id, id), eq(apiTokens.userId, user.id)));
  if (rowsAffected === 0) throw notFound("token");
  await flushStore();
}

export async function ownerOfToken(token: string): Promise<string | undefined> {
  return (
    await db()
      .select()
      .from(apiTokens)
      .where(eq(apiTokens.digest, digestOf(token)))
  )[0]?.userId;
}
