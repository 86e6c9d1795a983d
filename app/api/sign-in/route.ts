import { z } from "zod";
import { requireAccountsOn, signIn } from "@/lib/accounts/sessions";
import { publicRoute } from "@/lib/http/route";

const attempt = z.strictObject({ email: z.email().max(254), password: z.string().max(1000) });

export const POST = publicRoute(async ({ request, body }) => {
  requireAccountsOn();
  const { email, password } = await body(attempt);
  return signIn(request.headers, email, password);
});
