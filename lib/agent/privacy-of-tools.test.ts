import { expect, test } from "vitest";
import { range } from "@/lib/base/lists";
import { schemaOf } from "@/lib/datasets/dataset";
import { updateMeanings } from "@/lib/datasets/repository";
import { TOOLS, toolsFor } from "@/lib/tools/registry";
import { csv } from "@/test/business";
import { newChat, partsOf, scriptedModel } from "@/test/chat";
import { datasetFromTables } from "@/test/datasets";
import { expectNothingSent, MARKER } from "@/test/planted";

const day = (at) => `1979-${String(1 + (at % 12)).padStart(2, "0")}-${10 + (at % 17)}`;
const team = (at) => `Wombat${"XYZ"[at % 3]}`;
const LEVELS = ["Wombat low", "Wombat middle", "Wombat high"];
const PERKS = ["Wombat gym; Wombat car", "Wombat gym", "Wombat lunch; Wombat car", "Wombat lunch"];
const staff = csv(
  "Name,Age,Salary,Department,YearsExperience,Hired,Left,Level,Perks",
  range(60).map((at) => [
    ...[`Wombat ${at}`, 25 + (at % 7), 9137000 + at * 11, team(at), at % 9, day(at)],
    ...[at % 4 ? "" : "1979-12-28", LEVELS[(at % 5) % 3], PERKS[at % 4]],
  ]),
);
const sales = csv(
  "Order ID,Day,Customer,Department,Product,Stage,Sales",
  range(120).map((at) => [
    ...[`Wombat-${at >> 1}`, day(at >> 1), `Wombat buyer ${(at >> 1) % 11}`, team(Math.floor(at / 24))],
    ...[`Wombat toy ${at % 4}`, LEVELS[(at % 7) % 3], 9137000 + at * 7],
  ]),
);
const targets = csv(
  "Month,Department,Target",
  range(36).map((at) => [`${day(at).slice(0, 7)}-01`, team(Math.floor(at / 12)), 9137000 + at]),
);
const bank = csv(
  "Order ID,Department,Paid",
  range(20).map((at) => [`Wombat-${at * 3}`, team(Math.floor(at / 4)), 9137000 + at]),
);
const { id } = await datasetFromTables({
  "staff.csv": `${staff}\n${staff.split("\n")[1].replace("WombatX", "WOMBAT-X").replace("Wombat 0", "Wombat 60")}`,
  "sales.csv": sales,
  "targets.csv": targets,
  "bank.csv": bank,
});
const facts = [
  { table: "staff", lists: [{ column: "Perks", separator: ";" }], orders: [{ column: "Level", labels: LEVELS }] },
  { table: "sales", orders: [{ column: "Stage", labels: LEVELS }] },
];
const dataset = await updateMeanings(id, () => ({ rows: facts }));
const model = await scriptedModel();

const by = (column) => ({ groupBy: [{ column }] });
const OVER_TIME = { table: "sales", measure: { fn: "sum", column: "Sales" }, time: "Day" };
/** For each tool, calls that a model can write from the schema alone. */
const CALLS = {
  query: ["Level", "Perks"].map((column) => ({ table: "staff", ...by(column), measures: [{ fn: "count" }] })),
  calculate_salary_statistics: [{}],
  analyze_by_department: [{}],
  find_employees_by_criteria: [{ max_age: 30 }],
  analyze_experience_salary_correlation: [{}],
  against_target: [by("Department"), { view: "left" }],
  reconcile: [{ table: "sales", right: "bank", keys: ["Order ID"], rightKeys: ["Order ID"], view: "entries" }],
  spans: [{ table: "staff", start: "Hired", end: "Left", show: "attrition", ...by("Level") }],
  customers: ["cohorts", "rfm"].map((show) => ({ table: "sales", show })),
  survey: [
    { table: "staff", show: "options", question: "Perks" },
    { table: "staff", show: "options", question: "Level" },
  ],
  funnel: [{ table: "sales", column: "Stage", who: "Customer" }],
  group_gap: [{ table: "staff", measure: { fn: "avg", column: "Salary" }, column: "Level" }],
  pareto: [{ table: "sales", by: ["Customer"] }],
  baskets: [{ table: "sales", item: "Product" }],
  correlate: [{ table: "staff", x: "Age", y: "Salary" }],
  profile: [{ table: "staff" }, { table: "staff", column: "Perks" }],
  outliers: [{ table: "staff", column: "Salary" }],
  compare_groups: [{ table: "staff", column: "Salary", by: "Level" }],
  key_drivers: [{ table: "staff", column: "Salary" }],
  highlights: [{ table: "sales" }],
  explain_change: [{ ...OVER_TIME, from: "previous_month", to: "latest_month" }],
  forecast: [{ ...OVER_TIME, grain: "month", periods: 2 }],
  run_sql: [{ sql: "select Level, max(Perks) from staff group by 1" }],
  check_data: [{ table: "staff" }],
};
/** Calls that fail only once cells are read. For most tools, a filter's value that is near to several does that. */
const inDepartment = (value) => ({ filters: [{ column: "Department", op: "eq", value }] });
const FAILING = {
  run_sql: { sql: "select Perks::integer from staff" },
  find_employees_by_criteria: { department: "X" },
};

