import { expect, it } from "vitest";
import { updateMeanings } from "@/lib/datasets/repository";
import { analyse } from "@/test/analysis";
import { datasetFromText } from "@/test/datasets";
import { formulaOf, measureOf } from "./measure-formula";

const dataset = await datasetFromText(
  "orders.csv",
  "Order ID,Sales,Cost,km/h,Count,销售额,Day\nA,100,60,5,1,7,2024-01-05\nA,50,30,6,2,8,2024-01-20\nB,150,90,7,3,9,2024-03-31\n",
);
const read = (text) => measureOf(text, (words) => dataset.tables[0].columns.some(({ name }) => name === words));
async function figureOf(definition) {
  const changed = await updateMeanings(dataset.id, () => ({
    metrics: [{ name: "m", table: "orders", ...definition }],
  }));
  return (await analyse(changed, "query", { measures: [{ fn: "metric", column: "m" }] })).rows[0][0];
}

it.each([
  ["sum(Cost) / sum(Sales)", 0.6, "sum"],
  ["sum(Sales) / count(distinct Order ID)", 150, "sum"],
  ["sum(Sales) / months(Day)", 150, "sum"],
  ['max("km/h")', 7, "max"],
  ["count(*)", 3, "count"],
  ["percentile(Sales, 25)", 75, "percentile"],
  ["SUM(Sales - Cost) / SUM(Sales)", 0.4, "formula"],
  ["sum(Sales) - sum(Cost)", 120, "formula"],
  ["sum(Sales) / avg(Cost)", 5, "formula"],
  ["求和（销售额）÷ 求和（Count）", 4, "formula"],
])("%s computes %d, and reads back the same", async (text, expected, fn) => {
  const measure = read(text);
  expect(measure.fn).toBe(fn);
  expect(await figureOf({ measure })).toBeCloseTo(expected, 12);
  expect(read(formulaOf(measure))).toEqual(measure);
});

it.each([
  [{ fn: "sum", column: "f(gain)", per: "Day", perFn: "month" }, 60],
  [{ fn: "percentile", column: "f(gain)", p: 25 }, 30],
])("the stored metric %j keeps its figure, also once it is edited", async (measure, expected) => {
  const calculated = [{ name: "f(gain)", formula: '"Sales" - "Cost"' }];
  expect(await figureOf({ measure, calculated })).toBe(expected);
  expect(await figureOf({ measure: read(formulaOf(measure, calculated)) })).toBe(expected);
});
