import { expect, test } from "vitest";
import { formatCell, formatCompact } from "./format";

const number = { type: "number" };
const dollars = { ...number, format: { style: "currency", symbol: "$" } };
const percent = { ...number, format: { style: "percent" } };

test.each([
  [81250.1875, number, "81,250.19", "81,250.19"],
  [-0.001, number, "-0.001", "-0.001"],
  [0.00031234, number, "0.000312", "0.000312"],
  [3.2e-12, number, "3.2E-12", "3.2E-12"],
  [4.56e25, number, "4.56E25", "4.56E25"],
  [410.5, { ...number, source: "UnitPrice" }, "410.50", "410.50"],
  [410.5, { ...number, source: "销售额" }, "410.50", "410.50"],
  [33.5, { ...number, source: "Age" }, "33.5", "33.5"],
  [0, { ...number, pValue: true }, "< 0.001", "< 0.001"],
  [0.5, { ...number, pValue: true }, "0.500", "0.500"],
  [-1234.5, dollars, "-$1,234.50", "-$1,234.50"],
  [80, { type: "integer", format: { style: "currency", symbol: "元" } }, "80元", "80元"],
  [363_599.6, { ...number, format: { style: "duration" } }, "101:00:00", "101:00:00"],
  [-5.25, { ...number, format: { style: "duration" } }, "-0:00:05.25", "-0:00:05.25"],
  [0.20628, percent, "20.6%", "20.6%"],
  [0.9998, percent, "99.98%", "99.98%"],
  [2024, { type: "integer", name: "Model Year" }, "2024", "2024"],
  [1200345, { type: "integer", name: "CustomerID" }, "1200345", "1200345"],
  [12000, { type: "integer", source: "CustomerID", fn: "count_distinct" }, "12,000", "12,000"],
  [5000, { type: "integer", name: "Pay per year" }, "5,000", "5,000"],
  ["9007199254740993", { type: "integer" }, "9007199254740993", "9007199254740993"],
  [30, { type: "integer", binWidth: 10 }, "30–39", "30–39"],
  [-0.5, { ...number, binWidth: 0.5 }, "-0.5 – 0", "-0.5 – 0"],
  [7, { type: "integer", grain: "weekday" }, "Sunday", "周日"],
  ["2024-03-01", { type: "date", grain: "month" }, "Mar 2024", "2024年3月"],
  ["2024-04-01", { type: "date", grain: "quarter" }, "Q2 2024", "2024年第2季度"],
  ["2024-03-15T09:30:00", { type: "datetime" }, "2024-03-15 09:30", "2024-03-15 09:30"],
  [true, { type: "boolean" }, "Yes", "是"],
  [null, number, "(blank)", "（空）"],
])("%j as %j", (cell, style, english, chinese) => {
  expect([formatCell(cell, style, "en"), formatCell(cell, style, "zh")]).toEqual([english, chinese]);
});

test("an axis counts in thousands in English and in 万 and 亿 in Chinese", () => {
  expect([1_250_000, 3e8].map((value) => formatCompact(value, dollars, "en"))).toEqual(["$1.25M", "$300M"]);
  expect([1_250_000, 3e8].map((value) => formatCompact(value, number, "zh"))).toEqual(["125万", "3亿"]);
});
