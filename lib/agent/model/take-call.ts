import { isDeepStrictEqual } from "node:util";
import type { ToolSet, TypedToolCall } from "ai";
import { badInput, explain, parseInput } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { type BoardInput, checkReview } from "@/lib/boards/review/request";
import { type DatasetSchema, schemaOf } from "@/lib/datasets/dataset";
import { type Message, msg, render } from "@/lib/present/messages";
import { toolsFor } from "@/lib/tools/registry";
import { prepareCall } from "@/lib/tools/run-tool";
import { tidyArguments } from "@/lib/tools/tidy-arguments";
import type { ToolCall } from "@/lib/tools/tool";
import { addBoard, earlierBoards } from "../boards";
import { addCall, startCall } from "../calls";
import { type ChatEvent, type EventOf, type Made, madeOf } from "../chats/events";
import { unsupportedFigures, withMarks } from "../figures";
import type { ModelRequest } from "../gate";
import { modelView } from "../gate/held-names";
import { findColumns } from "../gate/schema-text";
import { requestApproval } from "../outside/approval";
import { isRecord } from "../providers/json";
import { dependencies, hasPlaceholder } from "../references";
import { addEvent, log, type Session } from "../session";
import { ASK_USER, BOARD, FIND_COLUMNS, REPORT } from "./own-tools";

const MOST_CALLS_IN_A_TURN = 64;

/** Judged by what the model wrote, never by how the first call went. A call sent back for mending may be tried again. */
function checkFresh({ turn }: Session, call: ToolCall): void {
  const sinceMend = turn.events.slice(turn.events.findLastIndex(({ kind }) => kind === "mend") + 1);
  const taken = sinceMend.filter((event) => madeOf(event) && !(event.kind === "reply" && event.problem));
  const same = taken.find((event) => isDeepStrictEqual(madeOf(event)?.call, call));
  if (same) throw badInput(msg("call-repeated", { ref: same.kind === "call" ? same.ref : undefined }));
  if (taken.length >= MOST_CALLS_IN_A_TURN) throw badInput(msg("too-many-calls", { most: MOST_CALLS_IN_A_TURN }));
}

function askUser(session: Session, { known }: ModelRequest, made: Made): ChatEvent {
  const { question, options } = parseInput(ASK_USER.input, made.call.args);
  const label = (text: string): Message => msg("verbatim", { text: withMarks(text, unsupportedFigures(text, known)) });
  const choice = { prompt: label(question), options: options.map((reply) => ({ label: label(reply), reply })) };
  return addEvent(session, "choice", "model", { choice, made });
}

/** A small model misspells a table's name even where there is no other table that it could mean. */
function onOnlyTable(call: ToolCall, { tables }: DatasetSchema): ToolCall {
  const { table, ...args } = isRecord(call.args) ? call.args : {};
  const isMisspelt = typeof table === "string" && tables.length === 1 && table !== tables[0]?.name;
  return isMisspelt && !args.steps && !args.join && !/^r\d+$/.test(table) ? { ...call, args } : call;
}

async function takeDataCall(session: Session, made: Made): Promise<ChatEvent> {
  const view = modelView(session);
  const call = onOnlyTable(made.call, schemaOf(view.dataset));
  const pointsAtResults = dependencies(session.turns, call).length > 0;
  // An error could quote the value behind a placeholder, so such a call is checked only as it runs.
  const prepared = hasPlaceholder(call) ? undefined : await prepareCall(view.dataset, call);
  const event = addCall(session, "model", view.restored(call), made);
  const runsAsChecked = !pointsAtResults && view.dataset === session.dataset;
  startCall(session, event, { prepared: runsAsChecked ? prepared : undefined });
  return event;
}

/** Titles are shown as they are, so a figure in one that the model could not have known is marked. */
function takeBoard(session: Session, { known }: ModelRequest, made: Made): ChatEvent {
  const view = modelView(session);
  const asked = parseInput(BOARD.input, tidyArguments(made.call.args));
  dependencies(session.turns, made.call);
  if (asked.extend && earlierBoards(session).length === 0) throw badInput(msg("board-none-yet"));
  if (!asked.tiles?.length && !hasPlaceholder(made.call)) checkReview(asked, schemaOf(view.dataset));
  const marked = (text: string): string => withMarks(text, unsupportedFigures(text, known));
  const tiles = asked.tiles?.map((tile) => ({ ...tile, title: marked(tile.title) }));
  const { args } = view.restored({
    ...made.call,
    args: { ...asked, title: asked.title && marked(asked.title), tiles },
  });
  return addBoard(session, "model", args as BoardInput, made);
}

async function dispatch(session: Session, request: ModelRequest, made: Made): Promise<ChatEvent> {
  const { call } = made;
  const outside = request.tools.find(({ name }) => name === call.tool)?.outside;
  checkFresh(session, call);
  if (outside) return requestApproval(session, outside, made);
  if (call.tool === ASK_USER.name) return askUser(session, request, made);
  if (call.tool === BOARD.name) return takeBoard(session, request, made);
  if (call.tool === REPORT.name) return addEvent(session, "report", "model", { made });
  if (call.tool !== FIND_COLUMNS.name) return takeDataCall(session, made);
  const text = findColumns(modelView(session).dataset, parseInput(FIND_COLUMNS.input, call.args));
  return addEvent(session, "reply", "model", { made, text });
}

/** Providers refuse a history in which two calls share an id, and some models reuse theirs. */
function uniqueId({ turns }: Session, id: string): string {
  const used = turns.some(({ events }) => events.some((event) => madeOf(event)?.callId === id));
  return id && !used ? id : `call_${newId()}`;
}

/** The schema stage of a model's call. What it throws is all that the model hears of errors. */
export async function takeCall(
  session: Session,
  request: ModelRequest,
  step: EventOf<"step">,
  { toolCallId, toolName, input, providerMetadata }: TypedToolCall<ToolSet>,
): Promise<ChatEvent> {
  // Arguments that are not an object are kept as an empty one: some providers refuse anything else in a history.
  const call = { tool: toolName, args: isRecord(input) ? input : {} };
  const made = { stepId: step.id, callId: uniqueId(session, toolCallId), call, providerOptions: providerMetadata };
  const known = request.tools.map(({ name }) => name);
  // A small prompt leaves out tools that the model may still know of, from the history.
  const isIt = ({ name }: { name: string }): boolean => name === toolName;
  const { name } = request.tools.find(isIt) ?? toolsFor(schemaOf(modelView(session).dataset)).find(isIt) ?? {};
  const logged = (outcome: string): void => {
    const text = JSON.stringify(name ? input : { [toolName]: input });
    log(session, { kind: "call", author: "model", name, text, outcome });
  };
  try {
    if (!name) throw badInput(msg("unknown-tool", { name: toolName, known }));
    if (!isRecord(input) && input !== null) throw badInput(msg("arguments-not-json"));
    const event = await dispatch(session, request, made);
    // A call that runs is logged when it ends.
    if (event.kind !== "call") logged(event.kind === "outside" ? "waiting" : "ok");
    return event;
  } catch (thrown) {
    const problem = explain(thrown).detail;
    logged(problem.code);
    return addEvent(session, "reply", "model", { made, text: `Error: ${render(problem, "en")}`, problem });
  }
}
