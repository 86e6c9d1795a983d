import { appError } from "@/lib/base/errors";
import type { ChatParts } from "@/lib/present/chat-view";
import { msg, render } from "@/lib/present/messages";
import type { Result } from "@/lib/results/result";
import { withMarks } from "../figures";
import { eventsOf, type Turn } from "./events";
import { type Part, toParts, type ViewContext } from "./view";

/** A turn, collected for a script. */
export type Answer = {
  chatId: string;
  status: "answered" | "clarify" | "declined";
  text: string;
  results: Result[];
  /** The boards that it made or extended. */
  boards: NonNullable<ChatParts["board"]["board"]>[];
  answeredBy: Turn["answeredBy"];
  /** What waits for the user; an `action` settles each by its `eventId`. */
  choices: ChatParts["choice"][];
  approvals: ChatParts["approval"][];
};

function wordsOf({ type, data }: Part, { locale }: ViewContext): string | undefined {
  switch (type) {
    case "data-call":
      return data.failure?.message;
    case "data-prose":
      return withMarks(data.text, data.unsupported).trim();
    case "data-choice":
      return data.picked === undefined ? [data.prompt, ...data.options].join("\n- ") : undefined;
    case "data-refusal":
      return [data.message, ...data.suggestions].join("\n- ");
    case "data-approval": {
      const waiting = msg("approval-needed", { server: data.server, tool: data.tool, args: JSON.stringify(data.args) });
      if (data.state === "waiting") return render(waiting, locale);
      return data.ended === "ok" ? undefined : data.output;
    }
    case "data-board":
      return data.board ? render(msg("board-made", data.board), locale) : data.failure?.message;
    case "data-report":
      return render(msg("report-offered", data), locale);
    case "data-note":
    case "data-failure":
      return data.message;
    default:
      return undefined;
  }
}

/** A turn that broke off with nothing to show is an error, not an answer. */
export function toAnswer(turn: Turn, context: ViewContext): Answer {
  const parts = toParts(turn, context);
  const calls = parts.flatMap(({ type, data }) => (type === "data-call" ? [data] : []));
  const results = calls.flatMap(({ result }) => result ?? []);
  const choices = parts.flatMap(({ type, data }) => (type === "data-choice" && data.picked === undefined ? data : []));
  const approvals = parts.flatMap(({ type, data }) =>
    type === "data-approval" && data.state === "waiting" ? data : [],
  );
  const boards = parts.flatMap(({ type, data }) => (type === "data-board" && data.board) || []);
  const [failure] = eventsOf([turn], "failure");
  const waits = choices.length + approvals.length > 0;
  if (failure && failure.status >= 400 && results.length === 0 && !waits)
    throw appError(failure.status, failure.message);

  const tried =
    calls.length > 0 ||
    failure !== undefined ||
    parts.some(({ type }) => type === "data-refusal" || type === "data-board");
  const settled = tried && results.length + boards.length === 0 ? "declined" : "answered";
  const lines = [
    ...results.flatMap(({ summary, population }) => [summary, population]),
    ...new Set(parts.map((part) => wordsOf(part, context))),
  ];
  return {
    chatId: context.chatId,
    status: waits ? "clarify" : settled,
    text: lines.filter(Boolean).join("\n"),
    results,
    boards,
    answeredBy: turn.answeredBy,
    choices,
    approvals,
  };
}
