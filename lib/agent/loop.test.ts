import { expect, test } from "vitest";
import { updateMeanings } from "@/lib/datasets/repository";
import { ask, newChat, partsOf, scriptedModel } from "@/test/chat";
import { datasetFromFile } from "@/test/datasets";
import { calls, finish, inOrder, says, stall } from "@/test/model-server";

const model = await scriptedModel();
const { id } = await datasetFromFile("data/employees.csv");

const COUNT = ["query", { measures: [{ fn: "count" }] }];
const ENDLESS = ["run_sql", { sql: "select count(*) from range(10000000000000) where hash(range) = 1" }];
const firstRows = (limit) => ["query", { limit }];
const rowsOf = ({ results }) => results.map(({ rows }) => rows);

test("calls of one step are each answered under their id, and results keep their order", async () => {
  model.willCall(["run_sql", { sql: "select max(Age) from employees" }], COUNT);
  const answer = await ask(id, "The oldest, and how many?");
  expect(rowsOf(answer)).toEqual([[[45]], [[8]]]);
  expect(answer).toMatchObject({
    status: "answered",
    text: "Maximum Age is 45.\n8 employees.\nBased on all 8 employees.\nDone.",
  });
  const [, , made, ...replies] = model.requests[1].messages;
  expect(replies.map((reply) => reply.tool_call_id)).toEqual(made.tool_calls.map((call) => call.id));
  expect(replies.map(({ content }) => content.match(/\br\d/)[0])).toEqual(["r1", "r2"]);
});

test("a call that came as text goes back with its error, since the server may not show it", async () => {
  const written = '<tool_call>{"name":"query","arguments":{"select":["Bonus"]}}</tool_call>';
  model.reply = inOrder(says(written), calls(COUNT), says("Done."));
  expect(rowsOf(await ask(id, "How many?"))).toEqual([[[8]]]);
  expect(model.told()[0]).toContain(`${written}\nError: There is no column "Bonus"`);
});

test("a reply that only repeats what the model was told is not shown", async () => {
  model.reply = ({ messages }) => (messages.at(-1).role === "user" ? calls(COUNT) : says(messages.at(-1).content));
  expect((await ask(id, "How many?")).text).toBe("8 employees.\nBased on all 8 employees.");
});

test("the only table is meant, however it is spelled", async () => {
  model.willCall(["query", { ...COUNT[1], table: "staff_list" }]);
  expect(rowsOf(await ask(id, "How many?"))).toEqual([[[8]]]);
});

test("a direct reply, and a follow-up that keeps its context", async () => {
  model.willSay("I only ", "know your data.");
  const { chatId, ...answer } = await ask(id, "Weather?");
  expect(answer).toMatchObject({ status: "answered", text: "I only know your data.", results: [] });
  await ask(id, "Why?", { chatId });
  const said = model.requests[1].messages.slice(1).map(({ content }) => content);
  expect(said).toEqual(["Weather?", "I only know your data.", "Why?"]);
});

test("a later call names an earlier result, in the same step too", async () => {
  const ranking = {
    groupBy: [{ column: "Department" }],
    measures: [{ fn: "avg", column: "Salary" }],
    sort: [{ measure: 0, desc: true }],
  };
  const inTop = (result) => ({ filters: [{ column: "Department", op: "in", result, top: 1 }], select: ["Age"] });
  model.willCall(["query", ranking], ["query", inTop("r1")], ["query", inTop("r9")]);
  const { results } = await ask(id, "Ages in the best-paid department");
  expect(results[1].rows.flat().sort()).toEqual([28, 45]);
  expect(results[1].call.args.filters[0].result).toBe(results[0].id);
  expect(model.told()[2]).toMatch(/no result r9/);
});

