import { readdirSync, readFileSync, statSync } from "node:fs";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { currentModel } from "@/lib/agent/providers/current-model";
import { dataPath } from "@/lib/base/paths";
import { writeSecret } from "@/lib/base/secrets";
import { writeSetting } from "@/lib/store/settings";
import { callRoute } from "@/test/call-route";
import { modelReply } from "@/test/model-reply";
import { calls, MODEL_KEY, says, startModel } from "@/test/model-server";
import { DELETE } from "./keys/route";
import { POST as LIST } from "./list/route";
import { GET, PUT } from "./route";
import { POST } from "./test/route";

const [server, other] = await Promise.all([startModel(), startModel()]);
afterAll(() => [server, other].forEach((model) => void model.close()));
afterEach(async () => {
  vi.unstubAllEnvs();
  await save({ provider: "builtin" });
  for (const { settings } of [server, other]) await callRoute(DELETE, { body: settings });
});

const save = (body: object) => callRoute(PUT, { body });
const check = (body: object) => callRoute(POST, { body });
const shown = async () => (await callRoute(GET)).json();
const keyless = (model: typeof server) => ({ ...model.settings, apiKey: undefined });
const stubEnv = (env: Record<string, string>) => Object.entries(env).map(([name, value]) => vi.stubEnv(name, value));

test("a key in the environment selects no provider", async () => {
  stubEnv({ OPENAI_API_KEY: MODEL_KEY, ASKFRAME_API_KEY: MODEL_KEY });
  expect(await currentModel({ onRequest() {} })).toBeUndefined();
});

test("a saved key is in one owner-only file, and in no reply", async () => {
  const saved = await (await save(server.settings)).text();
  expect(JSON.parse(saved)).toMatchObject({ model: "scripted", setup: { hasKey: true } });
  expect(saved).not.toContain(MODEL_KEY);
  const files = readdirSync(dataPath()).filter((name) => statSync(dataPath(name)).isFile());
  expect(files.filter((name) => readFileSync(dataPath(name)).includes(MODEL_KEY))).toEqual(["secrets.json"]);
  expect(statSync(dataPath("secrets.json")).mode & 0o777).toBe(0o600);
  await callRoute(DELETE, { body: { baseUrl: server.settings.baseUrl } });
  expect(readFileSync(dataPath("secrets.json"), "utf8")).not.toContain(MODEL_KEY);
});

test("a saved key outlives a change of model, and never follows a change of address", async () => {
  await save(server.settings);
  await save({ ...keyless(server), model: "larger" });
  await modelReply();
  expect(server.headers.at(-1)?.authorization).toBe(`Bearer ${MODEL_KEY}`);
  await check(keyless(other));
  await save(keyless(other));
  await modelReply();
  expect(other.headers.slice(-2).map((headers) => headers.authorization)).toEqual([undefined, undefined]);
});

test("a provider's settings and key outlive the planner, another provider and a mistyped address", async () => {
  await save({ ...server.settings, provider: "deepseek" });
  await save({ provider: "builtin" });
  await save({ ...other.settings, apiKey: "sk-another-key" });
  const { baseUrl, model } = server.settings;
  expect((await shown()).setup.presets.find(({ id }) => id === "deepseek")).toMatchObject({ baseUrl, model });
  await save({ provider: "deepseek", baseUrl: `${baseUrl}1` });
  await save({ provider: "deepseek", baseUrl });
  await modelReply();
  expect(server.headers.at(-1)?.authorization).toBe(`Bearer ${MODEL_KEY}`);
});

test("a choice and key as 0.1.0 stored them are kept when another provider is saved", async () => {
  const { baseUrl } = server.settings;
  await writeSetting("model", { provider: "zhipu", baseUrl, model: "old", environment: "null" });
  writeSecret("model", baseUrl, MODEL_KEY);
  const { setup } = await (await save({ provider: "builtin" })).json();
  expect(setup.presets.find(({ id }) => id === "zhipu")).toMatchObject({ baseUrl, model: "old" });
  expect(setup.savedKeys).toEqual([baseUrl]);
});

