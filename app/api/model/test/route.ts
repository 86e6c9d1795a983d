import { testEndpoint } from "@/lib/agent/providers/connection-test";
import { endpointOf, modelChoiceSchema } from "@/lib/agent/providers/endpoint";
import { badInput } from "@/lib/base/errors";
import { adminRoute } from "@/lib/http/route";
import { msg } from "@/lib/present/messages";

export const POST = adminRoute(async ({ body, signal }) => {
  const endpoint = endpointOf(await body(modelChoiceSchema));
  if (!endpoint) throw badInput(msg("model-test-builtin"));
  return testEndpoint(endpoint, signal);
});
