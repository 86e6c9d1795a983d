import fc from "fast-check";
import { expect, it } from "vitest";
import { updateMeanings } from "@/lib/datasets/repository";
import { analyse, expectClose, refusal, tableOf } from "@/test/analysis";
import { splitRatio, totalOf } from "../stats/contributions";

const dataset = await tableOf("Day,Quarter,Shop,Till,Sales,Units", [
  ["2024-01-10", "Q1", "east", "a", 10.1, 1],
  ["2024-02-10", "Q1", "east", "b", 10.2, 1],
  ["2024-02-11", "Q1", "west", "a", 30, 2],
  ["2024-03-31", "Q1", "west", "b", 30, 2],
  ["2024-04-01", "Q2", "east", "a", 10.1, 1],
  ["2024-04-02", "Q2", "east", "b", 10.3, 1],
  ["2024-05-05", "Q2", "west", "a", 50, 2],
  ["2024-05-06", "Q2", "west", "b", 50, 2],
  ["2024-06-30", "Q2", "", "a", 0.7, 4],
]);
const quarters = { time: "Day", from: "2024-Q1", to: "2024-Q2" };
const sales = { fn: "sum", column: "Sales" };
const explain = (args, on = dataset) => analyse(on, "explain_change", { ...quarters, ...args });
const total = (rows, at) => rows.reduce((sum, row) => sum + row[at], 0);

it("splits a sum to the cent, by the column where the change sits", async () => {
  const { rows, columns, chart, summary, codes } = await explain({ measure: sales });
  expect(columns.map(({ name }) => name)).toEqual(["Shop", "before", "after", "contribution"]);
  expect(rows).toEqual([
    ["west", 60, 100, 40],
    [null, 0, 0.7, 0.7],
    ["east", 20.3, 20.4, 0.1],
  ]);
  expect(chart.totals).toEqual({ start: { label: "2024-Q1", value: 80.3 }, end: { label: "2024-Q2", value: 121.1 } });
  expect(summary).toContain("came to 121.10 in Q2 2024, up 51% on Q1 2024 (80.30)");
  expect(codes).toContain("change-picked");
});

it("splits an average into mix and rate", async () => {
  const { rows } = await explain({ measure: { fn: "avg", column: "Sales" }, by: "Shop" });
  // West's weight goes from 2/4 to 2/5 and its average from 30 to 50; the overall averages are 20.075 and 24.22.
  const [mix, rate] = [(0.4 - 0.5) * (40 - (20.075 + 24.22) / 2), 0.45 * 20];
  expectClose(rows.find(([shop]) => shop === "west").slice(1), [30, 50, mix + rate, mix, rate]);
  expectClose([total(rows, 3)], [24.22 - 20.075]);
});

it.each([
  [{ fn: "count" }, 1],
  [{ ...sales, per: "Units" }, 121.1 / 10 - 80.3 / 6],
  [{ fn: "rate", filters: [{ column: "Till", op: "eq", value: "a" }] }, 3 / 5 - 2 / 4],
  [{ fn: "metric", column: "west takings" }, 40],
])("adds up for %j", async (measure, change) => {
  const west = { ...sales, filters: [{ column: "Shop", op: "eq", value: "west" }] };
  const named = await updateMeanings(dataset.id, () => ({
    metrics: [{ name: "west takings", table: "rows", measure: west }],
  }));
  expectClose([total((await explain({ measure, by: "Shop" }, named)).rows, 3)], [change]);
});

it("adds up for any segments, those that appear and vanish included", () => {
  const part = fc.record({ amount: fc.integer({ min: -999, max: 999 }), base: fc.nat(5) });
  const property = fc.property(fc.array(fc.record({ before: part, after: part }), { minLength: 1 }), (segments) => {
    const { before, after } = totalOf(segments);
    fc.pre(before.base > 0 && after.base > 0);
    const sum = segments
      .map((one) => splitRatio(one, { before, after }))
      .reduce((all, { mix, rate }) => all + mix + rate, 0);
    expect(sum).toBeCloseTo(after.amount / after.base - before.amount / before.base, 8);
  });
  fc.assert(property, { seed: 5 });
});

it("resolves symbolic periods and shows them", async () => {
  const { chart } = await explain({ measure: sales, from: "previous_month", to: "latest_month" });
  expect(chart.totals).toEqual({ start: { label: "2024-05", value: 100 }, end: { label: "2024-06", value: 0.7 } });
});

it("folds small segments together, in the table and the chart", async () => {
  const many = await tableOf(
    "Year,Who,Sales",
    Array.from({ length: 2400 }, (_, at) => [2020 + (at % 2), `c${at >> 1}`, (at % 2) * at]),
  );
  const { rows, chartData } = await explain({ measure: sales, time: "Year", from: 2020, to: "2021", by: "Who" }, many);
  expect([rows.length, total(rows, 3), rows.at(-1)[0]]).toEqual([1000, 1200 ** 2, "… +201"]);
  expect([chartData.rows.length, total(chartData.rows, 3)]).toEqual([12, 1200 ** 2]);
});

it("declines an empty period with the dates covered, and a median with the reason", async () => {
  await expect(explain({ measure: sales, from: "2023" })).rejects.toThrow(/2023.*2024-01-10 to 2024-06-30/);
  await expect(explain({ measure: { fn: "median", column: "Sales" } })).rejects.toMatchObject(
    refusal("change-not-splittable", 400),
  );
});

it("explains a total that starts from nothing, within the dates that the table covers", async () => {
  const sales = await tableOf("Day,Product,Sales", [
    ["2023-05-01", "old", 10],
    ["2024-05-01", "new", 40],
  ]);
  const filters = [{ column: "Product", op: "eq", value: "new" }];
  const args = {
    measure: { fn: "sum", column: "Sales" },
    time: "Day",
    from: "2023",
    to: "2024",
    by: "Product",
    filters,
  };
  expect((await analyse(sales, "explain_change", args)).rows).toEqual([["new", 0, 40, 40]]);
  for (const other of [{ from: "2022" }, { measure: { fn: "avg", column: "Sales" } }]) {
    await expect(analyse(sales, "explain_change", { ...args, ...other })).rejects.toMatchObject(
      refusal("change-empty-period"),
    );
  }
});
