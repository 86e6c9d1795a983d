import type { ModelMessage } from "ai";
import { schemaOf } from "@/lib/datasets/dataset";
import { eventsOf, questionOf, resultIdOf, type Turn } from "../chats/events";
import type { Known } from "../figures";
import { FIND_COLUMNS } from "../model/own-tools";
import { allowedTools } from "../outside/servers";
import { loadResult, type Session } from "../session";
import { bytesOf, fitting, promptBytes } from "./budget";
import { exampleLines } from "./examples";
import { type Exchange, pastExchanges, turnExchange } from "./history";
import { INSTRUCTIONS, RESULTS_ARE_SHARED } from "./instructions";
import { knownFrom } from "./known";
import { masker } from "./mask";
import { byRelevance } from "./relevance";
import type { SharedOutcomes } from "./replies";
import { schemaText } from "./schema-text";
import { builtInTools, type OfferedTool, offer } from "./tools";

// What a provider adds to a request: its settings, and a wrapper around each tool.
const ENVELOPE_BYTES = 330;
const TOOL_WRAPPER_BYTES = 36;
const LEAST_SCHEMA_BYTES = 800;
/** Of the prompt's budget, on top of it. */
const HISTORY_SHARE = 0.5;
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
function trimHistory(exchanges: Exchange[], question: string): Exchange[] {
  const newest = exchanges.toReversed();
  const nearest = byRelevance(newest.slice(RECENT_TURNS), subjectOf, question);
  const kept = new Set(fitting([...newest.slice(0, RECENT_TURNS), ...nearest], promptBytes() * HISTORY_SHARE));
  return exchanges.filter((exchange) => kept.has(exchange) || exchange === newest[0]);
}

/**
 * The one gate to the model. Every request is built afresh here, from the stored events and today's settings, out of
 * what is allowed; nothing is passed through. docs/privacy.md lists it all.
 */
export async function buildRequest(session: Session, model: string): Promise<ModelRequest> {
  const { dataset, turns, turn } = session;
  const { meanings } = dataset;
  const past = turns.slice(0, turn.position);
  const context = { meanings, model, mask: masker(dataset, turns), shared: await sharedOutcomes(session, past) };
  const current = turnExchange(turn, context);
  const history = trimHistory(pastExchanges(past, context), questionOf(turn)?.text ?? "");
  const messages = [...history.flat(), ...current];

  const today = new Date().toLocaleDateString("sv");
  const ending = [meanings.shareResults && RESULTS_ARE_SHARED, `Today is ${today}.`].filter(Boolean).join("\n");
  const tools = builtInTools(dataset);
  const taken = bytesOf([INSTRUCTIONS, ending, current[0], tools]) + tools.length * TOOL_WRAPPER_BYTES + ENVELOPE_BYTES;
  const topic = JSON.stringify([current[0], history.slice(-RECENT_TURNS)]);
  const describe = (less: number): ReturnType<typeof schemaText> =>
    schemaText(dataset, topic, Math.max(LEAST_SCHEMA_BYTES, promptBytes() - taken - less));
  const whole = describe(0);
  const finder = whole.trimmed ? [offer(FIND_COLUMNS)] : [];
  const schema = whole.trimmed ? describe(bytesOf(finder) + TOOL_WRAPPER_BYTES) : whole;
  const examples = whole.trimmed ? [] : exampleLines(schemaOf(dataset), promptBytes() - taken - bytesOf(whole.text));

  return {
    system: [INSTRUCTIONS, [schema.text, ...examples].join("\n"), ending].join("\n\n"),
    messages,
    tools: [...tools, ...finder, ...(await allowedTools())],
    known: knownFrom(schema.text, today, messages),
  };
}
