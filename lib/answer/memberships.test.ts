import { expect, test } from "vitest";
import { datasetFromText } from "@/test/datasets";
import { query } from "@/test/query/ask";

const shop = await datasetFromText(
  "shop.csv",
  "Customer,Product\nAda,Desk\nAda,Lamp\nBo,Desk\nBo,Desk\nCy,Lamp\nCy,Pen\nDi,Desk\nDi,Lamp\nDi,Pen",
);
const rowsOf = (value) => ({ fn: "count", filters: [{ column: "Product", op: "eq", value }], as: value });
const measures = [...["Desk", "Lamp", "Pen"].map(rowsOf), { fn: "count", as: "all" }];
const steps = [{ name: "each", table: "shop", groupBy: [{ column: "Customer" }], measures }];
const has = (column) => ({ column, op: "gt", value: 0 });

test.each([
  [
    { filters: [has("Desk"), has("Lamp")], select: ["Customer", "Desk"], sort: [{ column: "Customer" }] },
    "2 customers have both Desk and Lamp. They are Ada and Di.",
    "同时有Desk和Lamp的客户共2位。分别是Ada和Di。",
  ],
  [
    { filters: [has("Desk"), { column: "Pen", op: "eq", value: 0 }], measures: [{ fn: "count" }] },
    "2 customers have Desk but no Pen.",
    "有Desk但没有Pen的客户共2位。",
  ],
  [
    { measures: [{ fn: "rate", filters: [{ column: "Desk", op: "eq", otherColumn: "all" }] }] },
    "25% of customers have only Desk (1 of 4).",
    "客户中，只有Desk的占25%（1/4）。",
  ],
  [
    { filters: [has("Pen")], measures: [{ fn: "rate", filters: [has("Desk")] }] },
    "50% of customers with Pen also have Desk (1 of 2).",
    "有Pen的客户中，有Desk的占50%（1/2）。",
  ],
])("%j", async (plan, english, chinese) => {
  expect((await query(shop, { steps, ...plan })).summary).toBe(english);
  expect((await query(shop, { steps, ...plan }, "zh")).summary).toBe(chinese);
});
