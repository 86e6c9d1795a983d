import { readdirSync, readFileSync, statSync } from "node:fs";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { currentModel } from "@/lib/agent/providers/current-model";
import { dataPath } from "@/lib/base/paths";
import { callRoute } from "@/test/call-route";
import { modelReply } from "@/test/model-reply";
import { calls, MODEL_KEY, says, startModel } from "@/test/model-server";
import { GET, PUT } from "./route";
import { POST } from "./test/route";

const [server, other] = await Promise.all([startModel(), startModel()]);
afterAll(() => [server, other].forEach((model) => void model.close()));
afterEach(async () => {
  vi.unstubAllEnvs();
  await save({ provider: "builtin" });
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
  await save({ provider: "builtin" });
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
