import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeEach, describe, expect, test, vi } from "vitest";
import { modelReply } from "@/test/model-reply";
import { type Chunk, calls, finish, inOrder, MODEL_KEY, says, stall, startModel } from "@/test/model-server";

const server = await startModel();
afterAll(server.close);
beforeEach(() => {
  vi.unstubAllEnvs();
  Object.assign(process.env, server.env);
  server.requests.length = 0;
});

const fragments = (...list: object[]): Chunk[] => [
  ...list.map((call) => ({ delta: { tool_calls: [call] } })),
  finish("tool_calls"),
];
const whole = (args: unknown, more = {}) => ({ function: { name: "pick", arguments: args }, ...more });
const opening = whole('{"n":', { index: 0, id: "a" });
const one = [["pick", { n: 1 }]];
const two = [...one, ["pick", { n: 2 }]];

test.each<[string, Chunk[], unknown[]]>([
  ["a blank continuation", fragments(opening, { index: 0, id: "", function: { name: "", arguments: "1}" } }), one],
  ["the id on each fragment", fragments(opening, { index: 0, id: "a", function: { arguments: "1}" } }), one],
  ["no ids", fragments(whole('{"n":1}', { index: 0 }), whole('{"n":2}', { index: 1 })), two],
  ["one id twice", fragments(whole('{"n":1}', { index: 0, id: "a" }), whole('{"n":2}', { index: 1, id: "a" })), two],
  ["no index", fragments(whole('{"n":1}', { id: "a" }), whole('{"n":2}', { id: "b" })), two],
  ["index always 0", fragments(whole('{"n":1}', { index: 0, id: "a" }), whole('{"n":2}', { index: 0, id: "b" })), two],
  [
    "a late name",
    fragments({ index: 0, id: "a", function: { name: "", arguments: "{" } }, whole('"n":1}', { index: 0 })),
    one,
  ],
  ["no arguments", fragments({ index: 0, id: "a", function: { name: "tables", arguments: "" } }), [["tables", {}]]],
  ["arguments as an object", fragments(whole({ n: 1 }, { index: 0 })), one],
  ["a list encoded twice", calls(["pick", { cols: '[1,"{}"]', n: "1" }]), [["pick", { cols: [1, {}], n: 1 }]]],
  ["all encoded twice", calls(["pick", '{"cols":"[1]"}']), [["pick", { cols: [1] }]]],
  ["text that only looks like JSON", calls(["pick", { label: "[1]" }]), [["pick", { label: "[1]" }]]],
  ["a call that finishes with stop", [...calls(["pick", { n: 1 }]).slice(0, -1), finish("stop")], one],
  ["arguments cut at the length limit", [fragments(opening)[0] ?? "", finish("length")], [["pick", '{"n":']]],
  ["Hermes markup", says("<tool_", 'call>{"name":"tables"}</tool_call>'), [["tables", {}]]],
  [
    "two calls in markup, the last not closed",
    says('<tool_call>{"name":"pick","arguments":{"n":1}}</tool_call>\n<tool_call>{"name":"pick","arguments":{"n":2}}'),
    two,
  ],
  ["broken JSON in markup", says('<tool_call>{"name":"pick",</tool_call>'), [["pick", '{"name":"pick",']]],
  [
    "a Python literal in the tools' own tag",
    says(
      String.raw`<tools>{'function': {'name': 'pick', 'arguments': {'label': 'True "a" \'b', 'cols': [None, "it's"]}}}</tools>`,
    ),
    [["pick", { label: `True "a" 'b`, cols: [null, "it's"] }]],
  ],
  [
    "a call on each line",
    says('<tools>\n{"name":"pick","arguments":{"n":1}}\n{"name":"pick","arguments":{"n":2}}\n</tools>'),
    two,
  ],
  ["a call without its last brace", says('<tool_call>{"name":"pick","arguments":{"n":1}</tool_call>'), one],
  [
    "a call that may have been cut off",
    says('<tool_call>{"name":"pick","arguments":{"n":1}'),
    [["pick", '{"name":"pick","arguments":{"n":1}']],
  ],
  ["Qwen Coder markup", says("<tool_call><function=pick><parameter=n>\n1\n</parameter></function></tool_call>"), one],
  ["GLM markup", says("<tool_call>pick\n<arg_key>n</arg_key><arg_value>1</arg_value></tool_call>"), one],
  [
    "DSML markup",
    says(
      '<｜DSML｜tool_calls>\n<｜DSML｜invoke name="pick">\n<｜DSML｜parameter name="n" string="false">1</｜DSML｜parameter>',
      '<｜DSML｜parameter name="label" string="true">7</｜DSML｜parameter></｜DSML｜invoke></｜DSML｜tool_calls>',
    ),
    [["pick", { n: 1, label: "7" }]],
  ],
  [
    "DeepSeek V3 markup",
    says(
      '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>pick\n```json\n{"n":1}\n```<｜tool▁call▁end｜>',
    ),
    one,
  ],
  ["fenced JSON", says('```json\n{"name":"pick","parameters":{"n":1}}\n```'), one],
  [
    "markup beside the parsed call",
    [
      { delta: { content: '<tool_call>{"name":"pick","arguments":{"n":1}}</tool_call>' } },
      ...calls(["pick", { n: 1 }]),
    ],
    one,
  ],
])("calls are read from %s", async (_, chunks, expected) => {
  server.reply = () => chunks;
  const reply = await modelReply();
  expect(reply).toMatchObject({ calls: expected, text: "", failure: undefined });
  expect(reply.finish?.finishReason.unified).toBe("tool-calls");
});

