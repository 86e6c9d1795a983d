import { z } from "zod";
import { requireDataset } from "@/lib/datasets/repository";
import { toDataset } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";
import { reread } from "@/lib/ingest/corrections";
import { optionsSchema } from "@/lib/ingest/recipe";

const target = z.object({ file: z.coerce.number().int().min(0).optional() });

export const PUT = route<{ id: string; table: string }>(async ({ user, params, locale, signal, body, query }) => {
  const dataset = await requireDataset(user, params.id, "write");
  return toDataset(
    await reread(dataset, params.table, await body(optionsSchema), { ...query(target), signal }),
    user,
    locale,
  );
});
