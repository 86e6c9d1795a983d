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
import { PRESETS } from "./presets";
import { splitTextCalls } from "./text-calls";

const FAILED_FINISHES = new Map<string | undefined, FaultKind>([
  ["content_filter", "filter"],
  ["sensitive", "filter"],
  ["refusal", "filter"],
  ["network_error", "busy"],
  ["insufficient_system_resource", "busy"],
  ["error", "busy"],
  ["model_context_window_exceeded", "context"],
  [undefined, "interrupted"],
]);

const CLOSER = /<\/think(?:ing)?>/;

/** Some chat templates open the thinking themselves, so that only its closer is in the reply. */
function withoutThinking(text: string): string {
  const afterCloser = text.split(CLOSER).at(-1) ?? "";
  return afterCloser.replace(/<think(ing)?>.*/s, "").trimStart();
}

/** The start of an unfinished reply that can't turn out to be markup, a call, or half of the key. */
function settledProse(text: string): string {
  const plain = withoutThinking(text).split(/[<{[`]/, 1)[0] ?? "";
  return plain.replace(/(?<![ -~])[ -~]*$/, (ascii) => ascii.slice(0, ascii.lastIndexOf(" ") + 1)).trimEnd();
}

function checkFinish(reason: FinishReason | undefined, isEmpty: boolean): void {
  const kind = reason?.unified === "content-filter" ? "filter" : FAILED_FINISHES.get(reason?.raw);
  if (kind) throw fault(kind);
  if (isEmpty && reason?.unified === "length") throw fault("too-long");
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
 * One reply, cleaned: reasoning, prose, calls, finish. Nothing is given out before the reply has ended well, so that a
 * failed one can be retried; only prose that is known not to be thinking streams as it comes.
 */
export async function* cleanReply(
  parts: AsyncIterable<Part>,
  options: CallOptions,
  { provider, baseUrl, apiKey }: Endpoint,
): AsyncGenerator<Part> {
  const preset = PRESETS[provider];
  let thinksApart = preset.place === "hosted" && baseUrl === preset.baseUrl;
  const held: Part[] = [];
  const calls: ToolCall[] = [];
  let finish: Extract<Part, { type: "finish" }> | undefined;
  let text = "";
  let shown = "";

  function* release(prose: string): Generator<Part> {
    for (const part of held.splice(0)) {
      yield part.type === "reasoning-delta" ? { ...part, delta: hideSecret(part.delta, apiKey) } : part;
    }
    const safe = hideSecret(prose, apiKey);
    const delta = safe.startsWith(shown) ? safe.slice(shown.length) : `\n\n${safe}`;
    if (!safe || !delta) return;
    if (!shown) yield { type: "text-start", id: "text" };
    yield { type: "text-delta", id: "text", delta };
    shown = safe;
  }

  for await (const part of parts) {
    const last = held.at(-1);
    if (part.type === "error") throw part.error;
    if (part.type === "finish") finish = part;
    else if (part.type === "tool-call") calls.push(part);
    else if (part.type === "text-delta") {
      text += part.delta;
      thinksApart ||= CLOSER.test(text.slice(-part.delta.length - "</thinking>".length));
      const prose = thinksApart && !isForced(options) ? settledProse(text) : "";
      if (prose) yield* release(prose);
    } else if (part.type === "reasoning-delta" && last?.type === part.type && !part.providerMetadata) {
      last.delta += part.delta;
    } else if (part.type.startsWith("reasoning")) {
      thinksApart = true;
      held.push(part);
    }
  }

  const written = splitTextCalls(withoutThinking(text), options.tools?.map(({ name }) => name) ?? []);
  // Some servers leave the markup in the text beside the calls that they parsed from it.
  if (calls.length === 0) {
    calls.push(...written.calls.map((call): ToolCall => ({ type: "tool-call", toolCallId: newId(), ...call })));
  }
  checkFinish(finish?.finishReason, !written.prose && calls.length === 0);
  const allowed = allowedCalls(calls, options, apiKey);
  yield* release(written.prose.trimEnd());
  if (shown) yield { type: "text-end", id: "text" };
  yield* allowed;
  if (!finish) return;
  const { unified, raw } = finish.finishReason;
  const ended = unified === "tool-calls" ? "stop" : unified;
  yield { ...finish, finishReason: { unified: allowed.length > 0 ? "tool-calls" : ended, raw } };
}
