import { expect, test } from "vitest";
import { render } from "@/lib/present/messages";
import { datasetFromTables, datasetFromText } from "@/test/datasets";
import { query } from "@/test/query/ask";

const staff = await datasetFromText(
  "export.csv",
  `Employee ID,Name,Department,Hire Date,Termination Date,Salary
E1,Ann,Sales,2021-03-01,,60000
E2,Bo,Sales,2021-05-01,,81500
E3,Cy,Sales,2022-01-10,2023-06-30,50000
E4,Di,IT,2022-02-01,,98000
E5,Ed,IT,2022-12-31,,98040`,
);
const shop = await datasetFromTables({
  "orders.csv": `Order ID,Day,Region,Sales,Profit
1,2024-10-01,East,77320,7000
2,2024-10-01,West,90000,9000
3,2025-12-31,East,4382.97,1000
3,2025-12-31,East,100000,9000
4,2025-12-31,West,72000,8718`,
  "goals.csv": "Region,Goal\nEast,200000\nWest,150000",
});

const sales = { table: "orders", measures: [{ fn: "sum", column: "Sales" }] };
const [count, region] = [[{ fn: "count" }], { column: "Region" }];
const current = [{ column: "Termination Date", op: "blank" }];
const quarter = { column: "Day", grain: "quarter" };
const in2025 = { column: "Day", op: "period", value: "2025" };

test.each([
  [staff, { filters: current, measures: count }, "4 current employees.", "共有4名在职员工。"],
  [
    staff,
    { filters: [{ column: "Salary", op: "gt", value: 90000 }], measures: count },
    "2 employees whose Salary is over 90,000, or 40% of all 5.",
    "Salary大于90,000的员工共2名，占全部5名的40%。",
  ],
  [
    staff,
    { groupBy: [{ column: "Hire Date", grain: "year" }], measures: count },
    "There were 3 new employees in 2022, up 50% on 2021.",
    "2022年共有3名新入职员工，较2021年增长50%。",
  ],
  [
    staff,
    { groupBy: [{ column: "Salary", binWidth: 10000 }], measures: count },
    "Half of the employees earn between 60K and 98K; the median is 81.5K.",
    "半数员工的Salary在6万至9.8万之间，中位数为8.15万。",
  ],
  // Both would read 98K.
  [
    staff,
    { select: ["Name"], sort: [{ column: "Salary", desc: true }], limit: 2 },
    "Ed has the highest Salary (98,040), followed by Di (98,000).",
    "Ed的Salary最高（98,040），其次是Di（98,000）。",
  ],
  // "In 2021" would read as the pay of that year.
  [
    staff,
    { filters: [{ column: "Hire Date", op: "period", value: "2021" }], measures: [{ fn: "avg", column: "Salary" }] },
    "Average Salary among new employees in 2021 was 70,750.",
    "2021年新入职员工的平均Salary为70,750。",
  ],
  [
    shop,
    { ...sales, filters: [in2025, { ...region, op: "eq", value: "east" }] },
    "Total Sales for East in 2025 came to 104,382.97.",
    "2025年East的Sales合计为104,382.97。",
  ],
  // A sentence that named the year alone would hide the other filter.
  [
    shop,
    { ...sales, filters: [in2025, { column: "Profit", op: "lt", value: 2000 }] },
    "Total Sales came to 4,382.97.",
    "Sales合计为4,382.97。",
  ],
  [
    shop,
    { ...sales, groupBy: [quarter, region] },
    "East led on Sales in Q4 2025 with 104K, up 35% on a year before. West fell most (-20%).",
    "2025年第4季度，East的Sales最高，为10.4万，同比增长35%。West降幅最大（-20%）。",
  ],
  [
    shop,
    { ...sales, groupBy: [region] },
    "East has the highest Sales (182K, 53% of the total), and West the lowest (162K).",
    "East的Sales最高（18.2万，占53%），West最低（16.2万）。",
  ],
  // The year's name would claim the whole year.
  [
    shop,
    { ...sales, filters: [{ ...in2025, value: "2024-10" }], groupBy: [{ ...quarter, grain: "year" }] },
    "Total Sales in Oct 2024 came to 167,320.",
    "2024年10月的Sales合计为167,320。",
  ],
  [
    shop,
    { ...sales, filters: [{ ...in2025, value: "2024-10" }], groupBy: [{ ...quarter, grain: "year" }, region] },
    "West led on Sales in Oct 2024 with 90K.",
    "2024年10月，West的Sales最高，为9万。",
  ],
  [
    staff,
    { filters: [{ column: "Name", op: "eq", value: "Bo" }], select: ["Name", "Salary"] },
    "Salary for Bo is 81,500.",
    "Bo的Salary为81,500。",
  ],
  [
    staff,
    { filters: [{ column: "Salary", op: "gt", value: 200000 }], measures: count, test: { op: "gt", value: 0 } },
    "No. There are no employees whose Salary is over 200,000.",
    "否。没有Salary大于200,000的员工。",
  ],
  // Its rows are lines of orders.
  [shop, { table: "orders", measures: count }, "orders has 5 rows.", "orders共有5条记录。"],
  [shop, { table: "orders", measures: [{ fn: "count_distinct", column: "Order ID" }] }, "4 orders.", "共有4笔订单。"],
  [
    shop,
    { table: "orders", measures: [{ fn: "sum", column: "Profit", per: "Sales" }] },
    "Profit margin is 10.1%.",
    "利润率为10.1%。",
  ],
  [
    shop,
    { table: "orders", measures: [{ fn: "formula", formula: "sum(Profit) / sum(Sales)", as: "yield" }] },
    "Yield is 10.1%.",
    "yield为10.1%。",
  ],
  [
    shop,
    {
      steps: [{ name: "sold", ...sales, groupBy: [region] }],
      join: [{ table: "goals", on: [{ left: "Region", right: "Region" }] }],
      calculated: [{ name: "attainment", formula: "sum_Sales / Goal" }],
    },
    "West has the highest attainment (108%), and East the lowest (90.9%).",
    "West的attainment最高（108%），East最低（90.9%）。",
  ],
])("%#: the sentence leads with the answer", async (dataset, plan, english, chinese) => {
  const said = [await query(dataset, plan), await query(dataset, plan, "zh")];
  expect(said.map(({ summary }) => summary)).toEqual([english, chinese]);
});

test("the population is a line of its own, and names the stored rows behind a step", async () => {
  const pay = { filters: current, measures: [{ fn: "avg", column: "Salary" }] };
  expect((await query(staff, pay)).population).toBe("Based on the 4 employees where Termination Date is blank.");
  expect((await query(staff, pay, "zh")).population).toBe("基于Termination Date为空的4名员工。");
  const stepped = { steps: [{ name: "s", ...sales, filters: [in2025], groupBy: [region] }], measures: count };
  expect((await query(shop, stepped)).population).toBe("Based on the rows of orders where Day is in 2025.");
});

test("a sentence that was stored with its population inside it keeps it", () => {
  const text = (words) => ({ code: "verbatim", params: { text: words } });
  const standing = (name, value) => ({
    names: [text(name)],
    others: 0,
    value: { code: "figure", params: { value: text(value) } },
  });
  const population = { code: "rows-of-table", params: { rows: 8, table: "staff" } };
  const params = { of: text("Pay"), high: standing("IT", "9"), low: standing("HR", "2"), time: false, population };
  expect(render({ code: "says-extremes", params }, "en")).toBe(
    "IT has the highest Pay (9), and HR the lowest (2), across all 8 rows of staff.",
  );
});
