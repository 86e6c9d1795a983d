import { expect, test } from "vitest";
import { datasetFromText } from "@/test/datasets";
import { plan, run, sketch } from "@/test/planner";

const days = Array.from({ length: 1025 }, (_, at) => new Date(Date.UTC(2023, 0, 1 + at)).toISOString().slice(0, 10));
const lines = days.map((day, at) => `${day},${["East", "West"][at % 2]},${100 + (at % 17)},${at % 5}`);
// The last day is 21 October 2025.
const shop = await datasetFromText("shop.csv", `Day,Region,Sales,Profit\n${lines.join("\n")}`);
const fiscal = { ...shop, meanings: { ...shop.meanings, fiscalYearStart: 4 } };

test.each([
  [shop, "sales 2023 vs 2024", "why?", "2023 2024"],
  [shop, "sales 2024 vs 2025", "why?", "2024 2025"],
  [shop, "sales by year", "为什么", "2023 2024"],
  [shop, "sales by quarter", "why did sales change?", "2024-Q3 2025-Q3"],
  [shop, "sales by region and month in 2024", "why?", "2024-11 2024-12"],
  [shop, "monthly sales in East", "why?", "2024-09 2025-09 where Region eq East"],
  [shop, "销售额环比", "为什么", "2025-08 2025-09"],
  [shop, "sales in March 2024", "why?", "2024-02 2024-03"],
  [shop, "sales in the latest month", "why?", "2025-09 2025-10"],
  [shop, "sales in March 2024 year over year", "why?", "2023-03 2024-03"],
  [shop, "which region's sales grew fastest in 2024", "why?", "2023 2024"],
  [shop, "profit by quarter", "why did sales change?", "2025-09 2025-10"],
  [fiscal, "sales by fiscal year", "why?", "FY2024 FY2025"],
  [fiscal, "sales by fiscal quarter", "why?", "FY2025-Q2 FY2026-Q2"],
])("%#: “why?” is about the change that the answer told of", async (dataset, first, question, periods) => {
  const [previous] = (await plan(dataset, first)).calls;
  const planned = await plan(dataset, question, { previous, result: await run(dataset, previous) });
  expect(sketch(planned)).toBe(`explain_change sum(Sales) Day ${periods}`);
  expect((await run(dataset, planned.calls[0])).rowCount).toBeGreaterThan(0);
});
