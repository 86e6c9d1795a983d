import { expect, test } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { toResult } from "@/lib/results/view";
import { runTool } from "@/lib/tools/run-tool";
import { datasetFromText } from "@/test/datasets";
import { canDrill, drillsOf } from "./drill-calls";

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
    const drills = (column) => drillsOf(result, { columns: result.columns, row, column }, dataset);
    for (const column of [1, 2]) expect(total(await run(drills(column).rows), 3)).toBe(row[column]);
    expect(total(await run(drills(3).rows), 3)).toBe(row[1] + row[2]);
    expect(total(await run(drills(3).split({ column: "Channel" })), 3)).toBe(row[3]);
    expect(total(await run(drills(3).exclude), 3)).toBe(total(result, 3) - row[3]);
  }
  expect(
    drillsOf(result, { columns: result.columns, row: ["… +9", 1, 2, 1], column: 3 }, dataset).rows,
  ).toBeUndefined();
});

test("a bar of a profile's histogram leads to as many rows as it counts", async () => {
  const result = await run({ tool: "profile", args: { column: "Sales" } });
  const { columns, rows } = result.chartData;
  for (const row of rows) {
    expect((await run(drillsOf(result, { columns, row, column: 1, identity: [0] }, dataset).rows)).rowCount).toBe(
      row[1],
    );
  }
});

test("a point can be left out of a correlation", async () => {
  const result = await run({ tool: "correlate", args: { x: "Sales", y: "Units" } });
  const { columns, rows } = result.chartData;
  const drills = drillsOf(result, { columns, row: rows[5], column: 1, identity: [0, 1] }, dataset);
  expect([(await run(drills.rows)).rowCount, (await run(drills.exclude)).rows[0][2]]).toEqual([1, 119]);
  expect([canDrill(result, columns), canDrill(result, result.columns)]).toEqual([true, false]);
});
