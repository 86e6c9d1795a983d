import { choosableTools } from "@/lib/agent/model/tool-choice";
import { route } from "@/lib/http/route";
import { openDataset } from "@/lib/tools/saved/open";

export const GET = route<{ id: string }>(async ({ user, params }) => {
  const tools = await choosableTools(await openDataset(user, params.id));
  return { tools: tools.map(({ name, description }) => ({ name, description })) };
});
