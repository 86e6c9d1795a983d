import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { range, sumOf } from "@/lib/base/lists";
import { schemaOf } from "@/lib/datasets/dataset";
import { starterQuestions } from "@/lib/suggestions/questions";
import { asked, csv, onBoard, rounded } from "@/test/business";
import { ask } from "@/test/chat";
import { datasetFromTables, datasetFromText } from "@/test/datasets";
import { drill, follow } from "@/test/drill";
import { call, noteCodes } from "@/test/query/ask";
import { toolsFor } from "../../registry";

const REGIONS = ["East", "North", "West"];
// Sales run from November 2023 to August 2024, but for North in March. Targets are for all of 2024.
const sales = range(600)
  .map((at) => ({
    day: new Date(Date.UTC(2023, 10, 1 + ((at * 7) % 305))).toISOString().slice(0, 10),
    region: REGIONS[at % 3],
    channel: at % 4 ? "Web" : "Shop",
    amount: 20 + ((at * 37) % 90),
  }))
  .filter(({ day, region }) => region !== "North" || !day.startsWith("2024-03"));
const goals = REGIONS.flatMap((region, at) =>
  range(12, 1).map((month) => ({
    day: `2024-${String(month).padStart(2, "0")}-01`,
    region,
    amount: 1100 + 90 * at + 10 * month,
  })),
);
const SALES = csv(
  "Day,Region,Channel,Sales",
  sales.map((one) => Object.values(one)),
);
const withGoals = (text) => datasetFromTables({ "sales.csv": SALES, "goals.csv": text });
const dataset = await withGoals(
  csv(
    "Month,Sales Region,Target",
    goals.map((one) => Object.values(one)),
  ),
);
const compare = (args, on = dataset, locale = "en") => call(on, "against_target", args, locale);

const total = (rows, from, before, region?) =>
  sumOf(
    rows.filter((one) => one.day >= from && one.day < before && one.region === (region ?? one.region)),
    ({ amount }) => amount,
  );
function figures(from, before, region?) {
  const [actual, target] = [sales, goals].map((rows) => total(rows, from, before, region));
  return [actual, target, actual - target, actual / target];
}
const month = (number) => `2024-${String(number).padStart(2, "0")}`;
const BY_REGION = [{ column: "Region" }];
const BY_MONTH = [{ column: "Day", grain: "month" }];
const sorted = ({ rows }) => rounded(rows).sort();

describe("two tables", () => {
  test("are compared over the periods that both cover", async () => {
    const result = await compare({ groupBy: BY_REGION });
    expect(sorted(result)).toEqual(rounded(REGIONS.map((region) => [region, ...figures("2024", "2024-09", region)])));
    expect(rounded([result.totals])).toEqual(rounded([[null, ...figures("2024", "2024-09")]]));
    expect(result.summary).toMatch(/^Sales came to [\d.]+% of target for Jan 2024 to Aug 2024: /);
    expect(result.chart).toMatchObject({ kind: "bar", x: "Region", layers: [{ mark: "target" }] });
    expect((await compare(result.settled)).rows).toEqual(result.rows);
  });

  test("a month with no sales misses its target", async () => {
    const filters = [{ column: "Region", op: "eq", value: "north" }];
    const { rows } = await compare({ groupBy: BY_MONTH, filters, only: "under" });
    const missed = range(8, 1).filter((at) => figures(month(at), month(at + 1), "North")[2] < 0);
    expect(missed).toContain(3);
    expect(rows.map(([day]) => day)).toEqual(missed.map((at) => `${month(at)}-01`));
  });

  test("running totals", async () => {
    const { rows } = await compare({ view: "cumulative", groupBy: [...BY_REGION, ...BY_MONTH] });
    const expected = REGIONS.flatMap((region) =>
      range(8, 1).map((at) => [region, `${month(at)}-01`, ...figures("2024", month(at + 1), region)]),
    );
    expect(rounded(rows)).toEqual(rounded(expected));
  });

  test("what is left is of the whole year", async () => {
    const { rows, summary } = await compare({ view: "left" });
    const [actual, target, variance, share] = figures("2024", "2025");
    expect(rounded(rows)).toEqual(rounded([[actual, target, -variance, share]]));
    expect(summary).toContain("for 2024");
  });

  test("the months in which each met its target", async () => {
    const met = (region) => range(8, 1).filter((at) => figures(month(at), month(at + 1), region)[2] >= 0).length;
    expect(sorted(await compare({ view: "periods_met", groupBy: BY_REGION }))).toEqual(
      REGIONS.map((one) => [one, met(one), 8]),
    );
  });

  test("a column that the targets lack is refused, and is no board's filter", async () => {
    await expect(compare({ groupBy: [{ column: "Channel" }] })).rejects.toMatchObject({
      choice: { prompt: { code: "column-on-one-side" } },
    });
    const { rows } = await onBoard(
      dataset,
      "against_target",
      {},
      { period: "2024-Q2", categories: [{ column: "Channel", values: ["Web"] }] },
    );
    expect(rounded(rows)[0].slice(0, 4)).toEqual(rounded([figures("2024-04", "2024-07")])[0]);
  });

  test("a board's filter on a shared column narrows both", async () => {
    const same = await withGoals(
      csv(
        "Month,Region,Target",
        goals.map((one) => Object.values(one)),
      ),
    );
    const { rows } = await onBoard(
      same,
      "against_target",
      {},
      { categories: [{ column: "Region", values: ["West"] }] },
    );
    expect(rounded(rows)[0].slice(0, 4)).toEqual(rounded([figures("2024", "2024-09", "West")])[0]);
  });

  test("an actual leads to its own rows", async () => {
    const result = await compare({ groupBy: BY_REGION });
    const [region, actual] = result.rows[0];
    const { rows } = await drill(dataset, result, result.rows[0], 1);
    const behind = await follow(dataset, rows[0].call);
    const at = behind.columns.findIndex(({ name }) => name === "Sales");
    expect([sumOf(behind.rows, (row) => row[at]), behind.rowCount]).toEqual([
      actual,
      sales.filter((one) => one.region === region && one.day >= "2024").length,
    ]);
  });
});

