import { z } from "zod";
import { requireDataset, updateMeanings } from "@/lib/datasets/repository";
import { toDatasetDetail } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";
import { checkMeanings } from "@/lib/meanings/check";

export const PATCH = route<{ id: string }>(async ({ user, params, locale, signal, body }) => {
  const dataset = await requireDataset(user, params.id, "write");
  const change = await checkMeanings(dataset, await body(z.record(z.string(), z.unknown())), signal);
  return toDatasetDetail(await updateMeanings(params.id, () => change), user, locale);
});
