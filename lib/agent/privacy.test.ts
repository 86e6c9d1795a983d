import { afterEach, beforeEach, expect, test } from "vitest";
import * as boardExport from "@/app/api/boards/[id]/export/route";
import * as requestsRoute from "@/app/api/chats/[id]/requests/route";
import * as saveRoute from "@/app/api/results/[id]/save/route";
import { LOCAL_USER } from "@/lib/accounts/access";
import { getDataset, updateMeanings } from "@/lib/datasets/repository";
import { keepSteps } from "@/lib/ingest/cleaning/keep";
import { replaceTable } from "@/lib/ingest/refresh/next-file";
import { stackSheets } from "@/lib/ingest/stack-tables";
import { withSql } from "@/lib/present/sql-edit";
import { runTool } from "@/lib/tools/run-tool";
import { callRoute } from "@/test/call-route";
import { ask, jsonOf, newChat, partsOf, scriptedModel } from "@/test/chat";
import { datasetFromText, uploadOfText } from "@/test/datasets";
import { calls, inOrder, says } from "@/test/model-server";
import { expectNothingSent, MARKER } from "@/test/planted";
import { branchReport } from "@/test/workbook";

const lines = Array.from({ length: 30 }, (_, row) =>
  [
    `Wombat ${row}`,
    25 + (row % 7),
    9137000 + row * 11,
    `Wombat${"XYZ"[row % 3]}`,
    row % 9,
    `1979-11-${10 + (row % 15)}`,
  ].join(),
);
const CSV = ["Name,Age,Salary,Department,YearsExperience,Hired", ...lines].join("\n");

const model = await scriptedModel();
let id: string;
let chat: ReturnType<typeof newChat>;

beforeEach(async () => {
  ({ id } = await datasetFromText("staff.csv", CSV));
  chat = newChat(id);
});

afterEach(() => expectNothingSent(model, chat, "YearsExperience"));

const sql = (text) => ["run_sql", { sql: text }];
const count = (...filters) => ({ filters, measures: [{ fn: "count" }] });
const inDepartment = (value) => count({ column: "Department", op: "eq", value });
const BY_DEPARTMENT = { groupBy: [{ column: "Department" }], measures: [{ fn: "max", column: "Salary" }] };
const userSaw = (message) => expect(JSON.stringify(message.parts)).toMatch(MARKER);
const lastCallSent = () =>
  model.requests.at(-1).messages.findLast((m) => m.tool_calls).tool_calls[0].function.arguments;

test.each([
  ["rows", ["query", {}]],
  [
    "a pivot",
    ["query", { ...BY_DEPARTMENT, groupBy: [{ column: "Age" }, { column: "Department" }], pivot: "Department" }],
  ],
  ["a resolved period", ["query", count({ column: "Hired", op: "period", value: "latest_day" })]],
  ["an error that quotes a cell", sql("select Name::integer from staff")],
  ["near values", ["query", inDepartment("X")]],
  ["a profile", ["profile", {}]],
])("%s: only the user sees", async (_, call) => {
  model.willCall(call);
  userSaw(await chat.ask("Show me"));
});

test("a board that is made, one that fails and one that is extended all look the same to the model", async () => {
  const seen = [];
  for (const args of [{}, { period: "1950-01" }, { filters: [{ column: "Department", op: "eq", value: "X" }] }]) {
    model.willCall(["board", args]);
    await chat.ask("Review it");
    seen.push(model.told().at(-1));
  }
  model.willCall(["query", BY_DEPARTMENT], ["board", { extend: true, tiles: [{ title: "Top pay", result: "r1" }] }]);
  const [{ board }] = partsOf(await chat.ask("Add the top pay"), "board");
  expect(new Set([...seen, model.told().at(-1)]).size).toBe(1);
  const report = await callRoute(boardExport.GET, { path: "/?format=json", params: { id: board.id } });
  expect(await report.text()).toMatch(/Wombat.*Top pay.*9,137,\d{3}/s);
});

test("a review that the planner made stays out of the history", async () => {
  model.disconnect();
  const [{ board }] = partsOf(await chat.ask("Build me a monthly review"), "board");
  expect(board.tiles.length).toBeGreaterThan(1);
});

