import { withdrawInvitation } from "@/lib/accounts/invitations";
import { adminRoute } from "@/lib/http/route";

export const DELETE = adminRoute<{ id: string }>(({ params }) => withdrawInvitation(params.id));
