import { z } from "zod";
import { invitationPath, invite, listInvitations } from "@/lib/accounts/invitations";
import { requireAccountsOn } from "@/lib/accounts/sessions";
import { adminRoute } from "@/lib/http/route";

const invitation = z.strictObject({ email: z.email().max(254), admin: z.boolean().default(false) });

export const GET = adminRoute(async () => ({ invitations: await listInvitations() }));

export const POST = adminRoute(async ({ user, body }) => {
  requireAccountsOn();
  const { email, admin } = await body(invitation);
  const token = await invite(email, admin, user);
  return Response.json({ token, path: invitationPath(token) }, { status: 201 });
});
