import { toDataset } from "@/lib/datasets/view";
import { adminRoute } from "@/lib/http/route";
import { chooseTables, tableChoiceSchema } from "@/lib/ingest/warehouse/datasets";

export const POST = adminRoute<{ id: string }>(async ({ user, params, locale, body, signal }) => {
  const choice = await body(tableChoiceSchema);
  const dataset = await chooseTables(user, params.id, choice, signal);
  return Response.json(toDataset(dataset, user, locale), { status: choice.datasetId ? 200 : 201 });
});
