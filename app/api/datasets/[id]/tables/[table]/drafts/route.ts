import { requireDataset } from "@/lib/datasets/repository";
import { route } from "@/lib/http/route";
import { uploadOf } from "@/lib/http/upload-request";
import { createDraft, dropDraft } from "@/lib/ingest/refresh/drafts";
import { previewDraft } from "@/lib/ingest/refresh/preview";

export const POST = route<{ id: string; table: string }>(async (context) => {
  const dataset = await requireDataset(context.user, context.params.id, "write");
  const draft = await createDraft(dataset, context.params.table, uploadOf(context));
  try {
    return Response.json(await previewDraft(draft, {}, context), { status: 201 });
  } catch (error) {
    await dropDraft(draft);
    throw error;
  }
});
