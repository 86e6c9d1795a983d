import type { AssistantContent, ModelMessage } from "ai";
import { unique } from "@/lib/base/lists";
import type { Meanings } from "@/lib/datasets/meanings";
import { type ChatEvent, type EventOf, eventsOf, type Made, madeOf, questionOf, type Turn } from "../chats/events";
import { unsigned } from "../providers/signatures";
import { clip } from "./budget";
import type { Mask } from "./mask";
import { replyTo, type SharedOutcomes } from "./replies";
import { stillShared } from "./shared";

/** In a survey, "yes" is a value of hundreds of columns. */
const MOST_HINT_CHARACTERS = 120;
/** Of an earlier question or reply, since the latest turn is kept whatever its size. */
const MOST_PAST_CHARACTERS = 2000;

type HistoryContext = { meanings: Meanings; model: string; mask: Mask; shared: SharedOutcomes };

/** A user's message and all that followed it: the unit in which history is kept or trimmed. */
export type Exchange = ModelMessage[];

type Replayed = Omit<Made, "stepId"> & { reply: string };

function fromUser(content: string): ModelMessage {
  return { role: "user", content };
}

function fromAssistant(words: Exclude<AssistantContent, string>, calls: Replayed[]): ModelMessage[] {
  const made = calls.map(({ callId, call, providerOptions }) => ({
    type: "tool-call" as const,
    toolCallId: callId,
    toolName: call.tool,
    input: call.args,
    providerOptions,
  }));
  const replies = calls.map(({ callId, call, reply }) => ({
    type: "tool-result" as const,
    toolCallId: callId,
    toolName: call.tool,
    output: { type: "text" as const, value: reply },
  }));
  if (calls.length === 0)
    return words.some(({ type }) => type === "text") ? [{ role: "assistant", content: words }] : [];
  return [
    { role: "assistant", content: [...words, ...made] },
    { role: "tool", content: replies },
  ];
}

function maskedCall(event: EventOf<"call">, { mask, shared }: HistoryContext): Replayed {
  return { callId: `call_${event.id}`, call: mask(event.call, event.ref), reply: replyTo(event, shared) };
}

function stepMessages(step: EventOf<"step">, turn: Turn, context: HistoryContext): ModelMessage[] {
  const events = turn.events.filter((event) => madeOf(event)?.stepId === step.id);
  if (!stillShared(step.saw, context.meanings)) {
    const calls = events.flatMap((event) => (event.kind === "call" ? [maskedCall(event, context)] : []));
    return fromAssistant([], calls);
  }
  const calls = events.flatMap((event) => {
    const made = madeOf(event);
    return made ? [{ ...made, reply: replyTo(event, context.shared) }] : [];
  });
  const text = step.text.trim() ? [{ type: "text" as const, text: step.text }] : [];
  // Reasoning is signed by, and of use to, only the model that wrote it.
  if (step.model !== context.model)
    return fromAssistant(
      text,
      calls.map(({ providerOptions: _, ...call }) => call),
    );
  return fromAssistant([...step.reasoning.map((block) => ({ type: "reasoning" as const, ...block })), ...text], calls);
}

/** The allow-list: an event of any other kind adds nothing. */
function eventMessages(event: ChatEvent, turn: Turn, context: HistoryContext): ModelMessage[] {
  if (event.kind === "step") return stepMessages(event, turn, context);
  if (event.kind === "mend") return [fromUser(`${event.ref} failed (${event.errorKind}). Mend the call.`)];
  const standsIn = event.kind === "call" && !event.made && turn.answeredBy !== "model";
  return standsIn ? fromAssistant([], [maskedCall(event, context)]) : [];
}

function questionText(turn: Turn): string {
  const question = questionOf(turn);
  if (!question) return "(I clicked on a result to look closer.)";
  if (question.suggested) return "(I clicked a suggested question.)";
  const hints = (question.hints ?? []).filter(({ typed }) => question.text.includes(typed));
  const lines = unique(hints.map(({ typed }) => typed)).map((word) => {
    const columns = new Set(hints.flatMap(({ typed, column }) => (typed === word ? column : [])));
    return `('${word}' is a value of ${clip([...columns].join(", "), MOST_HINT_CHARACTERS)})`;
  });
  return [question.text, ...lines].join("\n");
}

export function turnExchange(turn: Turn, context: HistoryContext): Exchange {
  return [fromUser(questionText(turn)), ...turn.events.flatMap((event) => eventMessages(event, turn, context))];
}

function editExchange(event: EventOf<"call">, { mask, shared }: HistoryContext): Exchange {
  const call = mask(event.edit?.call ?? event.call, `${event.ref}e`);
  const replayed = { callId: `edit_${event.id}`, call, reply: replyTo(event, shared) };
  return [fromUser(`(I edited ${event.ref}. Build on its new call.)`), ...fromAssistant([], [replayed])];
}

function shortened(message: ModelMessage): ModelMessage {
  const short = (text: string): string => clip(text, MOST_PAST_CHARACTERS);
  if (message.role === "user") return fromUser(short(String(message.content)));
  if (message.role !== "assistant" || typeof message.content === "string") return message;
  const content = unsigned(message.content).map((part) =>
    part.type === "text" ? { ...part, text: short(part.text) } : part,
  );
  return { ...message, content };
}

/** Some chat templates insist that the assistant has the last word before the user speaks again. */
function closed(exchange: Exchange): Exchange {
  const last = exchange.at(-1)?.role;
  if (last === "assistant") return exchange;
  return [...exchange, { role: "assistant", content: last === "tool" ? "Here is the result." : "(No answer.)" }];
}

/** An exchange as later questions see it: short, closed, and free of signatures, since their prompt may differ. */
export function asPast(exchange: Exchange): Exchange {
  return closed(exchange.map(shortened));
}

/** The turns, and the user's edits where they were made among them. */
export function pastExchanges(turns: Turn[], context: HistoryContext): Exchange[] {
  const edited = eventsOf(turns, "call").filter(({ edit }) => edit);
  return turns
    .flatMap((turn) => [
      turnExchange(turn, context),
      ...edited.filter(({ edit }) => edit?.after === turn.position).map((event) => editExchange(event, context)),
    ])
    .map(asPast);
}
