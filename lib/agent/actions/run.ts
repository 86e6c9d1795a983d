import { newId } from "@/lib/base/ids";
import { compute } from "../calls";
import { eventsOf } from "../chats/events";
import { nextRef } from "../references";
import type { OpenChat } from "../session";
import { type Accepted, type ActionOf, newTurn, requireEvent } from "./accepted";

async function nothingLeft(): Promise<void> {}

/** An edit or a drill-down. It runs before the chat changes, so that one that fails leaves the old result in place. */
export async function run(open: OpenChat, { call, replaces }: ActionOf<"run">): Promise<Accepted> {
  const edited = replaces === undefined ? undefined : requireEvent(open, "call", replaces);
  const outcome = await compute(open, "user", call);
  if (!edited) {
    const turn = newTurn(open, { id: newId(), kind: "call", author: "user", ref: nextRef(open.turns), call, outcome });
    turn.answeredBy = "user";
    return { turn, work: nothingLeft };
  }
  const { turn, event } = edited;
  event.edit = { call, after: open.turns.length - 1 };
  event.outcome = outcome;
  const moot = eventsOf([turn], "choice").find(
    (choice) => choice.callEventId === event.id && choice.picked === undefined,
  );
  turn.events = turn.events.filter((other) => other !== moot);
  return { turn, work: nothingLeft };
}
