import { readdirSync, readFileSync } from "node:fs";
import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import * as oneChat from "@/app/api/chats/[id]/route";
import * as chats from "@/app/api/chats/route";
import { LOCAL_USER } from "@/lib/accounts/access";
import { newId } from "@/lib/base/ids";
import { dataPath } from "@/lib/base/paths";
import { deleteDataset, getDataset } from "@/lib/datasets/repository";
import { db } from "@/lib/store/db";
import { results } from "@/lib/store/results";
import { shares } from "@/lib/store/shares";
import { callRoute } from "@/test/call-route";
import { ask, jsonOf, newChat, partsOf, scriptedModel } from "@/test/chat";
import { datasetFromFile } from "@/test/datasets";
import { act } from "../act";
import { toAnswer } from "./answer";
import { loadTurns, requireChat, saveTurn } from "./repository";

const model = await scriptedModel();
const upload = async () => (await datasetFromFile("data/employees.csv")).id;
const id = await upload();
const query = (args) => ({ tool: "query", args });
const COUNT = { measures: [{ fn: "count" }] };
const found = async (q) =>
  (await jsonOf(callRoute(chats.GET, { path: `/?q=${encodeURIComponent(q)}` }))).chats.map((chat) => chat.id);

test("the planner answers through the same loop, follows up, and a reload shows what was streamed", async () => {
  model.disconnect();
  const chat = newChat(id);
  const first = await chat.ask("average salary by department");
  const second = await chat.ask("only IT");
  expect(first.metadata).toMatchObject({ answeredBy: "planner" });
  expect(partsOf(second, "call")).toMatchObject([{ ref: "r2", result: { rows: [["IT", 84500.25]] } }]);
  const { title, messages } = await chat.load();
  expect(title).toBe("average salary by department");
  expect(messages.map(({ role }) => role)).toEqual(["user", "assistant", "user", "assistant"]);
  expect(messages[3]).toEqual(JSON.parse(JSON.stringify(second)));
});

test("a refused word can be defined, and is kept", async () => {
  model.disconnect();
  const id = await upload();
  const chat = newChat(id);
  const [{ eventId, unknown, suggestions }] = partsOf(await chat.ask("average moolah"), "refusal");
  expect(unknown).toEqual([{ start: 8, end: 14 }]);
  expect(suggestions).not.toEqual([]);
  const define = { type: "define", eventId, word: "moolah", table: "employees" };
  await expect(chat.act({ ...define, column: "Nope" })).rejects.toMatchObject({ status: 400 });
  const answer = await chat.act({ ...define, column: "Salary" });
  expect(partsOf(answer, "call")[0].result.rows).toEqual([[81250.1875]]);
  expect((await getDataset(id)).meanings.synonyms).toMatchObject([{ word: "moolah", column: "Salary" }]);
});

test("without a model, a named tool that takes no arguments just runs", async () => {
  model.disconnect();
  expect((await ask(id, "go", { tool: "analyze_by_department" })).results[0].rowCount).toBe(3);
  expect((await ask(id, "average salary", { tool: "none" })).status).toBe("declined");
});

test("an edit takes its call's place, one that fails changes nothing, and the next question builds on it", async () => {
  model.disconnect();
  const chat = newChat(id);
  const [{ eventId }] = partsOf(await chat.ask("average salary"), "call");
  await chat.ask("average age");
  const edit = (args) => chat.act({ type: "run", call: query(args), replaces: eventId });
  const edited = await edit({ measures: [{ fn: "max", column: "Salary" }] });
  expect(partsOf(edited, "call")).toMatchObject([{ eventId, ref: "r1", author: "user", result: { rows: [[120000]] } }]);
  await expect(edit({ select: ["Nope"] })).rejects.toMatchObject({ status: 400 });
  expect(partsOf((await chat.load()).messages[1], "call")[0].result.rows).toEqual([[120000]]);
  expect(partsOf(await chat.ask("only IT"), "call")[0].result.rows).toEqual([[105000]]);
});

test("a follow-up builds on the last of two calls, though the first ended later", async () => {
  const chat = newChat(id);
  const slow = ["run_sql", { sql: "select count(*) from range(3000000) where hash(range) % 7 = 1" }];
  model.willCall(slow, ["query", { measures: [{ fn: "max", column: "Salary" }] }]);
  await chat.ask("Two things");
  model.disconnect();
  expect(partsOf(await chat.ask("only IT"), "call")[0].result.rows).toEqual([[105000]]);
});

test("a pick also runs the calls that waited for its result", async () => {
  const members = { filters: [{ column: "Department", op: "eq", value: "Tech" }], select: ["Name"] };
  model.willCall(["query", members], ["query", { ...COUNT, filters: [{ column: "Name", op: "in", result: "r1" }] }]);
  const id = await upload();
  const { chatId, status, choices } = await ask(id, "Who is in Tech, and how many?");
  expect(status).toBe("clarify");
  const pick = (option) =>
    ask(id, undefined, { chatId, action: { type: "pick", eventId: choices[0].eventId, option } });
  await expect(pick(99)).rejects.toMatchObject({ status: 400 });
  const { results } = await pick(choices[0].options.indexOf("IT"));
  expect([results[0].rowCount, results[1].rows]).toEqual([4, [[4]]]);
});

