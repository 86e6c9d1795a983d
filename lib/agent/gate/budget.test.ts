import { expect, test } from "vitest";
import { getDataset, updateMeanings } from "@/lib/datasets/repository";
import { loadSamples } from "@/server/load-files";
import { ask, newChat, scriptedModel } from "@/test/chat";
import { datasetFromText } from "@/test/datasets";
import { query } from "@/test/query/ask";

const model = await scriptedModel();

function tableOf(names) {
  const row = (at) =>
    names.map((name, index) => ({ Name: `n${at}`, Department: "IT", Hired: "2020-01-02" })[name] ?? at + index);
  return datasetFromText("wide.csv", [names, row(1), row(2)].join("\n"));
}
const readings = (count) => Array.from({ length: count }, (_, index) => `quarterly_sensor_reading_${index}`);
const TWENTY = ["Name", "Age", "Salary", "Department", "YearsExperience", "Hired", ...readings(14)];
const toolNames = (request) => request.tools.map((tool) => tool.function.name);
const sizeOf = (body) => Buffer.byteLength(body);

test("the first request for 20 columns and all but one of the tools is under 10,000 bytes, long descriptions or not", async () => {
  const { id } = await tableOf(TWENTY);
  const question = "How does the average salary differ between departments for people hired since 2020?";
  await ask(id, question);
  expect(toolNames(model.requests[0]).length).toBeGreaterThanOrEqual(15);
  await updateMeanings(id, () => ({
    descriptions: TWENTY.map((column) => ({ table: "wide", column, text: `About ${column}: ${"说明".repeat(30)}` })),
  }));
  await ask(id, question);
  for (const body of model.bodies) {
    expect(sizeOf(body)).toBeLessThan(10_000);
    for (const name of TWENTY) expect(body).toContain(name);
  }
  expect(model.bodies[1]).toContain("About Salary");
});

test("20 very long names all fit too, at the cost of minor tools that the user did not choose", async () => {
  const names = [...TWENTY.slice(0, 6), ...readings(14).map((name) => `${name} ${"您的满意度如何".repeat(5)}`)];
  model.willCall(["highlights", {}]);
  await ask((await tableOf(names)).id, "Hello", { tool: "highlights" });
  expect(sizeOf(model.bodies[0])).toBeLessThan(10_000);
  for (const name of names) expect(model.bodies[0]).toContain(name);
  expect(toolNames(model.requests[0])).toEqual(expect.arrayContaining(["query", "run_sql", "highlights"]));
});

test.each([
  ["openai-compatible", 36, 15_000],
  ["deepseek", 110, 50_000],
])("%s is sent every name and description of %i columns", async (provider, count, most) => {
  process.env.ASKFRAME_PROVIDER = provider;
  const names = [...TWENTY.slice(0, 6), ...readings(count - 6)];
  const { id } = await tableOf(names);
  const descriptions = names.map((column, at) => ({ table: "wide", column, text: `What the form's box ${at} says` }));
  await updateMeanings(id, () => ({ descriptions }));
  await ask(id, "Hello");
  expect(sizeOf(model.bodies[0])).toBeLessThan(most);
  for (const { column, text } of descriptions) expect(model.bodies[0]).toContain(`${column}: ${text}`);
});

test("a long question costs no column its name, and a long reply does not swamp the next request", async () => {
  const chat = newChat((await tableOf([...TWENTY.slice(0, 6), ...readings(14).map((name) => name.repeat(3))])).id);
  model.willSay("On and on. ".repeat(2000));
  await chat.ask("Why? ".repeat(1000));
  await chat.ask("And so?");
  expect(model.bodies[0]).not.toContain("not listed");
  expect(sizeOf(model.bodies[1])).toBeLessThan(15_000);
});

test("the sample's first request has its descriptions and its shared labels, and no others", async () => {
  await loadSamples();
  await ask("employees", "Who is married?");
  const [{ content }] = model.requests[0].messages;
  for (const { text } of (await getDataset("employees")).meanings.descriptions) expect(content).toContain(text);
  expect(content).toContain('values ["Finance","HR","IT"]');
  expect(content).not.toContain("Alice");
});

