import { expect, test } from "vitest";
import { query } from "@/test/query/ask";
import { shopDataset } from "@/test/query/shop";

const shop = await shopDataset();
const byCustomer = { table: "orders", groupBy: [{ column: "customers.Name" }] };
const first = (desc) => ({ sort: [{ measure: 0, desc }], limit: 1 });

test("a ranking that blanks lead also names the first real group", async () => {
  const result = await query(shop, { ...byCustomer, measures: [{ fn: "sum", column: "Units" }], ...first(true) });
  expect(result.rows).toEqual([[null, 4]]);
  expect(result.summary).toContain("Leaving out blanks, Ann has the highest Units (3,");
});

test.each([
  ["the lowest total", { ...byCustomer, measures: [{ fn: "sum", column: "Amount" }], ...first(false) }, "Name Cy"],
  ["a count under a bound", { ...byCustomer, having: [{ op: "lt", value: 2 }] }, "Name Cy"],
  ["a group of the key", { table: "orders", groupBy: [{ column: "Customer" }], ...first(false) }, "Id 3"],
])("%s names the customer who has no orders", async (_, plan, who) => {
  expect((await query(shop, plan)).summary).toContain(`In customers, ${who} has none of these rows`);
});

test.each([
  ["the highest", { ...byCustomer, ...first(true) }],
  ["an average", { ...byCustomer, measures: [{ fn: "avg", column: "Amount" }], ...first(false) }],
  ["a filter on customers", { ...byCustomer, filters: [{ column: "Credit", op: "gt", value: 10 }], ...first(false) }],
])("%s misses nobody", async (_, plan) => expect((await query(shop, plan)).summary).not.toContain("Cy"));
