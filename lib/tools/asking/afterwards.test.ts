import { expect, test } from "vitest";
import { datasetFromText } from "@/test/datasets";
import { plan, run } from "@/test/planner";

const shop = await datasetFromText(
  "lines.csv",
  `Order ID,Order Date,Customer,Region,Sales
1,2024-01-05,Ann,East,100
1,2024-01-05,Ann,East,50
2,2024-01-10,Bo,West,400
3,2024-02-05,Cy,West,60
4,2024-02-06,Ann,East,30
5,2024-02-07,Bo,West,10
6,2024-02-20,Di,East,20`,
);
const sql = (select) => ({ tool: "run_sql", args: { sql: select } });
const byCustomer = sql("select Customer, sum(Sales) as total from lines where Sales > 10 group by 1 order by 2 desc");

async function chat(first, ...questions) {
  let call = typeof first === "string" ? (await plan(shop, first)).calls[0] : first;
  let result = await run(shop, call);
  for (const question of questions) {
    const planned = await plan(shop, question, { previous: call, result });
    if (planned.kind !== "calls") return planned.kind;
    [call] = planned.calls;
    result = await run(shop, call);
  }
  return result.rows.join(" ");
}

test.each([
  ["median order value", ["only East"], "30"],
  ["median order value", ["by month"], "2024-01-01,275 2024-02-01,25"],
  ["median order value", ["按地区", "only February"], "West,35 East,25"],
  ["how many customers have more than 1 order", ["only West"], "1"],
  ["how many customers have more than 1 order", ["which ones?"], "Ann,2 Bo,2"],
  ["which customers have more than 1 order", ["how many?"], "2"],
  ["which customers bought in January but not in February", ["only March"], "refusal"],
  [byCustomer, ["only East"], "Ann,180 Di,20"],
  [byCustomer, ["only East", "what about West?"], "Bo,400 Cy,60"],
  [byCustomer, ["only Bo"], "Bo,400"],
  [byCustomer, ["top 2"], "Bo,400 Ann,180"],
  [byCustomer, ["top 3", "how many?"], "3"],
  [byCustomer, ["有多少？"], "4"],
  [byCustomer, ["by month"], "2024-01-01,550 2024-02-01,110"],
  [sql("select Customer, sum(Sales * 2) as twice from lines group by 1"), ["by month"], "refusal"],
  [
    sql("select Customer, sum(Sales) filter (where Region = 'East') as east from lines group by 1"),
    ["by month"],
    "refusal",
  ],
  [sql("select Customer, sum(Sales) / 2 as half from lines group by 1"), ["by month"], "refusal"],
])("%j, then %j", async (first, questions, expected) => expect(await chat(first, ...questions)).toBe(expected));
