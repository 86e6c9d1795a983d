import { jsonSchema, type ModelMessage, streamText } from "ai";
import { appError } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import { asPast } from "../gate/history";
import type { Endpoint } from "./endpoint";
import { isRecord } from "./json";
import { steadyModel } from "./steady-model";

const TOOL = "count_rows";
const tools = {
  [TOOL]: {
    description: "Counts the rows of a table.",
    inputSchema: jsonSchema({ type: "object", properties: { table: { type: "string" } }, required: ["table"] }),
  },
};

type Reply = { messages: ModelMessage[]; tables: string[] };

async function step(endpoint: Endpoint, system: string, messages: ModelMessage[], signal: AbortSignal): Promise<Reply> {
  const model = steadyModel(endpoint, () => {});
  const options = { temperature: 0, maxRetries: 0, abortSignal: signal, onError: () => {} };
  const reply = streamText({ model, system, messages, tools, ...options });
  for await (const part of reply.fullStream) if (part.type === "error") throw part.error;
  signal.throwIfAborted();
  const calls = await reply.toolCalls;
  const said = (await reply.response).messages.filter(({ role }) => role === "assistant");
  const output = { type: "text", value: "Shown to the user." } as const;
  const results = calls.map(
    ({ toolCallId, toolName }): ModelMessage => ({
      role: "tool",
      content: [{ type: "tool-result", toolCallId, toolName, output }],
    }),
  );
  const tables = calls.flatMap(({ toolName, input }) =>
    toolName === TOOL && isRecord(input) ? String(input.table) : [],
  );
  return { messages: [...messages, ...said, ...results], tables };
}

/**
 * A small chat, since many faults show only after the first request: a call, a reply to its result, and a follow-up
 * under a changed prompt. It sends nothing of any dataset.
 */
export async function testEndpoint(endpoint: Endpoint, signal: AbortSignal): Promise<{ milliseconds: number }> {
  const started = performance.now();
  const system = "Answer by calling tools, then close with one short sentence. Tables: orders";
  const question = `How many rows has the table "orders"? Call ${TOOL}.`;
  const called = await step(endpoint, system, [{ role: "user", content: question }], signal);
  if (!called.tables.some((table) => /orders/i.test(table))) throw appError(502, msg("model-test-no-call"));
  const { messages } = await step(endpoint, system, called.messages, signal);
  const followUp: ModelMessage = { role: "user", content: 'And the table "customers"?' };
  await step(endpoint, `${system}, customers`, [...asPast(messages), followUp], signal);
  return { milliseconds: Math.round(performance.now() - started) };
}