test("rows, no rows, a pick and a failure all look the same to the model", async () => {
  const seen = [];
  const outcomes = [
    ["query", count({ column: "Age", op: "gt", value: 1 })],
    ["query", { filters: [{ column: "Age", op: "gt", value: 99 }] }],
    ["query", inDepartment("nowhere")],
    sql("select Name::integer as Department from staff"),
  ];
  for (const call of outcomes) {
    const builtOn = ["query", count({ column: "Department", op: "in", result: "r1" })];
    model.forget().reply = inOrder(calls(call), calls(builtOn), calls(call), says("Done."));
    const { chatId } = await ask(id, "Probe");
    await ask(id, "And?", { chatId });
    const withoutCalls = (key, value) => (key.startsWith("tool_call") ? undefined : value);
    seen.push(JSON.stringify(model.requests, withoutCalls));
  }
  expect(new Set(seen).size).toBe(1);
});

test("a pick stays with the user, and is kept for the next time", async () => {
  model.willCall(["query", inDepartment("X")]);
  const [choice] = partsOf(await chat.ask("How many in X?"), "choice");
  const picked = await chat.act({ type: "pick", eventId: choice.eventId, option: choice.options.indexOf("WombatX") });
  expect(partsOf(picked, "call")).toMatchObject([{ result: { rows: [[10]] } }]);
  expect(model.requests).toHaveLength(2);
  expect(partsOf(await chat.ask("Once more"), "call")).toMatchObject([{ result: { rows: [[10]] } }]);
});

test("a call sent back for mending carries only the kind of error", async () => {
  model.willCall(sql("select Name::integer from staff"));
  const [failed] = partsOf(await chat.ask("Names as numbers"), "call");
  expect(failed.failure).toMatchObject({ canMend: true, message: expect.stringMatching(MARKER) });
  model.willCall(sql("select count(*) from staff"));
  const mended = await chat.act({ type: "mend", eventId: failed.eventId });
  expect(partsOf(mended, "call")[1].result.rows).toEqual([[30]]);
  expect(model.requests[2].messages.at(-1).content).toMatch(/^r1 failed \(.*Conversion Error\)/);
});

test("an edit reaches the model as placeholders, which it can build on", async () => {
  model.willCall(["query", count()]);
  const [{ eventId }] = partsOf(await chat.ask("How many?"), "call");
  const args = count(
    { column: "Department", op: "eq", value: "WombatY" },
    { column: "Salary", op: "gt", value: 9137100 },
  );
  await chat.act({ type: "run", call: { tool: "query", args }, replaces: eventId });

  model.reply = ({ messages }) => {
    if (messages.at(-1).role === "tool") return says("Done.");
    const { filters } = JSON.parse(lastCallSent());
    return calls(
      ["query", { filters, measures: [{ fn: "min", column: "Salary" }] }],
      sql(`select count(*) from staff where Department = '${filters[0].value}'`),
      // The check of this call would quote the value.
      ["query", count({ column: "Age", op: "eq", value: filters[0].value })],
    );
  };
  const [lowest, counted, misused] = partsOf(await chat.ask("Their lowest salary?"), "call");
  expect([lowest.result.rows, counted.result.rows]).toEqual([[[9137110]], [[10]]]);
  expect(misused.failure).toBeDefined();
});

test.each([
  [
    "names made from cells",
    "query",
    { calculated: [{ name: "WombatX", formula: "Salary - 9137000" }], select: ["WombatX"] },
  ],
  [
    "a date",
    "query",
    { filters: [{ column: "Hired", op: "between", values: ["1979-11-10", "1979-11-12"] }], limit: 9137000 },
  ],
  ["SQL", "run_sql", { sql: `select Salary as "WombatX" from staff where Name = 'Wombat 3' -- 9137033` }],
  ["an employee tool", "find_employees_by_criteria", { department: "WombatX", min_salary: 9137011 }],
])("a drill-down with %s", async (_, tool, args) => {
  userSaw(await chat.act({ type: "run", call: { tool, args } }));
});