test("tool schemas hold nothing that servers drop or refuse", async () => {
  await ask((await tableOf(TWENTY)).id, "Hello");
  const schemas = JSON.stringify(model.requests[0].tools);
  expect(schemas).not.toMatch(/"(oneOf|anyOf|\$ref|\$schema|pattern|const|maxLength|minimum)":/);
  expect(schemas).toContain('"count_distinct"');
});

test("only tools that fit are offered, and what never changes comes first", async () => {
  await ask((await tableOf(TWENTY)).id, "Hello");
  await ask((await tableOf(["left", "right"])).id, "Other");
  const [staff, other] = model.requests;
  expect(toolNames(staff)).toContain("analyze_by_department");
  expect(toolNames(other)).not.toContain("analyze_by_department");
  expect(other.tools.slice(0, 3)).toEqual(staff.tools.slice(0, 3));
  expect(other.messages[0].content.slice(0, 900)).toBe(staff.messages[0].content.slice(0, 900));
});

test("questions of different lengths share one prefix", async () => {
  for (const count of [6, 12, 20]) {
    const { id } = await tableOf(TWENTY.slice(0, count));
    model.forget();
    await ask(id, "Hi");
    await ask(id, "And why is that? ".repeat(12));
    expect(model.requests[1].messages[0]).toEqual(model.requests[0].messages[0]);
  }
});

test("meanings tell no name that the schema has lost, since it may be a cell now", async () => {
  const { id } = await tableOf(["left", "right"]);
  await updateMeanings(id, () => ({
    relations: [{ from: { table: "wide", column: "left" }, to: { table: "Zqxjv sheet", column: "id" } }],
    defaultFilters: [{ table: "wide", filters: [{ column: "Zqxjv header", op: "eq", value: 1 }] }],
  }));
  await ask(id, "Hello");
  expect(model.bodies[0]).not.toContain("Zqxjv");
});

test("a wide table keeps the columns nearest to the question, and the model can look up the rest", async () => {
  const { id } = await tableOf([...readings(120), "RefundAmount", "退货数量", "warehouse_zone"]);
  model.willCall(["find_columns", { search: "zone" }]);
  await ask(id, "refunds, 退货 and quarterly_sensor_reading_117");
  const [{ content }] = model.requests[0].messages;
  expect(sizeOf(model.bodies[0])).toBeLessThan(10_000);
  for (const name of ["RefundAmount", "退货数量", "reading_117", "not listed"]) expect(content).toContain(name);
  expect(content).not.toContain("warehouse_zone");
  expect(model.told()[0]).toMatch(/^wide.warehouse_zone \(integer\)/);
});

test("a long chat keeps its latest turns and those that the question is about", async () => {
  const chat = newChat((await tableOf(TWENTY)).id);
  model.willCall(["query", { limit: 1 }]);
  await chat.ask("Remember the zeppelin");
  for (let turn = 0; turn < 40; turn++) await chat.ask(`Filler number ${turn} of this chat`);
  model.forget();
  await chat.ask("Back to that zeppelin");
  const [body] = model.bodies;
  expect(sizeOf(body)).toBeLessThan(15_000);
  expect(body).toMatch(/Remember the zeppelin.*Filler number 39 /);
  expect(body).not.toContain("Filler number 3 ");
});

test("spare room goes to example calls on the table's own columns, and each of them runs", async () => {
  const dataset = await datasetFromText("fruit.csv", "Fruit,Weight,Price\nquince,3,5\nmedlar,4,6");
  await ask(dataset.id, "Hello");
  const examples = model.requests[0].messages[0].content.match(/\{"name":"query".*/g).map(JSON.parse);
  expect(examples).toHaveLength(6);
  for (const example of examples) expect((await query(dataset, example.arguments)).rowCount).toBeGreaterThan(0);
  expect(model.bodies[0]).not.toMatch(/quince|medlar/);
});
