import { expect, test, vi } from "vitest";
import * as exportRoute from "@/app/api/audit/export/route";
import * as auditRoute from "@/app/api/audit/route";
import * as toolRoute from "@/app/api/datasets/[id]/tools/[tool]/route";
import * as resultExport from "@/app/api/results/[id]/export/route";
import { LOCAL_USER } from "@/lib/accounts/access";
import { deleteDataset } from "@/lib/datasets/repository";
import { callRoute } from "@/test/call-route";
import { ask, jsonOf, scriptedModel } from "@/test/chat";
import { datasetFromFile } from "@/test/datasets";
import { calls, inOrder, says } from "@/test/model-server";
import { record } from "./record";
import { searchAudit } from "./search";

const model = await scriptedModel();
const { id } = await datasetFromFile("data/employees.csv");
const search = async (query) => (await jsonOf(callRoute(auditRoute.GET, { path: `/?${query}` }))).entries;
const question = (text) => ({ kind: "question", author: "user", text, outcome: "asked" });

test("a turn's question, requests and calls are stored with outcomes, durations and tokens", async () => {
  const usage = `data: ${JSON.stringify({ choices: [], usage: { prompt_tokens: 900, completion_tokens: 12 } })}\n\n`;
  model.reply = inOrder([...calls(["query", { limit: 2 }], ["nope", { a: 1 }]), usage], says("Done."));
  const { chatId } = await ask(id, "Two rows");
  const entries = await search(`q=${chatId}`);
  const milliseconds = expect.any(Number);
  expect(entries).toHaveLength(5);
  for (const entry of [
    { kind: "question", text: "Two rows", userName: "local", datasetName: expect.stringContaining("employees") },
    { kind: "request", name: "scripted", inputTokens: 900, outputTokens: 12, milliseconds },
    { kind: "call", author: "model", name: "query", text: '{"limit":2}', outcome: "ok", milliseconds },
    { kind: "call", text: '{"nope":{"a":1}}', outcome: "unknown-tool" },
  ]) {
    expect(entries).toContainEqual(expect.objectContaining(entry));
  }
});

test("a direct call is a call too, failed or not", async () => {
  const params = { id, tool: "find_employees_by_criteria" };
  await callRoute(toolRoute.POST, { params, body: { max_age: 30 } });
  await callRoute(toolRoute.POST, { params, body: { max_age: "old" } });
  expect(await search("kind=call&q=MAX_AGE")).toMatchObject([
    { author: "user", outcome: "bad-arguments" },
    { author: "user", outcome: "ok", text: '{"max_age":30}' },
  ]);
});

test("a user sees their own entries, and an administrator everyone's", async () => {
  const user = { id: "u2", name: "Ann", admin: false };
  record({ user, datasetId: id }, question("secret plan"));
  record({ user: LOCAL_USER, datasetId: id }, question("secret budget"));
  const texts = async (reader) => (await searchAudit(reader, { q: "secret" }, 10)).entries.map(({ text }) => text);
  expect(await texts(user)).toEqual(["secret plan"]);
  expect(await texts(LOCAL_USER)).toEqual(["secret budget", "secret plan"]);
});

test("the export has every match, past one batch, and keeps formulas as text", async () => {
  for (let count = 0; count < 2100; count++) record({ user: LOCAL_USER, datasetId: id }, question(`=SUM(A${count})`));
  const lines = (await (await callRoute(exportRoute.GET, { path: "/?q=sum(" })).text()).trim().split("\n");
  expect(lines).toHaveLength(2101);
  expect(lines.at(-1)).toContain("'=SUM(A0)");
});

test("a result's export is recorded", async () => {
  const result = await jsonOf(callRoute(toolRoute.POST, { params: { id, tool: "query" }, body: {} }));
  await (await callRoute(resultExport.GET, { params: { id: result.id }, path: "/?format=xlsx" })).arrayBuffer();
  const text = JSON.stringify({ result: result.id, tool: "query", rows: 8 });
  expect(await search("kind=export")).toMatchObject([{ name: "xlsx", text, datasetId: id }]);
});

test("a NUL hides nothing from the log", async () => {
  await ask(id, "Before\0after");
  expect(await search("q=Before")).toMatchObject([{ text: "Before␀after" }]);
});

test("entries go after 400 days", async () => {
  const leap = (days) => vi.setSystemTime(Date.now() + days * 86_400_000);
  record({ user: LOCAL_USER, datasetId: id }, question("Long ago"));
  leap(399);
  expect(await search("q=Long ago")).toHaveLength(1);
  leap(2);
  expect(await search("q=Long ago")).toEqual([]);
  vi.useRealTimers();
});

test("an entry outlives its dataset, but its text does not, even if written late", async () => {
  const gone = await datasetFromFile("data/employees.csv");
  const scope = { user: LOCAL_USER, datasetId: gone.id };
  record(scope, { ...question("early"), name: "doomed" });
  await search("");
  record(scope, { ...question("late"), name: "doomed" });
  await deleteDataset(gone.id);
  expect(await search("q=doomed")).toMatchObject([{ text: null }, { text: null }]);
});