const IN_X = { column: "Department", op: "eq", value: "WombatX" };
const PER_TEAM = {
  name: "WombatX pay",
  filters: [IN_X],
  groupBy: [{ column: "Department" }],
  measures: [{ fn: "max", column: "Salary", as: "9137297" }],
};

test.each([
  ["steps", { steps: [PER_TEAM], select: ["Department", "9137297"] }],
  [
    "a join on a formula",
    {
      steps: [PER_TEAM],
      table: "staff",
      join: [
        {
          table: "WombatX pay",
          as: "Wombat",
          kind: "inner",
          on: [{ left: "Salary + 9137000 - 9137000", right: "9137297" }],
        },
      ],
    },
  ],
  [
    "formulas",
    {
      calculated: [
        { name: "a", formula: "Department = 'WombatX'" },
        { name: "WombatY", formula: "Age" },
        { name: "b", formula: "WombatY + Age" },
      ],
    },
  ],
  [
    "totals",
    {
      groupBy: [{ column: "Department" }],
      measures: [{ fn: "formula", formula: "max(Salary) - 9137000" }],
      totals: true,
      chart: { target: 9137000 },
    },
  ],
  [
    "an SQL step",
    { steps: [{ name: "s", sql: "from staff where Name = 'Wombat 3'", columns: [{ name: "Name", label: "Wombat" }] }] },
  ],
  [
    "a clicked bin",
    { filters: [{ column: "Salary", op: "eq", value: 9137000, key: { binWidth: 100, tails: { from: 9137300 } } }] },
  ],
])("chips edited into %s, which the model can run again", async (_, args) => {
  model.willCall(["query", count()]);
  const [{ eventId }] = partsOf(await chat.ask("How many?"), "call");
  const [edited] = partsOf(await chat.act({ type: "run", call: { tool: "query", args }, replaces: eventId }), "call");
  userSaw({ parts: edited });
  model.reply = ({ messages }) =>
    messages.at(-1).role === "tool" ? says("Done.") : calls(["query", JSON.parse(lastCallSent())]);
  expect(partsOf(await chat.ask("Once more"), "call")[0].result.rows).toEqual(edited.result.rows);
});

test("a formula of the schema's names alone stays readable", async () => {
  await chat.act({
    type: "run",
    call: { tool: "query", args: { measures: [{ fn: "formula", formula: 'sum("Salary") / count(*)' }] } },
  });
  await chat.ask("Why?");
  expect(lastCallSent()).toContain("/ count(*)");
});

test("edited SQL, and follow-ups on it", async () => {
  model.willCall([
    "query",
    { ...BY_DEPARTMENT, groupBy: [{ column: "Age" }, { column: "Department" }], pivot: "Department" },
  ]);
  const [{ eventId, result }] = partsOf(await chat.ask("A pivot"), "call");
  await chat.act({ type: "run", call: withSql(result, result.sql), replaces: eventId });
  model.reply = ({ messages }) => {
    if (messages.at(-1).role === "tool") return says("Done.");
    const hidden = JSON.parse(lastCallSent()).sql;
    const steps = [{ name: "s", sql: hidden }];
    // The check of the last would list the pivot's columns.
    return calls(["query", { steps, ...count() }], sql(`select count(*) from ${hidden}`), [
      "query",
      { steps, select: ["nothing"] },
    ]);
  };
  const [asStep, within, mistaken] = partsOf(await chat.ask("How many ages?"), "call");
  expect([asStep.result.rows, within.result.rows]).toEqual([[[7]], [[7]]]);
  expect(mistaken.failure.message).toMatch(MARKER);
});

test("the model's own steps, joins and formulas, and their first errors", async () => {
  await updateMeanings(id, () => ({ defaultFilters: [{ table: "staff", filters: [{ ...IN_X, op: "ne" }] }] }));
  const step = (text) => ["query", { steps: [{ name: "s", sql: text }] }];
  model.willCall(
    ["query", { steps: [{ name: "s", ...BY_DEPARTMENT }], table: "staff", join: [{ table: "s", on: ["Department"] }] }],
    ["query", { calculated: [{ name: "x", formula: "Department = 'nowhere'" }] }],
    ["query", { calculated: [{ name: "x", formula: "Department + 1" }] }],
    step("select Name::integer from staff"),
    step("select nothing from staff where Department = 'y'"),
    step("pivot staff on Department using sum(Age)"),
  );
  userSaw(await chat.ask("Try these"));
  expect(model.told().filter((reply) => reply.startsWith("Error"))).toHaveLength(3);
});

