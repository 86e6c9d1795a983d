import { z } from "zod";
import { appError } from "@/lib/base/errors";
import { unique } from "@/lib/base/lists";
import { hideSecret } from "@/lib/base/secrets";
import { msg } from "@/lib/present/messages";
import type { Server } from "./endpoint";
import { isFault } from "./failures";
import { type Api, PRESETS } from "./presets";
import { askServer } from "./transport";

const SECONDS = 15;
const MOST_MODELS = 2000;

// Where a server says what a model can do, those that can't take a question are left out.
const openAiModel = z
  .object({ id: z.string(), supported_parameters: z.array(z.string()).nullish() })
  .transform(({ id, supported_parameters }) => (supported_parameters?.includes("tools") === false ? [] : [id]));
const geminiModel = z
  .object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).default([]) })
  .transform(({ name, supportedGenerationMethods }) =>
    supportedGenerationMethods.includes("generateContent") ? [name.replace(/^models\//, "")] : [],
  );
const listSchema = z.union([
  // Ollama's list is null until a model is pulled.
  z.object({ data: z.array(openAiModel).nullable() }).transform(({ data }) => data ?? []),
  z.object({ models: z.array(geminiModel) }).transform(({ models }) => models),
]);

function listRequest(api: Api | undefined, key = ""): { path: string; headers: Record<string, string> } {
  if (api === "google") return { path: "models?pageSize=1000", headers: { "x-goog-api-key": key } };
  if (api === "anthropic") {
    return { path: "models?limit=1000", headers: { "x-api-key": key, "anthropic-version": "2023-06-01" } };
  }
  return { path: "models", headers: key ? { authorization: `Bearer ${key}` } : {} };
}

/** The names of the models that the server offers today. */
export async function listModels(server: Server, stop: AbortSignal): Promise<string[]> {
  const { api, deployments } = PRESETS[server.provider];
  const noList = appError(502, msg("model-no-list"));
  if (deployments) throw noList;
  const { path, headers } = listRequest(api, server.apiKey);
  const signal = AbortSignal.any([stop, AbortSignal.timeout(SECONDS * 1000)]);
  try {
    const response = await askServer(server, `${server.baseUrl}/${path}`, { headers, signal });
    const names = listSchema.parse(await response.json()).flat();
    return unique(names.slice(0, MOST_MODELS).map((name) => hideSecret(name, server.apiKey))).sort();
  } catch (error) {
    stop.throwIfAborted();
    throw isFault(error) && error.kind !== "missing" ? error : noList;
  }
}
