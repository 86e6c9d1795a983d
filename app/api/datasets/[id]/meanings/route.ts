import { z } from "zod";
import { schemaOf } from "@/lib/datasets/dataset";
import { requireDataset, updateMeanings } from "@/lib/datasets/repository";
import { toDatasetDetail } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";
import { checkMeanings } from "@/lib/meanings/check";
import { brokenBy, requireUnbroken } from "@/lib/saved/edit";
import { rolesIn } from "@/lib/tools/employee-roles";
import { withSaved } from "@/lib/tools/saved/open";

export const GET = route<{ id: string }>(async ({ user, params }) => {
  const dataset = await requireDataset(user, params.id);
  const unset = { ...schemaOf(dataset), meanings: { ...dataset.meanings, roles: [] } };
  const guessedRoles = dataset.tables.map((table) => ({ table: table.name, roles: rolesIn(unset, table) }));
  return { meanings: dataset.meanings, guessedRoles };
});

export const PATCH = route<{ id: string }>(async ({ user, params, locale, signal, body }) => {
  const dataset = await requireDataset(user, params.id, "write");
  const change = await checkMeanings(dataset, await body(z.record(z.string(), z.unknown())), signal);
  if (change.columns) requireUnbroken(await brokenBy(user, dataset, { ...dataset.meanings, ...change }));
  return toDatasetDetail(await withSaved(await updateMeanings(params.id, () => change)), user, locale);
});
