import { expect, it } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { updateMeanings } from "@/lib/datasets/repository";
import { runTool } from "@/lib/tools/run-tool";
import { datasetFromText } from "@/test/datasets";
import { readFormula, writeFormula } from "./metric-formula";

const dataset = await datasetFromText(
  "orders.csv",
  "Order ID,Sales,Cost,Price (USD),km/h,Count,销售额,Day\nA,100,60,2,5,1,7,2024-01-05\nA,50,30,4,6,2,8,2024-01-20\nB,150,90,6,7,3,9,2024-03-31\n",
);
const columns = dataset.tables[0].columns.map(({ name }) => name);

it.each([
  ["sum(Cost) / sum(Sales)", 0.6],
  ["sum of cost over sum of sales", 0.6],
  ["=SUM([Sales] - Cost) / SUM(Sales)", 0.4],
  ["sum(-Sales) / sum(Sales)", -1],
  ["sum(Sales) / count(distinct Order ID)", 150],
  ["sum(Sales) / count(*)", 100],
  ['avg(Price (USD) * "km/h")', 76 / 3],
  ["sum(Sales) / month(Day)", 150],
  ["count() / days(Day)", 1],
  ["求和(Sales) / 季度数(Day)", 300],
  ["max(km/h)", 7],
  ["count()", 3],
  ["sum(count)", 6],
  ["percentile(Sales, 25)", 75],
  ["求和（销售额）÷ 求和（Count）", 4],
])("%s computes %d, and reads back the same", async (text, expected) => {
  const definition = readFormula(text, columns);
  const changed = await updateMeanings(dataset.id, () => ({
    metrics: [{ name: "m", table: "orders", ...definition }],
  }));
  const call = { tool: "query", args: { measures: [{ fn: "metric", column: "m" }] } };
  expect((await runTool(changed, call, { user: LOCAL_USER })).rows[0][0]).toBeCloseTo(expected, 12);
  expect(readFormula(writeFormula(definition), columns)).toEqual(definition);
});

it.each([
  "Sales",
  "sum(Sales) - sum(Cost)",
  "sum(Sales) / avg(Cost)",
  "sum(Sales) / 2",
  "sum(Sales",
  "sum(Sales, 2)",
  "wish(Sales)",
  "months(Day)",
  "sum(Sales) / months()",
])("does not take %s for something else", (text) => expect(readFormula(text, columns)).toBeUndefined());
