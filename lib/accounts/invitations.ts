import { and, eq, gt } from "drizzle-orm";
import { z } from "zod";
import { type AppError, appError, badInput } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { findDataset } from "@/lib/datasets/repository";
import { SAMPLE_IDS } from "@/lib/datasets/samples";
import { msg } from "@/lib/present/messages";
import { credentials, sessions, users, verifications } from "@/lib/store/accounts";
import { db, flushStore } from "@/lib/store/db";
import { EVERYONE, LOCAL_USER } from "./access";
import { auth } from "./auth";
import { digestOf, newSecret } from "./secret-tokens";
import { setReaders } from "./sharing";
import { findAccount, requireAccount } from "./users";

const VALID_MS = 7 * 24 * 3600_000;

/** A one-time right to set the password of `userId`, making that account first if there is none. */
const invitationSchema = z.object({ userId: z.string(), email: z.string().optional(), admin: z.boolean() });
type Invitation = z.infer<typeof invitationSchema>;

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

export async function invite(email: string, admin: boolean): Promise<string> {
  if (await findAccount({ email })) throw appError(409, msg("account-exists"));
  return issue({ userId: newId(), email: email.toLowerCase(), admin });
}

export async function resetTokenFor(email: string): Promise<string> {
  const account = await requireAccount({ email });
  return issue({ userId: account.id, email: account.email, admin: account.admin });
}

function spent(): AppError {
  return appError(401, msg("invitation-spent"));
}

export async function readInvitation(token: string): Promise<Invitation> {
  const current = and(eq(verifications.identifier, digestOf(token)), gt(verifications.expiresAt, new Date()));
  const [row] = await db().select().from(verifications).where(current);
  if (!row) throw spent();
  return invitationSchema.parse(JSON.parse(row.value));
}

/** Samples that are still as shipped, so that a new colleague has something to try. */
async function shareSamples(): Promise<void> {
  for (const id of SAMPLE_IDS) if ((await findDataset(id))?.version === 1) await setReaders("dataset", id, [EVERYONE]);
}

export type Acceptance = { token: string; password: string; name?: string; email?: string };

/** Returns the address to sign in with. */
export async function acceptInvitation({ token, password, ...given }: Acceptance): Promise<string> {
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
  ]);
  if (created.rowsAffected > 0 && userId === LOCAL_USER.id) await shareSamples();
  await flushStore();
  return email;
}
