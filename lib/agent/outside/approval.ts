import { flushAudit, stopwatch } from "@/lib/audit/record";
import { explain } from "@/lib/base/errors";
import { type EventOf, eventsOf, type Made } from "../chats/events";
import { saveTurn } from "../chats/repository";
import { clip } from "../gate/budget";
import type { OutsideTarget } from "../gate/tools";
import { addEvent, log, type OpenChat, type Session } from "../session";
import { callOutsideTool } from "./client";
import { endpointOf, type OutsideServer } from "./servers";

const MOST_OUTPUT_CHARACTERS = 4000;

type Outside = EventOf<"outside">;

export function requestApproval(session: Session, target: OutsideTarget, made: Made): Outside {
  return addEvent(session, "outside", "model", { ...target, made, state: "waiting" });
}

export function decide(open: OpenChat, event: Outside, state: Outside["state"]): void {
  const { call } = event.made;
  event.state = state;
  log(open, { kind: "approval", author: "user", name: call.tool, text: JSON.stringify(call.args), outcome: state });
}

/** A call that the user passed over for a new question must not run later by a stray click. */
export async function expireApprovals(open: OpenChat): Promise<void> {
  for (const turn of open.turns) {
    const waiting = eventsOf([turn], "outside").filter(({ state }) => state === "waiting");
    for (const event of waiting) decide(open, event, "expired");
    if (waiting.length > 0) await saveTurn(open.chat, turn);
  }
}

/** The approval is stored as used before this runs, so that a crash can't send a mail twice. */
export async function runApproved(session: Session, server: OutsideServer, event: Outside): Promise<void> {
  const { call } = event.made;
  await flushAudit();
  const elapsed = stopwatch();
  const { text, outcome } = await callOutsideTool(endpointOf(server), event.tool, call.args, session.signal).then(
    (reply) => ({ text: reply.text, outcome: reply.failed ? "tool-error" : "ok" }),
    (thrown) => {
      const error = explain(thrown);
      event.problem = error.detail;
      return { text: error.message, outcome: error.detail.code };
    },
  );
  event.ended = event.problem ? "unanswered" : "failed";
  if (outcome === "ok") event.ended = "ok";
  event.output = clip(outcome === "ok" ? text : `Error: ${text}`, MOST_OUTPUT_CHARACTERS);
  session.show(event);
  log(session, {
    kind: "outside",
    author: "model",
    name: call.tool,
    text: event.output,
    outcome,
    milliseconds: elapsed(),
  });
  await saveTurn(session.chat, session.turn);
}
