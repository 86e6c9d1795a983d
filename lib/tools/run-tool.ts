import type { User } from "@/lib/accounts/access";
import { appError } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import { msg } from "@/lib/present/messages";
import { requireResult, saveResult } from "@/lib/results/repository";
import type { StoredResult } from "@/lib/results/result";
import { findTool } from "./registry";
import type { ToolCall } from "./tool";

export type Caller = { user: User; chatId?: string; signal?: AbortSignal };
export type PreparedCall = (caller: Caller) => Promise<StoredResult>;

/** Checks a call against the schema alone. What it returns reads the data and stores the result. */
export async function prepareCall(dataset: StoredDataset, call: ToolCall): Promise<PreparedCall> {
  const run = await findTool(call.tool).prepare(call.args, schemaOf(dataset));
  return async ({ user, chatId = null, signal }) => {
    const earlierResult = async (id: string): Promise<StoredResult> => {
      const { result } = await requireResult(user, id);
      if (result.datasetId !== dataset.id) throw appError(404, msg("not-found", { thing: "result" }));
      return result;
    };
    const computed = await run({ dataset, engine: engineFor(dataset), signal, earlierResult });
    const origin = { id: newId(), ownerId: user.id, datasetId: dataset.id, dataVersion: dataset.version, chatId, call };
    return saveResult(origin, computed);
  };
}

export async function runTool(dataset: StoredDataset, call: ToolCall, caller: Caller): Promise<StoredResult> {
  return (await prepareCall(dataset, call))(caller);
}
