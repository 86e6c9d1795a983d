import type { UIMessage } from "ai";
import type { Result } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";

/** A stretch of a text, as offsets. */
export type Span = { start: number; end: number };

/** The parts of an answer, worded for the page. A part sent again under its id replaces the earlier one. */
export type ChatParts = {
  /** A tool call: first without `result`, then with it, with `failure` or with `asks`. */
  call: {
    eventId: string;
    tool: string;
    author: "model" | "planner" | "verified" | "user";
    /** The chat's short name for the result: r1, r2, ... */
    ref: string;
    result?: Result;
    failure?: { code: string; message: string; canMend: boolean };
    /** There is nothing to show yet: a `choice` part asks the user. */
    asks?: boolean;
  };
  /** The model's own words, with the figures that it could not have known. */
  prose: { text: string; unsupported: Span[] };
  choice: { eventId: string; prompt: string; options: string[]; picked?: number };
  /** The planner's refusal. `unknown` lies in `question`. */
  refusal: { eventId: string; message: string; question: string; unknown: Span[]; suggestions: string[] };
  approval: {
    eventId: string;
    server: string;
    tool: string;
    args: unknown;
    state: "waiting" | "approved" | "denied" | "expired";
    /** How an approved call ended. After `unanswered` it may or may not have taken effect. */
    ended?: "ok" | "failed" | "unanswered";
    /** The tool's reply or, if it gave none, why. */
    output?: string;
  };
  /** The turn ended early: the model failed, or the user stopped it. */
  failure: { code: string; message: string };
  note: { code: string; message: string };
  /** A board that was made or extended, with the titles of its new tiles. It is empty until then. */
  board: {
    board?: { id: string; title: string; tiles: string[]; href: string };
    failure?: { code: string; message: string };
  };
  /** The chat as a report, offered for download. */
  report: { href: string };
  /** Questions to ask next. */
  suggestions: { questions: string[] };
};

export type ChatMessage = UIMessage<
  { turnId: string; answeredBy?: "model" | "planner" | "verified" | "user"; model?: string },
  ChatParts
>;

/** All that the browser can send to a chat. History never comes from the browser. */
export type ChatAction =
  /** `suggested` text was written by us and may hold stored values. `tool` is auto, none, required or a tool's name. */
  | { type: "ask"; text: string; suggested?: boolean; tool?: string }
  /** Without `turnId`, the last question. */
  | { type: "retry"; turnId?: string }
  | { type: "pick"; eventId: string; option: number }
  /** Says which column a word of a refused question means, and asks again. */
  | { type: "define"; eventId: string; word: string; table: string; column: string }
  | { type: "approve"; eventId: string; approved: boolean }
  | { type: "mend"; eventId: string }
  /** A call made by clicking: an edit, which takes the place of the call `replaces`, or a drill-down. */
  | { type: "run"; call: ToolCall; replaces?: string };

export type ChatSummary = { id: string; datasetId: string; title: string; updatedAt: number };
/** `turn` is the index of the last turn whose question holds the text that was searched for. */
export type FoundChat = ChatSummary & { turn?: number };
/** `earlier` counts the turns before `messages`. */
export type ChatView = ChatSummary & { messages: ChatMessage[]; earlier: number };
