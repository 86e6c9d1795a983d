import * as invitation from "@/app/api/sign-in/invitation/route";
import { firstAdminToken, invite } from "@/lib/accounts/invitations";
import { findAccount } from "@/lib/accounts/users";
import { callRoute } from "./call-route";

export const PASSWORD = "a long enough password";

export const cookieOf = (reply) => ({
  cookie: reply.headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; "),
});

/** Makes an account and signs it in. The first one made is the administrator. */
export async function signUp(email) {
  const token = (await firstAdminToken()) ?? (await invite(email, false));
  const reply = await callRoute(invitation.PUT, { body: { token, email, password: PASSWORD } });
  return { user: await findAccount({ email }), headers: cookieOf(reply), token };
}
