import { requireDataset } from "@/lib/datasets/repository";
import { route } from "@/lib/http/route";
import { proposeKeys } from "@/lib/meanings/keys";

export const GET = route<{ id: string }>(async ({ user, params, signal }) => ({
  proposed: await proposeKeys(await requireDataset(user, params.id), signal),
}));
