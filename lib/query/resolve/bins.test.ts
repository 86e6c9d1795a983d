import { expect, test } from "vitest";
import { exclude, keepOnly, keysOf } from "@/lib/present/drill";
import { formatCell } from "@/lib/present/format";
import { analyse, tableOf } from "@/test/analysis";
import { call, noteCodes, query } from "@/test/query/ask";

const bulk = Array.from({ length: 200 }, (_, at) => at / 2);
const table = (values: (number | string)[]) =>
  tableOf(
    "Line,Amount",
    values.map((value, at) => [at, value]),
  );
const skewed = await table([...bulk, -4000, 900, 25_000, ""]);
const histogram = { groupBy: [{ column: "Amount", bins: 10 }] };

test("long tails get open-ended bins, and every row is still counted", async () => {
  const { rows, columns, notes, sql } = await query(skewed, histogram);
  const bins = rows.map(([cell, count]) => [formatCell(cell, columns[0], "en"), count]);
  expect(bins).toHaveLength(13);
  expect(bins.slice(0, 2)).toEqual([
    ["< 0", 1],
    ["0–10", 20],
  ]);
  expect(bins.slice(-3)).toEqual([
    ["90–100", 20],
    ["≥ 100", 2],
    ["(blank)", 1],
  ]);
  expect(notes[0].message).toContain("every value under 0, and the last bin takes in every value from 100 up");
  expect((await call(skewed, "run_sql", { sql })).rows).toEqual(rows);
});

test("an open-ended bin leads to all of its rows", async () => {
  const { rows, columns, plan } = await query(skewed, histogram);
  const figure = { columns, row: rows.at(-2), column: 1 };
  const behind = await query(skewed, keepOnly({}, keysOf(plan, figure)));
  expect(behind.rows.map(([, amount]) => amount)).toEqual([900, 25_000]);
  expect(behind.summary).toContain("Amount is ≥ 100");
  expect((await query(skewed, exclude({}, keysOf(plan, figure)))).rowCount).toBe(202);
});

test("bins are equal without a long tail, or where their width is given", async () => {
  expect(noteCodes(await query(await table([...bulk, 250]), histogram))).toEqual([]);
  const { rows } = await query(skewed, { groupBy: [{ column: "Amount", binWidth: 1000 }] });
  expect(rows.map(([edge]) => edge)).toEqual([-4000, 0, 25_000, null]);
});

test("whole numbers in bins of one keep their own bins", async () => {
  const { rows } = await query(await table([...bulk.map((value) => Math.floor(value / 25)), -90, 90]), histogram);
  expect(rows).toEqual([
    [-1, 1],
    [0, 50],
    [1, 50],
    [2, 50],
    [3, 50],
    [4, 1],
  ]);
});

test.each(["profile", "outliers"])("%s says that its histogram has open-ended bins", async (tool) => {
  expect((await analyse(skewed, tool, { column: "Amount" })).codes).toContain("bins-open-ended");
});