test("every registered tool is tried, on data that it fits", () => {
  const names = (tools) => tools.map(({ name }) => name).sort();
  expect(Object.keys(CALLS).sort()).toEqual(names(TOOLS));
  expect(names(toolsFor(schemaOf(dataset)))).toEqual(names(TOOLS));
});

test("the model is not told which scenarios a column holds", async () => {
  const rows = ["Actuals", "Wombat budget", "Wombat forecast"].flatMap((scenario) =>
    range(12).map((at) => [`${day(at).slice(0, 7)}-01`, team(at), scenario, 9137000 + at]),
  );
  const ledger = await datasetFromTables({ "ledger.csv": csv("Month,Department,Scenario,Amount", rows) });
  const chat = newChat(ledger.id);
  const total = { measures: [{ fn: "sum", column: "Amount" }] };
  for (const [tool, args, said] of [
    ["against_target", by("Department"), "Wombat budget"],
    ["query", total, "Scenario is Actuals"],
  ]) {
    model.willCall([tool, args]);
    const [{ eventId, result }] = partsOf(await chat.ask("Show me"), "call");
    expect(JSON.stringify(result)).toContain(said);
    await chat.act({ type: "run", call: { tool, args: result.settled ?? result.plan }, replaces: eventId });
  }
  await expectNothingSent(model, chat, "Scenario");
  expect(model.bodies.join("\n")).not.toContain("Actuals");
}, 120_000);

test.each(TOOLS)(
  "$name tells the model no cell when it answers, is edited or fails",
  async ({ name, input }) => {
    const chat = newChat(id);
    const takesFilters = "filters" in input.shape;
    for (const args of CALLS[name]) {
      model.willCall([name, args]);
      const answer = await chat.ask("Show me");
      const [{ eventId, result } = {}] = partsOf(answer, "call");
      expect(result, JSON.stringify(answer.parts)).toBeDefined();
      expect(JSON.stringify(result)).toMatch(MARKER);
      // Chips send back what was settled, with the stages, answers and groups that were found in the cells.
      const edit = takesFilters ? { ...args, ...result.settled, ...inDepartment("WombatX") } : args;
      const edited = await chat.act({ type: "run", call: { tool: name, args: edit }, replaces: eventId });
      expect(partsOf(edited, "call").at(-1).result).toBeDefined();
    }

    const [args] = CALLS[name];
    const failing = FAILING[name] ?? (takesFilters ? { ...args, ...inDepartment("X") } : undefined);
    // A tool with no argument to get wrong fails under a stored filter that no longer fits.
    const stale = [{ table: "staff", filters: [{ column: "Age", op: "eq", value: "WombatX" }] }];
    await updateMeanings(id, () => ({ defaultFilters: failing ? [] : stale }));
    for (const wrong of [failing ?? args, { ...args, table: "nothing" }]) {
      model.willCall([name, wrong]);
      const answer = await chat.ask("And this");
      if (wrong === failing) expect(JSON.stringify(answer.parts)).toMatch(MARKER);
      // The check of the data takes no filter, not even a stored one.
      if (name !== "check_data" || wrong !== args)
        expect(partsOf(answer, "call").filter(({ result }) => result)).toEqual([]);
    }
    await updateMeanings(id, () => ({ defaultFilters: [] }));
    await expectNothingSent(model, chat, "Table ");
    expect(model.bodies.at(-1)).toContain("I edited");
  },
  120_000,
);
