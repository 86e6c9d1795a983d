import { appError, badInput } from "@/lib/base/errors";
import type { ChoiceOption } from "@/lib/present/choice";
import { msg, render } from "@/lib/present/messages";
import { runPlanner } from "../answer-question";
import { startBoard } from "../boards";
import { startCall, startCalls } from "../calls";
import { type EventOf, eventsOf, questionOf } from "../chats/events";
import { requireModel, resumeModel } from "../model/loop";
import { provide } from "../prerequisites";
import { learn, log, type OpenChat, type Session } from "../session";
import { type Accepted, type ActionOf, reopen, requireEvent } from "./accepted";

/** The model is not told: that a pick was needed says that a value is not in the data. */
function finishCall(session: Session, event: EventOf<"call">, { calls = [] }: ChoiceOption): void {
  const [call, ...more] = calls;
  startCall(session, event, { call, author: "user" });
  startCalls(session, "user", more);
  for (const other of eventsOf([session.turn], "call")) {
    const { outcome } = other;
    if (outcome?.type === "failure" && outcome.message.code === "earlier-call-has-no-result") startCall(session, other);
  }
}

async function follow(
  session: Session,
  { callEventId, boardEventId }: EventOf<"choice">,
  option: ChoiceOption,
): Promise<void> {
  if (option.synonym) await learn(session, option.synonym);
  if (option.first) await provide(session, option.first);
  if (callEventId) return finishCall(session, requireEvent(session, "call", callEventId).event, option);
  if (boardEventId) return void startBoard(session, requireEvent(session, "board", boardEventId).event);
  if (option.calls) return startCalls(session, "planner", option.calls);
  await runPlanner(session, option.reply ?? questionOf(session.turn)?.text ?? "");
}

export async function pick(open: OpenChat, { eventId, option: index }: ActionOf<"pick">): Promise<Accepted> {
  const { turn, event } = requireEvent(open, "choice", eventId);
  const option = event.choice.options[index];
  if (!option) throw badInput(msg("no-such-option", { count: event.choice.options.length }));
  if (event.picked !== undefined) throw appError(409, msg("already-picked"));
  const model = event.made && (await requireModel());
  if (model) reopen(turn);
  event.picked = index;
  const work = (session: Session): Promise<void> => {
    log(session, { kind: "pick", author: "user", text: render(option.label, "en"), outcome: "ok" });
    return model ? resumeModel(session, model) : follow(session, event, option);
  };
  return { turn, work };
}
