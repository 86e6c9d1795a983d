import { engineFor } from "@/lib/datasets/engine-for";
import { verifiedCalls } from "@/lib/datasets/verified";
import { unprovenHeader } from "@/lib/ingest/notes";
import { planQuestion, valueHints } from "@/lib/planner";
import { msg } from "@/lib/present/messages";
import { warmSandbox } from "@/lib/tools/sql/sandbox/child";
import { startCalls } from "./calls";
import { type EventOf, eventsOf, latestResultId } from "./chats/events";
import { modelView } from "./gate/held-names";
import { builtInTools } from "./gate/tools";
import { connectModel, runModel } from "./model/loop";
import { REPORT } from "./model/own-tools";
import { namedTool } from "./model/tool-choice";
import { addEvent, addNote, loadResult, type Session } from "./session";

/** The rules that stand in for a model. They read cells, so nothing that they give passes the gate unmasked. */
export async function runPlanner(session: Session, question: string, tool?: string): Promise<void> {
  const { dataset, turns, turn, signal } = session;
  turn.answeredBy = "planner";
  const named = builtInTools(dataset).find(({ name }) => name === namedTool(tool));
  if (tool === "none")
    return void addEvent(session, "refusal", "planner", { message: msg("needs-model"), unknown: [] });
  if (named?.name === REPORT.name) return void addEvent(session, "report", "planner", {});
  if (named && Object.keys(named.schema.properties ?? {}).length === 0) {
    return startCalls(session, "planner", [{ tool: named.name, args: {} }]);
  }

  const previousId = latestResultId(turns.slice(0, turn.position));
  const previous = previousId ? (await loadResult(session, previousId)).call : undefined;
  const engine = engineFor(dataset);
  const planned = await planQuestion({ question, dataset, engine, previous, today: new Date(), signal });
  if (planned.kind === "choice") return void addEvent(session, "choice", "planner", { choice: planned.choice });
  if (planned.kind === "refusal") {
    return void addEvent(session, "refusal", "planner", { message: planned.message, unknown: planned.unknown });
  }
  for (const note of planned.notes) addNote(session, note);
  const wanted = namedTool(tool);
  if (wanted && !planned.calls.some((call) => call.tool === wanted)) {
    addNote(session, msg("chosen-tool-not-used", { tool: wanted }));
  }
  startCalls(session, "planner", planned.calls);
}

/** Hands a question to whoever answers it: a verified answer, the model or the planner. */
export async function answerQuestion(session: Session, question: EventOf<"question">): Promise<void> {
  const { dataset, turn } = session;
  const { text, tool = "auto", suggested } = question;
  const verified = tool === "auto" || tool === "required" ? verifiedCalls(dataset.meanings, text) : undefined;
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
