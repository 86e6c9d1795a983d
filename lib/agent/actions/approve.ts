import { appError } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import { requireModel, resumeModel } from "../model/loop";
import { decide, runApproved } from "../outside/approval";
import { requireAllowed } from "../outside/servers";
import type { OpenChat, Session } from "../session";
import { type Accepted, type ActionOf, reopen, requireEvent } from "./accepted";

/** The browser sends only yes or no: what runs is the stored call, once. */
export async function approve(open: OpenChat, { eventId, approved }: ActionOf<"approve">): Promise<Accepted> {
  const { turn, event } = requireEvent(open, "outside", eventId);
  if (event.state !== "waiting") throw appError(409, msg("approval-settled", { state: event.state }));
  const server = approved ? await requireAllowed(event.serverId, event.tool) : undefined;
  reopen(turn);
  decide(open, event, approved ? "approved" : "denied");
  const work = async (session: Session): Promise<void> => {
    if (server) await runApproved(session, server, event);
    await resumeModel(session, await requireModel());
  };
  return { turn, work };
}
