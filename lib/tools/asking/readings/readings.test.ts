import { expect, test } from "vitest";
import { datasetFromText } from "@/test/datasets";
import { plan, run } from "@/test/planner";

// Ann: 100 + 50, 30 and 20. Bo: 400 and 10. Cy: 60. Di: 5.
const shop = await datasetFromText(
  "lines.csv",
  `Order ID,Order Date,Ship Date,Customer,Region,Product,Sales,Cost
1,2023-02-01,2023-02-03,Ann,East,Desk,100,60
1,2023-02-01,2023-02-03,Ann,East,Lamp,50,20
2,2023-08-10,2023-08-20,Bo,West,Desk,400,300
3,2023-03-05,2023-03-06,Cy,West,Lamp,60,30
4,2024-02-01,2024-02-05,Ann,East,Lamp,30,10
5,2024-03-01,2024-03-02,Bo,West,Desk,10,5
6,2024-06-20,2024-06-26,Ann,East,Pen,20,5
7,2024-06-30,2024-07-02,Di,East,Pen,5,1`,
);
const staff = await datasetFromText(
  "staff.csv",
  "Name,Team,Age,Salary\nAl,Red,25,10\nBo,Red,30,30\nCy,Blue,39,50\nDi,Blue,40,70\nEd,Blue,61,90",
);
const round = (cell) => (typeof cell === "number" ? Number(cell.toFixed(3)) : cell);

test.each(
  [
    ["median order value", [[30]]],
    ["sales on weekends vs weekdays", [[65, 610]]],
    ["周末和工作日的销售额对比", [[65, 610]]],
    ["sales on Wednesday vs Thursday", [[150, 450]]],
    ["sales of Desk vs other products in 2023", [[500, 110]]],
    ["average order sales", [[96.429]]],
    [
      "median sales per customer by region",
      [
        ["West", 235],
        ["East", 102.5],
      ],
    ],
    ["平均每个客户下几单", [[1.75]]],
    ["what share of sales comes from the top 2 customers", [[0.904, 610]]],
    ["which products account for more than 50% of sales", [["Desk", 510, 0.756]]],
    ["销售额占比低于10%的产品", [["Pen", 25, 0.037]]],
    ["difference between the lowest and highest sales", [[400, 5, 395]]],
    ["how many customers have more than 1 order", [[2]]],
    ["下单超过2次的客户有多少", [[1]]],
    ["只下过一单的客户有多少个", [[2]]],
    ["how many customers have sales over 120", [[2]]],
    ["how many customers bought both Desk and Lamp", [[1]]],
    ["how many customers only bought Desk", [[1]]],
    ["how many customers never bought Lamp", [[2]]],
    ["which customers bought in 2023 but not in 2024", [["Cy", 1]]],
    ["买过Lamp但没买过Desk的客户有多少", [[1]]],
    ["percentage of customers in the East", [[0.5, 2, 4]]],
    ["2023年买过、2024年没再买的客户有多少", [[1]]],
    ["how many customers have sales under 100", [[2]]],
    ["销售额最高的两个客户占了多少比例", [[0.904, 610]]],
    ["top 25% of customers by sales", [["Bo", 410, 0.25]]],
    ["2023年前两个季度销售额", [[210]]],
    ["2023年3到8月的销售额", [[460]]],
    [
      "cost by region",
      [
        ["West", 335],
        ["East", 96],
      ],
    ],
    [
      "各地区成本占销售额的比例",
      [
        ["West", 335, 470, 0.713],
        ["East", 96, 205, 0.468],
      ],
    ],
    ["how many months had sales over 100", [[2]]],
    ["median days from order date to ship date in the West", [[1]]],
    ["YTD sales vs the same period last year", [[65, 210, -145, -0.69]]],
    ["which region's sales fell fastest from 2023 to 2024", [["West", 10, 460, -450, -0.978]]],
    [
      "sales minus cost by region",
      [
        ["West", 470, 335, 135],
        ["East", 205, 96, 109],
      ],
    ],
    ["cost as a percentage of sales", [[431, 675, 0.639]]],
    [
      "how many orders by sales: under 50, 50-120, over 120",
      [
        ["< 50", 4],
        ["50–120", 1],
        ["> 120", 2],
      ],
    ],
    [
      "average salary by age: under 30, 30-39, 40 and over",
      [
        ["< 30", 10],
        ["30–39", 40],
        ["≥ 40", 80],
      ],
      staff,
    ],
    ["how many people earn more than their team's average", [[2]], staff],
    ["average age of the top 2 by salary", [[50.5]], staff],
    ["how many teams have an average salary over 50", [[1]], staff],
    [
      "rank products by sales within each region",
      [
        ["East", "Desk", 100, 1],
        ["East", "Lamp", 80, 2],
        ["East", "Pen", 25, 3],
        ["West", "Desk", 410, 1],
        ["West", "Lamp", 60, 2],
      ],
    ],
  ].map(([question, rows, dataset = shop]) => ({ question, rows, dataset })),
)("$question", async ({ question, rows, dataset }) => {
  const planned = await plan(dataset, question);
  expect(planned.kind).toBe("calls");
  expect((await run(dataset, planned.calls[0])).rows.map((row) => row.map(round))).toEqual(rows);
});
