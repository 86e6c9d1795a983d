import { route } from "@/lib/http/route";
import { proposeKeys } from "@/lib/meanings/keys";
import { openDataset } from "@/lib/tools/saved/open";

export const GET = route<{ id: string }>(async ({ user, params, signal }) => ({
  proposed: await proposeKeys(await openDataset(user, params.id), signal),
}));
