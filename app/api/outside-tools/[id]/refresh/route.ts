import { refreshServer } from "@/lib/agent/outside/servers";
import { adminRoute } from "@/lib/http/route";

export const POST = adminRoute<{ id: string }>(({ params, signal }) => refreshServer(params.id, signal));
