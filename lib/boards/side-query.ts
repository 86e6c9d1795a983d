import { notFound } from "@/lib/base/errors";
import { type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import type { Plan } from "@/lib/plan/plan";
import { remember } from "@/lib/query/run/remember";
import type { Computed } from "@/lib/results/result";
import { findTool } from "@/lib/tools/registry";

export type SideQuery = (plan: Plan) => Promise<Computed>;

/** Runs plans that a board needs beside its tiles' own, and stores nothing. The caller has checked access. */
export function sideQuery(dataset: StoredDataset, askerId: string, signal?: AbortSignal): SideQuery {
  const earlierResult = (): Promise<never> => Promise.reject(notFound("result"));
  // Nothing of a warehouse is remembered, but one tile need not ask it the same thing twice.
  const asked = new Map<string, Promise<Computed>>();
  return (plan) => {
    const key = `board ${JSON.stringify(plan)}`;
    const answer =
      asked.get(key) ??
      remember(dataset, key, async () => {
        const run = await findTool("query").prepare(plan, schemaOf(dataset));
        return run({ dataset, engine: engineFor(dataset), askerId, signal, earlierResult });
      });
    asked.set(key, answer);
    return answer;
  };
}
