import type { User } from "@/lib/accounts/access";
import { requireDataset } from "@/lib/datasets/repository";
import type { ChatView } from "@/lib/present/chat-view";
import { answerLocale } from "@/lib/present/request-locale";
import { resultsById } from "@/lib/results/repository";
import { eventsOf, questionOf, resultIdOf } from "./events";
import { isBusy, stoppedWorkEnded } from "./lock";
import { loadTurns, requireChat, toSummary } from "./repository";
import { closeInterrupted, toMessages } from "./view";

/** The turns to give, as for `Array.slice`. Results are large, so a page asks only for those that it draws. */
type TurnRange = { from?: number; to?: number };

/** Each answer is worded in the language that it was streamed in. */
export async function loadChat(
  user: User,
  chatId: string,
  headers: Headers,
  { from, to }: TurnRange = {},
): Promise<ChatView> {
  const chat = await requireChat(user, chatId);
  const dataset = await requireDataset(user, chat.datasetId);
  await stoppedWorkEnded(chatId);
  const wasBusy = isBusy(chatId);
  const turns = await loadTurns(chatId);
  if (!wasBusy && !isBusy(chatId)) turns.forEach(closeInterrupted);
  const wanted = turns.slice(from, to);
  const resultIds = eventsOf(wanted, "call").flatMap((call) => resultIdOf(call) ?? []);
  const results = new Map((await resultsById(resultIds)).map((result) => [result.id, result]));
  const messages = wanted.flatMap((turn) => {
    const locale = answerLocale(headers, questionOf(turn)?.text ?? "");
    return toMessages(turn, { chatId, dataset, results, locale }, turn === turns.at(-1));
  });
  return { ...toSummary(chat), messages, earlier: wanted[0]?.position ?? 0 };
}
