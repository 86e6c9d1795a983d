import { requireDataset } from "@/lib/datasets/repository";
import { toDataset } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";
import { uploadOf } from "@/lib/http/upload-request";
import { removeTable } from "@/lib/ingest/corrections";
import { replaceTable } from "@/lib/ingest/refresh/next-file";
import { reviewTable } from "@/lib/ingest/review";
import { requireTable } from "@/lib/ingest/stored-tables";

type Params = { id: string; table: string };

export const GET = route<Params>(async ({ user, params, signal }) => {
  const dataset = await requireDataset(user, params.id);
  return reviewTable(dataset, requireTable(dataset, params.table), signal);
});

export const PUT = route<Params>(async (context) => {
  const { user, params, locale } = context;
  const dataset = await requireDataset(user, params.id, "write");
  return toDataset(await replaceTable(dataset, params.table, uploadOf(context)), user, locale);
});

export const DELETE = route<Params>(async ({ user, params, locale, signal }) => {
  const dataset = await requireDataset(user, params.id, "write");
  return toDataset(await removeTable(dataset, params.table, signal), user, locale);
});
