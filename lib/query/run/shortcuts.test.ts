import { expect, test } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { engineFor } from "@/lib/datasets/engine-for";
import { runTool } from "@/lib/tools/run-tool";
import { datasetFromText } from "@/test/datasets";
import { query } from "@/test/query/ask";

// Large enough for every shortcut; each must give what the SQL that is shown gives.
const lines = Array.from(
  { length: 1_000_000 },
  (_, at) =>
    `${"abc"[at % 3]},${at < 3 ? "it's rare" : ["", "north", "south"][(at % 7) % 3]},${at % 11 ? ((at * 7919) % 999_983) / 100 : ""},${at % 41},${(at % 41) * 2.5 + (at % 997)}`,
);
const big = await datasetFromText("big.csv", ["Team,Site,Pay,Age,Score", ...lines].join("\n"));

test("figures from the profile and from a bracketed percentile are those of the plain aggregates", async () => {
  const measures = ["Pay", "Age"].flatMap((column) =>
    ["avg", "median", "percentile", "min", "max"].map((fn) => ({ fn, column, p: 90 })),
  );
  const { rows, sql, notes } = await query(big, { measures });
  const [plain] = (await engineFor(big).run(sql)).rows;
  expect(rows).toEqual([plain.map((figure) => expect.closeTo(figure, 7))]);
  expect(notes.map(({ message }) => message)).toEqual(["90,910 rows with a blank Pay are left out."]);
});

test.each([
  [{ column: "Age", op: "gt", value: 5 }],
  [{ column: "Pay", op: "lt", value: 7000 }],
  [
    { column: "Team", op: "eq", value: "a", or: 1 },
    { column: "Age", op: "gt", value: 20, or: 1 },
  ],
  [{ column: "Age", op: "eq", value: 5 }],
  [{ column: "Age", op: "gt", value: 99 }],
])("percentiles under a filter are those of the plain aggregates: %j", async (...filters) => {
  const measures = ["median", "percentile"].map((fn) => ({ fn, column: "Pay", p: 90 }));
  const { rows, sql } = await query(big, { measures, filters });
  const [plain] = (await engineFor(big).run(sql)).rows;
  expect(rows).toEqual([plain.map((figure) => figure && expect.closeTo(figure, 7))]);
});

test("a ranking within groups that skips hopeless rows keeps every tie", async () => {
  const { rowCount } = await query(big, { sort: [{ column: "Age" }], limit: 2, limitPer: "Team" });
  expect(rowCount).toBe(Math.ceil(1_000_000 / 41));
});

test.each([
  ["Score", "Age"],
  ["Age", "Pay"],
])("the correlation of %s and %s from the profile's sums is the engine's own", async (x, y) => {
  const { rows } = await runTool(big, { tool: "correlate", args: { x, y } }, { user: LOCAL_USER });
  const plain = await engineFor(big).run(
    `select corr(${y}, ${x}), regr_count(${y}, ${x}), regr_slope(${y}, ${x}) from big`,
  );
  const [r, , n, slope] = rows[0];
  expect([r, n, slope]).toEqual(plain.rows[0].map((figure) => expect.closeTo(figure, 9)));
});

test("a scatter's kept points are rows of the table, from all over it", async () => {
  const { chartData } = await runTool(big, { tool: "correlate", args: { x: "Score", y: "Age" } }, { user: LOCAL_USER });
  const remainders = chartData.rows.map(([score, age]) => score - age * 2.5);
  expect(remainders.every((remainder) => Number.isInteger(remainder) && remainder >= 0 && remainder < 997)).toBe(true);
  expect(new Set(remainders).size).toBeGreaterThan(500);
  expect(chartData.rows.length).toBeLessThan(1200);
});

const bySite = { groupBy: [{ column: "Site" }] };
const [count, totalScore, meanAge] = [{ fn: "count" }, { fn: "sum", column: "Score" }, { fn: "avg", column: "Age" }];

test.each([
  { ...bySite, measures: [count, totalScore, meanAge, { fn: "sum", column: "Age" }, { fn: "avg", column: "Score" }] },
  { ...bySite, measures: [meanAge], sort: [{ column: "Site" }] },
  { ...bySite, measures: [totalScore], sort: [{ measure: 0 }], limit: 2 },
  { ...bySite, measures: [count], having: [{ op: "gt", value: 10 }] },
  { ...bySite, measures: [count, { fn: "avg", column: "Pay" }] },
  { ...bySite, measures: [count], filters: [{ column: "Age", op: "gt", value: 20 }] },
  { groupBy: [{ column: "Team" }] },
])("with subtotals the answer is that of the rows: %j", async (plan) => {
  expect(big.tables[0].subtotals.map(({ by }) => by)).toEqual(["Team", "Site"]);
  const without = { ...big, tables: big.tables.map(({ subtotals: _, ...table }) => table) };
  const [quick, plain] = [await query(big, plan), await query(without, plan)];
  const near = (cell) => (typeof cell === "number" ? expect.closeTo(cell, 9) : cell);
  expect(quick).toEqual({ ...plain, id: quick.id, rows: plain.rows.map((row) => row.map(near)) });
});
