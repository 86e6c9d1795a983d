import { z } from "zod";
import { requireDataset } from "@/lib/datasets/repository";
import { route } from "@/lib/http/route";
import { toResult } from "@/lib/results/view";
import { runTool } from "@/lib/tools/run-tool";

export const POST = route<{ id: string; tool: string }>(async ({ user, params, locale, signal, body }) => {
  const dataset = await requireDataset(user, params.id);
  const call = { tool: params.tool, args: await body(z.unknown()) };
  return toResult(await runTool(dataset, call, { user, signal }), dataset.version, locale);
});
