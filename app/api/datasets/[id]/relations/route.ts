import { route } from "@/lib/http/route";
import { proposeKeys, proposeSideBySide } from "@/lib/meanings/keys";
import { openDataset } from "@/lib/tools/saved/open";

export const GET = route<{ id: string }>(async ({ user, params, signal }) => {
  const dataset = await openDataset(user, params.id);
  const proposed = await proposeKeys(dataset, signal);
  return { proposed, sideBySide: await proposeSideBySide(dataset, proposed, signal) };
});
