import { expect, test } from "vitest";
import * as exportRoute from "@/app/api/boards/[id]/export/route";
import { range, sumOf } from "@/lib/base/lists";
import { updateMeanings } from "@/lib/datasets/repository";
import { csv, onBoard } from "@/test/business";
import { callRoute } from "@/test/call-route";
import { ask } from "@/test/chat";
import { datasetFromTables, datasetFromText } from "@/test/datasets";
import { drill } from "@/test/drill";
import { call, noteCodes, query } from "@/test/query/ask";

// Actuals of 10 and 20 a day from 1 January to 10 April 2024, and a budget and a forecast for each month of that year.
const lines = ([actual, budget, forecast]) => [
  ...range(101).flatMap((at) => {
    const day = new Date(Date.UTC(2024, 0, 1 + at)).toISOString().slice(0, 10);
    return [`${day},IT,${actual},10`, `${day},HR,${actual},20`];
  }),
  ...range(12, 1).flatMap((month) => {
    const day = `2024-${String(month).padStart(2, "0")}-01`;
    return ["IT", "HR"].flatMap((team) => [`${day},${team},${budget},500`, `${day},${team},${forecast},400`]);
  }),
];
const LEDGER = csv("Date,Team,Scenario,Amount", lines(["Actual", "Budget", "Forecast"]));
const [ACTUAL, BUDGET, FORECAST] = [3030, 12_000, 9600];
const ALL = ACTUAL + BUDGET + FORECAST;
const ledger = await datasetFromText("ledger.csv", LEDGER);
const sum = { fn: "sum", column: "Amount" };
const total = { measures: [sum] };
const byTeam = { ...total, groupBy: [{ column: "Team" }] };
const isBudget = { column: "Scenario", op: "eq", value: "Budget" };
const rowsOf = async (plan, dataset = ledger) => (await query(dataset, plan)).rows;

test("a figure that does not use the scenario is of the actuals, and says so", async () => {
  const result = await query(ledger, total);
  expect(result.rows).toEqual([[ACTUAL]]);
  expect(result.population).toContain("Scenario is Actual");
  expect(noteCodes(result)).toEqual(["actuals-only"]);
  const trend = await query(ledger, { ...total, groupBy: [{ column: "Date", grain: "month" }] });
  expect(trend.rows.map(([, amount]) => amount)).toEqual([930, 870, 930, 300]);
  expect(noteCodes(trend)).toContain("last-period-unfinished");
  expect(await rowsOf({ ...total, filters: [{ column: "Date", op: "period", value: "latest_month" }] })).toEqual([
    [300],
  ]);
  const pareto = await call(ledger, "pareto", { by: ["Team"] });
  expect(pareto.rows.map((row) => row.slice(0, 2))).toEqual([
    ["HR", 2020],
    ["IT", 1010],
  ]);
  expect(pareto.population).toContain("Scenario is Actual");
  const change = await call(ledger, "explain_change", { measure: sum, time: "Date", from: "2024-02", to: "2024-03" });
  expect(change.rows[0].slice(0, 3)).toEqual(["HR", 580, 620]);
  const step = { name: "IT", table: "ledger", filters: [{ column: "Team", op: "eq", value: "IT" }] };
  for (const select of [undefined, ["Amount"]])
    expect(await rowsOf({ steps: [{ ...step, select }], ...total })).toEqual([[1010]]);
});

test("any use of the column, a listing, allRows and SQL have every scenario", async () => {
  expect(await rowsOf({ ...total, filters: [isBudget] })).toEqual([[BUDGET]]);
  expect(await rowsOf({ measures: [{ ...sum, filters: [isBudget] }] })).toEqual([[BUDGET]]);
  expect(await rowsOf({ ...total, groupBy: [{ column: "Scenario" }] })).toHaveLength(3);
  expect(await rowsOf({ ...total, allRows: true })).toEqual([[ALL]]);
  expect((await query(ledger, { select: ["Amount"] })).rowCount).toBe(250);
  expect((await call(ledger, "run_sql", { sql: "select sum(Amount) from ledger" })).rows).toEqual([[ALL]]);
  expect((await call(ledger, "pareto", { by: ["Scenario"] })).population).not.toContain("Actual");
  expect((await call(ledger, "profile")).rows.map(([name]) => name)).toContain("Scenario");
});

