import { route } from "@/lib/http/route";
import { starterQuestions } from "@/lib/suggestions/questions";
import { openDataset } from "@/lib/tools/saved/open";

export const GET = route<{ id: string }>(async ({ user, params, locale }) => ({
  questions: starterQuestions(await openDataset(user, params.id), locale),
}));
