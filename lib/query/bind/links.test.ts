import { expect, test } from "vitest";
import { call, query } from "@/test/query/ask";
import { shopDataset } from "@/test/query/shop";

const shop = await shopDataset();
const sum = (column) => ({ fn: "sum", column });
const count = { fn: "count" };

test.each([
  [
    "a chain of keys, keeping rows with no match",
    { groupBy: [{ column: "Continent" }], measures: [sum("Amount")] },
    [
      ["Europe", 35.5],
      [null, 1],
    ],
  ],
  [
    "a measure's own table, though another is named",
    { table: "customers", groupBy: [{ column: "Country" }], measures: [sum("Amount")] },
    [
      ["FR", 35.5],
      [null, 1],
    ],
  ],
  [
    "each customer once, however many orders pass",
    { table: "orders", filters: [{ column: "Amount", op: "gt", value: 6 }], measures: [sum("Credit")] },
    [[100]],
  ],
  [
    "filters on orders hold for the same order",
    {
      table: "customers",
      filters: [
        { column: "Amount", op: "gt", value: 15 },
        { column: "Paid", op: "eq", value: true },
      ],
      measures: [count],
    },
    [[0]],
  ],
  [
    "distinct values of a related table",
    { table: "orders", measures: [{ fn: "count_distinct", column: "Country" }] },
    [[1]],
  ],
  [
    "a formula over two tables",
    { table: "orders", calculated: [{ name: "x", formula: "Units * Credit" }], measures: [sum("x")] },
    [[300]],
  ],
  [
    "a shared name, by its table, in file order",
    { table: "orders", select: ["Name", "customers.Name"] },
    [
      ["o1", "Ann"],
      ["o2", "Ann"],
      ["o3", "Bo"],
      ["o4", null],
    ],
  ],
  ["the table that has the columns", { select: ["Stars"] }, [[3]]],
])("%s", async (_, plan, rows) => {
  const result = await query(shop, plan);
  expect(result.rows).toEqual(rows);
  expect((await query(shop, result.plan)).rows).toEqual(rows);
  expect((await call(shop, "run_sql", { sql: result.sql })).rows).toEqual(rows);
});

test.each([
  [{ table: "orders", measures: [sum("Amount"), sum("Credit")] }, "join-counts-twice"],
  [{ table: "orders", calculated: [{ name: "x", formula: "Credit * 2" }], measures: [sum("x")] }, "join-counts-twice"],
  [{ table: "orders", filters: [{ column: "Credit", op: "gt", aggregate: "avg" }] }, "join-counts-twice"],
  [{ groupBy: [{ column: "Paid" }], measures: [sum("Credit")] }, "join-repeats-rows"],
  [{ table: "orders", groupBy: [{ column: "Stars" }] }, "table-not-related"],
])("%j is refused", async (plan, code) => {
  await expect(query(shop, plan)).rejects.toMatchObject({ status: 400, detail: { code } });
});

test("a key that has stopped being unique is refused", async () => {
  const doubled = await shopDataset({ countries: "Code,Continent\nFR,Europe\nFR,Africa\n" });
  const plan = { groupBy: [{ column: "Continent" }], measures: [sum("Amount")] };
  await expect(query(doubled, plan)).rejects.toMatchObject({ detail: { code: "key-not-unique" } });
});
