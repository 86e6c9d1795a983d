import type { StoredDataset } from "@/lib/datasets/dataset";
import type { ChatMessage, ChatParts } from "@/lib/present/chat-view";
import type { Locale } from "@/lib/present/locale";
import { msg, render, toNote } from "@/lib/present/messages";
import type { StoredResult } from "@/lib/results/result";
import { toResult } from "@/lib/results/view";
import { nextQuestions, starterQuestions } from "@/lib/suggestions/questions";
import { type ChatEvent, type EventOf, eventsOf, latestResultId, questionOf, resultIdOf, type Turn } from "./events";

export type Part = {
  [Name in keyof ChatParts]: { type: `data-${Name}`; id: string; data: ChatParts[Name] };
}[keyof ChatParts];

export type ViewContext = {
  chatId: string;
  dataset: StoredDataset;
  results: Map<string, StoredResult>;
  locale: Locale;
};

export function canMend({ author, outcome }: EventOf<"call">): boolean {
  return author === "model" && outcome?.type === "failure" && outcome.message.code !== "stopped";
}

function callData(event: EventOf<"call">, { dataset, results, locale }: ViewContext): ChatParts["call"] {
  const { id, ref, edit, outcome } = event;
  const stored = results.get(resultIdOf(event) ?? "");
  return {
    eventId: id,
    tool: (edit ?? event).call.tool,
    author: edit ? "user" : event.author,
    ref,
    result: stored && toResult(stored, dataset.version, locale),
    failure: outcome?.type === "failure" ? { ...toNote(outcome.message, locale), canMend: canMend(event) } : undefined,
    asks: outcome?.type === "choice" || undefined,
  };
}

function boardData({ outcome }: EventOf<"board">, locale: Locale): ChatParts["board"] {
  if (outcome?.type === "failure") return { failure: toNote(outcome.message, locale) };
  if (outcome?.type !== "board") return {};
  const { boardId: id, title, tiles } = outcome;
  return { board: { id, title, tiles, href: `/boards/${id}` } };
}

function approvalData(event: EventOf<"outside">, turn: Turn, locale: Locale): ChatParts["approval"] {
  const { id, server, tool, state, made, problem } = event;
  const output = problem ? render(problem, locale) : event.output;
  return { eventId: id, server, tool, args: made.call.args, state, ended: endOf(event, turn), output };
}

/** A call that a crash cut short has no `ended`, nor has one that was stored before there was such a field. */
function endOf({ state, ended, output }: EventOf<"outside">, { open }: Turn): ChatParts["approval"]["ended"] {
  if (ended || state !== "approved") return ended;
  if (output === undefined) return open ? undefined : "unanswered";
  return output.startsWith("Error: ") ? "failed" : "ok";
}

/** An event as the page shows it, if it does. */
export function toPart(event: ChatEvent, turn: Turn, context: ViewContext): Part | undefined {
  const { id } = event;
  const { chatId, dataset, locale } = context;
  switch (event.kind) {
    case "call":
      return { type: "data-call", id, data: callData(event, context) };
    case "step": {
      const { text, unsupported } = event;
      return { type: "data-prose", id, data: { text, unsupported } };
    }
    case "choice": {
      const prompt = render(event.choice.prompt, locale);
      const options = event.choice.options.map(({ label }) => render(label, locale));
      return { type: "data-choice", id, data: { eventId: id, prompt, options, picked: event.picked } };
    }
    case "refusal": {
      // A pick from its offer has answered the question.
      const next = turn.events[turn.events.indexOf(event) + 1];
      if (event.offers && next?.kind === "choice" && next.picked !== undefined) return undefined;
      const question = questionOf(turn)?.text ?? "";
      const suggestions = event.offers ? [] : starterQuestions(dataset, locale);
      const message = render(event.message, locale);
      return {
        type: "data-refusal",
        id,
        data: { eventId: id, message, question, unknown: event.unknown, suggestions },
      };
    }
    case "outside":
      return { type: "data-approval", id, data: approvalData(event, turn, locale) };
    case "board":
      return { type: "data-board", id, data: boardData(event, locale) };
    case "report":
      return { type: "data-report", id, data: { href: `/chats/${chatId}?report=1` } };
    case "note":
    case "failure":
      return { type: `data-${event.kind}`, id, data: toNote(event.message, locale) };
    default:
      return undefined;
  }
}

export function isBlank({ type, data }: Part): boolean {
  return type === "data-prose" && !data.text.trim();
}

export function toParts(turn: Turn, context: ViewContext): Part[] {
  return turn.events.flatMap((event) => toPart(event, turn, context) ?? []).filter((part) => !isBlank(part));
}

export function suggestionParts(turn: Turn, { dataset, results, locale }: ViewContext): Part[] {
  const result = results.get(latestResultId([turn]) ?? "");
  const questions = result ? nextQuestions(dataset, result, locale) : [];
  return questions.length > 0 ? [{ type: "data-suggestions", id: `${turn.id}-next`, data: { questions } }] : [];
}

export function metadataOf(turn: Turn): NonNullable<ChatMessage["metadata"]> {
  return { turnId: turn.id, answeredBy: turn.answeredBy, model: eventsOf([turn], "step").at(-1)?.model };
}

/** The question, if there was one, and its answer. */
export function toMessages(turn: Turn, context: ViewContext, isLast: boolean): ChatMessage[] {
  const question = questionOf(turn);
  const parts = [...toParts(turn, context), ...(isLast ? suggestionParts(turn, context) : [])];
  const answer: ChatMessage = { id: turn.id, role: "assistant", metadata: metadataOf(turn), parts };
  if (!question) return [answer];
  const text = { type: "text" as const, text: question.text };
  return [{ id: `${turn.id}-q`, role: "user", metadata: { turnId: turn.id }, parts: [text] }, answer];
}

/** Ends a turn that the server did not live to finish. */
export function closeInterrupted(turn: Turn): void {
  if (!turn.open) return;
  turn.open = undefined;
  for (const call of [...eventsOf([turn], "call"), ...eventsOf([turn], "board")])
    call.outcome ??= { type: "failure", message: msg("stopped") };
  const message = msg("turn-interrupted");
  turn.events.push({ id: `${turn.id}-interrupted`, kind: "failure", author: "user", message, status: 500 });
}
