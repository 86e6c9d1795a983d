import { z } from "zod";
import { expectQuestion } from "@/lib/datasets/warm-up";
import { route } from "@/lib/http/route";
import { completionsFor } from "@/lib/suggestions/completions";
import { openDataset } from "@/lib/tools/saved/open";

const search = z.object({ prefix: z.string().max(200).default("") });

export const GET = route<{ id: string }>(async ({ user, params, query }) => {
  const dataset = await openDataset(user, params.id);
  expectQuestion(dataset);
  return { completions: completionsFor(dataset, query(search).prefix) };
});
