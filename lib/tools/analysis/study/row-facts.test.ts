import { expect, test } from "vitest";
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

test("highlights leave out lists and repeated amounts", async () => {
  expect(JSON.stringify((await analyse(shop, "highlights", {})).rows)).not.toMatch(/Tags|Revenue/);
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
  ["key_drivers", { column: "Tags" }, refusal("stat-list-overlaps", 400)],
])("%s refuses %j", (tool, args, error) => expect(analyse(shop, tool, args)).rejects.toMatchObject(error));
