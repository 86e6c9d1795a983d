import type { LanguageModel } from "ai";
import { appError, isAppError } from "@/lib/base/errors";
import type { Bilingual } from "@/lib/present/locale";
import { type Message, msg, render } from "@/lib/present/messages";
import { callsEnded } from "../calls";
import { type ChatEvent, eventsOf, madeOf } from "../chats/events";
import type { ContextSize } from "../providers/context-size";
import { currentModel } from "../providers/current-model";
import { addEvent, refreshDataset, type Session } from "../session";
import { runStep } from "./step";

const MOST_STEPS = 10;
const MOST_FRUITLESS_STEPS = 3;

/** `sent` collects the exact bodies of requests until they are logged. */
export type Model = { name: string; model: LanguageModel; sent: string[] } & ContextSize;

export async function connectModel(): Promise<Model | undefined> {
  const sent: string[] = [];
  const current = await currentModel({ onRequest: (body) => void sent.push(body) });
  return current && { ...current, sent };
}

export async function requireModel(): Promise<Model> {
  const model = await connectModel();
  if (!model) throw appError(409, msg("needs-model"));
  return model;
}

function waitsForUser(event: ChatEvent): boolean {
  if (event.kind === "outside") return event.state === "waiting";
  return event.kind === "choice" && event.made !== undefined && event.picked === undefined;
}

function problemsOf(events: ChatEvent[]): Message[] {
  return events.flatMap((event) => (event.kind === "reply" && event.problem ? [event.problem] : []));
}

function worded(problem: Message): { problem: Bilingual } {
  return { problem: { en: render(problem, "en"), zh: render(problem, "zh") } };
}

/** The model answered, but not well enough: not an error of the request, so it has no status. */
function giveUp(session: Session, message: Message): void {
  addEvent(session, "failure", "model", { message, status: 0 });
}

/** Says so when the model stops without having mended a call, or without a word or a call at all. */
function conclude(session: Session, lastCalls: ChatEvent[]): void {
  const { turn } = session;
  const problem = problemsOf(lastCalls).find(({ code }) => code !== "call-repeated");
  const silent = !turn.events.some(madeOf) && eventsOf([turn], "step").every(({ text }) => !text.trim());
  if (problem) giveUp(session, msg("call-not-mended", worded(problem)));
  else if (silent) giveUp(session, msg("reply-empty"));
}

/**
 * Lets the model call tools until it stops. What a call's run gives has no part in whether, or when, the loop goes on:
 * unless results are shared, the next request does not even wait for it.
 */
export async function runModel(session: Session, model: Model, toolChoice = "auto"): Promise<void> {
  let lastCalls: ChatEvent[] = [];
  let faults: string[] = [];
  for (let count = 0; count < MOST_STEPS; count++) {
    session.signal.throwIfAborted();
    await refreshDataset(session);
    if (session.dataset.meanings.shareResults) await callsEnded(session);
    // A choice that held for every step would never let the model stop.
    const choice = count === 0 ? toolChoice : "auto";
    const calls = await runStep(session, model, choice).catch((error) => {
      if (isAppError(error) && error.detail.code === "model-context" && model.shrink())
        return runStep(session, model, choice);
      throw error;
    });
    if (calls.length === 0) return conclude(session, lastCalls);
    if (calls.some(waitsForUser)) return;

    const problems = problemsOf(calls);
    const fault = problems.length === calls.length ? problems[0] : undefined;
    // A model whose every mistake is of a new kind is still getting somewhere.
    if (fault && faults.length + 1 >= MOST_FRUITLESS_STEPS && faults.includes(fault.code)) {
      return giveUp(session, msg("loop-cut-off", worded(fault)));
    }
    faults = fault ? [...faults, fault.code] : [];
    lastCalls = calls;
  }
  giveUp(session, msg("too-many-steps", { steps: MOST_STEPS }));
}

/** Goes on after an approval or a pick, once nothing else in the turn waits for the user. */
export async function resumeModel(session: Session, model: Model): Promise<void> {
  if (!session.turn.events.some(waitsForUser)) await runModel(session, model);
}
