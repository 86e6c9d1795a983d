import type { ProviderMetadata } from "ai";
import type { ColumnRef, Synonym } from "@/lib/datasets/meanings";
import type { ChatParts, Span } from "@/lib/present/chat-view";
import type { Choice } from "@/lib/present/choice";
import type { Message } from "@/lib/present/messages";
import type { ToolCall } from "@/lib/tools/tool";

// These are stored, so they only gain optional fields.

export type Author = "user" | "model" | "planner" | "verified";

/** Which opt-ins were on when the model wrote something, and so what it may have quoted. */
export type Shared = { results: boolean; labels: ColumnRef[] };

/** A tool call as the model made it, in the step `stepId`. */
export type Made = { stepId: string; callId: string; call: ToolCall; providerOptions?: ProviderMetadata };

/** What running a call gave. It comes from cells, so it is for the user alone. */
export type Outcome =
  { type: "result"; resultId: string; at: number } | { type: "failure"; message: Message } | { type: "choice" };

type Events = {
  question: { text: string; suggested?: boolean; tool?: string; hints?: (ColumnRef & { typed: string })[] };
  /** One reply of the model. Its calls are the events that name it in `made`. */
  step: {
    model: string;
    saw: Shared;
    reasoning: { text: string; providerOptions?: ProviderMetadata }[];
    text: string;
    unsupported: Span[];
  };
  /** `edit` is the user's version of the call, made when the turn at position `after` was the last. */
  call: { ref: string; call: ToolCall; made?: Made; outcome?: Outcome; edit?: { call: ToolCall; after: number } };
  /** A call that was answered from the schema alone. It was refused if there is a `problem`. */
  reply: { made: Made; text: string; problem?: Message };
  /** Asked by the model if `made`, by the event `callEventId` or `boardEventId`, or else by the planner. */
  choice: { choice: Choice; picked?: number; made?: Made; callEventId?: string; boardEventId?: string };
  /** With `offers`, a choice follows it. */
  refusal: { message: Message; unknown: Span[]; offers?: boolean };
  /** `output` is for the model. `problem` is why the tool gave no reply. */
  outside: Omit<ChatParts["approval"], "eventId" | "args"> & { made: Made; serverId: string; problem?: Message };
  mend: { ref: string; errorKind: string };
  report: { made?: Made };
  /** A board that was asked for. Its `outcome` rests on cells, so it is for the user alone. `tiles` are the added ones' titles. */
  board: {
    args: object;
    made?: Made;
    outcome?: Exclude<Outcome, { type: "result" }> | { type: "board"; boardId: string; title: string; tiles: string[] };
  };
  note: { message: Message };
  failure: { message: Message; status: number };
};

export type EventKind = keyof Events;
export type EventOf<Kind extends EventKind> = { id: string; kind: Kind; author: Author } & Events[Kind];
export type ChatEvent = { [Kind in EventKind]: EventOf<Kind> }[EventKind];

/** A question, or a drill-down, and all that came of it. */
export type Turn = {
  id: string;
  position: number;
  events: ChatEvent[];
  answeredBy?: Author;
  /** Set while an action works on it, so that one cut short by a crash can be told from a finished one. */
  open?: boolean;
  /** What a reader picked: they can't write to the dataset, so it holds for this chat only. */
  synonyms?: Synonym[];
};

export function eventsOf<Kind extends EventKind>(turns: Turn[], kind: Kind): EventOf<Kind>[] {
  return turns.flatMap(({ events }) => events.filter((event) => event.kind === kind) as EventOf<Kind>[]);
}

export function questionOf(turn: Turn): EventOf<"question"> | undefined {
  const [first] = turn.events;
  return first?.kind === "question" ? first : undefined;
}

export function madeOf(event: ChatEvent): Made | undefined {
  return "made" in event ? event.made : undefined;
}

export function resultIdOf({ outcome }: EventOf<"call">): string | undefined {
  return outcome?.type === "result" ? outcome.resultId : undefined;
}

/** The result that the user asked for last, which an edit can make an old one. */
export function latestResultId(turns: Turn[]): string | undefined {
  const outcomes = eventsOf(turns, "call").flatMap(({ outcome }) => (outcome?.type === "result" ? [outcome] : []));
  return outcomes.sort((a, b) => a.at - b.at).at(-1)?.resultId;
}
