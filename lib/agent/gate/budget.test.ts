import { Readable } from "node:stream";
import { beforeEach, expect, test } from "vitest";
import { getDataset, updateMeanings } from "@/lib/datasets/repository";
import { addTables } from "@/lib/ingest/import-file";
import { loadSamples } from "@/server/load-files";
import { ask, newChat, scriptedModel } from "@/test/chat";
import { datasetFromText } from "@/test/datasets";
import { says } from "@/test/model-server";
import { query } from "@/test/query/ask";
import { EXAMPLES, TOPICS } from "./guide";

const model = await scriptedModel();
// A server with no key is taken to have a small context.
beforeEach(() => void delete process.env.ASKFRAME_API_KEY);
const withKey = () => model.connect();

function tableOf(names) {
  const row = (at) =>
    names.map((name, index) => ({ Name: `n${at}`, Department: "IT", Hired: "2020-01-02" })[name] ?? at + index);
  return datasetFromText("wide.csv", [names, row(1), row(2)].join("\n"));
}
const readings = (count) => Array.from({ length: count }, (_, index) => `quarterly_sensor_reading_${index}`);
const TWENTY = ["Name", "Age", "Salary", "Department", "YearsExperience", "Hired", ...readings(14)];
const toolNames = (request) => request.tools.map((tool) => tool.function.name);
const sizeOf = (body) => Buffer.byteLength(body);

test("the first request for 20 columns is under 10,000 bytes, long descriptions or not", async () => {
  const { id } = await tableOf(TWENTY);
  const question = "How does the average salary differ between departments for people hired since 2020?";
  await ask(id, question);
  expect(toolNames(model.requests[0]).length).toBeGreaterThanOrEqual(5);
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
  withKey();
  await ask((await tableOf(TWENTY)).id, "Hello");
  await ask((await tableOf(["left", "right"])).id, "Other");
  const [staff, other] = model.requests;
  expect(toolNames(staff)).toContain("analyze_by_department");
  expect(toolNames(other)).not.toContain("analyze_by_department");
  expect(other.tools.slice(0, 2)).toEqual(staff.tools.slice(0, 2));
  expect(other.messages[0].content.slice(0, 900)).toBe(staff.messages[0].content.slice(0, 900));
});

test("questions of different lengths share one prefix", async () => {
  for (const count of [6, 12, 20]) {
    const { id } = await tableOf(TWENTY.slice(0, count));
    model.forget();
    await ask(id, "Hi");
    await ask(id, "And how is that? ".repeat(12));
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

const systemOf = (request) => request.messages[0].content;

test("a small prompt has the tools and the parts of the guide that the question calls for, and runs any that fits", async () => {
  const { id } = await tableOf(TWENTY);
  for (const [question, tool] of [
    ["Forecast the next months", "forecast"],
    ["有没有异常值", "outliers"],
  ]) {
    await ask(id, question);
    expect(toolNames(model.requests.at(-1))).toContain(tool);
  }
  await ask(id, "Who has only ever been in both?");
  expect(systemOf(model.requests.at(-1))).toContain("Steps: ");
  expect(toolNames(model.requests.at(-1))).not.toContain("outliers");
  for (const body of model.bodies) expect(sizeOf(body)).toBeLessThan(10_000);
  model.willCall(["profile", {}]);
  expect((await ask(id, "Who has only ever been in both?")).results).toHaveLength(1);
});

test("a server with a key gets the whole guide, until its context turns out to be too small", async () => {
  withKey();
  process.env.ASKFRAME_MODEL = "cramped";
  const { id } = await tableOf(TWENTY);
  const full = {
    status: 400,
    body: { error: { message: "the request exceeds the available context size", type: "exceed_context_size_error" } },
  };
  model.reply = ({ messages }) => (JSON.stringify(messages).length > 7000 ? full : says("Hi."));
  expect((await ask(id, "Hello")).text).toBe("Hi.");
  for (const { text, fits } of TOPICS) if (!fits) expect(systemOf(model.requests[0])).toContain(text);
  expect(toolNames(model.requests[0]).length).toBeGreaterThanOrEqual(15);
  await ask(id, "Hello again");
  for (const body of model.bodies.slice(-2)) expect(sizeOf(body)).toBeLessThan(10_000);
});

test("every object that a schema does not spell out is open", async () => {
  withKey();
  await ask((await tableOf(TWENTY)).id, "Hello");
  JSON.stringify(model.requests[0].tools, (_, part) => {
    if (part?.type === "object" && !part.properties) expect(part.additionalProperties).toBe(true);
    return part;
  });
});

test("the model is told what rows are, with no label, and no example averages an identifier", async () => {
  withKey();
  const rows = Array.from({ length: 40 }, (_, at) =>
    [
      `${10 + at}%`,
      ["Quince; Medlar", "Medlar; Sloe", "Sloe", "Quince"][at % 4],
      at % 5 ? "Damson" : "",
      `2020-01-${10 + (at % 9)}`,
      at % 2 ? "2021-03-04" : "",
      100 + at,
    ].join(),
  );
  await ask(
    (await datasetFromText("plots.csv", ["Yield,Crops,Note,Start Date,End Date,Plot ID", ...rows].join("\n"))).id,
    "Hello",
  );
  const system = systemOf(model.requests[0]);
  for (const fact of [
    "Plot ID: unique",
    "Yield: a percentage",
    'Crops: a list split by ";"',
    "Note: has blanks",
    "End Date: ends the span from Start Date",
  ])
    expect(system).toContain(fact);
  expect(system).not.toMatch(/Quince|Damson|2021|Average Plot ID/);
});

test("a small prompt has room for a large analysis that the question names", async () => {
  const rows = Array.from(
    { length: 40 },
    (_, at) => `E${at},IT,2020-01-${10 + (at % 9)},${at % 2 ? "2021-03-04" : ""}`,
  );
  const { id } = await datasetFromText(
    "staff.csv",
    ["Employee ID,Department,Hire Date,Leave Date", ...rows].join("\n"),
  );
  await ask(id, "attrition by department");
  expect(toolNames(model.requests[0])).toContain("spans");
});

test("the guide's examples give what it says", async () => {
  const loans =
    "Member ID,Genre,Lent,Returned,Fee\n1,poetry,2024-01-02,2024-02-20,6\n1,crime,2024-02-02,2024-02-03,0\n2,crime,2024-02-05,2024-02-09,0";
  let library = await datasetFromText("loans.csv", loans);
  const more = {
    "members.csv": "Member ID,Name\n1,Ann\n2,Bo",
    "goals.csv": "Genre,Month,Goal\ncrime,2024-01-01,4\ncrime,2024-02-01,4",
  };
  for (const [name, text] of Object.entries(more))
    library = await addTables(library, { name, body: Readable.from([Buffer.from(text)]), ownerId: library.ownerId });
  const rows = async (name) => (await query(library, EXAMPLES[name])).rows;
  expect(await rows("steps")).toEqual([[6]]);
  expect(await rows("anti")).toEqual([["Bo"]]);
  expect(await rows("figure")).toHaveLength(1);
  expect(await rows("formula")).toEqual([
    ["long", 6],
    ["short", 0],
  ]);
  expect(await rows("sideBySide")).toEqual([
    ["2024-01-01", 1, 4, 0.25],
    ["2024-02-01", 2, 4, 0.5],
  ]);
});
