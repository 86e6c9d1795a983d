import { listDatasets } from "@/lib/datasets/repository";
import { toDataset } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";
import { uploadOf } from "@/lib/http/upload-request";
import { importFile } from "@/lib/ingest/import-file";

export const GET = route(async ({ user, locale }) => ({
  datasets: (await listDatasets(user)).map((dataset) => toDataset(dataset, user, locale)),
}));

export const POST = route(async (context) => {
  const dataset = await importFile({ ...uploadOf(context), ownerId: context.user.id });
  return Response.json(toDataset(dataset, context.user, context.locale), { status: 201 });
});
