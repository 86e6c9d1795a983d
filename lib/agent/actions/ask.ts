import { newId } from "@/lib/base/ids";
import { answerQuestion } from "../answer-question";
import type { EventOf } from "../chats/events";
import { checkToolChoice } from "../model/tool-choice";
import { expireApprovals } from "../outside/approval";
import { log, type OpenChat, type Session } from "../session";
import { type Accepted, type ActionOf, newTurn } from "./accepted";

export async function answer(session: Session, question: EventOf<"question">, outcome: string): Promise<void> {
  log(session, { kind: "question", author: "user", name: question.tool, text: question.text, outcome });
  await answerQuestion(session, question);
}

export async function ask(open: OpenChat, { text, suggested, tool }: ActionOf<"ask">): Promise<Accepted> {
  await checkToolChoice(open.dataset, tool);
  await expireApprovals(open);
  const question: EventOf<"question"> = { id: newId(), kind: "question", author: "user", text, suggested, tool };
  return { turn: newTurn(open, question), work: (session) => answer(session, question, "asked") };
}
