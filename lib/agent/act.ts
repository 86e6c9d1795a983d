import type { InferUIMessageChunk } from "ai";
import type { User } from "@/lib/accounts/access";
import { limitQuestions } from "@/lib/accounts/rate-limits";
import { flushAudit } from "@/lib/audit/record";
import { appError, explain, notFound, stopped } from "@/lib/base/errors";
import { requireDataset } from "@/lib/datasets/repository";
import type { ChatAction, ChatMessage } from "@/lib/present/chat-view";
import { msg } from "@/lib/present/messages";
import { answerLocale } from "@/lib/present/request-locale";
import type { Accepted } from "./actions/accepted";
import { approve } from "./actions/approve";
import { ask } from "./actions/ask";
import { mend } from "./actions/mend";
import { pick } from "./actions/pick";
import { define, retry } from "./actions/retry";
import { run } from "./actions/run";
import { callsEnded } from "./calls";
import { eventsOf, questionOf, resultIdOf, type Turn } from "./chats/events";
import { withChat } from "./chats/lock";
import { findChat, loadTurns, saveTurn } from "./chats/repository";
import { closeInterrupted, isBlank, metadataOf, suggestionParts, toPart, type ViewContext } from "./chats/view";
import { addEvent, datasetOfChat, loadResult, type OpenChat, type Session } from "./session";

const MOST_TITLE_CHARACTERS = 80;

export type ActionRequest = {
  user: User;
  chatId: string;
  datasetId: string;
  action: ChatAction;
  headers: Headers;
  signal: AbortSignal;
};
export type Chunk = InferUIMessageChunk<ChatMessage>;
type Acted = { turn: Turn; view: ViewContext };

async function openChat({ user, chatId, datasetId, action }: ActionRequest, signal: AbortSignal): Promise<OpenChat> {
  const stored = await findChat(user, chatId);
  const turns = stored ? await loadTurns(chatId) : [];
  turns.forEach(closeInterrupted);
  const dataset = await datasetOfChat(user, datasetId, turns);
  if (stored && stored.datasetId !== datasetId) throw appError(409, msg("chat-of-another-dataset"));
  if (!stored && action.type !== "ask" && action.type !== "run") throw notFound("chat");
  const words = action.type === "ask" ? action.text.replace(/[\s\p{Cc}]+/gu, " ") : dataset.name;
  const title = [...words].slice(0, MOST_TITLE_CHARACTERS).join("");
  const chat = stored ?? { id: chatId, ownerId: user.id, datasetId, title, updatedAt: Date.now() };
  return { user, chat, turns, dataset, results: new Map(), signal };
}

function accept(open: OpenChat, action: ChatAction): Promise<Accepted> {
  switch (action.type) {
    case "ask":
      return ask(open, action);
    case "retry":
      return retry(open, action);
    case "pick":
      return pick(open, action);
    case "define":
      return define(open, action);
    case "approve":
      return approve(open, action);
    case "mend":
      return mend(open, action);
    case "run":
      return run(open, action);
  }
}

function showing(turn: Turn, view: ViewContext, send: (chunk: Chunk) => void): Session["show"] {
  const sent = new Set<string>();
  let { answeredBy } = turn;
  return (event) => {
    const part = toPart(event, turn, view);
    // Blank prose is sent only to take back what was shown.
    if (!part || (isBlank(part) && !sent.has(part.id))) return;
    if (answeredBy !== turn.answeredBy) send({ type: "message-metadata", messageMetadata: metadataOf(turn) });
    answeredBy = turn.answeredBy;
    sent.add(part.id);
    send(part);
  };
}

/** However the work ends, the calls that it started end first, and the turn says what went wrong. */
async function finish(session: Session, { work, inDoubt }: Accepted): Promise<void> {
  const { signal, turn } = session;
  const error = await work(session).then(
    () => undefined,
    (thrown) => (signal.aborted ? undefined : explain(thrown)),
  );
  await callsEnded(session);
  const failure = signal.aborted ? stopped() : error;
  inDoubt?.conclude(failure !== undefined || eventsOf([turn], "failure").length > 0).forEach(session.show);
  if (failure) {
    addEvent(session, "failure", turn.answeredBy ?? "user", { message: failure.detail, status: failure.status });
  }
  turn.open = undefined;
  // The dataset may have been deleted meanwhile, and the chat with it.
  await requireDataset(session.user, session.chat.datasetId);
  await saveTurn(session.chat, turn);
  await flushAudit();
}

async function carryOut(request: ActionRequest, deletion: AbortSignal, send?: (chunk: Chunk) => void): Promise<Acted> {
  if (deletion.aborted) throw notFound("chat");
  const open = await openChat(request, AbortSignal.any([request.signal, deletion]));
  const accepted = await accept(open, request.action);
  const { turn, inDoubt } = accepted;
  turn.open = true;
  await saveTurn(open.chat, turn);
  for (const id of eventsOf([turn], "call").flatMap((call) => resultIdOf(call) ?? [])) await loadResult(open, id);

  const locale = answerLocale(request.headers, questionOf(turn)?.text ?? "");
  const view = { chatId: open.chat.id, dataset: open.dataset, results: open.results, locale };
  const show = send ? showing(turn, view, send) : (): void => {};
  send?.({ type: "start", messageId: turn.id, messageMetadata: metadataOf(turn) });
  turn.events.filter((event) => !inDoubt?.events.includes(event)).forEach(show);
  const session: Session = { ...open, turn, locale, running: new Map(), show };
  await finish(session, accepted);
  if (send && turn === open.turns.at(-1)) suggestionParts(turn, view).forEach(send);
  send?.({ type: "finish", messageMetadata: metadataOf(turn) });
  return { turn, view };
}

/**
 * Carries out an action, and sends the whole turn that it touches. An action that is refused throws before anything
 * is sent or changed. Actions on one chat take turns.
 */
export async function act(request: ActionRequest, send?: (chunk: Chunk) => void): Promise<Acted> {
  if (request.action.type !== "run") await limitQuestions(request.user);
  return withChat(request.chatId, (deletion) => carryOut(request, deletion, send), request.signal);
}
