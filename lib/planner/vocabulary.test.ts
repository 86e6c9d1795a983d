import { describe, expect, test } from "vitest";
import { valueHints } from "@/lib/agent/mentions";
import { engineFor } from "@/lib/datasets/engine-for";
import { keepSynonym, updateMeanings } from "@/lib/datasets/repository";
import { renderAll } from "@/lib/present/messages";
import { datasetFromFile, datasetFromText } from "@/test/datasets";
import { plan, run, sketch } from "@/test/planner";
import { workbook } from "@/test/workbook";

const table = (name, header, count, row) =>
  datasetFromText(`${name}.csv`, [header, ...Array.from({ length: count }, (_, i) => row(i).join(","))].join("\n"));

const gym = () =>
  table(
    "gym",
    "member_id,Full Name,age,sex,BMI,pts,smoker,Coach Rating,Venue Rating,State,City,joined_on,left_on",
    400,
    (i) => [
      ...[
        i + 1,
        `Kim ${"abcdefghijklmnopqrst"[i % 20]}${"abcdefghijklmnopqrst"[Math.floor(i / 20)]}son`,
        18 + (i % 50),
      ],
      ...["MF"[i % 2], 18.5 + (i % 90) / 10, i * 3, i % 3 ? "no" : "yes", 1.5 + (i % 4), 2.5 + (i % 3)],
      ...[
        ["IN", "OR", "Washington"][i % 3],
        ["Washington", "Salem"][i % 2],
        `2022-0${1 + (i % 9)}-10`,
        `2023-0${1 + (i % 9)}-10`,
      ],
    ],
  );
const members = await gym();

describe("words come from the data", () => {
  test.each([
    ["how many members are there", "count()"],
    ["how many women smoke", "count() where sex eq F and smoker eq yes"],
    ["average age of non-smokers", "avg(age) where smoker eq no"],
    ["男性的平均年龄", "avg(age) where sex eq M"],
    ["average coach rating in OR", "avg(Coach Rating) where State eq OR"],
    ["average age in the state Washington", "avg(age) where State eq Washington"],
    ["how many members joined in 2022", "spans joiners 2022"],
    ["how many patients are there", "refusal"],
    ["how many columns", "refusal"],
  ])("%s", async (question, expected) => expect(sketch(await plan(members, question))).toBe(expected));

  test.each([
    ["average age by ctiy", "avg(age) by City", "I read “ctiy” as “City”."],
    ["avreage age", "avg(age)", "I read “avreage” as “average”."],
  ])("%s is mended visibly", async (question, expected, note) => {
    const planned = await plan(members, question);
    expect([sketch(planned), renderAll(planned.notes, "en")]).toEqual([expected, note]);
  });

  test("a large column's value is found in the engine", async () => {
    const { profile } = members.tables[0].columns[1];
    expect(profile.values.map(({ value }) => value)).not.toContain("Kim ttson");
    const [call] = (await plan(members, "How old is kim TTson?")).calls;
    expect((await run(members, call)).rows).toEqual([["Kim ttson", 67]]);
  });

  test("Chinese names match in part, and a measure word is no name", async () => {
    const crew = await table("船员", "船员ID,名,所属国家,航行次数,舱室", 12, (i) => [
      i + 1,
      `N${"abcdefghijkl"[i]}x`,
      ["华东", "华南"][i % 2],
      i * 7,
      101 + (i % 3),
    ]);
    expect(sketch(await plan(crew, "每个国家有多少名船员？"))).toBe("count() by 所属国家");
    expect(sketch(await plan(crew, "有多少个不同的舱室？"))).toBe("count_distinct(舱室)");
    expect(sketch(await plan(crew, "航行次数最多的三名船员"))).toBe("名, 航行次数 desc 航行次数 limit 3");
    const { choice } = await plan(crew, "华北有多少船员");
    expect(choice.options.map(({ synonym }) => synonym.value)).toEqual(["华东", "华南"]);
  });

  test("names that are awkward in code stay names", async () => {
    const odd = await datasetFromText("odd.csv", '__proto__,"a""b.c",constructor\nx,1,2\ny,3,4\nx,5,6');
    const [call] = (await plan(odd, "sum of constructor by __proto__")).calls;
    expect((await run(odd, call)).rows).toEqual([
      ["x", 8],
      ["y", 4],
    ]);
  });
});

describe("two readings get a question, and the pick is kept", () => {
  test.each([
    ["average rating", 1, "avg(Venue Rating)"],
    ["average age in Washington", 1, "avg(age) where City eq Washington"],
    ["how many members in 2023", 1, "count() where left_on period 2023"],
    ["average age in Salme", 0, "avg(age) where City eq Salem"],
  ])("%s", async (question, option, expected) => {
    const dataset = await gym();
    const { choice } = await plan(dataset, question);
    expect(sketch(await plan(await keepSynonym(dataset.id, choice.options[option].synonym), question))).toBe(expected);
  });

  test("a Chinese word is marked whole, though one of its characters is known", async () => {
    const dataset = await datasetFromText("days.csv", "日期,金额\n2024-01-01,1\n2024-01-02,2\n");
    expect((await plan(dataset, "今天天气怎么样")).unknown).toEqual([{ start: 2, end: 4 }]);
  });

  test("a refusal marks the unknown word, which the user can then define", async () => {
    const dataset = await gym();
    expect((await plan(dataset, "average karma by city")).unknown).toEqual([{ start: 8, end: 13 }]);
    const taught = await keepSynonym(dataset.id, { word: "karma", table: "gym", column: "pts" });
    expect(sketch(await plan(taught, "average karma by city"))).toBe("avg(pts) by City");
  });
});

