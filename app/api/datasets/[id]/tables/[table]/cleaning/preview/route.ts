import { route } from "@/lib/http/route";
import { cleaningPreview, onTrial } from "@/lib/ingest/cleaning/view";

export const POST = route<{ id: string; table: string }>((context) =>
  onTrial(context, (trial) => cleaningPreview(trial, context.user, context.locale)),
);