test("a reader's picks hold for their chat without changing the dataset, and the chat is theirs alone", async () => {
  const datasetId = await upload();
  const user = { id: "reader", name: "Reader", admin: false };
  await db().insert(shares).values({ kind: "dataset", itemId: datasetId, userId: user.id });
  const request = { user, datasetId, chatId: newId(), headers: new Headers(), signal: new AbortController().signal };
  const send = (action) => act({ ...request, action }).then(({ turn, view }) => toAnswer(turn, view));
  model.willCall(["query", { ...COUNT, filters: [{ column: "Department", op: "eq", value: "Tech" }] }]);
  const [{ eventId, options }] = (await send({ type: "ask", text: "How many in Tech?" })).choices;
  expect((await send({ type: "pick", eventId, option: options.indexOf("IT") })).results[0].rows).toEqual([[4]]);
  expect((await send({ type: "ask", text: "Again" })).results[0].rows).toEqual([[4]]);
  expect((await getDataset(datasetId)).meanings.synonyms).toEqual([]);
  await expect(ask(datasetId, "Hi", { chatId: request.chatId })).rejects.toMatchObject({ status: 404 });
});

test("chats are found by title or by any question, newest first", async () => {
  const [first, second] = [newChat(id), newChat(id)];
  await first.ask("Opening");
  await first.ask("About 100% of Zebras");
  await second.ask("Other");
  await callRoute(oneChat.PATCH, { params: { id: second.id }, body: { title: "zebra notes" } });
  expect(await found("ZEBRA")).toEqual([second.id, first.id]);
  expect(await found("%")).toEqual([first.id]);
  const listed = await jsonOf(callRoute(chats.GET, { path: "/?q=zebra" }));
  expect(listed.chats.map(({ turn }) => turn)).toEqual([undefined, 1]);
});

test("a chat is read a stretch of turns at a time", async () => {
  model.disconnect();
  const chat = newChat(id);
  for (const question of ["maximum age", "minimum age", "average salary"]) await chat.ask(question);
  const read = async (range) => {
    const { earlier, messages } = await jsonOf(callRoute(oneChat.GET, { params: { id: chat.id }, path: `/?${range}` }));
    return [earlier, messages.flatMap((message) => partsOf(message, "call")).map(({ result }) => result.rows[0][0])];
  };
  expect(await read("from=-1")).toEqual([2, [81250.1875]]);
  expect(await read("from=-10&to=1")).toEqual([0, [45]]);
});

test("bad input is named, and makes no chat", async () => {
  const before = await found("");
  await expect(ask(id, "  ")).rejects.toMatchObject({ status: 400, message: expect.stringContaining("question") });
  await expect(ask("nope", "Hi")).rejects.toMatchObject({ status: 404 });
  await expect(ask(id, "Hi", { chatId: "nope" })).rejects.toMatchObject({ status: 404 });
  await expect(newChat(id).act({ type: "retry" })).rejects.toMatchObject({ status: 404 });
  expect(await found("")).toEqual(before);
  const { chatId } = await ask(id, "Hi");
  await expect(ask(await upload(), "Hi", { chatId })).rejects.toMatchObject({ status: 409 });
});

test("a turn that a crash left open says so, and the chat goes on", async () => {
  const chat = newChat(id);
  await chat.ask("Hi");
  const [turn] = await loadTurns(chat.id);
  turn.events.push({ id: "e", kind: "call", author: "planner", ref: "r1", call: query(COUNT) });
  await saveTurn(await requireChat(LOCAL_USER, chat.id), { ...turn, open: true });
  const [, answer] = (await chat.load()).messages;
  expect(partsOf(answer, "failure")).toMatchObject([{ code: "turn-interrupted" }]);
  expect(partsOf(answer, "call")).toMatchObject([{ failure: { code: "stopped" } }]);
  expect(partsOf(await chat.ask("Again"), "prose")).toMatchObject([{ text: "Done." }]);
});

test.each([
  ["chat", (chat) => chat.delete()],
  ["dataset", (_, id) => deleteDataset(id)],
])("deleting a %s removes its words from the disk", async (kind, remove) => {
  const word = `quokka_${kind}`;
  const onDisk = () =>
    readdirSync(dataPath()).some(
      (name) => name.startsWith("askframe.db") && readFileSync(dataPath(name)).includes(word),
    );
  const id = await upload();
  const chat = newChat(id);
  model.willCall(["query", { measures: [{ fn: "count", as: word }] }]);
  await chat.ask(`Count ${word}`);
  expect(onDisk()).toBe(true);
  await remove(chat, id);
  expect(await db().$count(results, eq(results.chatId, chat.id))).toBe(0);
  expect(onDisk()).toBe(false);
});
