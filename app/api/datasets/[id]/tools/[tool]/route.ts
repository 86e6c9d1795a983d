import { z } from "zod";
import { runAudited } from "@/lib/audit/run-audited";
import { requireDataset } from "@/lib/datasets/repository";
import { route } from "@/lib/http/route";
import { toResult } from "@/lib/results/view";

export const POST = route<{ id: string; tool: string }>(async ({ user, params, locale, signal, body }) => {
  const dataset = await requireDataset(user, params.id);
  const call = { tool: params.tool, args: await body(z.unknown()) };
  return toResult(await runAudited(dataset, call, { user, signal }), dataset.version, locale);
});
