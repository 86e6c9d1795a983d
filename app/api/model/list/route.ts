import { modelChoiceSchema, serverOf } from "@/lib/agent/providers/endpoint";
import { listModels } from "@/lib/agent/providers/model-list";
import { adminRoute } from "@/lib/http/route";

export const POST = adminRoute(async ({ body, signal }) => {
  const server = serverOf(await body(modelChoiceSchema));
  return { models: server ? await listModels(server, signal) : [] };
});