test("so has a saved column that uses it, and the owner can withdraw the fact", async () => {
  const { id } = await datasetFromText("ledger.csv", LEDGER);
  const columns = [{ table: "ledger", name: "Allowed", formula: "case when Scenario = 'Budget' then Amount end" }];
  const saved = await updateMeanings(id, () => ({ columns }));
  expect(await rowsOf({ measures: [{ fn: "sum", column: "Allowed" }] }, saved)).toEqual([[BUDGET]]);
  expect(await rowsOf(total, saved)).toEqual([[ACTUAL]]);
  expect(await rowsOf(total, await updateMeanings(id, () => ({ rows: [{ table: "ledger", scenarios: [] }] })))).toEqual(
    [[ALL]],
  );
});

test.each([
  [["实际", "预算", "预测"], ACTUAL],
  [["Actuals", "Plan", "Last year"], ACTUAL],
  [["Actual cash value", "Budget cover", "Full"], ALL],
  [["Actual", "Estimated", "Unknown"], ALL],
])("the values %j give %d", async (values, expected) => {
  expect(await rowsOf(total, await datasetFromText("ledger.csv", csv("Date,Team,Kind,Amount", lines(values))))).toEqual(
    [[expected]],
  );
});

test("beside another table, each keeps its rows", async () => {
  const both = await datasetFromTables({ "ledger.csv": LEDGER, "seats.csv": "Team,Seats\nIT,3\nHR,4" });
  const plan = { ...byTeam, table: "ledger", measures: [sum, { fn: "sum", column: "seats.Seats" }] };
  expect(await rowsOf(plan, both)).toEqual([
    ["HR", 2020, 4],
    ["IT", 1010, 3],
  ]);
});

test("the rows behind a figure add up to it", async () => {
  const change = { measure: sum, time: "Date", from: "2024-02", to: "2024-03", by: "Team" };
  for (const [tool, args] of [
    ["query", byTeam],
    ["query", { ...byTeam, filters: [isBudget] }],
    ["query", { ...byTeam, allRows: true }],
    ["query", { ...byTeam, steps: [{ name: "all", table: "ledger" }] }],
    ["query", { ...byTeam, steps: [{ name: "some", table: "ledger", select: ["Team", "Amount"] }] }],
    ["pareto", { by: ["Team"] }],
    ["explain_change", change],
  ]) {
    const result = await call(ledger, tool, args);
    const { rows } = await drill(ledger, result, result.rows[0], 1);
    const behind = await query(ledger, rows[0].call.args);
    const at = behind.columns.findIndex(({ name }) => name === "Amount");
    expect(
      sumOf(behind.rows, (row) => row[at]),
      JSON.stringify(args),
    ).toBe(result.rows[0][1]);
  }
}, 60_000);

test("a tile is of the actuals until its board picks a scenario", async () => {
  expect((await onBoard(ledger, "query", total, { period: "2024-Q1" })).rows).toEqual([[2730]]);
  const categories = [{ column: "Scenario", values: ["Budget"] }];
  expect((await onBoard(ledger, "query", total, { period: "2024-Q1", categories })).rows).toEqual([[3000]]);
});

test("a review is of the actuals' last finished month", async () => {
  const { boards } = await ask(ledger.id, "Build me a monthly review");
  const exported = await callRoute(exportRoute.GET, { path: "/?format=json", params: { id: boards[0].id } });
  expect((await exported.json()).parts.find(({ title }) => title === "Amount").figures).toMatchObject([
    { value: "930", change: "Mar 2024: +6.9% on Feb 2024" },
  ]);
}, 60_000);
