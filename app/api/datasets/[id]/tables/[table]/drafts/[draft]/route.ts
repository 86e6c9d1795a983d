import { z } from "zod";
import { requireDataset } from "@/lib/datasets/repository";
import { toDataset } from "@/lib/datasets/view";
import { type RouteContext, route } from "@/lib/http/route";
import { overlapSchema, renamesSchema } from "@/lib/ingest/recipe";
import { applyDraft, type Draft, dropDraft, requireDraft } from "@/lib/ingest/refresh/drafts";
import { previewDraft } from "@/lib/ingest/refresh/preview";

type Params = { id: string; table: string; draft: string };
const choices = z.strictObject({ renames: renamesSchema.optional(), overlap: overlapSchema.optional() });
const decision = choices.extend({ mode: z.enum(["replace", "append"]) });

async function draftOf({ user, params }: RouteContext<Params>): Promise<Draft> {
  return requireDraft(await requireDataset(user, params.id, "write"), params.table, params.draft);
}

export const PATCH = route<Params>(async (context) =>
  previewDraft(await draftOf(context), await context.body(choices), context),
);

export const POST = route<Params>(async (context) => {
  const dataset = await applyDraft(await draftOf(context), await context.body(decision), context.signal);
  return toDataset(dataset, context.user, context.locale);
});

export const DELETE = route<Params>(async (context) => dropDraft(await draftOf(context)));
