import { LOCAL_USER } from "@/lib/accounts/access";
import { computeCall } from "@/lib/tools/run-tool";

/** A call's outcome under a board's filter. */
export function onBoard(dataset, tool, args, within) {
  const tile = { ownerId: LOCAL_USER.id, sources: {}, within: { categories: [], ...within } };
  return computeCall(dataset, { tool, args }, { user: LOCAL_USER, tile });
}
