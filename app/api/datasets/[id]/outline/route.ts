import { route } from "@/lib/http/route";
import { outlineInput, outlineOf } from "@/lib/tools/outline";
import { openDataset } from "@/lib/tools/saved/open";

export const POST = route<{ id: string }>(async ({ user, params, locale, body }) =>
  outlineOf(await openDataset(user, params.id), await body(outlineInput), locale),
);
