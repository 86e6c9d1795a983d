// Providers as their documentation and bug reports describe them. Each speaks its own API and refuses what the real
// one refuses. Asked a question, each thinks and makes one call; given the result, it says "Done."
import { createHash } from "node:crypto";
import { type Chunk, finish, type Reply, refusal, type Script, says } from "./model-server";

export type Call = [name: string, args: object];

let nextId = 0;
const newId = () => `id_${nextId++}`;
const sign = (...bound: unknown[]) => createHash("sha256").update(JSON.stringify(bound)).digest("base64");
export const event = (type: string, fields = {}) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
const since = (list, isQuestion) => list.slice(list.findLastIndex(isQuestion) + 1);
const thisTurn = ({ messages }) => since(messages, ({ role }) => role === "user");

/** What is left of arguments when decoding is held to the schema: an object has only the keys that it declares. */
function heldTo(schema, value) {
  if (Array.isArray(value)) return value.map((item) => heldTo(schema?.items, item));
  if (schema?.type !== "object" || schema.additionalProperties) return value;
  const declared = Object.keys(value).filter((key) => schema.properties?.[key]);
  return Object.fromEntries(declared.map((key) => [key, heldTo(schema.properties[key], value[key])]));
}

function chatCall({ tools }, [name, args]: Call, more = {}): Chunk[] {
  const held = heldTo(tools.find((tool) => tool.function.name === name).function.parameters, args);
  const call = { index: 0, id: newId(), function: { name, arguments: JSON.stringify(held) }, ...more };
  return [{ delta: { tool_calls: [call] } }, finish("tool_calls")];
}

export function vllm(call: Call): Script {
  return (request) => (thisTurn(request).length > 0 ? says("Done.") : chatCall(request, call));
}

export function glm53(call: Call): Script {
  const error = { code: "1210", message: "该模型始终思考，不支持关闭思考；请使用 low、high 或 max。" };
  return (request, path) => (request.thinking ? { status: 400, body: { error } } : vllm(call)(request, path));
}

export function moonshot(call: Call): Script {
  return (request, path) =>
    (request.temperature ?? 1) === 1 ? vllm(call)(request, path) : refusal("invalid temperature: only 1 is allowed");
}

const GEMINI_SIGNATURES = ["signed", "skip_thought_signature_validator"];
const UNSIGNED = { code: 400, message: "Function call is missing a thought_signature in functionCall parts." };

export function geminiOverChat(call: Call): Script {
  return (request) => {
    const [made] = thisTurn(request);
    if (!made) return chatCall(request, call, { extra_content: { google: { thought_signature: "signed" } } });
    const signed = GEMINI_SIGNATURES.includes(made.tool_calls[0].extra_content?.google.thought_signature);
    return signed ? says("Done.") : { status: 400, body: [{ error: UNSIGNED }] };
  };
}

export function gemini([name, args]: Call): Script {
  const reply = (part): Reply => [
    `data: ${JSON.stringify({ candidates: [{ content: { role: "model", parts: [part] } }] })}\r\n\r\n`,
    `data: ${JSON.stringify({ candidates: [{ finishReason: "STOP" }], usageMetadata: { promptTokenCount: 9 } })}\r\n\r\n`,
  ];
  return ({ contents, tools }, path) => {
    if (!path.endsWith(":streamGenerateContent?alt=sse")) return { status: 404 };
    const [made] = since(contents, ({ role, parts }) => role === "user" && parts[0].text);
    if (made) {
      const signed = GEMINI_SIGNATURES.includes(made.parts.find((part) => part.functionCall).thoughtSignature);
      return signed ? reply({ text: "Done." }) : { status: 400, body: { error: UNSIGNED } };
    }
    const tool = tools[0].functionDeclarations.find((declared) => declared.name === name);
    const held = heldTo(tool.parametersJsonSchema ?? tool.parameters, args);
    return reply({ functionCall: { name, args: held }, thoughtSignature: "signed" });
  };
}

