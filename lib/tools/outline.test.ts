import { expect, test } from "vitest";
import { readStep } from "@/lib/plan/reading";
import { datasetFromTables, datasetFromText } from "@/test/datasets";
import { query } from "@/test/query/ask";
import { outlineOf } from "./outline";

const dataset = await datasetFromText(
  "shop.csv",
  "Day,Branch,Takings\n2024-01-05,Harbour,100\n2024-02-20,Harbour,80\n2024-02-03,Hillside,20\n",
);
const monthly = {
  name: "monthly",
  table: "shop",
  calculated: [{ name: "Shout", formula: "upper(Branch)" }],
  groupBy: [{ column: "Day", grain: "month" }, { column: "Branch" }],
  measures: [{ fn: "sum", column: "Takings", as: "taken" }],
};
const outline = (plan) => outlineOf(dataset, { tool: "query", plan }, "en");
const typed = ({ columns }) => columns.map(({ name, type }) => `${name} ${type}`);

test("each step reaches what the binder gives it, with the types of its formulas", async () => {
  const join = [{ table: "monthly", on: [{ left: "Branch", right: "Branch" }] }];
  const { parts } = await outline({ steps: [monthly], table: "shop", join });
  expect(parts.map(typed)).toEqual([
    ["Day date", "Branch text", "Takings integer", "Shout text"],
    ["Day date", "Branch text", "Takings integer", "monthly.Day date", "taken integer"],
  ]);
  for (const { name } of parts[1].columns)
    expect((await query(dataset, { steps: [monthly], table: "shop", join, select: [name] })).rowCount).toBe(5);
});

test("a plan that no longer fits still reaches its table, so that it can be mended", async () => {
  const { reach, onTop } = await outline({ table: "shop", calculated: [{ name: "Net", formula: "Takings - Rent" }] });
  expect([typed(reach), onTop]).toEqual([["Day date", "Branch text", "Takings integer"], undefined]);
});

test("a result can be summarised under the names of its chips", async () => {
  const { onTop } = await outline({ groupBy: [{ column: "Branch" }], measures: [{ fn: "sum", column: "Takings" }] });
  expect(typed(onTop.reach)).toEqual(["Branch text", "total Takings integer"]);
  const { rows } = await query(dataset, { steps: [onTop.step], measures: [{ fn: "avg", column: "total Takings" }] });
  expect(rows).toEqual([[100]]);
});

test("a step reads as one line", () => {
  const step = {
    ...monthly,
    filters: [{ column: "Takings", op: "gt", value: 1000 }],
    join: [{ table: "refunds", kind: "anti", on: [{ left: "Branch", right: "Branch" }] }],
  };
  expect(readStep(step).en).toBe(
    "taken by Day (month), Branch from shop, that never appear in refunds (by Branch), where Takings is over 1,000",
  );
});

test("tables side by side reach all of the first, and the other's figure", async () => {
  const both = await datasetFromTables({
    "shop.csv": "Branch,Item,Takings\nHarbour,Tea,100\nHarbour,Cake,5\n",
    "goals.csv": "Branch,Goal\nHarbour,150\nHarbour,10\n",
  });
  const measures = ["Takings", "Goal"].map((column) => ({ fn: "sum", column }));
  const { reach } = await outlineOf(both, { tool: "query", plan: { table: "shop", measures } }, "en");
  expect(reach.columns.map(({ name }) => name)).toEqual(["Branch", "Item", "Takings", "Goal"]);
});

test("an amount that is counted once is a guess to show", async () => {
  const lines = Array.from(
    { length: 80 },
    (_, at) => `O${at >> 1},I${at % 2},${(at >> 1) + (at % 2)},${2 * (at >> 1) + 1}`,
  );
  const orders = await datasetFromText("lines.csv", ["Order ID,Item,Price,Order Total", ...lines].join("\n"));
  const plan = { measures: [{ fn: "sum", column: "Order Total" }] };
  expect((await outlineOf(orders, { tool: "query", plan }, "en")).guesses).toEqual([
    { table: "lines", column: "Order Total", per: "Order ID" },
  ]);
});
