import { requireDataset } from "@/lib/datasets/repository";
import { route } from "@/lib/http/route";
import { starterQuestions } from "@/lib/suggestions/questions";

export const GET = route<{ id: string }>(async ({ user, params, locale }) => ({
  questions: starterQuestions(await requireDataset(user, params.id), locale),
}));
