import { requireDataset } from "@/lib/datasets/repository";
import { toDataset } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";
import { optionsSchema } from "@/lib/ingest/recipe";
import { stackSheets, unstackSheets } from "@/lib/ingest/stack-tables";

type Params = { id: string; table: string };

export const POST = route<Params>(async ({ user, params, locale, signal, body }) => {
  const dataset = await requireDataset(user, params.id, "write");
  const options = await body(optionsSchema.pick({ unpivot: true, sheetColumn: true }));
  return toDataset(await stackSheets(dataset, params.table, options, signal), user, locale);
});

export const DELETE = route<Params>(async ({ user, params, locale, signal }) => {
  const dataset = await requireDataset(user, params.id, "write");
  return toDataset(await unstackSheets(dataset, params.table, signal), user, locale);
});
