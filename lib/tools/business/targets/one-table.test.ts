import { describe, expect, test } from "vitest";
import { range, sumOf } from "@/lib/base/lists";
import { schemaOf } from "@/lib/datasets/dataset";
import { asked, csv, onBoard } from "@/test/business";
import { datasetFromText } from "@/test/datasets";
import { call, noteCodes } from "@/test/query/ask";
import { checkCall } from "../../run-tool";

const compare = (dataset, args = {}, locale = "en") => call(dataset, "against_target", args, locale);
const pairs = ({ rows }, keys = 1) => rows.map((row) => row.slice(0, keys + 2)).sort();
const by = (column) => ({ groupBy: [{ column }] });

describe("a target that is written on each row", () => {
  const STORES = { Ash: "East", Birch: "East", Cedar: "West" };
  // From 1 January to 10 April 2024.
  const sales = range(101).flatMap((at) =>
    Object.entries(STORES).flatMap(([store, region], place) =>
      ["Web", "Shop"].map((channel, way) => ({
        day: new Date(Date.UTC(2024, 0, 1 + at)).toISOString().slice(0, 10),
        ...{ store, region, channel, amount: 40 + ((at * 7 + place * 13 + way * 5) % 21) },
      })),
    ),
  );
  const sold = (test = (_) => true) => sumOf(sales.filter(test), ({ amount }) => amount);
  const withTarget = (targetOf, name = "Target") =>
    datasetFromText(
      "sales.csv",
      csv(
        `Day,Store,Region,Channel,Sales,${name}`,
        sales.map((one) => [...Object.values(one), targetOf(one)]),
      ),
    );
  const monthly = ({ day, store }) => 2500 + 100 * Number(day.slice(5, 7)) + store.charCodeAt(0);
  const ofStore = (store, months = 4) => sumOf(range(months, 1), (at) => monthly({ day: `2024-0${at}`, store }));

  test("counts once for each store and month, also by what follows from the store", async () => {
    const dataset = await withTarget(monthly);
    const result = await compare(dataset, by("Region"));
    expect(pairs(result)).toEqual([
      ["East", sold(({ region }) => region === "East"), ofStore("Ash") + ofStore("Birch")],
      ["West", sold(({ region }) => region === "West"), ofStore("Cedar")],
    ]);
    expect(result.settled).toMatchObject({ targetEach: "month", targetBy: ["Store"] });
    expect(noteCodes(result)).toEqual(["target-counted-once", "target-unfinished"]);
    expect((await compare(dataset, result.settled)).rows).toEqual(result.rows);

    await expect(compare(dataset, by("Channel"))).rejects.toMatchObject({
      choice: { prompt: { code: "target-not-set-by" } },
    });
    const categories = [
      { column: "Channel", values: ["Web"] },
      { column: "Store", values: ["Cedar"] },
    ];
    const tile = await onBoard(dataset, "against_target", {}, { period: "2024-Q1", categories });
    expect(pairs(tile, 0)).toEqual([
      [sold(({ store, day }) => store === "Cedar" && day < "2024-04"), ofStore("Cedar", 3)],
    ]);
    expect(noteCodes(tile)).toContain("filter-on-one-side");
    const asWritten = await compare(dataset, { targetEach: "row" });
    expect(asWritten.rows[0][1]).toBe(sumOf(sales, monthly));
  }, 60_000);

  test.each([
    ["the same each month", ({ region }) => (region === "East" ? 6000 : 3000), "Target", 4 * 9000],
    ["the same for each store", () => 2500, "Target", 4 * 7500],
    ["of the whole company", ({ day }) => 8000 + Number(day.slice(5, 7)), "Target", 32_010],
    ["of a year, by its name", ({ region }) => (region === "East" ? 70_000 : 36_000), "Annual Target", 106_000],
    ["of a store's day", ({ store }) => 35 + store.charCodeAt(0), "Target", 101 * 303],
    ["of each row, though it never changes", () => 55, "Target", 606 * 55],
    ["of each row, and missed by far", ({ amount }) => 2 * amount, "Target", 2 * sold()],
  ])(
    "%s",
    async (_, targetOf, name, total) => {
      expect(pairs(await compare(await withTarget(targetOf, name)), 0)).toEqual([[sold(), total]]);
    },
    60_000,
  );

  test("a project's budget is for all its months", async () => {
    const lines = range(12).map((at) => [
      `P${at % 2}`,
      `2024-0${1 + (at >> 1)}-1${at % 3}`,
      10 + at,
      at % 2 ? 90 : 100,
    ]);
    const costs = await datasetFromText("costs.csv", csv("Project,Date,Spent,Budget", lines));
    expect(pairs(await compare(costs, by("Project")))).toEqual([
      ["P0", 90, 100],
      ["P1", 96, 90],
    ]);
  });
});

