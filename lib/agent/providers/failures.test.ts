import { inspect } from "node:util";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { modelReply } from "@/test/model-reply";
import { calls, finish, inOrder, MODEL_KEY, type Reply, says, startModel } from "@/test/model-server";

const waits = vi.hoisted((): number[] => []);
vi.mock("node:timers/promises", () => ({ setTimeout: async (milliseconds: number) => waits.push(milliseconds) }));

const server = await startModel();
afterAll(server.close);
beforeEach(() => {
  Object.assign(process.env, server.env);
  server.requests.length = 0;
  waits.length = 0;
});

const refuses = (status: number, error: object, headers = {}): Reply => ({ status, headers, body: { error } });
const quota = refuses(429, { code: "insufficient_quota", message: "Quota exceeded" });

test.each<[string, Reply, string, number]>([
  ["a bad key", refuses(401, { message: "no" }), "key", 1],
  ["DeepSeek's empty balance", refuses(402, { message: "no" }), "balance", 1],
  ["GLM's empty balance", refuses(429, { code: "1113", message: "empty" }, { "retry-after": "1" }), "balance", 1],
  ["OpenAI's spent quota", quota, "balance", 1],
  ["DashScope's arrears", refuses(400, { code: "Arrearage", message: "Access denied" }), "balance", 1],
  ["DashScope's filter", refuses(400, { code: "data_inspection_failed", message: "no" }), "filter", 1],
  ["DeepSeek's filter", refuses(400, { message: "Content Exists Risk" }), "filter", 1],
  ["GLM's filter", refuses(400, { code: "1301", message: "no" }), "filter", 1],
  ["GLM's filter mid-stream", [{ delta: { role: "user" }, finish_reason: "sensitive" }], "filter", 1],
  ["OpenAI's filter", [{ delta: { content: "Half" } }, finish("content_filter")], "filter", 1],
  ["Qianfan's flag", [{ delta: { content: "Half" }, flag: 3, finish_reason: "normal" }], "filter", 1],
  ["a full context as a 500", refuses(500, { type: "exceed_context_size_error", message: "no" }), "context", 1],
  ["a full context", refuses(400, { message: "This model's maximum context length is 4096" }), "context", 1],
  ["an unknown model", refuses(404, { message: "no" }), "missing", 1],
  ["a model without tools", { status: 400, body: { error: "gemma does not support tools" } }, "no-tools", 1],
  ["thinking up to the length limit", [{ delta: { content: "<think>hm" } }, finish("length")], "too-long", 1],
  ["a web page", { status: 200, body: "<!doctype html>\n<p>Hello" }, "garbled", 1],
  ["a rate limit", refuses(429, { code: "1302", message: "slow" }), "rate", 4],
  ["a wait of an hour", refuses(429, { message: "slow" }, { "retry-after": "3600" }), "rate", 1],
  ["a gateway's error page", { status: 502, body: "<html>" }, "busy", 4],
  ["GLM's network error", [finish("network_error")], "busy", 4],
  ["no finish chunk", [{ delta: { content: "Half" } }], "interrupted", 4],
  ["a dropped connection", [": hi\n\n", (response) => response.socket?.end()], "interrupted", 4],
])("%s has its own message", async (_, reply, kind, requests) => {
  server.reply = () => reply;
  const { failure, text } = await modelReply();
  expect([failure?.detail.code, text, server.requests.length]).toEqual([`model-${kind}`, "", requests]);
});

test.each<[string, Reply]>([
  ["an event", [{ delta: { content: "Half" } }, 'data: {"error":{"message":"out of cheese"}}\n\n']],
  ["a 200", refuses(200, { message: "out of cheese" })],
  ["a 400", refuses(400, { type: "invalid_request_error", message: "out of cheese" })],
  ["a list", { status: 400, body: [{ error: { message: "out of cheese" } }] }],
  ["OpenRouter's metadata", refuses(400, { message: "Provider returned error", metadata: { raw: "out of cheese" } })],
  ["a bare object", { status: 200, body: { code: 7, msg: "out of cheese" } }],
])("the provider's words in %s reach the user", async (_, reply) => {
  server.reply = () => reply;
  expect((await modelReply()).failure?.message).toContain("out of cheese");
  expect(server.requests).toHaveLength(1);
});

test("passing faults are retried after Retry-After, or else a growing wait", async () => {
  const busy = refuses(503, { message: "busy" });
  server.reply = inOrder(busy, refuses(429, { message: "slow" }, { "retry-after": "7" }), busy, says("Hi"));
  const { text, bodies } = await modelReply();
  expect([text, bodies.length]).toEqual(["Hi", 4]);
  expect(waits.map((wait) => Math.floor(wait / 500) * 500)).toEqual([500, 7000, 2000]);
});

test("DashScope's spent quota is a passing fault", async () => {
  process.env.ASKFRAME_PROVIDER = "dashscope";
  server.reply = inOrder(quota, says("Hi"));
  expect((await modelReply()).text).toBe("Hi");
});

test("a server that is down is named as such", async () => {
  const gone = await startModel();
  gone.close();
  Object.assign(process.env, gone.env);
  expect((await modelReply()).failure?.message).toMatch(/can't be reached\. The connection was refused/);
});

const halves = [MODEL_KEY.slice(0, 9), MODEL_KEY.slice(9)];

test.each<[string, Reply]>([
  ["an error", refuses(401, { message: `Incorrect key: ${MODEL_KEY}` })],
  ["a starred error", refuses(401, { message: "Incorrect key: sk-test-****real-key" })],
  ["a cut error", refuses(400, { message: `${"x".repeat(290)}${MODEL_KEY}` })],
  ["a malformed event", [`data: {"choices":"${MODEL_KEY}"}\n\n`]],
  ["streamed prose", says("</think>Your key is ", ...halves, " indeed")],
  ["reasoning", [...halves.map((reasoning) => ({ delta: { reasoning } })), ...says("Hi")]],
  ["a call", calls([MODEL_KEY, { label: MODEL_KEY }])],
])("a key that is echoed in %s goes no further", async (_, reply) => {
  server.reply = () => reply;
  expect(inspect(await modelReply(), { depth: null })).not.toMatch(/sk-test|real-key/);
});

test("a redirect is not followed", async () => {
  const other = await startModel();
  server.reply = () => ({ status: 307, headers: { location: `${other.settings.baseUrl}/chat/completions` } });
  expect((await modelReply()).failure?.detail.code).toBe("model-redirect");
  expect(other.requests).toEqual([]);
  other.close();
});
