import { requireDataset } from "@/lib/datasets/repository";
import { toDataset } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";
import { uploadOf } from "@/lib/http/upload-request";
import { addTables } from "@/lib/ingest/import-file";

export const POST = route<{ id: string }>(async (context) => {
  const { user, params, locale } = context;
  const dataset = await requireDataset(user, params.id, "write");
  return toDataset(await addTables(dataset, uploadOf(context)), user, locale);
});
