import { choosableTools } from "@/lib/agent/model/tool-choice";
import { requireDataset } from "@/lib/datasets/repository";
import { route } from "@/lib/http/route";

export const GET = route<{ id: string }>(async ({ user, params }) => {
  const tools = await choosableTools(await requireDataset(user, params.id));
  return { tools: tools.map(({ name, description }) => ({ name, description })) };
});
