import { z } from "zod";
import { forgetValuesOf } from "@/lib/boards/choices";
import { deleteDataset, requireDataset, updateDataset } from "@/lib/datasets/repository";
import { toDatasetDetail } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";
import { openDataset, withSaved } from "@/lib/tools/saved/open";

type Params = { id: string };
const renaming = z.strictObject({ name: z.string().trim().min(1).max(200) });

export const GET = route<Params>(async ({ user, params, locale }) =>
  toDatasetDetail(await openDataset(user, params.id), user, locale),
);

export const PATCH = route<Params>(async ({ user, params, locale, body }) => {
  await requireDataset(user, params.id, "write");
  const change = await body(renaming);
  return toDatasetDetail(await withSaved(await updateDataset(params.id, () => change)), user, locale);
});

export const DELETE = route<Params>(async ({ user, params }) => {
  await requireDataset(user, params.id, "write");
  await forgetValuesOf(params.id);
  await deleteDataset(params.id);
});
