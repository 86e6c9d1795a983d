import { z } from "zod";
import { createToken, listTokens } from "@/lib/accounts/api-tokens";
import { requireAccountsOn } from "@/lib/accounts/sessions";
import { route } from "@/lib/http/route";

const naming = z.strictObject({ name: z.string().trim().min(1).max(100) });

export const GET = route(async ({ user }) => ({ tokens: await listTokens(user) }));

export const POST = route(async ({ user, body }) => {
  requireAccountsOn();
  return Response.json(await createToken(user, (await body(naming)).name), { status: 201 });
});
