import { describe, expect, test } from "vitest";
import { range, sumOf } from "@/lib/base/lists";
import { updateMeanings } from "@/lib/datasets/repository";
import { analyse, refusal, tableOf } from "@/test/analysis";

// Dearer orders have more lines, so a mean over lines is not the mean over orders.
const orders = range(60).map((at) => ({
  id: `A${at}`,
  day: at < 30 ? "2024-01-15" : "2024-02-15",
  region: at % 2 ? "East" : "West",
  tags: ["gift; rush", "gift", "rush"][at % 3],
  items: ["pen", "ink", "pad"].slice(0, 1 + (at % 3)),
  total: 100 * (1 + (at % 3)) + at + 500 * (at % 2),
}));
const { id } = await tableOf(
  "Order,Day,Region,Tags,Item,Revenue",
  orders.flatMap((one) => one.items.map((item) => [one.id, one.day, one.region, one.tags, item, one.total])),
);
const facts = { repeats: [{ column: "Revenue", per: "Order" }], lists: [{ column: "Tags", separator: ";" }] };
const shop = await updateMeanings(id, () => ({ rows: [{ table: "rows", ...facts }] }));
const sum = (some) => sumOf(some, ({ total }) => total);
const eastMean = sum(orders.filter(({ region }) => region === "East")) / 30;
const CHANGE = { measure: { fn: "sum", column: "Revenue" }, time: "Day", from: "2024-01", to: "2024-02" };

test("groups are compared by their orders, not their lines", async () => {
  const { rows, codes } = await analyse(shop, "compare_groups", { column: "Revenue", by: "Region" });
  expect(rows.find(([region]) => region === "East").slice(1, 3)).toEqual([30, expect.closeTo(eastMean, 6)]);
  expect(codes).toContain("counted-once");
});

test("an order's total is driven only by what the whole order has, and by no list", async () => {
  const { rows } = await analyse(shop, "key_drivers", { column: "Revenue" });
  expect(rows.map((row) => [row[0], row[3], row[4]])).toEqual([["Region", 30, expect.closeTo(eastMean, 6)]]);
});

test("highlights are of orders, and leave out lists", async () => {
  const { rows } = await analyse(shop, "highlights", {});
  expect(JSON.stringify(rows)).not.toMatch(/Tags|Item/);
  expect(rows.find(([column, group]) => column === "Revenue" && group === "Region = East").slice(2, 4)).toEqual([
    30,
    expect.closeTo(eastMean, 6),
  ]);
});

describe("beside amounts of each line", async () => {
  // One order of nine lines is far dearer than the others.
  const bills = range(24).map((at) => ({
    id: `B${at}`,
    month: new Date(Date.UTC(2023, at >> 1, 1)).toISOString().slice(0, 10),
    units: range(at === 5 ? 9 : 1 + (at % 3)).map((line) => 1 + ((at + line) % 4)),
    total: at === 5 ? 900 : 40 + ((at * 7) % 31),
    freight: 3 + ((at * 5) % 7),
  }));
  const lines = await tableOf(
    "Order ID,Month,Item,Quantity,Order Total,Freight",
    bills.flatMap(({ id, month, units, total, freight }) =>
      units.map((n, at) => [id, month, `I${at}`, n, total, freight]),
    ),
  );
  const totals = bills.map(({ total }) => total);
  const mean = (values) => sumOf(values, Number) / values.length;
  const spread = (a, b) => mean(a.map((value, at) => (value - mean(a)) * (b[at] - mean(b))));
  const r = (other) => spread(totals, other) / Math.sqrt(spread(totals, totals) * spread(other, other));
  const expected = {
    Freight: r(bills.map(({ freight }) => freight)),
    Quantity: r(bills.map(({ units }) => sumOf(units, Number))),
  };

  test.each(["Freight", "Quantity"])("a correlation with %s is of orders", async (y) => {
    const { rows, chartData } = await analyse(lines, "correlate", { x: "Order Total", y });
    expect([rows[0][0], rows[0][2], chartData.rows.length]).toEqual([expect.closeTo(expected[y], 9), 24, 24]);
    const all = await analyse(lines, "correlate", {});
    const pair = all.rows.find((row) => row.includes(y) && row.includes("Order Total"));
    expect([pair[2], pair[4]]).toEqual([expect.closeTo(expected[y], 9), 24]);
    expect((await analyse(lines, "correlate", { x: y, method: "spearman" })).rows.map((row) => row[4])).toEqual([
      24, 24,
    ]);
  });

  test("an unusual order is listed once", async () => {
    const { rows, rowCount, chartData } = await analyse(lines, "outliers", { column: "Order Total" });
    expect([rows, rowCount]).toEqual([[[900, "B5", "2023-03-01", 7]], 1]);
    expect(sumOf(chartData.rows, ([, count]) => count)).toBe(24);
  });

  test("a profile's mean and bins are of orders", async () => {
    const { rows } = await analyse(lines, "profile", {});
    expect(rows.find(([name]) => name === "Order Total").at(-1)).toBeCloseTo(mean(totals), 9);
    const one = await analyse(lines, "profile", { column: "Order Total" });
    expect([one.rows[0][0], one.rows[0][4]]).toEqual([24, expect.closeTo(mean(totals), 9)]);
    expect(sumOf(one.chartData.rows, ([, count]) => count)).toBe(24);
  });

  test("a forecast's history is of orders", async () => {
    const { rows } = await analyse(lines, "forecast", { measure: { fn: "sum", column: "Order Total" }, time: "Month" });
    expect(rows.slice(0, 12).map((row) => row[1])).toEqual(range(12).map((at) => totals[2 * at] + totals[2 * at + 1]));
  });
});

test("a change is split only into parts that add up", async () => {
  const { columns, rows } = await analyse(shop, "explain_change", CHANGE);
  expect(columns[0].name).toBe("Region");
  expect(sumOf(rows, (row) => row[2] - row[1])).toBe(sum(orders.slice(30)) - sum(orders.slice(0, 30)));
});

test.each([
  ["explain_change", { ...CHANGE, by: "Item" }, refusal("stat-splits-repeat", 422)],
  ["explain_change", { ...CHANGE, by: "Tags" }, refusal("stat-list-overlaps", 400)],
  ["compare_groups", { column: "Revenue", by: "Tags" }, refusal("stat-list-overlaps", 400)],
  ["compare_groups", { column: "Revenue", by: "Region", control: ["Item"] }, refusal("stat-splits-repeat", 422)],
  ["key_drivers", { column: "Tags" }, refusal("stat-list-overlaps", 400)],
])("%s refuses %j", (tool, args, error) => expect(analyse(shop, tool, args)).rejects.toMatchObject(error));
