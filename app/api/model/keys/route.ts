import { addressSchema, removeKey } from "@/lib/agent/providers/endpoint";
import { adminRoute } from "@/lib/http/route";

export const DELETE = adminRoute(async ({ body }) => removeKey((await body(addressSchema)).baseUrl));
