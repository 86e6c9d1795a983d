import { isDeepStrictEqual } from "node:util";
import { appError, badInput } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import { type ChatEvent, type EventOf, eventsOf, madeOf, questionOf, resultIdOf, type Turn } from "../chats/events";
import { expireApprovals } from "../outside/approval";
import { learn, log, type OpenChat, type Session } from "../session";
import { type Accepted, type ActionOf, requireEvent } from "./accepted";
import { answer } from "./ask";

type Card = EventOf<"call">;

/** Of the last answer's cards, those that an attempt has not bettered. Short of a whole answer, it replaces only its like. */
function unbettered(cards: Card[], attempt: Card[], failed: boolean): Card[] {
  const computed = attempt.filter(resultIdOf);
  if (!failed && computed.length > 0 && computed.length === attempt.length) return [];
  const remade = ({ call, edit }: Card): boolean => !edit && computed.some((one) => isDeepStrictEqual(one.call, call));
  return cards.filter((card) => resultIdOf(card) && !remade(card));
}

/** Asks a turn's question afresh. Its cards stay stored meanwhile, so that neither a failure nor a crash loses them. */
async function again(open: OpenChat, turn?: Turn, first?: (session: Session) => Promise<void>): Promise<Accepted> {
  const question = turn && questionOf(turn);
  if (!turn || !question) throw appError(409, msg("nothing-to-retry"));
  await expireApprovals(open);
  const { answeredBy } = turn;
  const before = turn.events.slice(1).filter(({ kind }) => kind !== "failure");
  // No longer the model's own, so that it starts with a clean slate.
  const cards: Card[] = eventsOf([turn], "call").map((card) => ({ ...card, made: undefined }));
  turn.events = [question, ...cards];

  const work = async (session: Session): Promise<void> => {
    await first?.(session);
    await answer(session, question, "retried");
  };
  const conclude = (failed: boolean): ChatEvent[] => {
    const attempt = turn.events.slice(1 + cards.length);
    const calls = attempt.filter((event) => event.kind === "call");
    if (failed && calls.length === 0 && !attempt.some((event) => event.kind !== "reply" && madeOf(event))) {
      turn.answeredBy = answeredBy;
      turn.events = [question, ...before, ...attempt.filter(({ kind }) => kind === "failure")];
      return before;
    }
    const kept = unbettered(cards, calls, failed);
    turn.events = [question, ...kept, ...attempt];
    return kept;
  };
  return { turn, work, inDoubt: { events: cards, conclude } };
}

export function retry(open: OpenChat, { turnId }: ActionOf<"retry">): Promise<Accepted> {
  if (turnId === undefined) return again(open, open.turns.findLast(questionOf));
  const turn = open.turns.find(({ id }) => id === turnId);
  if (!turn) throw appError(404, msg("no-such-chat-event"));
  return again(open, turn);
}

export function define(open: OpenChat, { eventId, word, table, column }: ActionOf<"define">): Promise<Accepted> {
  const refused = requireEvent(open, "refusal", eventId).turn;
  const columns = open.dataset.tables.find(({ name }) => name === table)?.columns;
  if (!columns?.some(({ name }) => name === column)) throw badInput(msg("define-no-such-column", { table, column }));
  return again(open, refused, (session) => {
    log(session, { kind: "pick", author: "user", text: `${word} = ${column}`, outcome: "ok" });
    return learn(session, { word, table, column });
  });
}