test.each([
  ["dates", (at) => `2024-0${at}-01`],
  ["names", (at) => ["", "Jan", "Feb", "Mar"][at]],
])("months to come whose actuals are written as 0 are not missed: %s", async (_, month) => {
  const lines = [12, 9, 0].map((actual, at) => [month(at + 1), 10, actual]);
  const costs = await datasetFromText("costs.csv", csv("Month,Budget,Actual", lines));
  expect(pairs(await compare(costs), 0)).toEqual([[21, 20]]);
});

describe("a long table with a scenario", () => {
  const ledger = (heading, [actual, budget, forecast]) =>
    datasetFromText(
      "ledger.csv",
      csv(heading, [
        ...range(12, 1).flatMap((month) =>
          ["IT", "HR"].flatMap((team, at) => [
            [`2024-${String(month).padStart(2, "0")}-01`, team, "", budget, 100 + 50 * at],
            [`2024-${String(month).padStart(2, "0")}-01`, team, "", forecast, 110],
          ]),
        ),
        ...range(70).map((at) => [
          new Date(Date.UTC(2024, 0, 1 + at)).toISOString().slice(0, 10),
          at % 2 ? "HR" : "IT",
          at % 3 ? "Acme" : "Bolt",
          actual,
          at === 68 ? -20 : 10,
        ]),
      ]),
    );
  const english = () => ledger("Date,Team,Vendor,Scenario,Amount", ["Actual", "Budget", "Forecast"]);

  test("sets the actuals against the budget of their months", async () => {
    const dataset = await english();
    const result = await compare(dataset, by("Team"));
    expect(pairs(result)).toEqual([
      ["HR", 350, 450],
      ["IT", 320, 300],
    ]);
    expect(result.summary).toMatch(/^Actuals came to 89.3% of budget for Q1 2024: 670 against 750/);
    expect(noteCodes(result)).toEqual(["target-unfinished"]);
    expect(pairs(await compare(dataset, { view: "left" }), 0)).toEqual([[670, 3000]]);
    const forecast = await compare(dataset, { targetIs: "forecast" });
    expect(pairs(forecast, 0)).toEqual([[670, 660]]);
    expect(forecast.summary).toMatch(/of forecast for/);
    await expect(compare(dataset, by("Vendor"))).rejects.toMatchObject({ choice: {} });
    expect(await asked(dataset, "Actual vs budget by team")).toMatchObject({
      tool: "against_target",
      args: by("Team"),
    });
    expect(await asked(dataset, "Actual vs forecast")).toMatchObject({ args: { targetIs: "Forecast" } });
    expect(await asked(dataset, "Which teams are over budget?")).toMatchObject({ args: { only: "over" } });
    expect(await asked(dataset, "Total Amount by team for Budget")).toMatchObject({ tool: "query" });
    // What a model may hear of does not depend on which values there are.
    await checkCall(schemaOf(dataset), { tool: "against_target", args: { targetIs: "no such" } });
  }, 60_000);

  test("in Chinese, under a name that says nothing", async () => {
    const dataset = await ledger("日期,部门,供应商,类型,金额", ["实际", "预算", "预测"]);
    const { tool, args } = await asked(dataset, "各部门的预算执行率");
    expect(pairs(await call(dataset, tool, args))).toEqual([
      ["HR", 350, 450],
      ["IT", 320, 300],
    ]);
  }, 60_000);

  test("of two budgets, the user picks", async () => {
    const dataset = await ledger("Date,Team,Vendor,Scenario,Amount", ["Actuals", "Budget v1", "Budget v2"]);
    const { choice } = await compare(dataset).catch((error) => error);
    const totals = await Promise.all(choice.options.map(({ calls: [{ args }] }) => compare(dataset, args)));
    expect(totals.map(({ rows }) => rows[0][1]).sort()).toEqual([660, 750]);
  });
});
