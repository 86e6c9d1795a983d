import type { User } from "@/lib/accounts/access";
import { requireDataset } from "@/lib/datasets/repository";
import { answerLocale } from "@/lib/http/request-locale";
import type { ChatView } from "@/lib/present/chat-view";
import { resultsOfChat } from "@/lib/results/repository";
import { questionOf } from "./events";
import { isBusy } from "./lock";
import { loadTurns, requireChat, toSummary } from "./repository";
import { closeInterrupted, toMessages } from "./view";

/** Each answer is worded in the language that it was streamed in. */
export async function loadChat(user: User, chatId: string, headers: Headers): Promise<ChatView> {
  const chat = await requireChat(user, chatId);
  const dataset = await requireDataset(user, chat.datasetId);
  const wasBusy = isBusy(chatId);
  const turns = await loadTurns(chatId);
  if (!wasBusy && !isBusy(chatId)) turns.forEach(closeInterrupted);
  const results = new Map((await resultsOfChat(chatId)).map((result) => [result.id, result]));
  const messages = turns.flatMap((turn) => {
    const locale = answerLocale(headers, questionOf(turn)?.text ?? "");
    return toMessages(turn, { chatId, dataset, results, locale }, turn === turns.at(-1));
  });
  return { ...toSummary(chat), messages };
}
