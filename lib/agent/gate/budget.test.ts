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

test("the first request for 20 columns and every tool is under 10,000 bytes, long descriptions or not", async () => {
  const { id } = await tableOf(TWENTY);
  const question = "How does the average salary differ between departments for people hired since 2020?";
  await ask(id, question);
  expect(toolNames(model.requests[0]).length).toBeGreaterThanOrEqual(16);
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
  expect(schemas).not.toMatch(/"(oneOf|anyOf|\$ref|\$schema|pattern|const|additionalProperties|maxLength|minimum)":/);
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

test("a wide table keeps the columns nearest to the question, and the model can look up the rest", async () => {
  const { id } = await tableOf([...readings(400), "RefundAmount", "退货数量", "warehouse_zone"]);
  model.willCall(["find_columns", { search: "zone" }]);
  await ask(id, "refunds, 退货 and quarterly_sensor_reading_377");
  const [{ content }] = model.requests[0].messages;
  expect(sizeOf(model.bodies[0])).toBeLessThan(10_000);
  for (const name of ["RefundAmount", "退货数量", "reading_377", "not listed"]) expect(content).toContain(name);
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
