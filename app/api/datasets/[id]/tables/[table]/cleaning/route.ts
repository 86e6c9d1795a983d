import { z } from "zod";
import { appError } from "@/lib/base/errors";
import { requireDataset } from "@/lib/datasets/repository";
import { toDataset } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";
import { keepSteps } from "@/lib/ingest/cleaning/keep";
import { keptSteps } from "@/lib/ingest/cleaning/view";
import { requireTable } from "@/lib/ingest/stored-tables";
import { cleanStepsSchema } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";

type Params = { id: string; table: string };

/** `version` is the dataset's when the steps were read, so that two pages can't undo each other's work. */
const bodySchema = z.strictObject({ steps: cleanStepsSchema, version: z.int().optional() });

// Steps name what they hide and drop, so they are for those who may change the table.
export const GET = route<Params>(async ({ user, params, locale }) => {
  const dataset = await requireDataset(user, params.id, "write");
  return { steps: keptSteps(requireTable(dataset, params.table), locale), version: dataset.version };
});

export const PUT = route<Params>(async ({ user, params, locale, signal, body }) => {
  const dataset = await requireDataset(user, params.id, "write");
  const { steps, version = dataset.version } = await body(bodySchema);
  if (version !== dataset.version) throw appError(409, msg("dataset-changed"));
  return toDataset(await keepSteps(dataset, params.table, steps, signal), user, locale);
});
