import { requireDataset } from "@/lib/datasets/repository";
import { route } from "@/lib/http/route";
import { outlineInput, outlineOf } from "@/lib/tools/outline";

export const POST = route<{ id: string }>(async ({ user, params, locale, body }) =>
  outlineOf(await requireDataset(user, params.id), await body(outlineInput), locale),
);