test.each([
  ["quarters as text", "Quarter,Target\n2024-Q1,100\n2024-Q2,200\n2024-Q4,400", "2024", "2024-07", 300],
  ["the last days of quarters", "Period,Target\n2024-03-31,100\n2024-06-30,200", "2024", "2024-07", 300],
  ["a year and a month's name", "Year,Month,Target\n2023,Dec,5\n2024,Jan,7\n2024,Oct,9", "2023-12", "2024-02", 12],
  ["Chinese months", "年份,月份,目标\n2023,十二月,5\n2024,一月,7", "2023-12", "2024-02", 12],
  ["years", "Year,Target\n2022,1\n2024,900", "2024", "2025", 900],
  ["years from April", "Start,Target\n2022-04-01,1\n2023-04-01,900", "2023-04", "2024-04", 900],
  ["weeks from Sunday", "Week,Target\n2024-01-07,10\n2024-01-14,20", "2024-01-07", "2024-01-21", 30],
  ["thousands", "Month,Target (thousands)\n2024-01-01,4\n2024-02-01,3.5", "2024", "2024-03", 7500],
])("targets set in %s", async (_, text, from, before, target) => {
  const { rows } = await compare({}, await withGoals(text));
  expect(rows[0].slice(0, 2)).toEqual([total(sales, from, before), target]);
});

test("a period shorter than the targets' takes the same days of both", async () => {
  const quarterly = await withGoals("Quarter,Target\n2024-01-01,100\n2024-04-01,200\n2024-07-01,300");
  const byMonth = await compare({ groupBy: BY_MONTH }, quarterly);
  expect(byMonth.rows.map((row) => row.slice(0, 3))[1]).toEqual([
    "2024-04-01",
    total(sales, "2024-04", "2024-07"),
    200,
  ]);
  expect(noteCodes(byMonth)).toEqual(expect.arrayContaining(["target-coarser", "target-unfinished"]));
  for (const period of ["2024-01", "2024-02", "latest_month"])
    await expect(onBoard(quarterly, "against_target", {}, { period })).rejects.toMatchObject(PART_OF_PERIOD);
});

const PART_OF_PERIOD = { detail: { code: "target-part-of-period" } };

test.each([
  { op: "between", values: ["2024-01-10", "2024-02-10"] },
  { op: "lte", value: "2024-03-15" },
  { op: "period", value: "2024-W05" },
  { op: "period", value: "last_7_days" },
  { op: "eq", part: "weekday", value: 1 },
])("%j takes part of a month, and is refused", async (filter) => {
  await expect(compare({ filters: [{ column: "Day", ...filter }] })).rejects.toMatchObject(PART_OF_PERIOD);
});

