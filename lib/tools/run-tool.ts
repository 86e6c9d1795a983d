import type { User } from "@/lib/accounts/access";
import { isAppError, notFound } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import { remember } from "@/lib/query/run/remember";
import { requireResult, saveResult } from "@/lib/results/repository";
import type { Computed, StoredResult } from "@/lib/results/result";
import { findTool } from "./registry";
import type { Run, ToolCall } from "./tool";

export type Caller = { user: User; chatId?: string; signal?: AbortSignal };
export type PreparedCall = (caller: Caller) => Promise<StoredResult>;

/** SQL that reads the clock or draws lots. */
const VOLATILE =
  /\b(random|setseed|\w*uuid\w*|now|today|ag[eo]"?\s*\(|\w*current_\w+|local_?time\w*|transaction_timestamp|(table)?sample\b|reservoir_quantile)/i;

/** Whether a call may give other rows from the same data. */
export function isVolatile({ tool }: ToolCall, { sql }: Computed): boolean {
  return tool === "run_sql" && VOLATILE.test(sql);
}

async function prepareRun(dataset: StoredDataset, { tool, args }: ToolCall): Promise<Run> {
  try {
    return await findTool(tool).prepare(args, schemaOf(dataset));
  } catch (error) {
    // Which of two columns a word means is for the user to say, so the question waits for their stage.
    if (isAppError(error) && error.choice) return () => Promise.reject(error);
    throw error;
  }
}

/** Checks a call against the schema alone. What it returns reads the data and stores the result. */
export async function prepareCall(dataset: StoredDataset, call: ToolCall): Promise<PreparedCall> {
  const run = await prepareRun(dataset, call);
  return async ({ user, chatId = null, signal }) => {
    // An earlier result is one user's, so what builds on it is not kept for others.
    let personal = false;
    const earlierResult = async (id: string): Promise<StoredResult> => {
      personal = true;
      const { result } = await requireResult(user, id);
      if (result.datasetId !== dataset.id) throw notFound("result");
      return result;
    };
    const compute = (): Promise<Computed> =>
      run({ dataset, engine: engineFor(dataset), askerId: user.id, signal, earlierResult });
    const lasts = (computed: Computed): boolean => !personal && !isVolatile(call, computed);
    const computed = await remember(dataset, JSON.stringify(call), compute, lasts);
    const origin = { id: newId(), ownerId: user.id, datasetId: dataset.id, dataVersion: dataset.version, chatId, call };
    return saveResult(origin, computed);
  };
}

export async function runTool(dataset: StoredDataset, call: ToolCall, caller: Caller): Promise<StoredResult> {
  return (await prepareCall(dataset, call))(caller);
}
