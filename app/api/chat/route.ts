import { z } from "zod";
import { actionSchema, chatIdSchema } from "@/lib/agent/chats/action-schema";
import { streamAction } from "@/lib/agent/stream-action";
import { route } from "@/lib/http/route";

const chatRequest = z.object({ chatId: chatIdSchema, datasetId: z.string().min(1), action: actionSchema });

export const POST = route(async ({ user, request, signal, body }) =>
  streamAction({ ...(await body(chatRequest)), user, headers: request.headers, signal }),
);
