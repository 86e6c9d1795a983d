import { appError, badInput } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { msg } from "@/lib/present/messages";
import { answerQuestion } from "../answer-question";
import { type EventOf, questionOf, type Turn } from "../chats/events";
import { checkToolChoice } from "../model/tool-choice";
import { expireApprovals } from "../outside/approval";
import { learn, log, type OpenChat, type Session } from "../session";
import { type Accepted, type ActionOf, newTurn, requireEvent } from "./accepted";

async function answer(session: Session, question: EventOf<"question">, outcome: string): Promise<void> {
  log(session, { kind: "question", author: "user", name: question.tool, text: question.text, outcome });
  await answerQuestion(session, question);
}

export async function ask(open: OpenChat, { text, suggested, tool }: ActionOf<"ask">): Promise<Accepted> {
  await checkToolChoice(open.dataset, tool);
  await expireApprovals(open);
  const question: EventOf<"question"> = { id: newId(), kind: "question", author: "user", text, suggested, tool };
  return { turn: newTurn(open, question), work: (session) => answer(session, question, "asked") };
}

/** Throws away a turn's answer, to ask its question afresh. */
async function rewind(open: OpenChat, turn: Turn | undefined): Promise<{ turn: Turn; question: EventOf<"question"> }> {
  const question = turn && questionOf(turn);
  if (!turn || !question) throw appError(409, msg("nothing-to-retry"));
  await expireApprovals(open);
  turn.events = [question];
  return { turn, question };
}

export async function retry(open: OpenChat): Promise<Accepted> {
  const { turn, question } = await rewind(open, open.turns.findLast(questionOf));
  return { turn, work: (session) => answer(session, question, "retried") };
}

export async function define(open: OpenChat, { eventId, word, table, column }: ActionOf<"define">): Promise<Accepted> {
  const refused = requireEvent(open, "refusal", eventId).turn;
  const columns = open.dataset.tables.find(({ name }) => name === table)?.columns;
  if (!columns?.some(({ name }) => name === column)) throw badInput(msg("define-no-such-column", { table, column }));
  const { turn, question } = await rewind(open, refused);
  const work = async (session: Session): Promise<void> => {
    log(session, { kind: "pick", author: "user", text: `${word} = ${column}`, outcome: "ok" });
    await learn(session, { word, table, column });
    await answer(session, question, "retried");
  };
  return { turn, work };
}