test("a clicked suggestion is answered without the model, retried too", async () => {
  const answer = await chat.ask("average Salary in WombatZ", { suggested: true });
  userSaw(answer);
  expect(answer.metadata.answeredBy).toBe("planner");
  await chat.act({ type: "retry" });
  expect(model.requests).toEqual([]);
});

test("the planner's turns, and metrics, default filters and synonyms that hold values", async () => {
  const filters = [{ column: "Department", op: "ne", value: "WombatY" }];
  await updateMeanings(id, () => ({
    synonyms: [{ table: "staff", column: "Department", word: "ops", value: "WombatX" }],
    defaultFilters: [{ table: "staff", filters }],
    metrics: [{ name: "core pay", table: "staff", measure: { fn: "sum", column: "Salary", filters } }],
  }));
  model.disconnect();
  userSaw(await chat.ask("average Salary in ops"));
  model.connect();
  model.willCall(["query", { measures: [{ fn: "metric", column: "core pay" }] }]);
  userSaw(await chat.ask("core pay in ops"));
  expect(model.requests[0].messages[0].content).toContain("core pay");
});

// As after a replacement that changed a column's type.
test.each(["Age", "Hired"])("a stored filter whose value no longer fits %s", async (column) => {
  const filters = [{ column, op: "eq", value: "WombatX" }];
  const metrics = [{ name: "core", table: "staff", measure: { fn: "sum", column: "Salary", filters } }];
  await updateMeanings(id, () => ({ metrics }));
  model.willCall(["query", { measures: [{ fn: "metric", column: "core" }] }]);
  await chat.ask("The metric");
  await updateMeanings(id, () => ({ defaultFilters: [{ table: "staff", filters }] }));
  model.willCall(["query", count()], ["profile", {}], ["calculate_salary_statistics", {}]);
  await chat.ask("Under the default filter");
});

test("a verified answer is replayed with no request", async () => {
  await updateMeanings(id, () => ({
    verified: [{ question: "Our team?", calls: [{ tool: "query", args: inDepartment("WombatX") }] }],
  }));
  const answer = await chat.ask("Our team?");
  expect(partsOf(answer, "call")).toMatchObject([{ author: "verified", result: { rows: [[10]] } }]);
  expect(model.requests).toEqual([]);
});

test("sheet names that stacking has made cells, a workbook's title and its notes", async () => {
  const months = [1, 2, 3];
  const branches = { WombatA: [months, months], WombatB: [months, months] };
  const book = await datasetFromText("report.xlsx", branchReport("Wombat 2024年", branches));
  const stacked = await stackSheets(book, "WombatA", {});
  model.willCall(["query", {}], ["query", { table: "other" }], sql("select * from other"));
  expect(JSON.stringify((await ask(stacked.id, "List them")).results)).toMatch(MARKER);
});

test("a hint is spelled as it was typed", async () => {
  await ask(id, "Who is in wombatx?");
  expect(model.requests[0].messages.at(-1).content).toBe("Who is in wombatx?\n('wombatx' is a value of Department)");
  expect(model.bodies[0]).not.toMatch(/WombatX/);
  model.forget();
});

test.each([
  ["results", { shareResults: true }, { shareResults: false }],
  ["labels", { sharedLabels: [{ table: "staff", column: "Department" }] }, { sharedLabels: [] }],
])("switching shared %s off clears them from history, the model's own words too", async (_, on, off) => {
  await updateMeanings(id, () => on);
  model.reply = inOrder(
    calls(["query", BY_DEPARTMENT]),
    [
      { delta: { reasoning_content: "WombatZ leads" } },
      { delta: { content: "Looking at WombatZ." } },
      ...calls(["query", inDepartment("WombatZ")], sql("select 9137319 as WombatZ"), ["WombatZ", { WombatZ: 1 }]),
    ],
    calls(["ask_user", { question: "WombatZ?", options: ["WombatZ", "WombatY"] }]),
    says("WombatY it is."),
  );
  const [{ eventId }] = partsOf(await chat.ask("Who leads?"), "choice");
  await chat.act({ type: "pick", eventId, option: 1 });
  expect(model.bodies[1]).toMatch(MARKER);
  // This reply quotes only the model's own earlier words.
  await chat.ask("Say it again");
  await updateMeanings(id, () => off);
  model.forget();
});

