import { expect, test } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { canDrill } from "@/lib/present/drill-calls";
import { toResult } from "@/lib/results/view";
import { runTool } from "@/lib/tools/run-tool";
import { datasetFromText } from "@/test/datasets";
import { drill } from "@/test/drill";

const lines = Array.from({ length: 120 }, (_, at) =>
  [
    `202${2 + (at % 3)}-03-01`,
    ["East", "West", "North", ""][at % 4],
    at % 5 < 2 ? "Web" : "Shop",
    at * 3 + 1,
    at % 17,
  ].join(),
);
const dataset = await datasetFromText("sales.csv", ["Day,Region,Channel,Sales,Units", ...lines].join("\n"));
const run = async (call) =>
  toResult(await runTool(dataset, JSON.parse(JSON.stringify(call)), { user: LOCAL_USER }), 1, "en");
const total = ({ rows }, at) => rows.reduce((sum, row) => sum + row[at], 0);

test("a segment of a change leads to the rows of each period, and splits into parts that add up", async () => {
  const args = { measure: { fn: "sum", column: "Sales" }, time: "Day", from: "2023", to: 2024, by: "Region" };
  const result = await run({ tool: "explain_change", args });
  expect(result.rows).toHaveLength(4);
  for (const row of result.rows) {
    const [before, after, change] = await Promise.all([1, 2, 3].map((column) => drill(dataset, result, row, column)));
    expect(total(await run(before.rows[0].call), 3)).toBe(row[1]);
    expect(total(await run(after.rows[0].call), 3)).toBe(row[2]);
    expect(total(await run(change.rows[0].call), 3)).toBe(row[1] + row[2]);
    expect(total(await run(change.splits.find(({ label }) => label === "Channel").call), 3)).toBe(row[3]);
    expect(total(await run(change.exclude), 3)).toBe(total(result, 3) - row[3]);
  }
  expect((await drill(dataset, result, ["… +9", 1, 2, 1], 3)).rows).toEqual([]);
});

test("a bar of a profile's histogram leads to as many rows as it counts", async () => {
  const result = await run({ tool: "profile", args: { column: "Sales" } });
  for (const row of result.chartData.rows) {
    expect((await run((await drill(dataset, result, row, 1, { identity: [0] })).rows[0].call)).rowCount).toBe(row[1]);
  }
});

test("a point can be left out of a correlation", async () => {
  const result = await run({ tool: "correlate", args: { x: "Sales", y: "Units" } });
  const { columns, rows } = result.chartData;
  const drills = await drill(dataset, result, rows[5], 1, { identity: [0, 1] });
  expect([(await run(drills.rows[0].call)).rowCount, (await run(drills.exclude)).rows[0][2]]).toEqual([1, 119]);
  expect([canDrill(result, columns), canDrill(result, result.columns)]).toEqual([true, false]);
});
