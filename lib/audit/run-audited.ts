import { explain } from "@/lib/base/errors";
import type { StoredDataset } from "@/lib/datasets/dataset";
import type { StoredResult } from "@/lib/results/result";
import { type Caller, runTool } from "@/lib/tools/run-tool";
import type { ToolCall } from "@/lib/tools/tool";
import { type AuditFacts, type AuditScope, record, stopwatch } from "./record";

/** Records how `run`, which runs `call`, ended and how long it took. */
export async function auditCall(
  scope: AuditScope,
  author: AuditFacts["author"],
  call: ToolCall,
  run: () => Promise<StoredResult>,
): Promise<StoredResult> {
  const elapsed = stopwatch();
  const ended = (outcome: string): void =>
    record(scope, {
      kind: "call",
      author,
      name: call.tool,
      text: JSON.stringify(call.args),
      outcome,
      milliseconds: elapsed(),
    });
  try {
    const result = await run();
    ended("ok");
    return result;
  } catch (thrown) {
    const error = explain(thrown);
    ended(error.detail.code);
    throw error;
  }
}

/** `runTool`, for a call that a user makes directly. */
export function runAudited(dataset: StoredDataset, call: ToolCall, caller: Caller): Promise<StoredResult> {
  const scope = { user: caller.user, datasetId: dataset.id, chatId: caller.chatId };
  return auditCall(scope, "user", call, () => runTool(dataset, call, caller));
}
