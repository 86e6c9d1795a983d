import { z } from "zod";
import { loggedRequests, requireChat } from "@/lib/agent/chats/repository";
import { requireDataset } from "@/lib/datasets/repository";
import { route } from "@/lib/http/route";

const ofTurn = z.object({ turn: z.string().optional() });

export const GET = route<{ id: string }>(async ({ user, params, query }) => {
  const chat = await requireChat(user, params.id);
  await requireDataset(user, chat.datasetId);
  return { requests: await loggedRequests(chat.id, query(ofTurn).turn) };
});
