import type {
  LanguageModelV3CallOptions as CallOptions,
  LanguageModelV3FinishReason as FinishReason,
  LanguageModelV3StreamPart as Part,
  LanguageModelV3ToolCall as ToolCall,
} from "@ai-sdk/provider";
import { appError } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { hideSecret } from "@/lib/base/secrets";
import { msg } from "@/lib/present/messages";
import { mendArguments } from "./arguments";
import type { Endpoint } from "./endpoint";
import { type FaultKind, fault } from "./failures";
import { isForced, mayCall } from "./forcing";
import { newProse, withHoldEnd } from "./prose";
import { splitTextCalls, TEXT_CALL } from "./text-calls";

const FAILED_FINISHES = new Map<string, FaultKind>([
  ["content_filter", "filter"],
  ["sensitive", "filter"],
  ["refusal", "filter"],
  ["network_error", "busy"],
  ["insufficient_system_resource", "busy"],
  ["error", "busy"],
  ["model_context_window_exceeded", "context"],
  ["MALFORMED_FUNCTION_CALL", "busy"],
]);

function checkFinish(reason: FinishReason | undefined, isEmpty: boolean): void {
  // The Responses API gives no reason of its own for a reply that ended well.
  const endedWell = reason?.unified === "stop" || reason?.unified === "tool-calls";
  if (!reason || !(reason.raw || endedWell || reason.unified === "content-filter")) throw fault("interrupted");
  const kind = reason.unified === "content-filter" ? "filter" : FAILED_FINISHES.get(reason.raw ?? "");
  if (kind) throw fault(kind);
  if (isEmpty && reason.unified === "length") throw fault("too-long");
}

function allowedCalls(calls: ToolCall[], options: CallOptions, key: string | undefined): ToolCall[] {
  const allowed = calls.filter(({ toolName }) => mayCall(options, toolName));
  if (allowed.length === 0 && isForced(options)) {
    const tool = options.toolChoice?.type === "tool" ? options.toolChoice.toolName : undefined;
    throw appError(502, msg("model-made-no-call", { tool }));
  }
  return allowed.map((call) => {
    const tool = options.tools?.find(({ name }) => name === call.toolName);
    const input = mendArguments(call.input, tool?.type === "function" ? tool.inputSchema : undefined);
    return { ...call, toolName: hideSecret(call.toolName, key), input: hideSecret(input, key) };
  });
}

/**
 * One reply, cleaned: reasoning, prose, calls, finish. Only prose streams as it comes, after a short hold. The rest is
 * given out once the reply has ended well, so that a failed one can be retried and runs nothing.
 */
export async function* cleanReply(
  parts: ReadableStream<Part>,
  options: CallOptions,
  endpoint: Endpoint,
): AsyncGenerator<Part> {
  const { apiKey } = endpoint;
  const prose = newProse(endpoint);
  const reasoning: Part[] = [];
  const calls: ToolCall[] = [];
  let finish: Extract<Part, { type: "finish" }> | undefined;
  let live = false;

  const takeReasoning = (): Part[] =>
    reasoning
      .splice(0)
      .map((part) => (part.type === "reasoning-delta" ? { ...part, delta: hideSecret(part.delta, apiKey) } : part));

  for await (const part of withHoldEnd(parts)) {
    const last = reasoning.at(-1);
    if (part.type === "error") throw part.error;
    if (part.type === "finish") finish = part;
    else if (part.type === "tool-call") calls.push(part);
    else if (part.type === "text-delta") prose.add(part.delta);
    else if (part.type === "raw") live = !isForced(options);
    else if (part.type === "reasoning-delta" && last?.type === part.type && !part.providerMetadata) {
      last.delta += part.delta;
    } else if (part.type.startsWith("reasoning")) reasoning.push(part);
    const words = live ? prose.show(prose.settled()) : [];
    if (words.length > 0) yield* [...takeReasoning(), ...words];
  }

  const written = splitTextCalls(prose.end(), options.tools?.map(({ name }) => name) ?? []);
  // Some servers leave the markup in the text beside the calls that they parsed from it.
  if (calls.length === 0) {
    calls.push(
      ...written.calls.map((call): ToolCall => ({ type: "tool-call", toolCallId: TEXT_CALL + newId(), ...call })),
    );
  }
  checkFinish(finish?.finishReason, !written.prose && calls.length === 0);
  const allowed = allowedCalls(calls, options, apiKey);
  // What must come back with the whole reply is stored with its first call.
  const [first] = allowed;
  const openaiCompatible = finish?.providerMetadata?.openaiCompatible;
  if (first && openaiCompatible) first.providerMetadata = { ...first.providerMetadata, openaiCompatible };
  yield* [...takeReasoning(), ...prose.show(written.prose.trimEnd()), ...prose.close(), ...allowed];
  if (!finish) return;
  const { unified, raw } = finish.finishReason;
  const ended = unified === "tool-calls" ? "stop" : unified;
  yield { ...finish, finishReason: { unified: allowed.length > 0 ? "tool-calls" : ended, raw } };
}
