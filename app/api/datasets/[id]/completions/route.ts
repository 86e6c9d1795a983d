import { z } from "zod";
import { requireDataset } from "@/lib/datasets/repository";
import { expectQuestion } from "@/lib/datasets/warm-up";
import { route } from "@/lib/http/route";
import { completionsFor } from "@/lib/suggestions/completions";

const search = z.object({ prefix: z.string().max(200).default("") });

export const GET = route<{ id: string }>(async ({ user, params, query }) => {
  const dataset = await requireDataset(user, params.id);
  expectQuestion(dataset);
  return { completions: completionsFor(dataset, query(search).prefix) };
});
