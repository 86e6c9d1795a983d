import type { LanguageModelV3CallOptions, LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { currentModel } from "@/lib/agent/providers/current-model";
import { modelFailure } from "@/lib/agent/providers/failures";
import { parseJson } from "@/lib/agent/providers/json";

const tools: LanguageModelV3CallOptions["tools"] = [
  { type: "function", name: "tables", inputSchema: { type: "object", properties: {} } },
  {
    type: "function",
    name: "pick",
    inputSchema: {
      type: "object",
      properties: {
        n: { type: "integer" },
        label: { type: "string" },
        cols: { type: "array", items: { anyOf: [{ type: "number" }, { type: "object" }] } },
      },
    },
  },
];

/** Sends one question to the current model, with two small tools, and collects the reply. */
export async function modelReply(
  options: Partial<LanguageModelV3CallOptions> = {},
  onPart = (_: LanguageModelV3StreamPart) => {},
) {
  const bodies: string[] = [];
  const current = await currentModel({ onRequest: (body) => bodies.push(body) });
  if (!current) throw new Error("No model is set.");
  const prompt: LanguageModelV3CallOptions["prompt"] = [{ role: "user", content: [{ type: "text", text: "Hi" }] }];
  const parts: LanguageModelV3StreamPart[] = [];
  for await (const part of (await current.model.doStream({ prompt, tools, ...options })).stream) {
    parts.push(part);
    onPart(part);
  }
  const error = parts.find((part) => part.type === "error");
  return {
    parts,
    bodies,
    text: parts
      .slice(parts.findLastIndex(({ type }) => type === "text-start") + 1)
      .map((part) => (part.type === "text-delta" ? part.delta : ""))
      .join(""),
    reasoning: parts.map((part) => (part.type === "reasoning-delta" ? part.delta : "")).join(""),
    calls: parts.filter((part) => part.type === "tool-call").map((c) => [c.toolName, parseJson(c.input) ?? c.input]),
    finish: parts.find((part) => part.type === "finish"),
    failure: error && modelFailure(error.error),
  };
}
