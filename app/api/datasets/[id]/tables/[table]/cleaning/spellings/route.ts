import { reviewSpellings } from "@/lib/cleaning/preview";
import { route } from "@/lib/http/route";
import { onTrial } from "@/lib/ingest/cleaning/view";

export const POST = route<{ id: string; table: string }>((context) => onTrial(context, reviewSpellings));
