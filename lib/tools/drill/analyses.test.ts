import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { toResult } from "@/lib/results/view";
import { datasetFromTables } from "@/test/datasets";
import { drill, follow, total } from "@/test/drill";
import { call } from "@/test/query/ask";
import { runTool } from "../run-tool";

const sample = (...names) =>
  datasetFromTables(Object.fromEntries(names.map((name) => [`${name}.csv`, readFileSync(`data/${name}.csv`, "utf8")])));
const [sales, staff] = [await sample("sales", "targets"), await sample("staff")];
const cell = ({ columns }, row, name) => row[columns.findIndex((column) => column.name === name)];
const rowsOf = (dataset, { rows }, label) => follow(dataset, rows.find((option) => option.label === label).call);

async function onBoard(dataset, tool, args, within) {
  const tile = { ownerId: LOCAL_USER.id, within, sources: {} };
  return toResult(await runTool(dataset, { tool, args }, { user: LOCAL_USER, tile }), 1, "en");
}

test("a region's variance leads to its orders and its targets, on a board too", async () => {
  const groupBy = [{ column: "Region" }];
  const asked = await call(sales, "against_target", {
    groupBy,
    filters: [{ column: "Order Date", op: "period", value: "2024-Q2" }],
  });
  for (const result of [
    asked,
    await onBoard(sales, "against_target", { groupBy }, { period: "latest_quarter", categories: [] }),
  ]) {
    const [row] = result.rows;
    const offered = await drill(sales, result, row, "variance");
    const [sold, planned] = [await rowsOf(sales, offered, "sales"), await rowsOf(sales, offered, "targets")];
    expect(total(sold, "Sales") - total(planned, "Target")).toBeCloseTo(cell(result, row, "variance"), 6);
  }
  const { keep, exclude, splits } = await drill(sales, asked, asked.rows[0], "actual");
  expect([keep, exclude, splits[0].call].map(({ tool }) => tool)).toEqual(Array(3).fill("against_target"));
  expect((await follow(sales, keep)).rows).toEqual(asked.rows.slice(0, 1));
  expect((await follow(sales, exclude)).rows).toEqual(asked.rows.slice(1));
}, 60_000);

test("a month's leavers are rows of the staff file, and split into departments", async () => {
  const args = { show: "leavers", grain: "month" };
  const inSales = { period: "2025", categories: [{ column: "Department", values: ["Sales", "Engineering"] }] };
  for (const result of [await call(staff, "spans", args), await onBoard(staff, "spans", args, inSales)]) {
    const row = result.rows.toSorted((a, b) => b[1] - a[1])[0];
    const offered = await drill(staff, result, row, "leavers");
    expect(offered.rows.map(({ label }) => label)).toEqual(["staff"]);
    const people = await rowsOf(staff, offered, "staff");
    expect(people.rows.map((one) => cell(people, one, "Leave Date").slice(0, 7))).toEqual(
      Array(row[1]).fill(row[0].slice(0, 7)),
    );
    const parts = await follow(staff, offered.splits.find(({ label }) => label === "Department").call);
    expect(total(parts, "leavers")).toBe(row[1]);
  }
}, 60_000);

test("a cohort's cell leads to the orders of those who came back then", async () => {
  const result = await call(sales, "customers", { show: "cohorts" });
  const [, row] = result.rows;
  const orders = await rowsOf(sales, await drill(sales, result, row, "matching"), "sales");
  expect(new Set(orders.rows.map((one) => cell(orders, one, "Customer"))).size).toBe(cell(result, row, "matching"));
  expect(new Set(orders.rows.map((one) => cell(orders, one, "Order Date").slice(0, 7)))).toEqual(
    new Set(["2023-04", "2023-05", "2023-06"]),
  );
}, 60_000);

test("each status of a reconciliation leads to the rows of both tables that make its difference", async () => {
  const books = await datasetFromTables({
    "bank.csv": "Ref,Amount\nA1,10\nA2,20\nA2,20\nA3,30\nA5,55\n,4\n",
    "ledger.csv": "Invoice,Amount\nA1,10\nA2,20\nA3,33\nA4,40\n",
  });
  const result = await call(books, "reconcile", {
    table: "bank",
    right: "ledger",
    keys: ["Ref"],
    rightKeys: ["Invoice"],
  });
  for (const [row, keys] of [...result.rows.map((row) => [row]), [result.totals, 0]]) {
    const offered = await drill(books, result, row, "difference", { keys });
    const [left, right] = [await rowsOf(books, offered, "bank"), await rowsOf(books, offered, "ledger")];
    expect(total(left, "Amount") - total(right, "Amount")).toBe(cell(result, row, "difference"));
    expect(left.columns.map(({ name }) => name)).toEqual(["Ref", "Amount"]);
  }
}, 60_000);

const visits = await datasetFromTables({
  "visits.csv": `Order ID,Product,Stage,Score,Perks
A,pen,lead,10,gym; car
A,ink,trial,9,gym
A,pad,won,3,car
B,pen,lead,7,gym
B,ink,trial,,car; gym
C,pen,lead,2,
D,ink,trial,10,gym`,
});
const behind = async (tool, args, at, name) => {
  const result = await call(visits, tool, args);
  const { rows } = await drill(visits, result, result.rows[at], name);
  const lists = await Promise.all(rows.map((option) => follow(visits, option.call)));
  return lists.map((list) => list.rows.map((row) => `${row[0]} ${row[1]}`).sort());
};

test("a pair leads to the lines of both its items, in the baskets that hold both", async () => {
  expect(await behind("baskets", { item: "Product", least: 2 }, 0, "baskets")).toEqual([
    ["A ink", "A pen", "B ink", "B pen"],
  ]);
});

test("a funnel's stage leads to those who came to it, or where each has one row, to those at or past it", async () => {
  const args = { column: "Stage", stages: ["lead", "trial", "won"] };
  expect(await behind("funnel", { ...args, who: "Order ID", counting: "any_order" }, 1, "reached")).toEqual([
    ["A ink", "B ink"],
  ]);
  expect(await behind("funnel", { ...args, counting: "current" }, 1, "reached")).toEqual([
    ["A ink", "A pad", "B ink", "D ink"],
  ]);
});

test("a survey's figure leads to the answers that it counts", async () => {
  expect(await behind("survey", { show: "options", question: "Perks" }, 0, "respondents")).toEqual([
    ["A ink", "A pen", "B ink", "B pen", "D ink"],
  ]);
  expect(await behind("survey", { show: "nps", question: "Score" }, 0, "promoters")).toContainEqual([
    "A ink",
    "A pen",
    "D ink",
  ]);
});