test("switching off in the middle of an answer holds for its next request", async () => {
  await updateMeanings(id, () => ({ shareResults: true }));
  model.reply = async () => {
    if (model.requests.length !== 2) return model.requests.length === 1 ? calls(["query", {}]) : says("Done.");
    await updateMeanings(id, () => ({ shareResults: false }));
    return calls(["query", inDepartment("WombatX")]);
  };
  await chat.ask("Look");
  expect(model.bodies.splice(0, 2)[1]).toMatch(MARKER);
});

test("a shared result is capped, and marked when cut", async () => {
  const other = await datasetFromText(
    "many.csv",
    ["Name,Age,Salary,Department,Years,Hired", ...Array(20).fill(lines).flat()].join("\n"),
  );
  await updateMeanings(other.id, () => ({ shareResults: true }));
  model.willCall(["query", {}]);
  await ask(other.id, "All");
  const [told] = model.told();
  expect(Buffer.byteLength(told)).toBeLessThan(3300);
  expect(JSON.parse(told)).toMatchObject({ rowCount: 600, truncated: expect.stringContaining("cut") });
  model.forget();
});

test("what the model saw is the exact bodies, by turn", async () => {
  await chat.ask("First");
  model.forget().willCall(["query", {}]);
  const { metadata } = await chat.ask("Second");
  const path = `/?turn=${metadata.turnId}`;
  const { requests } = await jsonOf(callRoute(requestsRoute.GET, { params: { id: chat.id }, path }));
  expect(requests.map(({ body }) => body)).toEqual(model.bodies);
});

const keep = async (name, [tool, args]) => {
  const result = await runTool(await getDataset(id), { tool, args }, { user: LOCAL_USER });
  await jsonOf(callRoute(saveRoute.POST, { params: { id: result.id }, body: { name } }));
};
const ACROSS = { ...BY_DEPARTMENT, groupBy: [{ column: "Age" }, { column: "Department" }], pivot: "Department" };

test.each([
  ["a pivot", ["query", ACROSS]],
  ["a pivot by date", ["query", { ...ACROSS, groupBy: [{ column: "Age" }, { column: "Hired" }], pivot: "Hired" }]],
  ["an open PIVOT", sql("pivot staff on Department using max(Salary) group by Age")],
  ["a listed PIVOT", sql("pivot staff on Name in ('Wombat 1') using max(Salary) group by Age")],
  ["an unnamed expression", sql("select Age, Name = 'Wombat 3', Salary > 9137011 from staff")],
  ["a name made of a value", sql("select Age, Name = 'Wombat 3' as is_wombat_3, 1 as WombatY from staff")],
  ["a filter", ["query", { filters: [{ column: "Department", op: "eq", value: "WombatX" }] }]],
  ["an analysis", ["compare_groups", { column: "Salary", by: "Department" }]],
])("%s, saved as a table, tells the model no cell", async (_, call) => {
  await keep("kept", call);
  await keep("again", ["query", { table: "kept" }]);
  model.willCall(["query", { table: "again", select: ["nothing"] }], sql("select nothing from kept"), [
    "query",
    { table: "kept" },
  ]);
  userSaw(await chat.ask("Show me"));
  expect(model.bodies.at(-1)).toContain("Table kept, a saved result");
});

