import { appError } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import { canMend } from "../chats/view";
import { errorKind } from "../gate/shared";
import { requireModel, runModel } from "../model/loop";
import { addEvent, log, type OpenChat, type Session } from "../session";
import { type Accepted, type ActionOf, reopen, requireEvent } from "./accepted";

/** Tells the model, at the user's word, that a call failed and what kind of error it was. */
export async function mend(open: OpenChat, { eventId }: ActionOf<"mend">): Promise<Accepted> {
  const { turn, event } = requireEvent(open, "call", eventId);
  if (!canMend(event) || event.outcome?.type !== "failure") throw appError(409, msg("nothing-to-mend"));
  const told = { ref: event.ref, errorKind: errorKind(event.outcome.message) };
  const model = await requireModel();
  reopen(turn);
  const work = (session: Session): Promise<void> => {
    addEvent(session, "mend", "user", told);
    log(session, { kind: "question", author: "user", text: `${told.ref}: ${told.errorKind}`, outcome: "sent-back" });
    return runModel(session, model);
  };
  return { turn, work };
}
