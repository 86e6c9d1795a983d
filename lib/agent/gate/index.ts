import type { ModelMessage } from "ai";
import { bytesOf } from "@/lib/base/json-size";
import { eventsOf, questionOf, resultIdOf, type Turn } from "../chats/events";
import type { Known } from "../figures";
import type { Model } from "../model/loop";
import { allowedTools } from "../outside/servers";
import { loadResult, type Session } from "../session";
import { budgetFor, fitting } from "./budget";
import { modelView } from "./held-names";
import { type Exchange, pastExchanges, turnExchange } from "./history";
import { INSTRUCTIONS, RESULTS_ARE_SHARED } from "./instructions";
import { knownFrom } from "./known";
import { masker } from "./mask";
import { preamble } from "./preamble";
import { byRelevance } from "./relevance";
import type { SharedOutcomes } from "./replies";
import { columnCount } from "./schema-text";
import type { OfferedTool } from "./tools";

/** The settings that a provider adds to a request. */
const ENVELOPE_BYTES = 330;
/** Set aside even for a shorter one, so that what precedes it is the same from question to question. */
const QUESTION_BYTES = 250;
const EARLIER_RESULTS_SHARED = 2;
const RECENT_TURNS = 2;

export type ModelRequest = { system: string; messages: ModelMessage[]; tools: OfferedTool[]; known: Known };

async function sharedOutcomes(session: Session, past: Turn[]): Promise<SharedOutcomes> {
  const shared: SharedOutcomes = new Map();
  if (!session.dataset.meanings.shareResults) return shared;
  for (const event of [...eventsOf(past, "call").slice(-EARLIER_RESULTS_SHARED), ...eventsOf([session.turn], "call")]) {
    const id = resultIdOf(event);
    shared.set(event, id ? await loadResult(session, id) : undefined);
  }
  return shared;
}

/** Its question, and the names of its results. */
function subjectOf([asked, ...rest]: Exchange): string {
  return [asked?.content, JSON.stringify(rest).match(/\br\d+\b/g)].join(" ");
}

/** The latest exchange always stays, then the one before it, then those nearest to the question. */
function trimHistory(exchanges: Exchange[], question: string, room: number): Exchange[] {
  const newest = exchanges.toReversed();
  const nearest = byRelevance(newest.slice(RECENT_TURNS), subjectOf, question);
  const kept = new Set(fitting([...newest.slice(0, RECENT_TURNS), ...nearest], room));
  return exchanges.filter((exchange) => kept.has(exchange) || exchange === newest[0]);
}

/**
 * The one gate to the model. Every request is built afresh here, from the stored events and today's settings, out of
 * what is allowed; nothing is passed through. docs/reference/privacy.md lists it all.
 */
export async function buildRequest(session: Session, model: Model): Promise<ModelRequest> {
  const { turns, turn } = session;
  const { dataset } = modelView(session);
  const { meanings } = dataset;
  const past = turns.slice(0, turn.position);
  const shared = await sharedOutcomes(session, past);
  const context = { meanings, model: model.name, mask: masker(dataset, turns), shared };
  const current = turnExchange(turn, context);
  const exchanges = pastExchanges(past, context);
  const question = questionOf(turn);

  const today = new Date().toLocaleDateString("sv");
  const ending = [meanings.shareResults && RESULTS_ARE_SHARED, `Today is ${today}.`].filter(Boolean).join("\n");
  const { first, spare, forSchema } = budgetFor(columnCount(dataset), model.isRoomy());
  const room = first - bytesOf([INSTRUCTIONS, ending]) - Math.max(QUESTION_BYTES, bytesOf(current[0])) - ENVELOPE_BYTES;
  const topic = JSON.stringify([current[0], exchanges.slice(-RECENT_TURNS)]);
  const { tools, guide, schema, examples, bytes } = preamble(dataset, topic, { room, forSchema }, question?.tool);
  const history = trimHistory(exchanges, question?.text ?? "", spare - Math.max(0, bytes - room));
  const messages = [...history.flat(), ...current];

  return {
    system: [INSTRUCTIONS, ...guide, schema, examples, ending].filter(Boolean).join("\n\n"),
    messages,
    tools: [...tools, ...(await allowedTools())],
    known: knownFrom(schema, today, messages),
  };
}