describe("prose", () => {
  test.each([
    ["inline thinking", ["<thi", "nk>hmm</think>\n", "42 it is"], "42 it is"],
    ["thinking with only its closer", ["hmm so</thi", "nk>42"], "42"],
    ["a call that was only thought of", ['<think><tool_call>{"name":"tables"}</tool_call></think>No.'], "No."],
    ["comparisons and JSON", ["<think></think>a < b, ", '{"name":"Ann"} ok'], 'a < b, {"name":"Ann"} ok'],
    ["a parroted tool reply", ['Done. <tool_response>{"result":"r1"}</tool_response>'], "Done."],
    ["JSON that names no tool", ['{"name":"Ann"}'], '{"name":"Ann"}'],
  ])("is right after %s", async (_, pieces, text) => {
    server.reply = () => says(...pieces);
    expect(await modelReply()).toMatchObject({ text, calls: [] });
  });

  test.each(["reasoning_content", "reasoning"])("is kept apart from %s", async (field) => {
    server.reply = () => [{ delta: { [field]: "pl" } }, { delta: { [field]: "an" } }, ...calls(["pick", { n: 1 }])];
    expect(await modelReply()).toMatchObject({ reasoning: "plan", text: "", calls: one });
  });

  /** The model writes `rest` only after some of `first` has been shown. */
  async function streamed(first: string, ...rest: string[]) {
    vi.stubEnv("ASKFRAME_MODEL", first);
    const progress = new EventEmitter();
    server.reply = () => [{ delta: { content: first } }, () => once(progress, "text-delta"), ...says(...rest)];
    return modelReply({}, ({ type }) => void progress.emit(type));
  }

  test("streams before the reply ends, but never half of the key", async () => {
    const reply = await streamed(`平均 is ${MODEL_KEY.slice(0, 9)}`, MODEL_KEY.slice(9), " < 3");
    expect(reply.text).toBe("平均 is [hidden] < 3");
    expect(JSON.stringify(reply.parts)).not.toContain("sk-");
  });

  test("that turns out to be thinking is taken back, and held from then on", async () => {
    expect((await streamed("hmm", "</think>42")).text).toBe("42");
    server.reply = () => [{ delta: { content: "hmm" } }, () => sleep(500), ...says("</think>43")];
    const reply = await modelReply();
    expect([reply.text, JSON.stringify(reply.parts).includes("hmm")]).toEqual(["43", false]);
  });
});

test("usage is asked for and read, past keep-alive comments", async () => {
  server.reply = () => [": keep-alive\n\n", ...says("Hi"), 'data: {"choices":[],"usage":{"prompt_tokens":9}}\n\n'];
  const reply = await modelReply();
  expect(reply.finish?.usage.inputTokens.total).toBe(9);
  expect(server.requests[0]?.stream_options).toEqual({ include_usage: true });
  expect(reply.bodies).toEqual(server.bodies.slice(-1));
});

test("a server that does not stream is understood", async () => {
  const message = { role: "assistant", content: null, tool_calls: [whole('{"n":1}', { id: "a" })] };
  server.reply = () => ({ status: 200, body: JSON.stringify({ choices: [{ message }] }, null, 2) });
  expect((await modelReply()).calls).toEqual(one);
});

test("history carries reasoning, even none, and only JSON objects as arguments", async () => {
  server.reply = () => says("Done.");
  const call = { type: "tool-call", toolCallId: "a", toolName: "pick" } as const;
  await modelReply({
    prompt: [
      {
        role: "assistant",
        content: [
          { type: "reasoning", text: "plan" },
          { ...call, input: { n: 1 } },
        ],
      },
      { role: "assistant", content: [{ ...call, input: '{"co' }] },
    ],
  });
  expect(server.requests[0]?.messages).toMatchObject([
    { reasoning_content: "plan", tool_calls: [{ function: { arguments: '{"n":1}' } }] },
    { reasoning_content: "", tool_calls: [{ function: { arguments: "{}" } }] },
  ]);
});

test("a reply that breaks off is asked for again, and its half is not used", async () => {
  server.reply = inOrder([{ delta: { content: "Hal" } }, fragments(opening)[0] ?? ""], calls(["pick", { n: 1 }]));
  expect(await modelReply()).toMatchObject({ text: "", calls: one });
});

test("a silent stream is given up, keep-alive comments or not", async () => {
  vi.stubEnv("ASKFRAME_MODEL_SECONDS", "0.5");
  server.reply = () => [
    (response) => {
      const timer = setInterval(() => response.write(": keep-alive\n\n"), 50);
      return stall(response).then(() => clearInterval(timer));
    },
  ];
  expect((await modelReply()).failure?.detail.code).toBe("model-stalled");
  await expect.poll(() => server.open).toBe(0);
});

test("an abort hangs up on the model", async () => {
  const stop = new AbortController();
  server.reply = () => [() => stop.abort(), stall];
  await expect(modelReply({ abortSignal: stop.signal })).rejects.toMatchObject({ name: "AbortError" });
  await expect.poll(() => server.open).toBe(0);
  expect(server.requests).toHaveLength(1);
});
