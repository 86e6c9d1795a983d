import { z } from "zod";
import { passwordSchema } from "@/lib/accounts/auth";
import { changePassword, requireAccountsOn } from "@/lib/accounts/sessions";
import { route } from "@/lib/http/route";

const passwords = z.strictObject({ currentPassword: z.string().max(1000), newPassword: passwordSchema });

export const PUT = route(async ({ user, request, body }) => {
  requireAccountsOn();
  return changePassword(user, request.headers, await body(passwords));
});
