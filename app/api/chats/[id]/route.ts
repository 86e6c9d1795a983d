import { z } from "zod";
import { loadChat } from "@/lib/agent/chats/load-chat";
import { stopChat, withChat } from "@/lib/agent/chats/lock";
import { deleteChat, renameChat, requireChat } from "@/lib/agent/chats/repository";
import { route } from "@/lib/http/route";

type Params = { id: string };
const renaming = z.strictObject({ title: z.string().trim().min(1).max(200) });
const turnRange = z.object({ from: z.coerce.number().int().optional(), to: z.coerce.number().int().optional() });

export const GET = route<Params>(({ user, params, request, query }) =>
  loadChat(user, params.id, request.headers, query(turnRange)),
);

export const PATCH = route<Params>(async ({ user, params, request, body }) => {
  await requireChat(user, params.id);
  await renameChat(params.id, (await body(renaming)).title);
  return loadChat(user, params.id, request.headers);
});

export const DELETE = route<Params>(async ({ user, params }) => {
  await requireChat(user, params.id);
  stopChat(params.id);
  await withChat(params.id, () => deleteChat(params.id));
});
