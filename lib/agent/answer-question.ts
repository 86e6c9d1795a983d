import { isDeepStrictEqual } from "node:util";
import { engineFor } from "@/lib/datasets/engine-for";
import { verifiedEntry } from "@/lib/datasets/verified";
import { unprovenHeader } from "@/lib/ingest/notes";
import { askedReview, leansOnChat, type PlanRequest, planQuestion } from "@/lib/planner";
import type { ChoiceOption } from "@/lib/present/choice";
import { msg } from "@/lib/present/messages";
import type { StoredResult } from "@/lib/results/result";
import { warmSandbox } from "@/lib/sandbox/child";
import { MOST_OPTIONS, type Refusal } from "@/lib/tools/asking/planned";
import type { ToolCall } from "@/lib/tools/tool";
import { addBoard } from "./boards";
import { startCalls } from "./calls";
import { type EventOf, eventsOf, latestResultId } from "./chats/events";
import { modelView } from "./gate/held-names";
import { builtInTools } from "./gate/tools";
import { valueHints } from "./mentions";
import { connectModel, runModel } from "./model/loop";
import { BOARD, REPORT } from "./model/own-tools";
import { namedTool } from "./model/tool-choice";
import { prerequisitesFor } from "./prerequisites";
import { addEvent, addNote, loadResult, type Session } from "./session";

async function resultBefore(session: Session): Promise<StoredResult | undefined> {
  const id = latestResultId(session.turns.slice(0, session.turn.position));
  return id ? loadResult(session, id) : undefined;
}

/** Says what was not understood, and offers a way on. Only a dataset's owner is offered a change to it. */
async function decline(session: Session, { message, unknown, offer }: Refusal, request: PlanRequest): Promise<void> {
  const owns = session.dataset.ownerId === session.user.id;
  const needed = owns ? await prerequisitesFor(request) : [];
  const isNew = ({ first }: ChoiceOption): boolean =>
    !first?.unpivot || !needed.some((one) => one.first?.unpivot?.table === first.unpivot?.table);
  const found = [...needed, ...(offer?.options ?? []).filter(isNew)];
  const options = found.filter(({ first }) => owns || !first).slice(0, MOST_OPTIONS);
  addEvent(session, "refusal", "planner", { message, unknown, ...(options[0] && { offers: true }) });
  if (options[0]) addEvent(session, "choice", "planner", { choice: { prompt: msg("planner-offer"), options } });
}

/** A verified follow-up holds only after the call that it followed. */
async function verifiedFor(session: Session, question: string): Promise<ToolCall[] | undefined> {
  const entry = verifiedEntry(session.dataset.meanings, question);
  if (!entry) return undefined;
  const previous = (await resultBefore(session))?.call;
  const context = previous ?? entry.after;
  const holds =
    !context || isDeepStrictEqual(previous, entry.after) || !leansOnChat(question, session.dataset, context);
  return holds ? entry.calls : undefined;
}

/** The rules that stand in for a model. They read cells, so nothing that they give passes the gate unmasked. */
export async function runPlanner(session: Session, question: string, tool?: string): Promise<void> {
  const { dataset, turn, signal } = session;
  turn.answeredBy = "planner";
  const wanted = namedTool(tool);
  const named = wanted ? builtInTools(dataset).find(({ name }) => name === wanted) : undefined;
  if (tool === "none")
    return void addEvent(session, "refusal", "planner", { message: msg("needs-model"), unknown: [] });
  if (named?.name === REPORT.name) return void addEvent(session, "report", "planner", {});
  if (named && Object.keys(named.schema.properties ?? {}).length === 0) {
    return startCalls(session, "planner", [{ tool: named.name, args: {} }]);
  }

  const result = await resultBefore(session);
  const request = {
    question,
    dataset,
    engine: engineFor(dataset),
    previous: result?.call,
    result,
    today: new Date(),
    signal,
  };
  const review = await askedReview(request);
  if (review || tool === BOARD.name) {
    if (review?.passedOver[0]) addNote(session, msg("review-passed-over", { words: review.passedOver }));
    return void addBoard(session, "planner", review?.request ?? {});
  }
  const planned = await planQuestion(request);
  if (planned.kind === "choice") return void addEvent(session, "choice", "planner", { choice: planned.choice });
  if (planned.kind === "refusal") return decline(session, planned, request);
  for (const note of planned.notes) addNote(session, note);
  if (wanted && !planned.calls.some((call) => call.tool === wanted)) {
    addNote(session, msg("chosen-tool-not-used", { tool: wanted }));
  }
  startCalls(session, "planner", planned.calls);
}

/** Hands a question to whoever answers it: a verified answer, the model or the planner. */
export async function answerQuestion(session: Session, question: EventOf<"question">): Promise<void> {
  const { dataset, turn } = session;
  const { text, tool = "auto", suggested } = question;
  const verified = tool === "auto" || tool === "required" ? await verifiedFor(session, text) : undefined;
  if (verified) {
    turn.answeredBy = "verified";
    return startCalls(session, "verified", verified);
  }
  // A suggestion may hold stored values, and is always one that the planner answers.
  const model = suggested ? undefined : await connectModel();
  if (!model) return runPlanner(session, text, tool);
  turn.answeredBy = "model";
  const doubt = unprovenHeader(dataset.notes);
  // Once in a chat is enough.
  if (doubt && !eventsOf(session.turns, "note").some(({ message }) => message.code === doubt.code))
    addNote(session, doubt);
  // It starts while the model thinks.
  if (dataset.source.kind === "duckdb") warmSandbox();
  question.hints = modelView(session).renamed(await valueHints(text, dataset, engineFor(dataset)));
  await runModel(session, model, tool);
}
