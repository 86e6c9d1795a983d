import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { LanguageModelV3 } from "@ai-sdk/provider";
import { processState } from "@/lib/base/process-state";
import type { Endpoint } from "./endpoint";
import { isRecord, parseJson } from "./json";
import { PRESETS } from "./presets";

type WireMessage = { role: string; reasoning_content?: string; tool_calls?: { function: { arguments: string } }[] };

/** The optional fields that this model has refused, remembered so that each costs one failed request. */
function refusedFields({ baseUrl, model }: Endpoint): Set<string> {
  return processState(`refused-fields ${baseUrl} ${model}`, () => new Set());
}

/** Stops sending the optional fields that a refusal names. False if it names none. */
export function dropRefusedFields(endpoint: Endpoint, said: string): boolean {
  const refused = refusedFields(endpoint);
  const optional = ["stream_options", "temperature", ...Object.keys(PRESETS[endpoint.provider].fields ?? {})];
  // One server demands reasoning in the history and another forbids it, and both name the field.
  if (/unsupported|not (supported|permitted|allowed)|unknown|unrecognized|extra/i.test(said)) {
    optional.push("reasoning_content");
  }
  const named = optional.filter((field) => said.includes(field) && !refused.has(field));
  for (const field of named) refused.add(field);
  return named.length > 0;
}

function mendReplay(message: WireMessage, withReasoning: boolean): WireMessage {
  if (message.role !== "assistant") return message;
  return {
    ...message,
    // DeepSeek wants the field even when it is empty.
    reasoning_content: withReasoning ? (message.reasoning_content ?? "") : undefined,
    // DashScope refuses a history with arguments that are not a JSON object.
    tool_calls: message.tool_calls?.map((call) =>
      isRecord(parseJson(call.function.arguments))
        ? call
        : { ...call, function: { ...call.function, arguments: "{}" } },
    ),
  };
}

function mendRequest(endpoint: Endpoint, body: Record<string, unknown>): Record<string, unknown> {
  const refused = refusedFields(endpoint);
  const withReasoning = endpoint.provider !== "openai" && !refused.has("reasoning_content");
  const messages = (body.messages as WireMessage[]).map((message) => mendReplay(message, withReasoning));
  const fields = Object.entries({ ...PRESETS[endpoint.provider].fields, ...body, messages });
  const sendable = (name: string): boolean => !refused.has(name) && (name !== "parallel_tool_calls" || !!body.tools);
  return Object.fromEntries(fields.filter(([name]) => sendable(name)));
}

export function sdkModel(endpoint: Endpoint, send: typeof fetch): LanguageModelV3 {
  // Left undefined, the Anthropic package would take a key from the environment, whatever the address.
  const options = { baseURL: endpoint.baseUrl, apiKey: endpoint.apiKey ?? "", fetch: send };
  if (PRESETS[endpoint.provider].api === "anthropic") return createAnthropic(options)(endpoint.model);
  return createOpenAICompatible({
    ...options,
    name: "askframe",
    includeUsage: true,
    transformRequestBody: (body) => mendRequest(endpoint, body),
  })(endpoint.model);
}
