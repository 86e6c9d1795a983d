import { expect, test } from "vitest";
import { range } from "@/lib/base/lists";
import { render } from "@/lib/present/messages";
import { datasetFromFile, datasetFromText } from "@/test/datasets";
import { plan, sketch } from "@/test/planner";
import { workbook } from "@/test/workbook";
import { leansOnChat } from ".";

const from = (name, rows) => datasetFromText(`${name}.csv`, rows.replaceAll(" / ", "\n"));
const [sales, staff] = await Promise.all(["sales", "staff"].map((id) => datasetFromFile(`data/${id}.csv`)));
const lines = await from("orders", "order id,shop,amount / 1,North,5 / 1,North,6 / 2,South,8 / 3,South,1 / 3,South,1");
const team = await from("team", "name,team,skills,pay / Al,People,Go; SQL,5 / Bo,People,SQL,7 / Cy,Legal,Go,9");
const limits = await from("报销", "部门,是否超标 / 市场部,是 / 市场部,否 / 研发部,否 / 研发部,否");
const cells = (text) => text.split(" ").map((row) => row.split(",").map((cell) => Number(cell) || cell));
const two = await datasetFromText(
  "two.xlsx",
  workbook({ sold: cells("region,sales N,5 S,6"), goals: cells("region,target N,7 S,8") }),
);
const labels = ({ choice, offer }) => (choice ?? offer).options.map(({ label }) => render(label, "en"));

test.each([
  ["how many orders", lines, "count_distinct(order id)"],
  ["which shop has the highest amount", lines, "sum(amount) by shop desc limit 1"],
  ["how many people have pay over 6", team, "count() where pay gt 6"],
  ["how many people have both Go and SQL", team, "count() where skills contains Go and skills contains SQL"],
  ["min, 10th percentile and max salary", staff, "min(Salary), percentile10(Salary), max(Salary)"],
  ["compare the offices by salary", staff, "avg(Salary) by Office"],
  ["headcount at level 3", staff, "spans active where Level eq L3"],
  ["how many people left", staff, "spans leavers"],
  ["which team has the highest pay per person", team, "avg(pay) by team desc limit 1"],
  ["orders with sales over 10%", sales, "refusal"],
  ["regions whose sales grew more than 10% in 2025", sales, "refusal"],
  ["categories with average discount over 5%", sales, "avg(Discount) by Category having gt 0.05"],
  ["what percent of orders in East got a profit above 100", sales, "choice"],
  ["East和West的利润分别是多少", sales, "sum(Profit) by Region where Region in East/West"],
  ["男女比例", staff, "count() share by Gender where Gender in Male/Female"],
  ["how many customers ordered in 2025", sales, "count_distinct(Customer) where Order Date period 2025"],
  ["analyze discount", sales, "avg(Discount), median(Discount), max(Discount), min(Discount)"],
  ["how does Q3 2025 compare to last year", sales, "choice"],
  ["sales in Q3 2025 vs 2024", sales, "refusal"],
  ["which category declined the most last quarter", sales, "choice"],
  ["largest order per customer", sales, "refusal"],
  ["sales in January, February and March to June 2024", sales, "refusal"],
  ["profit month", sales, "refusal"],
  ["各部门超标率", limits, "rate(where 是否超标 eq 是) by 部门"],
  ["how many employees", staff, "choice"],
  ["which office has the highest salary", staff, "choice"],
  ["sales vs target", two, "against_target sold sales goals target"],
  ["forecast sales for 2026", sales, "forecast sum(Sales) Order Date month 12"],
])("%s", async (question, dataset, expected) => expect(sketch(await plan(dataset, question))).toBe(expected));

test.each([
  ["orders in East", "how many?", "count() where Region eq East"],
  ["sales in East", "also West", "sum(Sales) where Region in East/West"],
  ["sales in East", "profit in that region", "sum(Profit) where Region eq East"],
  ["sales in East", "Among these, what drives profit?", "key_drivers Profit where Region eq East"],
  ["why did sales change in 2024", "by category", "explain_change sum(Sales) Order Date 2023 2024 Category"],
])("%s, then %s", async (first, question, expected) => {
  const [previous] = (await plan(sales, first)).calls;
  expect(sketch(await plan(sales, question, { previous }))).toBe(expected);
  expect([first, question].map((one) => leansOnChat(one, sales, previous))).toEqual([false, true]);
});

test("every month's name is a period, whatever else it may mean", async () => {
  for (const month of range(12, 1))
    for (const style of ["long", "short"]) {
      const name = new Date(2025, month - 1).toLocaleString("en", { month: style });
      expect(sketch(await plan(sales, `may I see sales in ${name}`)), name).toBe(
        `sum(Sales) where Order Date period 2025-${String(month).padStart(2, "0")}`,
      );
    }
});

test("what was understood is offered, and a tool that was asked for comes first", async () => {
  expect(labels(await plan(sales, "net sales by region"))).toEqual([
    "Total Sales by Region",
    "Average Sales by Region",
    "Row count by Region",
  ]);
  const planned = await plan(sales, "outliers in net sales");
  expect([labels(planned)[0], planned.unknown]).toEqual(["Outliers in Sales", [{ start: 12, end: 15 }]]);
});

test("choices that go by different dates say so", async () => {
  const parcels = await from("parcels", "sent,arrived,cost / 2025-01-05,2025-02-01,5 / 2025-02-07,2025-03-09,6");
  expect(labels(await plan(parcels, "why did cost change in February 2025"))).toEqual([
    "Why total cost changed from 2025-01 to 2025-02, going by sent",
    "Why total cost changed from 2025-01 to 2025-02, going by arrived",
  ]);
});

test("an average for each person may be of the money, unless a word says to count", async () => {
  const claims = await from("报销", "申请人,金额 / 赵明,5.5 / 赵明,6.5 / 钱芳,8.5 / 钱芳,1.5 / 赵明,3.5");
  expect(labels(await plan(claims, "每人平均报销多少"))).toEqual([
    expect.stringContaining("金额"),
    expect.stringContaining("记录数"),
  ]);
});

test("only an unknown word can be defined, and a greeting is answered", async () => {
  expect((await plan(sales, "各大片区的销售额")).unknown).toEqual([{ start: 1, end: 3 }]);
  expect((await plan(sales, "total sales or")).unknown).toEqual([]);
  expect((await plan(sales, "你好")).message.code).toBe("planner-greeting");
});
