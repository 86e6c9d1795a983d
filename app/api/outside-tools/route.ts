import { newServerSchema } from "@/lib/agent/outside/endpoint";
import { addServer, listServers } from "@/lib/agent/outside/servers";
import { adminRoute } from "@/lib/http/route";

export const GET = adminRoute(async () => ({ servers: await listServers() }));

export const POST = adminRoute(async ({ body, signal }) =>
  Response.json(await addServer(await body(newServerSchema), signal), { status: 201 }),
);