/** In front of a model that signs its reasoning for one prompt, and wants it back whole. */
export function openRouter(call: Call): Script {
  const failed = (message: string): Reply => {
    const metadata = { raw: JSON.stringify({ error: { message } }) };
    return { status: 400, body: { error: { code: 400, message: "Provider returned error", metadata } } };
  };
  return (request) => {
    const signature = sign(request.messages[0], request.tools);
    const block = { type: "reasoning.text", index: 0 };
    const whole = JSON.stringify([{ ...block, text: "plan", signature }]);
    const replayed = request.messages.flatMap(({ reasoning_details }) => JSON.stringify(reasoning_details) ?? []);
    if (replayed.some((details) => details !== whole)) return failed("Invalid `signature` in `thinking` block");
    const [made] = thisTurn(request);
    if (made) return made.reasoning_details ? says("Done.") : failed("Reasoning details must be preserved");
    const pieces = [{ text: "pl" }, { text: "an" }, { signature }];
    const thinking = pieces.map((piece) => ({
      delta: { reasoning: piece.text, reasoning_details: [{ ...block, ...piece }] },
    }));
    return [...thinking, ...chatCall(request, call)];
  };
}

export const claudeStart = event("message_start", {
  message: { id: "m", model: "claude", usage: { input_tokens: 9 } },
});

export function claudeBlock(index: number, opening: object, ...deltas: object[]): string[] {
  return [
    event("content_block_start", { index, content_block: opening }),
    ...deltas.map((delta) => event("content_block_delta", { index, delta })),
    event("content_block_stop", { index }),
  ];
}

export function claudeMessage(reason: string, ...blocks: string[]): Chunk[] {
  const end = event("message_delta", { delta: { stop_reason: reason }, usage: { output_tokens: 2 } });
  return [claudeStart, event("ping"), ...blocks, end, event("message_stop")];
}

export function claude51([name, args]: Call): Script {
  return ({ system, tools, messages }) => {
    const signature = sign(system, tools);
    const blocks = messages.flatMap(({ content }) => content);
    if (blocks.some((block) => block.type === "thinking" && block.signature !== signature)) {
      return refusal("Invalid `signature` in `thinking` block. The block is bound to a different conversation.");
    }
    const thinking = claudeBlock(
      0,
      { type: "thinking", thinking: "" },
      { type: "thinking_delta", thinking: "plan" },
      { type: "signature_delta", signature },
    );
    if (blocks.at(-1).type === "tool_result") {
      const text = claudeBlock(1, { type: "text", text: "" }, { type: "text_delta", text: "Done." });
      return claudeMessage("end_turn", ...thinking, ...text);
    }
    const input = { type: "input_json_delta", partial_json: JSON.stringify(args) };
    return claudeMessage(
      "tool_use",
      ...thinking,
      ...claudeBlock(1, { type: "tool_use", id: newId(), name, input: {} }, input),
    );
  };
}

const NEEDS_RESPONSES = refusal(
  "Function tools with reasoning_effort are not supported in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
);

/** Behind a gateway that has no Responses API. */
export function gpt56(call: Call): Script {
  return (request, path) => {
    if (!path.endsWith("/chat/completions")) return { status: 404 };
    return request.reasoning_effort === "none" ? vllm(call)(request, path) : NEEDS_RESPONSES;
  };
}

export function gpt6([name, args]: Call): Script {
  const item = (output_index: number, item: object, ...between: string[]) => [
    event("response.output_item.added", { output_index, item }),
    ...between,
    event("response.output_item.done", { output_index, item: { ...item, status: "completed" } }),
  ];
  const completed = event("response.completed", { response: { usage: { input_tokens: 9, output_tokens: 2 } } });
  return ({ input, reasoning_effort, temperature }, path) => {
    if (reasoning_effort === "none") return refusal("'reasoning_effort' does not support 'none' with this model.");
    if (!path.endsWith("/responses")) return NEEDS_RESPONSES;
    if (temperature !== undefined) return refusal("Unsupported parameter: 'temperature'.");
    if (input.some(({ type }) => type === "item_reference")) return refusal("Items are not persisted.");
    const id = newId();
    if (input.at(-1).type === "function_call_output") {
      const words = event("response.output_text.delta", { item_id: id, delta: "Done." });
      return [...item(0, { type: "message", id }, words), completed];
    }
    const call = { type: "function_call", id, call_id: newId(), name, arguments: JSON.stringify(args) };
    return [...item(0, { type: "reasoning", id: newId(), encrypted_content: "sealed" }), ...item(1, call), completed];
  };
}