test("a saved pivot's columns are used by their neutral names, and a saved formula is not sent", async () => {
  const formula = "case when Department = 'WombatX' and Salary > 9137001 then 'Wombat top' else 'Wombat rest' end";
  await updateMeanings(id, () => ({ columns: [{ table: "staff", name: "band", formula }] }));
  await keep("kept", ["query", ACROSS]);
  model.willCall(
    ["query", { table: "kept", measures: [{ fn: "max", column: "unnamed_2_2" }] }],
    ["query", { table: "staff", measures: [{ fn: "sum", column: "band" }] }],
  );
  expect(partsOf(await chat.ask("Show me"), "call")).toMatchObject([{ result: { rows: [[9137297]] } }]);
  expect(model.bodies.at(-1)).toContain("band");
});

test("a table saved from one whose header is in doubt keeps its names back", async () => {
  const doubted = await datasetFromText("pets.csv", "Wombat,Manager\nBo,Clerk\nCy,Analyst\n");
  const args = { groupBy: [{ column: "Manager" }], measures: [{ fn: "count_distinct", column: "Wombat" }] };
  const result = await runTool(doubted, { tool: "query", args }, { user: LOCAL_USER });
  await jsonOf(callRoute(saveRoute.POST, { params: { id: result.id }, body: { name: "kept" } }));
  model.willCall(["query", { table: "kept", select: ["nothing"] }]);
  await ask(doubted.id, "Show me");
  expect(model.bodies.at(-1)).toContain("Table kept");
  expect(model.bodies.join()).not.toContain("Manager");
});

const MERGING = { ...BY_DEPARTMENT, clean: [{ op: "merge", column: "Department" }] };

test("findings, the review of spellings and the steps that the user agrees to reach no model", async () => {
  ({ id } = await datasetFromText("staff.csv", `${CSV}\n${lines[0]}\n${lines[1].replace("WombatY", "WOMBAT-Y")}`));
  chat = newChat(id);
  model.willCall(["check_data", {}]);
  userSaw(await chat.ask("Any problems?"));
  model.willCall(["query", MERGING]);
  const [choice] = partsOf(await chat.ask("Merge them"), "choice");
  expect(choice.prompt).toMatch(MARKER);
  const [{ result, eventId }] = partsOf(await chat.act({ type: "pick", eventId: choice.eventId, option: 0 }), "call");
  expect(result.rowCount).toBe(3);
  const clean = [...result.plan.clean, { op: "replace", column: "Salary", values: [9137000], value: 9137001 }];
  await chat.act({ type: "run", call: { tool: "query", args: { ...BY_DEPARTMENT, clean } }, replaces: eventId });
  model.willSay("Yes.");
  await chat.ask("Is that all?");
  expect(JSON.parse(lastCallSent()).clean).toMatchObject([{ op: "merge", column: "Department" }, { op: "replace" }]);
  expect(lastCallSent()).not.toContain("spellings");
  expect((await getDataset(id)).version).toBe(1);
});

test("of kept steps, the model learns the new columns and their kinds, also after a file that they don't fit", async () => {
  const kept = await keepSteps(await getDataset(id), "staff", [
    { op: "merge", column: "Department", spellings: [{ name: "Wombat XY", values: ["WombatX", "WombatY"] }] },
    { op: "drop", filters: [{ column: "Name", op: "eq", value: "Wombat 3" }] },
    { op: "bucket", column: "Salary", as: ["Band"], buckets: [{ name: "wombats", under: 9137100 }, { name: "rest" }] },
    { op: "formula", as: ["Odd"], formula: "Name = 'Wombat 4'" },
    { op: "fill", column: "Hired", value: "1979-11-10" },
  ]);
  await chat.ask("Hello");
  expect(model.bodies.at(-1)).toContain("already cleaned by: merge, drop, bucket, formula, fill");
  expect(model.bodies.at(-1)).toContain("Band");
  await replaceTable(kept, "staff", uploadOfText("next.csv", "Salary,YearsExperience\nWombat,1"));
});

test("a model can't name a column after a value that it points at", async () => {
  await chat.act({ type: "run", call: { tool: "query", args: inDepartment("WombatX") } });
  model.willCall(["query", { clean: [{ op: "rename", column: "Age", as: ["Age of {{r1.3}}"] }] }]);
  const [{ failure }] = partsOf(await chat.ask("Rename it"), "call");
  expect(failure.code).toBe("clean-name-hidden");
});