test("the year to date takes whole months of both", async () => {
  const { rows } = await onBoard(dataset, "against_target", {}, { period: "year_to_date" });
  expect(rounded(rows)[0].slice(0, 4)).toEqual(rounded([figures("2024", "2024-09")])[0]);
});

test("in one table, months that have no actuals yet are left out, but count in what is left", async () => {
  const costs = await datasetFromText(
    "costs.csv",
    "Team,Month,Budget,Actual\nIT,Jan,10,12\nHR,Jan,10,7\nIT,Feb,10,11\nHR,Feb,10,\nIT,Mar,10,\nHR,Mar,10,",
  );
  const groupBy = [{ column: "Team" }];
  expect(sorted(await compare({ groupBy }, costs))).toEqual([
    ["HR", 7, 20, -13, 0.35],
    ["IT", 23, 20, 3, 1.15],
  ]);
  expect((await compare({ view: "left" }, costs)).rows).toEqual([[30, 60, 30, 0.5]]);
  expect((await compare({ view: "cumulative" }, costs)).rows.map((row) => row.slice(0, 3))).toEqual([
    ["Jan", 19, 20],
    ["Feb", 30, 40],
  ]);
  expect((await compare({ groupBy, only: "over" }, costs, "zh")).summary).toMatch(
    /^超过预算的有：IT（115%，超出 3）。/,
  );
  expect(await asked(costs, "Which teams missed their budget?")).toMatchObject({ args: { only: "over", groupBy } });
});

test("two tables that have only months' names run in the calendar's order", async () => {
  const named = await datasetFromTables({
    "spend.csv": "Month,Team,Actual\nJan,IT,1\nFeb,IT,2\nMar,IT,3\nApr,IT,4",
    "budget.csv": "Month,Team,Budget\nJan,IT,5\nFeb,IT,5\nMar,IT,5\nApr,IT,5\nMay,IT,5",
  });
  const { rows } = await compare({ view: "cumulative" }, named);
  expect(rows.map((row) => row.slice(0, 3))).toEqual([
    ["Jan", 1, 5],
    ["Feb", 3, 10],
    ["Mar", 6, 15],
    ["Apr", 10, 20],
  ]);
});

test("a budget with months across its columns is unpivoted first", async () => {
  const wide = await datasetFromTables({
    "sales.csv": SALES,
    "budget.csv": "Region,Jan,Feb,Mar\nEast,1,2,3\nWest,4,5,6\nNorth,7,8,9",
  });
  const { chatId, choices } = await ask(wide.id, "Who overspent?");
  const action = { type: "pick", eventId: choices[0].eventId, option: 0 };
  const { results } = await ask(wide.id, undefined, { chatId, action });
  expect(sorted(results[0]).map((row) => row.slice(0, 3))).toEqual(
    REGIONS.map((one, at) => [one, total(sales, "2024", "2024-04", one), [6, 24, 15][at]]),
  );
});

test.each([
  [["Actual vs target by quarter"], { groupBy: [{ column: "Day", grain: "quarter" }] }],
  [["Who is behind target?"], { groupBy: BY_REGION, only: "under" }],
  [["Which region is furthest behind target?"], { order: "most_under", limit: 1 }],
  [["哪些区域没完成目标？"], { groupBy: BY_REGION, only: "under" }],
  [["全年目标还差多少"], { view: "left" }],
  [["In how many months did each region hit its target?"], { view: "periods_met" }],
  [["Sales vs target", "by region", "only Q2 2024"], { groupBy: BY_REGION, filters: [{ value: "2024-Q2" }] }],
  [["Sales vs target by month", "cumulative"], { view: "cumulative", groupBy: BY_MONTH }],
])("%j", async (questions, args) => {
  expect(await asked(dataset, ...questions)).toMatchObject({ tool: "against_target", args });
});

test("a question about the targets alone is a plain query", async () => {
  expect(await asked(dataset, "total target by month")).toMatchObject({ tool: "query" });
});

test("it is offered on the sample that has targets, and not on the one without", async () => {
  const [first, second] = ["sales.csv", "targets.csv"].map((name) => [name, readFileSync(`data/${name}`, "utf8")]);
  expect(starterQuestions(await datasetFromTables(Object.fromEntries([first, second])), "en")).toContain(
    "Sales vs target by Region",
  );
  expect(toolsFor(schemaOf(await datasetFromText(...first))).map(({ name }) => name)).not.toContain("against_target");
});