test("several tables: the one that fits is taken, and a key brings in its parent's columns", async () => {
  const cells = (text) => text.split(" ").map((row) => row.split(",").map((cell) => Number(cell) || cell));
  const orders = cells("order_id,customer_id,amount 1,1,5 2,1,7 3,2,9");
  const customers = cells("customer_id,name,region 1,Ada,North 2,Bo,South");
  const { id } = await datasetFromText("shop.xlsx", workbook({ orders, customers }));
  const key = { from: { table: "orders", column: "customer_id" }, to: { table: "customers", column: "customer_id" } };
  const both = await updateMeanings(id, (meanings) => ({ ...meanings, relations: [key] }));
  const rows = async (question) => (await run(both, (await plan(both, question)).calls[0])).rows;
  expect(await rows("total amount by region")).toEqual([
    ["North", 12],
    ["South", 9],
  ]);
  expect(await rows("total amount for Ada")).toEqual([[12]]);
  expect(await rows("which region has the most orders")).toEqual([["North", 2]]);
  expect(await rows("average amount of orders not in North")).toEqual([[9]]);
  expect(sketch(await plan(both, "total amount by region"))).toBe("sum(amount) from orders by customers.region");
  expect(sketch(await plan(both, "how many customers"))).toBe("count() from customers");
  expect(sketch(await plan(both, "how many orders in North"))).toBe(
    "count() from orders where customers.region eq North",
  );
  expect((await plan(both, "how many rows")).choice.options.map(({ calls }) => calls[0].args.table)).toEqual([
    "orders",
    "customers",
  ]);
});

test("two customers of one name stay two, in one table or in two", async () => {
  const cells = (text) => text.split(" ").map((row) => row.split(",").map((cell) => Number(cell) || cell));
  const orders = cells(
    "order_id,customer_id,store,sales 1,1,Mall,60 2,2,Mall,60 3,3,Mall,90 4,3,Web,10 5,1,Web,1 6,1,Web,1",
  );
  const customers = cells("customer_id,name,age 1,Wei,30 2,Wei,50 3,Ann,10");
  const { id } = await datasetFromText("shop.xlsx", workbook({ orders, customers }));
  const key = { from: { table: "orders", column: "customer_id" }, to: { table: "customers", column: "customer_id" } };
  const two = await updateMeanings(id, (meanings) => ({ ...meanings, relations: [key] }));
  const named = orders.map((row, at) => [...row, at ? customers[row[1]][1] : "customer_name"]);
  const one = await datasetFromText("orders.csv", named.join("\n"));
  const answer = async (dataset, question) => run(dataset, (await plan(dataset, question)).calls[0]);
  for (const dataset of [one, two]) {
    expect((await answer(dataset, "top customer by sales")).rows).toEqual([["Ann", 3, 100]]);
    expect((await answer(dataset, "how many customers in Mall")).rows[0][0]).toBe(3);
    const { chart } = await answer(dataset, "top 2 customers by sales");
    expect([chart.x, chart.color]).toEqual([expect.stringMatching(/name$/), undefined]);
    expect((await answer(dataset, "sales by customer")).chart.x).toMatch(/customer_id$/);
  }
  expect((await answer(one, "most common customer name")).rows).toEqual([["Wei", 4]]);
  expect((await answer(two, "Mall的customers平均age")).rows).toEqual([[30]]);
});

test("a period picks no single row, though no two rows share a date", async () => {
  const dataset = await datasetFromText("days.csv", "Date,Sales\n2023-01-01,1\n2023-06-01,2\n2024-01-01,4\n");
  expect(sketch(await plan(dataset, "sales 2023 vs 2024"))).toContain("sum(Sales)");
});

test("the day with the highest amount is that of the highest total, and a share is that of the value named", async () => {
  const text =
    "Posted At,Amount,Shop\n2024-01-01 09:00,5,East\n2024-01-01 10:00,6,West\n2024-02-02 09:00,8,East\n2024-02-03 09:00,1,North\n";
  const dataset = await datasetFromText("ledger.csv", text);
  const answer = async (question) => (await run(dataset, (await plan(dataset, question)).calls[0])).rows;
  for (const question of ["which day had the highest amount", "max daily amount", "amount最高的月份"])
    expect(await answer(question), question).toEqual([["2024-01-01", 11]]);
  expect(await answer("share of amount from West")).toEqual([[6, 0.3]]);
});

test("relative periods count from today while the data is current, and else from its end, with a note", async () => {
  const sales = await datasetFromFile("data/sales.csv");
  const on = (today) => plan(sales, "sales last month", { today: new Date(today) });
  expect(sketch(await on("2025-12-20"))).toBe("sum(Sales) where Order Date period previous_month");
  expect(sketch(await on("2026-01-02"))).toBe("sum(Sales) where Order Date period 2025-12");
  const stale = await on("2030-06-01");
  expect(sketch(stale)).toBe("sum(Sales) where Order Date period previous_month");
  expect(renderAll(stale.notes, "en")).toContain("counted from the end of the data (2025-12-31)");
});

test("a hint spells a value as typed, and never reveals one that was not typed", async () => {
  const hints = await valueHints("Do women in SALEM outlive kim ttson?", members, engineFor(members));
  expect(hints).toEqual([
    { typed: "SALEM", table: "gym", column: "City" },
    { typed: "kim ttson", table: "gym", column: "Full Name" },
  ]);
});

test("things by a category are counted, also where their key repeats", async () => {
  const crm = await datasetFromFile("docs/guide/examples/crm.csv");
  expect(sketch(await plan(crm, "Deals by stage"))).toBe("count_distinct(Deal ID) by Stage");
  expect(sketch(await plan(crm, "list deals by stage"))).not.toContain("count");
});
