import { loadChat } from "@/lib/agent/chats/load-chat";
import { requireDataset } from "@/lib/datasets/repository";
import { chatReport } from "@/lib/export/report/of-chat";
import { reportQuery, sendReport } from "@/lib/export/report/send";
import { route } from "@/lib/http/route";

export const GET = route<{ id: string }>(async ({ user, params, request, locale, signal, query }) => {
  const chat = await loadChat(user, params.id, request.headers);
  const report = chatReport(chat, await requireDataset(user, chat.datasetId), locale);
  return sendReport(report, { ...query(reportQuery), user, signal, of: { chat: chat.id } });
});
