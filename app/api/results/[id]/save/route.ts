import { savedNameSchema } from "@/lib/datasets/meanings";
import { requireDataset } from "@/lib/datasets/repository";
import { toDatasetDetail } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";
import { requireResult } from "@/lib/results/repository";
import { saveTable } from "@/lib/saved/edit";

export const POST = route<{ id: string }>(async ({ user, params, locale, body }) => {
  const { result } = await requireResult(user, params.id);
  const dataset = await requireDataset(user, result.datasetId, "write");
  const { name } = await body(savedNameSchema);
  return toDatasetDetail(await saveTable(user, dataset, result, name), user, locale);
});
