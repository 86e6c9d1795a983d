import { z } from "zod";
import { requireDataset } from "@/lib/datasets/repository";
import { toDataset } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";
import { addHiddenSheet } from "@/lib/ingest/import-file";

const wanted = z.strictObject({ sheet: z.string().max(1000) });

export const POST = route<{ id: string; table: string }>(async ({ user, params, locale, signal, body }) => {
  const dataset = await requireDataset(user, params.id, "write");
  return toDataset(await addHiddenSheet(dataset, params.table, (await body(wanted)).sheet, signal), user, locale);
});
