import { createOpenAICompatible, type MetadataExtractor } from "@ai-sdk/openai-compatible";
import type { LanguageModelV3 } from "@ai-sdk/provider";
import { hideSecret } from "@/lib/base/secrets";
import type { Endpoint } from "./endpoint";
import type { Habits } from "./habits";
import { isRecord, parseJson, records } from "./json";

type WireCall = { function: { arguments: string }; reasoning_details?: unknown };
type WireMessage = { role: string; reasoning_content?: string; tool_calls?: WireCall[] };
type Detail = Record<string, unknown>;

function mendReplay(message: WireMessage, withReasoning: boolean): WireMessage & { reasoning_details?: unknown } {
  if (message.role !== "assistant") return message;
  return {
    ...message,
    // DeepSeek wants the field even when it is empty.
    reasoning_content: withReasoning ? (message.reasoning_content ?? "") : undefined,
    reasoning_details: message.tool_calls?.[0]?.reasoning_details,
    tool_calls: message.tool_calls?.map(({ reasoning_details: _, ...call }) =>
      // DashScope refuses a history with arguments that are not a JSON object.
      isRecord(parseJson(call.function.arguments))
        ? call
        : { ...call, function: { ...call.function, arguments: "{}" } },
    ),
  };
}

function mendRequest({ fields, without }: Habits, body: Record<string, unknown>): Record<string, unknown> {
  const withReasoning = !without.includes("reasoning_content");
  const messages = (body.messages as WireMessage[]).map((message) => mendReplay(message, withReasoning));
  const given = Object.entries({ ...body, messages }).filter(([, value]) => value !== undefined);
  const sendable = (name: string): boolean =>
    !without.includes(name) && (name !== "parallel_tool_calls" || !!body.tools);
  return Object.fromEntries([...Object.entries(fields), ...given].filter(([name]) => sendable(name)));
}

/** A block's words stream in pieces, and its signature comes last. */
function addDetail(details: Detail[], piece: Detail): void {
  const last = details.at(-1);
  const words = piece.type === "reasoning.summary" ? "summary" : "text";
  if (!last || last.type !== piece.type || last.index !== piece.index || last.signature || "data" in piece) {
    details.push({ ...piece });
    return;
  }
  const filled = Object.entries(piece).filter(([, value]) => value);
  Object.assign(last, Object.fromEntries(filled), { [words]: `${last[words] ?? ""}${piece[words] ?? ""}` });
}

/** OpenRouter's signed reasoning. It is kept with the reply's first call, from which `mendReplay` takes it back. */
function reasoningDetails(apiKey: string | undefined): MetadataExtractor {
  return {
    extractMetadata: async () => undefined,
    createStreamExtractor() {
      const details: Detail[] = [];
      return {
        processChunk(chunk) {
          const delta = isRecord(chunk) && records(chunk.choices)[0]?.delta;
          if (isRecord(delta)) for (const piece of records(delta.reasoning_details)) addDetail(details, piece);
        },
        buildMetadata() {
          const kept = JSON.parse(hideSecret(JSON.stringify(details), apiKey));
          return details.length > 0 ? { openaiCompatible: { reasoning_details: kept } } : undefined;
        },
      };
    },
  };
}

export function chatModel(endpoint: Endpoint, habits: Habits, send: typeof fetch): LanguageModelV3 {
  return createOpenAICompatible({
    // The package files Gemini's thought signatures under this name, and reads them back only from "google".
    name: "google",
    baseURL: endpoint.baseUrl,
    apiKey: endpoint.apiKey,
    fetch: send,
    includeUsage: true,
    metadataExtractor: reasoningDetails(endpoint.apiKey),
    transformRequestBody: (body) => mendRequest(habits, body),
  })(endpoint.model);
}
