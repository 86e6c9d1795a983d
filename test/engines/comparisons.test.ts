import { describe, expect, test } from "vitest";
import { range } from "@/lib/base/lists";
import { rounded } from "../business";
import { datasetFromTables } from "../datasets";
import { call } from "../query/ask";
import { csvOf, loadTable, type TestTable } from "./tables";
import { admin, connect, datasetOn, KINDS } from "./warehouses";

const table = (name: string, columns: Record<string, string>, rows: unknown[][]): TestTable => ({
  name,
  columns: Object.entries(columns).map(([name, type]) => ({ name, type })),
  rows,
});
const REGIONS = ["East", "east", "西", null];
const MONEY = "decimal(9, 2)";
const sale = (at: number) => [
  `r${at % 110}`,
  new Date(Date.UTC(2024, 0, 1 + ((at * 7) % 230))).toISOString().slice(0, 10),
  REGIONS[at % 4],
  at % 37,
  ["apple", "Bread", "_x", "张", "Éclair"][(at * at + (at >> 2)) % 5],
  ["visit", "cart", "buy"][(at + (at >> 3)) % 3],
  (((at % 110) * 1237) % 9001) / 100,
];
const TABLES = [
  table(
    "sales",
    {
      ref: "varchar",
      day: "date",
      region: "varchar",
      buyer: "integer",
      product: "varchar",
      step: "varchar",
      amount: MONEY,
    },
    range(120).map(sale),
  ),
  table(
    "goals",
    { month: "date", region: "varchar", target: MONEY },
    range(36).map((at) => [
      `2024-${String(1 + (at % 12)).padStart(2, "0")}-01`,
      REGIONS[Math.floor(at / 12)],
      100.5 + at * 3,
    ]),
  ),
  table("plans", { year: "integer", month: "varchar", budget: "integer" }, [
    [2024, "Jan", 700],
    [2024, "2月", 600],
    [2024, "三月", 650],
    [2024, "Dec", 1],
  ]),
  table("weeks", { week: "date", quota: "integer" }, [
    ["2024-01-07", 100],
    ["2024-01-14", 200],
  ]),
  table(
    "bank",
    { code: "varchar", paid: MONEY },
    range(100, 15).map((at) => [at % 50 ? `r${at}` : null, at % 9 ? sale(at)[6] : 1.5]),
  ),
];
const file = await datasetFromTables(Object.fromEntries(TABLES.map((one) => [`${one.name}.csv`, csvOf(one)])));

async function loadedOn(kind: (typeof KINDS)[number]) {
  await admin(kind, "create schema compared");
  for (const one of TABLES) await loadTable(kind, "compared", one);
  return datasetOn(await connect(kind), ...TABLES.map(({ name }) => ["compared", name]));
}
const data = Object.fromEntries(await Promise.all(KINDS.map(async (kind) => [kind, await loadedOn(kind)])));

const groupBy = [{ column: "region" }];
const goals = { table: "sales", actual: "amount", targetTable: "goals", target: "target" };
const books = {
  table: "sales",
  right: "bank",
  keys: ["ref"],
  rightKeys: ["code"],
  amount: "amount",
  rightAmount: "paid",
};
const pareto = { table: "sales", by: ["buyer"], measure: { fn: "sum", column: "amount" } };
const funnel = { table: "sales", column: "step", stages: ["visit", "cart", "buy"], who: "buyer" };

const CALLS: [tool: string, args: object][] = [
  ["against_target", goals],
  ["against_target", { ...goals, groupBy, only: "under" }],
  ["against_target", { ...goals, groupBy, view: "cumulative" }],
  ["against_target", { ...goals, groupBy, view: "left" }],
  ["against_target", { ...goals, groupBy, view: "periods_met" }],
  ["against_target", { ...goals, targetTable: "plans", target: "budget", groupBy: [{ column: "day" }] }],
  ["against_target", { ...goals, targetTable: "weeks", target: "quota", groupBy: [{ column: "day" }] }],
  ["against_target", { ...goals, targetTable: "sales", target: "buyer", groupBy }],
  ["reconcile", books],
  ["reconcile", { ...books, show: "unmatched" }],
  ["reconcile", { ...books, show: "only_right" }],
  ...["all", "top", "count", "classes"].map((view): [string, object] => ["pareto", { ...pareto, view }]),
  ["baskets", { table: "sales", item: "product", basket: "buyer" }],
  ["funnel", funnel],
  ["funnel", { ...funnel, counting: "any_order", groupBy }],
  ["funnel", { ...funnel, counting: "current" }],
  ["group_gap", { table: "sales", measure: { fn: "avg", column: "amount" }, column: "step", groupBy }],
];

describe.each(KINDS)("%s compares as a file does", (kind) => {
  test.each(CALLS)("%s %j", async (tool, args) => {
    const [expected, found] = [await call(file, tool, args), await call(data[kind], tool, args)];
    expect(expected.rowCount).toBeGreaterThan(0);
    expect(rounded(found.rows).sort(), found.sql).toEqual(rounded(expected.rows).sort());
  });
});
