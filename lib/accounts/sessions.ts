import { accountsOn } from "@/lib/base/address";
import { appError } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import type { User } from "./access";
import { auth } from "./auth";
import { type Acceptance, acceptInvitation } from "./invitations";
import { forgetGuesses, limitGuesses } from "./rate-limits";
import { findAccount, requireAccount } from "./users";

export type Session = { user: User & { email?: string }; accounts: boolean };

export function requireAccountsOn(): void {
  if (!accountsOn()) throw appError(409, msg("accounts-off"));
}

/** Passes on Better Auth's cookies and nothing else of its reply, which holds the session's token. */
function cookiesOnly(reply: Response): Response {
  if (!reply.ok) throw appError(401, msg("wrong-password"));
  return new Response(null, {
    status: 204,
    headers: reply.headers.getSetCookie().map((cookie) => ["set-cookie", cookie]),
  });
}

async function startSession(email: string, password: string): Promise<Response> {
  const reply = cookiesOnly(await (await auth()).api.signInEmail({ body: { email, password }, asResponse: true }));
  if (!(await findAccount({ email }))?.active) throw appError(401, msg("account-inactive"));
  return reply;
}

export function signIn(headers: Headers, email: string, password: string): Promise<Response> {
  return limitGuesses(headers, email, () => startSession(email, password));
}

/** The link is proof enough, so a lockout neither refuses it nor outlasts it. */
export async function signInByLink(
  headers: Headers,
  given: Acceptance,
  founded: () => Promise<void>,
): Promise<Response> {
  const email = await limitGuesses(headers, given.token, () => acceptInvitation(given, founded));
  await forgetGuesses(email);
  return startSession(email, given.password);
}

export async function signOut(headers: Headers): Promise<Response> {
  return cookiesOnly(await (await auth()).api.signOut({ headers, asResponse: true }));
}

export async function changePassword(
  user: User,
  headers: Headers,
  passwords: { currentPassword: string; newPassword: string },
): Promise<Response> {
  const { email } = await requireAccount({ id: user.id });
  const body = { ...passwords, revokeOtherSessions: true };
  return limitGuesses(headers, email, async () =>
    cookiesOnly(await (await auth()).api.changePassword({ headers, body, asResponse: true })),
  );
}