test.each([
  ["an unknown tool", calls(["drop_table", {}]), /no tool "drop_table".*query/],
  ["a tool named like a property of every object", calls(["constructor", {}]), /no tool "constructor"/],
  ["bad arguments", calls(["find_employees_by_criteria", { max_age: "old" }]), /max_age/],
  ["an unknown column", calls(["query", { select: ["Bonus"] }]), /Bonus/],
  ["an unknown column in SQL", calls(["run_sql", { sql: "select Bonus from employees" }]), /Bonus/],
  [
    "broken JSON",
    [
      { delta: { tool_calls: [{ index: 0, id: "a", function: { name: "query", arguments: '{"li' } }] } },
      finish("stop"),
    ],
    /JSON/,
  ],
])("%s goes back to the model, and the user sees only the mended call", async (_, reply, told) => {
  model.reply = inOrder(reply, calls(COUNT), says("Done."));
  const answer = await ask(id, "How many?");
  expect(model.told()[0]).toMatch(told);
  expect(answer.text).toBe("8 employees.\nBased on all 8 employees.\nDone.");
});

test("a call that is never mended is explained", async () => {
  model.willCall(["query", { select: ["Bonus"] }]);
  expect(await ask(id, "Bonuses")).toMatchObject({ status: "declined", text: expect.stringContaining("Bonus") });
});

test("a model that keeps failing or repeating is cut off, and a repeat is not run", async () => {
  model.reply = () => calls(["query", { select: [`Bonus${model.requests.length}`] }]);
  expect(await ask(id, "Bonuses")).toMatchObject({ status: "declined", text: expect.stringMatching(/stopped/) });
  expect(model.requests).toHaveLength(3);
  model.forget().reply = () => calls(COUNT);
  expect(rowsOf(await ask(id, "How many?"))).toEqual([[[8]]]);
  expect(model.requests).toHaveLength(4);
});

test("a model whose mistakes differ in kind may go on mending", async () => {
  const tries = [
    ["nope", {}],
    ["query", { limit: "x" }],
    ["query", { select: ["Wage"] }],
    ["query", {}],
  ];
  model.reply = () => {
    const next = tries.shift();
    return next ? calls(next) : says("Done.");
  };
  expect(await ask(id, "List them")).toMatchObject({ status: "answered", results: [{ rowCount: 8 }] });
});

test("ten steps at most", async () => {
  model.reply = () => calls(firstRows(model.requests.length));
  const { results, text } = await ask(id, "More and more");
  expect([model.requests.length, results.length]).toEqual([10, 10]);
  expect(text).toMatch(/limit of 10 steps/);
});

test("ids that the model reuses are made unique", async () => {
  const step = (limit) => [
    { delta: { tool_calls: [{ index: 0, id: "a", function: { name: "query", arguments: `{"limit":${limit}}` } }] } },
    finish("tool_calls"),
  ];
  model.reply = inOrder(step(1), step(2), says("Done."));
  await ask(id, "Twice");
  const ids = model.requests[2].messages.flatMap(({ tool_call_id }) => tool_call_id ?? []);
  expect([ids[0], new Set(ids).size]).toEqual(["a", 2]);
});

test("reasoning is replayed to the model and not shown", async () => {
  model.reply = inOrder([{ delta: { reasoning_content: "count them" } }, ...calls(COUNT)], says("Done."));
  const { chatId, text } = await ask(id, "How many?");
  await ask(id, "Thanks", { chatId });
  expect(text).not.toContain("count them");
  expect(model.requests[2].messages[2].reasoning_content).toBe("count them");
});

test("words that turn out to be thinking are taken back", async () => {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 150));
  model.reply = () => [{ delta: { content: "Let me ponder this at length. " } }, pause, ...says("</think>", "Hello.")];
  const chat = newChat(id);
  expect(partsOf(await chat.ask("Hi"), "prose")).toMatchObject([{ text: "Hello." }]);
  expect(JSON.stringify(await chat.load())).not.toContain("ponder");
});

test("a model's failure keeps the results so far, and is an error without any", async () => {
  const refused = { status: 401, body: { error: { message: "bad key" } } };
  model.reply = inOrder(calls(COUNT), refused);
  const answer = await ask(id, "How many?");
  expect(rowsOf(answer)).toEqual([[[8]]]);
  expect(answer.text).toMatch(/key/);
  await expect(ask(id, "Again")).rejects.toMatchObject({ status: 502, code: "model-key" });
});

test.each([
  ["required", "required"],
  ["query", { type: "function", function: { name: "query" } }],
])("the tool choice %s holds for the first step only", async (tool, sent) => {
  model.willCall(COUNT);
  await ask(id, "How many?", { tool });
  expect(model.requests.map((request) => request.tool_choice)).toEqual([sent, "auto"]);
});

