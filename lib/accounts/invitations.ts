import { and, eq, gt, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { type AppError, appError, badInput, notFound } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { msg } from "@/lib/present/messages";
import { apiTokens, credentials, sessions, users, verifications } from "@/lib/store/accounts";
import { db, flushStore } from "@/lib/store/db";
import { LOCAL_USER, type User } from "./access";
import { auth } from "./auth";
import { digestOf, newSecret } from "./secret-tokens";
import { findAccount, listAccounts, requireAccount } from "./users";

const VALID_MS = 7 * 24 * 3600_000;

/** A one-time right to set the password of `userId`, making that account first if there is none. */
const invitationSchema = z.object({
  userId: z.string(),
  email: z.string().optional(),
  admin: z.boolean(),
  /** The administrator who made it. A link from the server's console has none. */
  by: z.string().optional(),
});
type Invitation = z.infer<typeof invitationSchema>;

/** A link that can still be used. Its `id` is that of the account that it makes or, if `reset`, gives a new password. */
export type OpenInvitation = {
  id: string;
  email?: string;
  admin: boolean;
  reset: boolean;
  by?: string;
  expiresAt: number;
};

function stored(field: keyof Invitation): SQL {
  return sql`json_extract(${verifications.value}, ${`$.${field}`})`;
}

/** The token stays in the fragment, which reaches no server's log. */
export function invitationPath(token: string): string {
  return `/sign-in#invite=${token}`;
}

async function issue(invitation: Invitation): Promise<string> {
  const token = newSecret();
  const now = new Date();
  const fresh = {
    identifier: digestOf(token),
    value: JSON.stringify(invitation),
    expiresAt: new Date(Date.now() + VALID_MS),
  };
  // One for each person: a new link cancels the last.
  const row = { id: invitation.email ?? invitation.userId, createdAt: now, updatedAt: now, ...fresh };
  await db().insert(verifications).values(row).onConflictDoUpdate({ target: verifications.id, set: fresh });
  return token;
}

/** None once there is an administrator. */
export async function firstAdminToken(): Promise<string | undefined> {
  return (await findAccount({ id: LOCAL_USER.id })) ? undefined : issue({ userId: LOCAL_USER.id, admin: true });
}

export async function invite(email: string, admin: boolean, by?: User): Promise<string> {
  if (await findAccount({ email })) throw appError(409, msg("account-exists"));
  return issue({ userId: newId(), email: email.toLowerCase(), admin, by: by?.id });
}

export async function resetTokenFor(email: string, by?: User): Promise<string> {
  const account = await requireAccount({ email });
  if (!account.active) throw appError(409, msg("account-inactive"));
  return issue({ userId: account.id, email: account.email, admin: account.admin, by: by?.id });
}

export async function listInvitations(): Promise<OpenInvitation[]> {
  const rows = await db().select().from(verifications).where(gt(verifications.expiresAt, new Date()));
  const names = new Map((await listAccounts()).map(({ id, name }) => [id, name]));
  return rows.map(({ value, expiresAt }) => {
    const { userId, email, admin, by = "" } = invitationSchema.parse(JSON.parse(value));
    return { id: userId, email, admin, reset: names.has(userId), by: names.get(by), expiresAt: expiresAt.getTime() };
  });
}

export async function withdrawInvitation(id: string): Promise<void> {
  const { rowsAffected } = await db().delete(verifications).where(madeFor(id));
  if (rowsAffected === 0) throw notFound("invitation");
  await flushStore();
}

/** The links that an administrator made, or may have: an older link does not say. */
export function madeBy(id: string): SQL | undefined {
  return or(eq(stored("by"), id), sql`${stored("by")} is null`);
}

export function madeFor(id: string): SQL {
  return eq(stored("userId"), id);
}

function spent(): AppError {
  return appError(401, msg("invitation-spent"));
}

export async function readInvitation(token: string): Promise<Invitation> {
  const current = and(eq(verifications.identifier, digestOf(token)), gt(verifications.expiresAt, new Date()));
  const [row] = await db().select().from(verifications).where(current);
  if (!row) throw spent();
  const invitation = invitationSchema.parse(JSON.parse(row.value));
  if ((await findAccount({ id: invitation.userId }))?.active === false) throw appError(401, msg("account-inactive"));
  return invitation;
}

export type Acceptance = { token: string; password: string; name?: string; email?: string };

/** Returns the address to sign in with. `founded` is called when the first account has been made. */
export async function acceptInvitation(
  { token, password, ...given }: Acceptance,
  founded: () => Promise<void>,
): Promise<string> {
  const { userId, admin, email = given.email?.toLowerCase() } = await readInvitation(token);
  if (email === undefined) throw badInput(msg("email-required"));
  const hash = await (await (await auth()).$context).password.hash(password);
  const { rowsAffected } = await db()
    .delete(verifications)
    .where(eq(verifications.identifier, digestOf(token)));
  if (rowsAffected === 0) throw spent();

  const times = { createdAt: new Date(), updatedAt: new Date() };
  const user = { id: userId, name: given.name ?? email, email, emailVerified: true, admin, ...times };
  const credential = { id: userId, userId, accountId: userId, providerId: "credential", password: hash, ...times };
  const [created] = await db().batch([
    db().insert(users).values(user).onConflictDoNothing({ target: users.id }),
    db()
      .insert(credentials)
      .values(credential)
      .onConflictDoUpdate({ target: credentials.id, set: { password: hash } }),
    db().delete(sessions).where(eq(sessions.userId, userId)),
    db().delete(apiTokens).where(eq(apiTokens.userId, userId)),
  ]);
  if (created.rowsAffected > 0 && userId === LOCAL_USER.id) await founded();
  await flushStore();
  return email;
}
