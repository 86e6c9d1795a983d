import fc from "fast-check";
import { expect, test } from "vitest";
import { sum, unique } from "@/lib/base/lists";
import { asked, csv, onBoard, rounded } from "@/test/business";
import { datasetFromTables } from "@/test/datasets";
import { drill, follow } from "@/test/drill";
import { call } from "@/test/query/ask";

const dataset = await datasetFromTables({
  "ledger.csv": `Invoice No,Booked,Site,Total
A,2024-01-02,X,10\nB,2024-01-03,X,20.5\nC,2024-01-04,Y,30\nC,2024-01-05,Y,30\nD,2024-01-06,Y,40\nE,2024-02-01,X,5\nE,2024-02-02,X,5`,
  "bank.csv": `Line ID,Reference,Paid,Amount
1,A,2024-01-02,10\n2,B,2024-01-04,20\n3,C,2024-01-04,30\n4,E,2024-02-03,10\n5,F,2024-02-04,7`,
});
const reconcile = (args, locale = "en") => call(dataset, "reconcile", args, locale);

test("finds the key by its values, and accounts for the whole difference", async () => {
  const result = await reconcile({});
  expect(result.settled).toMatchObject({
    keys: ["Invoice No"],
    rightKeys: ["Reference"],
    amount: "Total",
    rightAmount: "Amount",
  });
  expect(result.rows).toEqual([
    ["Matched", 3, 50, 50, 0, 4, 3],
    ["Different", 1, 20.5, 20, 0.5, 1, 1],
    ["Only in ledger", 1, 40, 0, 40, 1, 0],
    ["Only in bank", 1, 0, 7, -7, 0, 1],
    ["Duplicated in ledger", 1, 30, 0, 30, 1, 0],
  ]);
  expect(result.totals).toEqual([null, 7, 140.5, 77, 63.5, 7, 5]);
  expect(result.summary).toMatch(/^The total of ledger is 63.50? higher than that of bank/);
  expect((await reconcile({}, "zh")).summary).toContain("仅bank有 1 笔");
});

test("an invoice's lines carry its total once, but one that is booked twice is duplicated", async () => {
  const statuses = async (invoices) => {
    const both = await datasetFromTables({ "invoices.csv": invoices, "bank.csv": "Invoice No,Amount\nA,10\nB,20" });
    const { rows } = await call(both, "reconcile", { table: "invoices", keys: ["Invoice No"], amount: "Total" });
    return rows.map((row) => row.slice(0, 3));
  };
  expect(await statuses("Invoice No,Item,Total\nA,Pen,10\nA,Ink,10\nB,Pen,20")).toEqual([["Matched", 2, 30]]);
  expect(await statuses("Entry ID,Invoice No,Total\n1,A,10\n2,A,10\n3,B,20")).toEqual([
    ["Matched", 2, 30],
    ["Duplicated in invoices", 1, 10],
  ]);
});

test("lists the entries of a status", async () => {
  expect((await reconcile({ show: "only_right" })).rows).toEqual([[5, "F", "2024-02-04", 7]]);
  expect((await reconcile({ show: "different" })).rows).toEqual([["B", "Different", 20.5, 20, 0.5, 1, 1]]);
  expect((await reconcile({ show: "different", tolerance: 0.5 })).rows).toEqual([]);
});

test("an amount leads to its rows", async () => {
  const result = await reconcile({});
  const { rows } = await drill(dataset, result, result.rows[2], 2);
  expect((await follow(dataset, rows[0].call)).rows.map(([key]) => key)).toEqual(["D"]);
});

test("a filter narrows both tables or neither", async () => {
  const filters = [{ column: "Site", op: "eq", value: "X" }];
  await expect(reconcile({ filters })).rejects.toMatchObject({ detail: { code: "column-on-one-side" } });
  const { rows } = await onBoard(
    dataset,
    "reconcile",
    {},
    { period: "2024-02", categories: [{ column: "Site", values: ["Y"] }] },
  );
  expect(rows.map((row) => row.slice(0, 2))).toEqual([
    ["Matched", 1],
    ["Only in bank", 1],
  ]);
});

/** For each status, its entries and the two amounts. */
function byHand(left, right) {
  const found = new Map();
  const add = (status, ...figures) =>
    figures[0] > 0 &&
    found.set(
      status,
      figures.map((one, at) => one + (found.get(status)?.[at] ?? 0)),
    );
  for (const key of unique([...left, ...right].map(([one]) => one))) {
    const [ours, theirs] = [left, right].map((rows) => rows.filter(([one]) => one === key).map(([, amount]) => amount));
    const [a, b] = [sum(unique(ours)), sum(unique(theirs))];
    if (key === "") {
      add("Only in a", ours.length, sum(ours), 0);
      add("Only in b", theirs.length, 0, sum(theirs));
    } else if (ours[0] && theirs[0] && sum(ours) === sum(theirs)) add("Matched", 1, sum(ours), sum(theirs));
    else {
      add(!theirs[0] ? "Only in a" : !ours[0] ? "Only in b" : a === b ? "Matched" : "Different", 1, a, b);
      add("Duplicated in a", ours.length - unique(ours).length, sum(ours) - a, 0);
      add("Duplicated in b", theirs.length - unique(theirs).length, 0, sum(theirs) - b);
    }
  }
  return [...found].map(([status, figures]) => [status, ...figures]).sort();
}

test("agrees with a count by hand, with repeated and blank keys", async () => {
  const rows = fc.array(fc.tuple(fc.constantFrom("", ..."pqrstuv"), fc.constantFrom(1.25, 2.5, 5)), {
    minLength: 6,
    maxLength: 14,
    size: "max",
  });
  for (const [left, right] of fc.sample(fc.tuple(rows, rows), { seed: 1, numRuns: 6 })) {
    const both = await datasetFromTables({ "a.csv": csv("Ref,Amount", left), "b.csv": csv("Code,Amount", right) });
    const result = await call(both, "reconcile", { table: "a", keys: ["Ref"], rightKeys: ["Code"] });
    expect(rounded(result.rows.map((row) => row.slice(0, 4))).sort()).toEqual(byHand(left, right));
  }
});

test.each([
  [["Reconcile the ledger with the bank"], { show: "all" }],
  [["What is in the bank but not in the ledger?"], { show: "only_right", view: "entries" }],
  [["How many ledger entries are missing from the bank?"], { show: "only_left", view: "totals" }],
  [["ledger有但bank没有的记录"], { show: "only_left" }],
  [["对账", "哪些金额不一致？"], { show: "different" }],
])("%j", async (questions, args) => {
  expect(await asked(dataset, ...questions)).toMatchObject({ tool: "reconcile", args });
});
