import { requireDataset } from "@/lib/datasets/repository";
import { toDataset } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";
import { reread } from "@/lib/ingest/corrections";
import { optionsSchema } from "@/lib/ingest/recipe";

export const PUT = route<{ id: string; table: string }>(async ({ user, params, locale, signal, body }) => {
  const dataset = await requireDataset(user, params.id, "write");
  return toDataset(await reread(dataset, params.table, await body(optionsSchema), signal), user, locale);
});
