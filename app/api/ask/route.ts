import { z } from "zod";
import { act } from "@/lib/agent/act";
import { actionSchema, questionSchema } from "@/lib/agent/chats/action-schema";
import { toAnswer } from "@/lib/agent/chats/answer";
import { requireChat } from "@/lib/agent/chats/repository";
import { parseInput } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { route } from "@/lib/http/route";

const target = z.looseObject({
  datasetId: z.string().min(1),
  chatId: z.string().min(1).nullish(),
  action: actionSchema.optional(),
});
const asking = z
  .object({ question: questionSchema, tool: z.string().min(1).optional() })
  .transform(({ question, tool }) => ({ type: "ask" as const, text: question, tool }));

export const POST = route(async ({ user, request, signal, body }) => {
  const input = await body(target);
  const action = input.action ?? parseInput(asking, input);
  const chatId = input.chatId ? (await requireChat(user, input.chatId)).id : newId();
  const { turn, view } = await act({
    user,
    chatId,
    datasetId: input.datasetId,
    action,
    headers: request.headers,
    signal,
  });
  return toAnswer(turn, view);
});
