import { z } from "zod";
import { allowTool, removeServer } from "@/lib/agent/outside/servers";
import { adminRoute } from "@/lib/http/route";

type Params = { id: string };
const allowing = z.strictObject({ tool: z.string(), allowed: z.boolean() });

export const PATCH = adminRoute<Params>(async ({ params, body }) => {
  const { tool, allowed } = await body(allowing);
  return allowTool(params.id, tool, allowed);
});

export const DELETE = adminRoute<Params>(({ params }) => removeServer(params.id));
