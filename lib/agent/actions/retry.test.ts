import { expect, test } from "vitest";
import { newChat, partsOf, scriptedModel } from "@/test/chat";
import { datasetFromText } from "@/test/datasets";
import { calls, inOrder } from "@/test/model-server";

const model = await scriptedModel();
const dataset = await datasetFromText("shop.csv", "item,qty\nTea,2\nCake,5\n");
const REFUSED = { status: 401, body: { error: { message: "bad key" } } };
const query = (fn) => ["query", { measures: [{ fn, column: "qty" }] }];

async function stored(chat) {
  const answers = (await chat.load()).messages.filter(({ role }) => role === "assistant");
  const figures = (answer) => partsOf(answer, "call").map(({ result }) => result?.rows[0][0]);
  return answers.map((answer) => [...figures(answer), ...partsOf(answer, "failure").map(() => "failed")]);
}

/** A sum, and a maximum that the user has made a minimum, before a failure. */
async function brokenOff() {
  const chat = newChat(dataset.id);
  model.reply = inOrder(calls(query("sum"), query("max")), REFUSED);
  const answer = await chat.ask("How many?");
  const [tool, args] = query("min");
  await chat.act({ type: "run", call: { tool, args }, replaces: partsOf(answer, "call")[1].eventId });
  return { chat, retry: () => chat.act({ type: "retry", turnId: answer.id }) };
}

test("a retry that fails at once changes nothing, for the model's history either", async () => {
  const { chat, retry } = await brokenOff();
  model.reply = () => REFUSED;
  expect(partsOf(await retry(), "call")).toHaveLength(2);
  expect(await stored(chat)).toEqual([[7, 2, "failed"]]);
  model.willSay("Done.");
  await chat.ask("And?");
  expect(model.bodies.at(-1)).toMatch(/this as r1.*I edited r2/);
});

test("a retry that fails part-way replaces only the cards that it made again, and never an edit", async () => {
  const { chat, retry } = await brokenOff();
  model.reply = inOrder(calls(query("sum"), query("max")), REFUSED);
  await retry();
  expect(await stored(chat)).toEqual([[2, 7, 5, "failed"]]);
});

test("words alone replace no card; a whole answer does, and the model starts afresh", async () => {
  const { chat, retry } = await brokenOff();
  model.willSay("I can't.");
  await retry();
  expect(await stored(chat)).toEqual([[7, 2]]);
  model.forget().willCall(query("avg"));
  expect(partsOf(await retry(), "call")).toHaveLength(1);
  expect(await stored(chat)).toEqual([[3.5]]);
  expect(model.requests[0].messages.map(({ role }) => role)).toEqual(["system", "user"]);
});

test("a retry from an older tab answers its own question", async () => {
  const { chat, retry } = await brokenOff();
  model.willCall(query("max"));
  await chat.ask("And the most?");
  model.willCall(query("avg"));
  await retry();
  expect(await stored(chat)).toEqual([[3.5], [5]]);
  await expect(chat.act({ type: "retry", turnId: "gone" })).rejects.toMatchObject({ status: 404 });
});