test("with tools off nothing runs, and an unknown choice is refused", async () => {
  model.willCall(COUNT);
  expect((await ask(id, "How many?", { tool: "none" })).results).toEqual([]);
  await expect(ask(id, "How many?", { tool: "nope" })).rejects.toMatchObject({ status: 400, code: "unknown-tool" });
});

test("the model asks the user to choose, and goes on with the pick", async () => {
  const options = ["Mean", "Median"];
  model.reply = inOrder(calls(["ask_user", { question: "Which average?", options }]), calls(COUNT), says("Done."));
  const asked = await ask(id, "Typical pay");
  expect(asked).toMatchObject({ status: "clarify", text: "Which average?\n- Mean\n- Median" });
  expect(model.requests).toHaveLength(1);
  const pick = { chatId: asked.chatId, action: { type: "pick", eventId: asked.choices[0].eventId, option: 1 } };
  expect(await ask(id, undefined, pick)).toMatchObject({ status: "answered", results: [{ rows: [[8]] }] });
  expect(model.told()[0]).toMatch(/Median/);
  await expect(ask(id, undefined, pick)).rejects.toMatchObject({ status: 409 });
});

test("the model offers the chat as a report", async () => {
  model.willCall(["report", {}]);
  const chat = newChat(id);
  expect(partsOf(await chat.ask("Make a report"), "report")).toEqual([{ href: `/chats/${chat.id}?report=1` }]);
});

test("figures that the model could not know are marked, until it is shown the result", async () => {
  const { id } = await datasetFromFile("data/employees.csv");
  const above = { filters: [{ column: "Age", op: "gt", value: 21 }], measures: [{ fn: "avg", column: "Salary" }] };
  const script = () =>
    inOrder(calls(["query", above]), says("In r1, over 21, it is 81,", "250.19, not 90,000 or 75k."));
  model.reply = script();
  expect((await ask(id, "Is it 75000?")).text).toMatch(
    /21, it is 81,250.19 \[unsupported], not 90,000 \[unsupported] or 75k.$/,
  );
  await updateMeanings(id, () => ({ shareResults: true }));
  model.reply = script();
  expect((await ask(id, "Is it 75000?")).text).toMatch(/it is 81,250.19, not 90,000 \[unsupported] or 75k.$/);
});

test("a result is streamed before the model has finished, and Stop leaves a chat that can go on", async () => {
  model.reply = inOrder(calls(COUNT, ENDLESS), [stall]);
  const chat = newChat(id);
  const stop = new AbortController();
  for await (const message of await chat.stream({ type: "ask", text: "How many?" }, stop.signal)) {
    if (!partsOf(message, "call")[0]?.result) continue;
    await expect.poll(() => model.requests).toHaveLength(2);
    stop.abort();
  }
  const [, stopped] = (await chat.load()).messages;
  await expect.poll(() => model.open).toBe(0);
  expect(partsOf(stopped, "call")).toMatchObject([{ result: { rows: [[8]] } }, { failure: { code: "stopped" } }]);
  expect(partsOf(stopped, "failure")).toMatchObject([{ code: "stopped" }]);

  model.willCall(COUNT);
  const retried = await chat.act({ type: "retry" });
  expect(retried.id).toBe(stopped.id);
  expect(partsOf(retried, "failure")).toEqual([]);
  expect((await chat.load()).messages).toHaveLength(2);
});

test("deleting a chat stops its answer", async () => {
  model.reply = () => [stall];
  const chat = newChat(id);
  const answered = chat.ask("Wait");
  await expect.poll(() => model.open).toBe(1);
  await chat.delete();
  expect(partsOf(await answered, "failure")).toMatchObject([{ code: "stopped" }]);
  await expect(chat.load()).rejects.toMatchObject({ status: 404 });
});

test("questions sent at once take turns", async () => {
  model.willCall(COUNT);
  const chat = newChat(id);
  const answers = await Promise.all(["a", "b", "c", "d"].map((text) => chat.ask(text)));
  expect(answers.map((answer) => partsOf(answer, "call")[0].ref).sort()).toEqual(["r1", "r2", "r3", "r4"]);
  expect((await chat.load()).messages).toHaveLength(8);
});
