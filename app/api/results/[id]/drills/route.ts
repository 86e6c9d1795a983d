import { route } from "@/lib/http/route";
import { requireResult } from "@/lib/results/repository";
import { drillsOf, figureInput } from "@/lib/tools/drill/drills";
import { withSaved } from "@/lib/tools/saved/open";

export const POST = route<{ id: string }>(async ({ user, params, locale, signal, body }) => {
  const { result, dataset } = await requireResult(user, params.id);
  return drillsOf(await withSaved(dataset), result, await body(figureInput), { user, signal, locale });
});
