import { expect, test } from "vitest";
import { range } from "@/lib/base/lists";
import { csv } from "@/test/business";
import { datasetFromTables, datasetFromText } from "@/test/datasets";
import { call, query } from "@/test/query/ask";

// Bo's second row is a refund, and the data stops in the middle of March.
const shop = await datasetFromText(
  "shop.csv",
  `Order ID,Date,Customer,Region,Product,Sales
A1,2024-01-01,Ada,East,Desk,100
A1,2024-01-01,Ada,East,Lamp,20
A2,2024-01-09,Bo,West,Desk,90
A2,2024-01-09,Bo,West,Lamp,25
R2,2024-02-02,Bo,West,Desk,-90
R2,2024-02-02,Bo,West,Lamp,-25
A3,2024-02-12,Ada,East,Pen,
A4,2024-02-20,Cy,West,Pen,30
A5,2024-03-10,Di,,Desk,5`,
);
const customers = (args) => call(shop, "customers", args);

test("a refund is no purchase, but amounts are net of it", async () => {
  expect((await customers({ show: "repeat" })).rows).toEqual([[0.25, 1, 4]]);
  expect((await customers({ show: "lost", period: "2024-02" })).rows).toEqual([[2, 1, 1, 0.5, 0.5]]);
  const { rows } = await customers({ show: "new", period: "2024-02", amount: "Sales" });
  expect(rows[0].slice(0, 4)).toEqual([30, -115, 1, 1]);
  const segments = (await customers({ show: "rfm" })).rows;
  const total = (of) => segments.reduce((sum, row) => sum + of(row), 0);
  expect([total((row) => row[2]), total((row) => row[1] * row.at(-1))]).toEqual([155, 5]);
});

test("pairs are of all the baskets that were bought, whichever items are asked about", async () => {
  const filters = [{ column: "Product", op: "in", values: ["desk", "Lamp"] }];
  const { rows } = await call(shop, "baskets", { item: "Product", filters });
  expect(rows).toEqual([["Desk", "Lamp", 2, 0.4, expect.closeTo(2 / 3), expect.closeTo(5 / 3)]]);
});

test("a period that is still going on is no trend", async () => {
  const lost = await customers({ show: "lost", grain: "month" });
  expect(lost.summary).toMatch(/^2 of the 2 customers in Feb 2024 \(100%\) have not come back so far/);
  expect(lost.summary).toContain("So far in Mar 2024");
  expect((await customers({ show: "cohorts", grain: "month" })).summary).toMatch(/^50% .* 1 of the 2 customers/);
});

test("shares of orders by product would not add up", async () => {
  const measure = { fn: "count_distinct", column: "Order ID" };
  await expect(call(shop, "pareto", { by: ["Product"], measure })).rejects.toMatchObject({
    detail: { code: "pareto-overlaps" },
  });
  expect((await call(shop, "pareto", { by: ["Customer"], measure })).rowCount).toBe(4);
});

test("rows with no region are not the worst region", async () => {
  const { summary } = await query(shop, {
    groupBy: [{ column: "Region" }],
    measures: [{ fn: "sum", column: "Sales" }],
  });
  expect(summary).toMatch(/West the lowest/);
});

test("an invoice's lines are no duplicates of each other", async () => {
  const books = await datasetFromTables({
    "ledger.csv": "Invoice No,Item,Invoice Total\nI1,a,50\nI1,b,50\nI2,a,70\nI2,b,70\nI3,a,9",
    "bank.csv": "Invoice No,Paid\nI1,50\nI2,60\nI3,9",
  });
  const args = { table: "ledger", right: "bank", amount: "Invoice Total", rightAmount: "Paid" };
  const { rows, columns } = await call(books, "reconcile", args, "zh");
  expect(rows.map(([status, ...rest]) => [columns[0].words[status].zh, ...rest.slice(0, 4)])).toEqual([
    ["一致", 2, 59, 59, 0],
    ["不一致", 1, 70, 60, 10],
  ]);
});

test("those to whom a question does not apply have not answered it", async () => {
  const answers = range(10).map((at) => [at, `${at}.0`, ["Agree", "Agree", "Agree", "Disagree", "N/A"][at % 5]]);
  const pulse = await datasetFromText("pulse.csv", csv("ID,Would recommend,Support", answers));
  expect((await call(pulse, "survey", { show: "agree", question: "Support" })).rows).toEqual([[0.75, 6, 8]]);
  expect((await call(pulse, "survey", { show: "nps" })).rows[0][0]).toBe(-60);
});
