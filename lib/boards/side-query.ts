import type { User } from "@/lib/accounts/access";
import type { StoredDataset } from "@/lib/datasets/dataset";
import type { Plan } from "@/lib/plan/plan";
import type { Computed } from "@/lib/results/result";
import { computeCall } from "@/lib/tools/run-tool";

export type SideQuery = (plan: Plan) => Promise<Computed>;

/** Runs plans that a board needs beside its tiles' own, and stores nothing. The caller has checked access. */
export function sideQuery(dataset: StoredDataset, { id }: Pick<User, "id">, signal?: AbortSignal): SideQuery {
  // Nothing of a warehouse is remembered, but one tile need not ask it the same thing twice.
  const asked = new Map<string, Promise<Computed>>();
  return (plan) => {
    const key = JSON.stringify(plan);
    const answer =
      asked.get(key) ??
      computeCall(dataset, { tool: "query", args: plan }, { user: { id, name: "", admin: false }, signal });
    asked.set(key, answer);
    return answer;
  };
}
