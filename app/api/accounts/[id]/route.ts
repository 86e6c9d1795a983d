import { z } from "zod";
import { changeAccount } from "@/lib/accounts/change-account";
import { adminRoute } from "@/lib/http/route";

const change = z.strictObject({ admin: z.boolean().optional(), active: z.boolean().optional() });

export const PATCH = adminRoute<{ id: string }>(async ({ user, params, body }) =>
  changeAccount(user, params.id, await body(change)),
);
