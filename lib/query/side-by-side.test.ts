import { expect, test } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { updateMeanings } from "@/lib/datasets/repository";
import { addTables } from "@/lib/ingest/import-file";
import { proposeKeys, proposeSideBySide } from "@/lib/meanings/keys";
import { outlineOf } from "@/lib/tools/outline";
import { computeCall } from "@/lib/tools/run-tool";
import { analyse, refusal } from "@/test/analysis";
import { onBoard } from "@/test/business";
import { datasetFromTables, datasetFromText, uploadOfText } from "@/test/datasets";
import { drill, follow, total } from "@/test/drill";

const ORDERS = `Ordered,Shipped,Region,Kind,Sales
2024-01-05,2024-02-01,East,A,10
2024-01-20,2024-02-02,East,B,20
2024-01-07,2024-02-03,West,A,5
2024-02-29,2024-03-04,East,A,40
`;
const TARGETS = "Month,Region,Target\n2024-01,East,25\n2024-01,North,9\n2024-02,East,50\n2024-03,East,70\n";
const dataset = await addTables(await datasetFromText("orders.csv", ORDERS), uploadOfText("targets.csv", TARGETS));
const measures = [
  { fn: "sum", column: "Sales" },
  { fn: "sum", column: "Target" },
];
const run = (plan, on = dataset) => analyse(on, "query", { measures, ...plan });

test("each table is summed to the shared columns, at the coarser grain", async () => {
  const result = await run({ groupBy: [{ column: "Ordered", grain: "week" }, { column: "Region" }], totals: true });
  expect(result.rows).toEqual([
    ["2024-01-01", "East", 30, 25],
    ["2024-01-01", "North", null, 9],
    ["2024-01-01", "West", 5, null],
    ["2024-02-01", "East", 40, 50],
    ["2024-03-01", "East", null, 70],
  ]);
  expect(result.totals).toEqual([null, null, 75, 154]);
  expect(result.codes).toContain("side-by-side");
  expect((await analyse(dataset, "query", result.plan)).rows).toEqual(result.rows);
});

test("counts, averages and ratios keep to their own table's rows", async () => {
  const formula = (text) => ({ fn: "formula", formula: text });
  const { rows } = await run({
    table: "orders",
    filters: [{ column: "Region", op: "eq", value: "east" }],
    measures: [{ fn: "count" }, formula("avg(coalesce(Target, 0)) * 3"), formula("sum(Sales) / sum(targets.Target)")],
  });
  expect(rows).toEqual([[3, 145, 70 / 145]]);
});

test("the latest month is the same for both, in a plan and on a board", async () => {
  expect((await run({ filters: [{ column: "Ordered", op: "period", value: "latest_month" }] })).rows).toEqual([
    [40, 50],
  ]);
  const linked = await updateMeanings(dataset.id, () => ({
    sideBySide: [{ left: "targets", right: "orders", on: [{ left: "Month", right: "Ordered", grain: "month" }] }],
  }));
  const within = { period: "latest_month", categories: [{ column: "Region", values: ["East"] }] };
  const caller = { user: LOCAL_USER, tile: { ownerId: LOCAL_USER.id, within, sources: {} } };
  expect((await computeCall(linked, { tool: "query", args: { measures } }, caller)).rows).toEqual([[40, 50]]);
  expect((await run({ groupBy: [{ column: "Month" }] }, linked)).rows[0]).toEqual(["2024-01-01", 35, 34]);
});

test.each([
  [{ groupBy: [{ column: "Kind" }] }, "side-by-side-unshared"],
  [{ filters: [{ column: "Kind", op: "eq", value: "A" }] }, "side-by-side-unshared"],
  // Either date of an order could be meant.
  [{ groupBy: [{ column: "Month" }] }, "side-by-side-unshared"],
  [{ measures: [{ fn: "formula", formula: "sum(Sales - Target)" }] }, "side-by-side-unshared"],
  [{ filters: [{ column: "Ordered", op: "lte", value: "2024-01-15" }] }, "side-by-side-grain"],
  [{ filters: [{ column: "Ordered", op: "lt", value: "2024-01-15T10:00" }] }, "side-by-side-grain"],
  // The last shipment was on March 4.
  [{ filters: [{ column: "Shipped", op: "period", value: "year_to_date" }] }, "side-by-side-grain"],
])("%j is refused", (plan, code) => expect(run(plan)).rejects.toMatchObject(refusal(code, 400)));

test("a board's period takes the same whole months of both tables, or none of either", async () => {
  const during = (period, on = dataset) => onBoard(on, "query", { measures }, { period });
  for (const period of ["latest_week", "2024-01-05"])
    await expect(during(period)).rejects.toMatchObject(refusal("side-by-side-grain", 400));
  expect((await during("year_to_date")).rows).toEqual([[75, 84]]);
  const undated = await datasetFromTables({
    "orders.csv": ORDERS,
    "targets.csv": "Region,Target\nEast,90\nEast,9\nWest,1",
  });
  expect((await during("2024-01", undated)).rows).toEqual([[75, 100]]);
});

test("the link is proposed from the data", async () => {
  const on = [
    { left: "Region", right: "Region" },
    { left: "Ordered", right: "Month", grain: "month" },
  ];
  expect(await proposeSideBySide(dataset, await proposeKeys(dataset))).toEqual([
    { left: "orders", right: "targets", on },
  ]);
});

test("an amount that repeats on a table's lines still counts once", async () => {
  const lines = await datasetFromText("lines.csv", "Order,Region,Fee\nA,East,10\nA,East,10\nB,East,5\n");
  await addTables(lines, uploadOfText("targets.csv", TARGETS));
  const told = await updateMeanings(lines.id, () => ({
    rows: [{ table: "lines", repeats: [{ column: "Fee", per: "Order" }] }],
  }));
  const plan = { table: "targets", measures: [measures[1], { fn: "sum", column: "Fee" }] };
  expect((await run(plan, told)).rows).toEqual([[154, 15]]);
});

test("a figure leads to its own table's rows, and another table's rows are no blanks", async () => {
  const result = await run({ groupBy: [{ column: "Ordered", grain: "month" }] });
  expect(result.codes).not.toContain("blanks-left-out");
  for (const [name, amount, expected] of [
    ["sum_Sales", "Sales", 35],
    ["sum_Target", "Target", 34],
  ]) {
    const { rows, splits } = await drill(dataset, result, result.rows[0], name);
    expect(total(await follow(dataset, rows[0].call), amount)).toBe(expected);
    for (const { call } of splits) expect(total(await follow(dataset, call), name)).toBe(expected);
  }
  const { reach } = await outlineOf(dataset, { tool: "query", plan: result.plan }, "en");
  expect(reach.columns.map(({ name }) => name)).toEqual(["Ordered", "Shipped", "Region", "Kind", "Sales", "Target"]);
});
