import { z } from "zod";
import { savedNameSchema } from "@/lib/datasets/meanings";
import { requireDataset } from "@/lib/datasets/repository";
import { toDatasetDetail } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";
import { deleteSaved, dependentsOf, renameSaved } from "@/lib/saved/edit";

const which = z.object({ table: z.string(), column: z.string().optional() });

export const GET = route<{ id: string }>(async ({ user, params, query }) =>
  dependentsOf(user, await requireDataset(user, params.id, "write"), query(which)),
);

export const PATCH = route<{ id: string }>(async ({ user, params, locale, query, body }) => {
  const dataset = await requireDataset(user, params.id, "write");
  const { name } = await body(savedNameSchema);
  return toDatasetDetail(await renameSaved(user, dataset, query(which), name), user, locale);
});

export const DELETE = route<{ id: string }>(async ({ user, params, locale, query }) => {
  const dataset = await requireDataset(user, params.id, "write");
  const { force = false, ...saved } = query(which.extend({ force: z.stringbool().optional() }));
  return toDatasetDetail(await deleteSaved(user, dataset, saved, force), user, locale);
});
