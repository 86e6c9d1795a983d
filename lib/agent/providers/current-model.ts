import type { LanguageModelV3 } from "@ai-sdk/provider";
import { type ContextSize, contextSizeOf } from "./context-size";
import { currentChoice, endpointOf } from "./endpoint";
import { steadyModel } from "./steady-model";

type Watchers = { onRequest(body: string): void };

/** The model to ask, or nothing for the built-in planner. `onRequest` gets each exact body, retries included. */
export async function currentModel({
  onRequest,
}: Watchers): Promise<({ name: string; model: LanguageModelV3 } & ContextSize) | undefined> {
  const endpoint = endpointOf(await currentChoice());
  return endpoint && { name: endpoint.model, model: steadyModel(endpoint, onRequest), ...contextSizeOf(endpoint) };
}
