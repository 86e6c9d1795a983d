import { invitationPath, resetTokenFor } from "@/lib/accounts/invitations";
import { requireAccount } from "@/lib/accounts/users";
import { adminRoute } from "@/lib/http/route";

export const POST = adminRoute<{ id: string }>(async ({ user, params }) => {
  const token = await resetTokenFor((await requireAccount({ id: params.id })).email, user);
  return Response.json({ token, path: invitationPath(token) }, { status: 201 });
});
