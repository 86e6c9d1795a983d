import { appError } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import type { Endpoint } from "./endpoint";
import { isRecord, parseJson } from "./json";
import { steadyModel } from "./steady-model";

const TOOL = "count_rows";

/** Asks for one tool call, as a question would, and checks its argument. It sends nothing of any dataset. */
export async function testEndpoint(endpoint: Endpoint, signal: AbortSignal): Promise<{ milliseconds: number }> {
  const started = performance.now();
  const { stream } = await steadyModel(endpoint, () => {}).doStream({
    abortSignal: signal,
    prompt: [
      { role: "user", content: [{ type: "text", text: `How many rows has the table "orders"? Call ${TOOL}.` }] },
    ],
    toolChoice: { type: "auto" },
    tools: [
      {
        type: "function",
        name: TOOL,
        description: "Counts the rows of a table.",
        inputSchema: { type: "object", properties: { table: { type: "string" } }, required: ["table"] },
      },
    ],
  });
  let called = false;
  for await (const part of stream) {
    if (part.type === "error") throw part.error;
    if (part.type !== "tool-call" || part.toolName !== TOOL) continue;
    const input = parseJson(part.input);
    called ||= isRecord(input) && /orders/i.test(String(input.table));
  }
  if (!called) throw appError(502, msg("model-test-no-call"));
  return { milliseconds: Math.round(performance.now() - started) };
}
