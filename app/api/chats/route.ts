import { z } from "zod";
import { listChats } from "@/lib/agent/chats/repository";
import { route } from "@/lib/http/route";

const search = z.object({ q: z.string().trim().max(500).optional() });

export const GET = route(async ({ user, query }) => ({ chats: await listChats(user, query(search).q) }));
