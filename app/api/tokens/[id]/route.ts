import { revokeToken } from "@/lib/accounts/api-tokens";
import { route } from "@/lib/http/route";

export const DELETE = route<{ id: string }>(({ user, params }) => revokeToken(user, params.id));