test("Azure's resource address is completed", async () => {
  const saved = await save({ provider: "azure", baseUrl: "https://example.openai.azure.com/", model: "m" });
  expect((await saved.json()).setup.baseUrl).toBe("https://example.openai.azure.com/openai/v1");
});

const chats = { supportedGenerationMethods: ["generateContent"] };

test.each([
  ["vllm", "authorization", { data: [{ id: "b" }, { id: "a" }] }],
  ["anthropic", "x-api-key", { data: [{ id: "a" }, { id: "b" }] }],
  [
    "openrouter",
    "authorization",
    { data: [{ id: "a" }, { id: "b", supported_parameters: ["tools"] }, { id: "c", supported_parameters: [] }] },
  ],
  [
    "gemini",
    "x-goog-api-key",
    { models: [{ name: "models/a", ...chats }, { name: "models/b", ...chats }, { name: "models/embed" }] },
  ],
])("%s's models are listed before one is named", async (provider, header, body) => {
  server.list = { status: 200, body };
  const listed = await callRoute(LIST, { body: { ...server.settings, provider, model: undefined } });
  expect(await listed.json()).toEqual({ models: ["a", "b"] });
  expect(server.listings.at(-1)).toMatchObject({
    path: expect.stringMatching(/^\/v1\/models/),
    headers: { [header]: expect.stringContaining(MODEL_KEY) },
  });
});

test.each([
  [{ status: 404 }, "model-no-list"],
  [{ status: 200, body: "<html>" }, "model-no-list"],
  [{ status: 401, body: {} }, "model-key"],
  [{ status: 307, headers: { location: `${other.settings.baseUrl}/models` } }, "model-redirect"],
])("a list that fails says why: %j", async (reply, code) => {
  server.list = reply;
  expect((await (await callRoute(LIST, { body: server.settings })).json()).error.code).toBe(code);
  expect(other.listings).toEqual([]);
});

test.each(["deepseek", "anthropic"])("%s's usual variable goes only to the environment's address", async (provider) => {
  const variable = `${provider.toUpperCase()}_API_KEY`;
  stubEnv({ ...server.env, ASKFRAME_PROVIDER: provider, ASKFRAME_API_KEY: "", [variable]: "sk-usual-key" });
  server.reply = other.reply = () => ({ status: 401, body: {} });
  await modelReply();
  expect(JSON.stringify(server.headers.at(-1))).toContain("sk-usual-key");
  await save({ ...keyless(other), provider });
  await modelReply();
  expect(other.requests.at(-1)).toMatchObject({ model: "scripted" });
  expect(JSON.stringify(other.headers)).not.toContain("sk-usual-key");
});

test("the later of the page and the environment wins", async () => {
  stubEnv(server.env);
  expect(await shown()).toMatchObject({ model: "scripted", setup: { fromEnvironment: true } });
  await save({ ...other.settings, model: "saved" });
  expect((await shown()).model).toBe("saved");
  stubEnv({ ASKFRAME_PROVIDER: "builtin" });
  expect((await shown()).provider).toBe("builtin");
});

test("the connection test needs a real tool call, and saves nothing", async () => {
  server.reply = () => calls(["count_rows", { table: "orders" }]);
  expect(await (await check(server.settings)).json()).toEqual({ milliseconds: expect.any(Number) });
  server.reply = () => says("About 100.");
  expect((await (await check(server.settings)).json()).error.code).toBe("model-test-no-call");
  expect((await shown()).provider).toBe("builtin");
});

test.each([
  [{ provider: "nope" }, /provider/],
  [{ provider: "openai-compatible", model: "m" }, /base URL/],
  [{ ...server.settings, model: undefined }, /model's name/],
  [{ ...server.settings, baseUrl: "not a url" }, /http/],
  [{ ...server.settings, baseUrl: `${server.settings.baseUrl}?key=1` }, /query/],
  [{ ...server.settings, apiKey: "sk-密钥" }, /ASCII/],
])("bad settings are refused by name: %j", async (body, cause) => {
  const response = await save(body);
  expect([response.status, (await response.json()).error.message]).toEqual([400, expect.stringMatching(cause)]);
});
