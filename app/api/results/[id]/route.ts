import { route } from "@/lib/http/route";
import { requireResult } from "@/lib/results/repository";
import { toResult } from "@/lib/results/view";

export const GET = route<{ id: string }>(async ({ user, params, locale }) => {
  const { result, dataset } = await requireResult(user, params.id);
  return toResult(result, dataset.version, locale);
});
