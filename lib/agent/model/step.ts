import { jsonSchema, streamText, type TextStreamPart, type ToolSet } from "ai";
import { type AuditFacts, stopwatch } from "@/lib/audit/record";
import { stopped } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import type { ChatEvent, EventOf } from "../chats/events";
import { logRequests } from "../chats/repository";
import { unsupportedFigures } from "../figures";
import { buildRequest, type ModelRequest } from "../gate";
import { sharedNow } from "../gate/shared";
import { modelFailure } from "../providers/failures";
import { addEvent, addNote, log, type Session } from "../session";
import type { Model } from "./loop";
import { TAKES_PROSE } from "./own-tools";
import { takeCall } from "./take-call";
import { toToolChoice } from "./tool-choice";

// Prose is sent whole each time, since a later digit can change whether a figure is supported.
const PROSE_MILLISECONDS = 50;

type Part = TextStreamPart<ToolSet>;

/** The tools have no `execute`: the SDK would send their errors and outputs on by itself, around the gate. */
function stream(model: Model, request: ModelRequest, choice: string, abortSignal: AbortSignal): AsyncIterable<Part> {
  const tools = request.tools.map(({ name, description, schema }) => [
    name,
    { description, inputSchema: jsonSchema(schema) },
  ]);
  return streamText({
    model: model.model,
    system: request.system,
    messages: request.messages,
    tools: Object.fromEntries(tools),
    toolChoice: toToolChoice(choice),
    temperature: 0,
    maxRetries: 0,
    abortSignal,
    // Errors come as parts of the stream too; the default handler would print the request.
    onError: () => {},
  }).fullStream;
}

/** Some providers refuse a later request unless their reasoning comes back with its signature. */
function keepReasoning({ reasoning }: EventOf<"step">, part: Extract<Part, { type: `reasoning-${string}` }>): void {
  if (part.type === "reasoning-start") reasoning.push({ text: "" });
  const block = reasoning.at(-1);
  if (!block) return;
  if (part.type === "reasoning-delta") block.text += part.text;
  block.providerOptions = part.providerMetadata ?? block.providerOptions;
}

/** A small model may only say again what it was last told of a call, which is not meant for the user. */
function isParroted(prose: string, { messages }: ModelRequest): boolean {
  const last = messages.at(-1);
  const told = last?.role === "tool" ? last.content : [];
  return told.some(
    (part) => part.type === "tool-result" && part.output.type === "text" && part.output.value === prose.trim(),
  );
}

/** One request and its reply. Each call starts as it arrives; their events are returned. */
export async function runStep(session: Session, model: Model, choice: string): Promise<ChatEvent[]> {
  const request = await buildRequest(session, model);
  const saw = sharedNow(session.dataset.meanings);
  const step = addEvent(session, "step", "model", { model: model.name, saw, reasoning: [], text: "", unsupported: [] });
  const calls: ChatEvent[] = [];
  const facts: AuditFacts = { kind: "request", author: "model", name: model.name, outcome: "ok" };
  const elapsed = stopwatch();
  let proseTimer: NodeJS.Timeout | undefined;
  const showProse = (): void => {
    clearTimeout(proseTimer);
    proseTimer = undefined;
    step.unsupported = unsupportedFigures(step.text, request.known);
    session.show(step);
  };

  const take = async (part: Part): Promise<void> => {
    switch (part.type) {
      case "text-start":
        // A second one takes back the first, which turned out to be thinking or a call written as text.
        step.text = "";
        return showProse();
      case "text-delta":
        step.text += part.text;
        proseTimer ??= setTimeout(showProse, PROSE_MILLISECONDS);
        return;
      case "reasoning-start":
      case "reasoning-delta":
      case "reasoning-end":
        return keepReasoning(step, part);
      case "tool-call":
        if (proseTimer) showProse();
        if (!TAKES_PROSE.includes(part.toolName)) request.known.exact.push(JSON.stringify(part.input));
        return void calls.push(await takeCall(session, request, step, part));
      case "finish-step":
        facts.inputTokens = part.usage.inputTokens;
        facts.outputTokens = part.usage.outputTokens;
        if (isParroted(step.text, request)) step.text = "";
        if (part.finishReason === "length") addNote(session, msg("reply-cut-short"));
        return;
      case "error":
        throw part.error;
    }
  };

  // Leaving the stream early, on an error, must end the request too.
  const ended = new AbortController();
  try {
    for await (const part of stream(model, request, choice, AbortSignal.any([session.signal, ended.signal]))) {
      await take(part);
    }
    session.signal.throwIfAborted();
    return calls;
  } catch (thrown) {
    ended.abort();
    const error = session.signal.aborted ? stopped() : modelFailure(thrown);
    facts.outcome = error.detail.code;
    throw error;
  } finally {
    showProse();
    log(session, { ...facts, text: step.text, milliseconds: elapsed() });
    await logRequests(session.chat.id, session.turn.id, model.sent.splice(0));
  }
}
