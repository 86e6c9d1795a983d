import { requireDataset } from "@/lib/datasets/repository";
import { toDataset } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";
import { undoChange } from "@/lib/ingest/corrections";

export const POST = route<{ id: string; table: string }>(async ({ user, params, locale, signal }) => {
  const dataset = await requireDataset(user, params.id, "write");
  return toDataset(await undoChange(dataset, params.table, signal), user, locale);
});
