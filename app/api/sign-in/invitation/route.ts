import { z } from "zod";
import { passwordSchema } from "@/lib/accounts/auth";
import { readInvitation } from "@/lib/accounts/invitations";
import { limitGuesses } from "@/lib/accounts/rate-limits";
import { requireAccountsOn, signInByLink } from "@/lib/accounts/sessions";
import { findAccount } from "@/lib/accounts/users";
import { shareSamples } from "@/lib/datasets/hand-over";
import { publicRoute } from "@/lib/http/route";

const link = z.strictObject({ token: z.string().max(200) });
const acceptance = link.extend({
  password: passwordSchema,
  name: z.string().trim().min(1).max(100).optional(),
  email: z.email().max(254).optional(),
});

/** What a link is for, without using it up. */
export const POST = publicRoute(async ({ request, body }) => {
  requireAccountsOn();
  const { token } = await body(link);
  const { userId, email } = await limitGuesses(request.headers, token, () => readInvitation(token));
  return { email, isNew: !(await findAccount({ id: userId })) };
});

export const PUT = publicRoute(async ({ request, body }) => {
  requireAccountsOn();
  return signInByLink(request.headers, await body(acceptance), shareSamples);
});
