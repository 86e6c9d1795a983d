import type { User } from "@/lib/accounts/access";
import { notFound } from "@/lib/base/errors";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import { newTrace, type RunContext } from "@/lib/query/context";
import { sandboxEngine } from "@/lib/sandbox/engine";

export function contextFor(
  dataset: StoredDataset,
  { user, signal }: { user: Pick<User, "id">; signal?: AbortSignal },
): RunContext {
  const earlierResult = (): Promise<never> => Promise.reject(notFound("result"));
  return {
    dataset,
    engine: engineFor(dataset),
    sandbox: () => sandboxEngine(dataset, user.id),
    signal,
    earlierResult,
    trace: newTrace(),
  };
}
