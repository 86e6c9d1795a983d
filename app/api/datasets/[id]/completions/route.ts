import { z } from "zod";
import { requireDataset } from "@/lib/datasets/repository";
import { route } from "@/lib/http/route";
import { completionsFor } from "@/lib/suggestions/completions";

const search = z.object({ prefix: z.string().max(200).default("") });

export const GET = route<{ id: string }>(async ({ user, params, query }) => ({
  completions: completionsFor(await requireDataset(user, params.id), query(search).prefix),
}));
