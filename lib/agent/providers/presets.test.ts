import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { claudeBlock as block, event, claudeMessage as message, claudeStart as start } from "@/test/model-providers";
import { modelReply } from "@/test/model-reply";
import { calls, inOrder, MODEL_KEY, refusal, says, startModel } from "@/test/model-server";
import { PRESET_IDS, PRESETS } from "./presets";

const server = await startModel();
afterAll(server.close);
let models = 0;
function use(provider: string) {
  Object.assign(process.env, server.env, { ASKFRAME_PROVIDER: provider, ASKFRAME_MODEL: `model-${models++}` });
}
beforeEach(() => {
  use("openai-compatible");
  server.requests.length = 0;
});

const picks = calls(["pick", { n: 1 }]);
const picked = [["pick", { n: 1 }]];
const named = { toolChoice: { type: "tool", toolName: "pick" } } as const;
const offered = (index: number) => server.requests[index]?.tools?.map((tool) => tool.function.name);

test.each(PRESET_IDS.filter((id) => !PRESETS[id].api))("%s sends its key and reads a call", async (id) => {
  use(id);
  server.reply = () => picks;
  expect((await modelReply()).calls).toEqual(picked);
  expect(server.headers.at(-1)?.authorization).toBe(`Bearer ${MODEL_KEY}`);
});

test.each(PRESET_IDS.filter((id) => PRESETS[id].fields))("%s sends its switches", async (id) => {
  use(id);
  await modelReply();
  expect(server.requests[0]).toMatchObject(PRESETS[id].fields);
});

test("no default is a name that its provider has retired, or has given a date", () => {
  const retired = ["deepseek-v4-flash", "gpt-4.1-mini", "qwen-plus", "qwen-flash", "qwen-max"];
  expect(PRESET_IDS.filter((id) => retired.includes(PRESETS[id].model))).toEqual([]);
});

test.each([
  ["key", { status: 400, body: { error: { code: 400, message: "API key not valid. Please pass a valid API key." } } }],
  ["filter", ['data: {"promptFeedback":{"blockReason":"PROHIBITED_CONTENT"}}\n\n']],
])("Gemini's %s fault has its own message", async (kind, reply) => {
  use("gemini");
  server.reply = () => reply;
  expect((await modelReply()).failure?.detail.code).toBe(`model-${kind}`);
  expect(server.headers.at(-1)?.["x-goog-api-key"]).toBe(MODEL_KEY);
});

test("a preset's field that the model refuses is dropped for good", async () => {
  use("dashscope");
  server.reply = (body) => ("enable_thinking" in body ? refusal("enable_thinking is restricted to True") : picks);
  expect([(await modelReply()).calls, (await modelReply()).calls]).toEqual([picked, picked]);
  expect(server.requests.map((body) => body.enable_thinking)).toEqual([false, undefined, undefined]);
  expect(server.requests[2]?.parallel_tool_calls).toBe(true);
});

test("reasoning is left out of the history for a server that forbids it", async () => {
  server.reply = (body) =>
    JSON.stringify(body).includes("reasoning_content") ? refusal("'reasoning_content' is unsupported") : says("Hi");
  const reply = await modelReply({ prompt: [{ role: "assistant", content: [{ type: "text", text: "Hello" }] }] });
  expect(reply.text).toBe("Hi");
});

describe("tool choice", () => {
  test("is sent as it is where it is supported", async () => {
    server.reply = () => picks;
    await modelReply(named);
    expect(server.requests).toMatchObject([{ tool_choice: { function: { name: "pick" } } }]);
  });

  test("is asked for in words when forcing is refused", async () => {
    server.reply = (body) => (body.tool_choice === "auto" ? picks : refusal("bad history"));
    expect((await modelReply(named)).calls).toEqual(picked);
    expect(offered(1)).toEqual(["pick"]);
    expect(server.requests[1]?.messages).toEqual([{ role: "user", content: expect.stringMatching(/^Hi.*tool pick/s) }]);
  });

  test.each([
    ["zhipu", "auto"],
    ["ollama", "auto"],
    ["llamacpp", "required"],
  ])("on %s offers only the named tool, as %s", async (id, sent) => {
    use(id);
    server.reply = () => picks;
    await modelReply(named);
    expect([server.requests[0]?.tool_choice, offered(0)]).toEqual([sent, ["pick"]]);
  });

  test("is asked for again when it is ignored, and the stray reply is not used", async () => {
    server.reply = inOrder([{ delta: { content: "</think>It is 42 " } }, ...calls(["tables", {}])], picks);
    expect(await modelReply(named)).toMatchObject({ text: "", calls: picked });
  });

  test("fails plainly when it is ignored twice", async () => {
    server.reply = () => says("42");
    const { failure } = await modelReply({ toolChoice: { type: "required" } });
    expect([failure?.detail.code, server.requests.length]).toEqual(["model-made-no-call", 2]);
  });

  test("none lets no call through", async () => {
    server.reply = () => [{ delta: { content: "Hi" } }, ...picks];
    const reply = await modelReply({ toolChoice: { type: "none" } });
    expect([reply.text, reply.calls, reply.finish?.finishReason.unified]).toEqual(["Hi", [], "stop"]);
    use("ollama");
    await modelReply({ toolChoice: { type: "none" } });
    expect(offered(1)).toBeUndefined();
  });
});

describe("Anthropic", () => {
  beforeEach(() => use("anthropic"));
  const emptyInput = { type: "input_json_delta", partial_json: "" };
  const tables = block(1, { type: "tool_use", id: "a", name: "tables", input: {} }, emptyInput);

  test("reads signed thinking and a call with no input", async () => {
    const deltas = [
      { type: "thinking_delta", thinking: "plan" },
      { type: "signature_delta", signature: "signed" },
    ];
    server.reply = () => message("tool_use", ...block(0, { type: "thinking", thinking: "" }, ...deltas), ...tables);
    const reply = await modelReply();
    expect(reply).toMatchObject({ reasoning: "plan", calls: [["tables", {}]] });
    expect(JSON.stringify(reply.parts)).toContain('"signature":"signed"');
    expect(server.headers.at(-1)?.["x-api-key"]).toBe(MODEL_KEY);
  });

  test("retries an overload that comes after the 200", async () => {
    const overloaded = event("error", { error: { type: "overloaded_error", message: "Overloaded" } });
    server.reply = inOrder([start, overloaded], message("tool_use", ...tables));
    expect((await modelReply()).calls).toEqual([["tables", {}]]);
  });

  test("reports a refusal as the content filter", async () => {
    server.reply = () => message("refusal");
    expect((await modelReply()).failure?.detail.code).toBe("model-filter");
  });
});
