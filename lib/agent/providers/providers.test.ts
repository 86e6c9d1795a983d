import { expect, test } from "vitest";
import { POST as testConnection } from "@/app/api/model/test/route";
import { updateMeanings } from "@/lib/datasets/repository";
import { callRoute } from "@/test/call-route";
import { ask, jsonOf, scriptedModel } from "@/test/chat";
import { datasetFromText } from "@/test/datasets";
import * as simulated from "@/test/model-providers";
import { calls, inOrder, refusal, says } from "@/test/model-server";

const providers = { ...simulated };
const model = await scriptedModel();
const months = Array.from({ length: 12 }, (_, at) => `2024-${String(at + 1).padStart(2, "0")}-01,${100 + 10 * at}`);
const { id } = await datasetFromText("sales.csv", ["Month,Sales", ...months].join("\n"));
const FORECAST = ["forecast", { time: "Month", measure: { fn: "sum", column: "Sales" } }];

let count = 0;
function use(provider, script) {
  Object.assign(process.env, { ASKFRAME_PROVIDER: provider, ASKFRAME_MODEL: `model-${count++}` });
  model.reply = script;
}
const changePrompt = () =>
  updateMeanings(id, () => ({ descriptions: [{ table: "sales", column: "Sales", text: `Wording ${count++}` }] }));

// The last figure is how many requests are refused before the model's ways are known.
const CASES = [
  ["gemini", "gemini", 0],
  ["geminiOverChat", "openai-compatible", 0],
  ["openRouter", "openrouter", 0],
  ["openRouter", "openai-compatible", 0],
  ["claude51", "anthropic", 0],
  ["glm53", "zhipu", 1],
  ["moonshot", "moonshot", 0],
  ["moonshot", "openai-compatible", 1],
  ["gpt56", "azure", 0],
  ["gpt56", "openai", 0],
  ["gpt56", "openai-compatible", 1],
  ["gpt6", "openai", 2],
  ["gpt6", "azure", 2],
  ["gpt6", "openai-compatible", 3],
  ["vllm", "vllm", 0],
];

test.each(CASES)("%s as %s answers a question, and another under a changed prompt", async (name, preset, refused) => {
  use(preset, providers[name](FORECAST));
  const first = await ask(id, "What is the forecast?");
  await changePrompt();
  const second = await ask(id, "Once more", { chatId: first.chatId });
  for (const { text, results } of [first, second]) {
    expect(results).toMatchObject([{ call: { args: FORECAST[1] } }]);
    expect(text).toMatch(/Done\.$/);
  }
  expect(model.requests).toHaveLength(4 + refused);
});

test.each(CASES)("%s as %s passes the connection test", async (name, provider, refused) => {
  model.reply = providers[name](["count_rows", { table: "orders" }]);
  await jsonOf(callRoute(testConnection, { body: { ...model.settings, provider, model: `model-${count++}` } }));
  expect(model.requests).toHaveLength(3 + refused);
});

test.each([1, 2])("the connection test fails with a model that refuses after %i replies", async (replies) => {
  const good = [calls(["count_rows", { table: "orders" }]), says("Done.")];
  model.reply = inOrder(...good.slice(0, replies), refusal("bad history"));
  await expect(jsonOf(callRoute(testConnection, { body: model.settings }))).rejects.toThrow("bad history");
});

test.each([
  ["claude51", "anthropic", '"type":"thinking"'],
  ["gemini", "gemini", '"thoughtSignature":"signed"'],
  ["gpt6", "openai", '"encrypted_content":"sealed"'],
])("%s gets its signed reasoning back within an answer", async (name, preset, signed) => {
  use(preset, providers[name](FORECAST));
  await ask(id, "What comes next?");
  expect(model.bodies.at(-1)).toContain(signed);
});

test("an answer goes on when the prompt changes in the middle of it", async () => {
  use("anthropic", async (...request) => {
    if (model.requests.length === 1) await changePrompt();
    return providers.claude51(FORECAST)(...request);
  });
  expect((await ask(id, "What comes next?")).text).toMatch(/Done\.$/);
  expect(model.requests).toHaveLength(3);
});

test("Gemini is let past its check for a call that it did not sign", async () => {
  use("openai-compatible", (...request) =>
    model.requests.length === 1 ? calls(FORECAST) : providers.geminiOverChat(FORECAST)(...request),
  );
  expect((await ask(id, "What comes next?")).text).toMatch(/Done\.$/);
});

test("the Responses API is told to keep nothing, and to leave arguments optional", async () => {
  use("openai", providers.gpt6(FORECAST));
  await ask(id, "What comes next?");
  const { store, tools } = model.requests.at(-1);
  expect([store, new Set(tools.map(({ strict }) => strict))]).toEqual([false, new Set([false])]);
});

test.each([
  ["fails", [providers.event("response.failed", { response: { error: { message: "out of cheese" } } })], /cheese/],
  ["sends an error", [providers.event("error", { code: "x", message: "out of cheese" })], /cheese/],
])("a Responses stream that %s gives the provider's words", async (_, chunks, words) => {
  use("openai", (request, path) => (request.input ? chunks : providers.gpt6(FORECAST)(request, path)));
  await expect(ask(id, "What comes next?")).rejects.toThrow(words);
});

test("a field is not given up for good over a refusal that had another cause", async () => {
  use("zhipu", inOrder(refusal("no"), refusal("no"), says("Hi")));
  await expect(ask(id, "Hello")).rejects.toMatchObject({ code: "model-refused" });
  await ask(id, "Hello");
  expect(model.requests.map(({ thinking }) => thinking?.type)).toEqual(["disabled", undefined, "disabled"]);
});
