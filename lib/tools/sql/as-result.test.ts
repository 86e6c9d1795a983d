import { expect, it } from "vitest";
import { updateMeanings } from "@/lib/datasets/repository";
import { formatCell } from "@/lib/present/format";
import { render } from "@/lib/present/messages";
import { callBeforeSql, sqlOf, withSql } from "@/lib/present/sql-edit";
import { allRows, pageOfRows } from "@/lib/results/rows";
import { analyse, tableOf } from "@/test/analysis";
import { drill } from "@/test/drill";

const HEADER = "Region,Day,Sales,Profit,State";
const ROWS = [
  ["East", "2024-01-05", "$100", "$10", "paid"],
  ["East", "2024-02-01", "$300", "$90", "open"],
  ["West", "2024-02-09", "$50", "$25", "paid"],
  ["North", "2024-03-31", "$200", "$20", "paid"],
];
const shop = await tableOf(HEADER, ROWS);
const run = (sql, more = {}, on = shop) => analyse(on, "run_sql", { sql, ...more });
const again = ({ tool, args }, on = shop) => analyse(on, tool, args);
const BY_REGION = "select Region, sum(Sales) as total_sales from rows group by 1 order by 2 desc";

it.each([
  ["sum(Sales) - sum(Profit)", "currency"],
  ["round(coalesce(avg(Sales), 0), 2)::double", "currency"],
  ["sum(Sales) / count(*)", "currency"],
  ["sum(Profit) / nullif(sum(Sales), 0)", "percent"],
  ["1 - sum(Profit) * 1.0 / sum(Sales)", "percent"],
  ["sum(Sales) / sum(sum(Sales)) over ()", "percent"],
  ["count(*) filter (where State = 'paid') / count(*)", "percent"],
  ["avg(case when State = 'paid' then 1 else 0 end)", "percent"],
  ["100.0 * sum(Profit) / sum(Sales)", undefined],
  ["count(Sales)", undefined],
  ["count(*) / count(distinct Day)", undefined],
])("finds the format of %s", async (figure, style) => {
  const { columns } = await run(`with a as (select Region, ${figure} as x from rows group by 1) from a`);
  expect(columns).toMatchObject([{ group: 0 }, { measure: 0 }]);
  expect(columns[1].format?.style).toBe(style);
});

it("takes what the call states, where the statement does not tell", async () => {
  const columns = [
    { name: "k", role: "group" },
    { name: "a", format: "percent", label: "Hit rate" },
    { name: "b", source: "Sales", role: "measure" },
  ];
  const result = await run("select * from (values (1, 0.5, 3), (2, 0.25, 4)) t(k, a, b)", { columns });
  expect(result.columns).toMatchObject([
    { group: 0 },
    { label: "Hit rate", format: { style: "percent" } },
    { format: { symbol: "$" } },
  ]);
});

it.each([BY_REGION, "select date_trunc('month', Day), avg(Profit) from rows group by 1", "from rows order by Profit"])(
  "has a plan that gives the same result: %s",
  async (sql) => {
    const { plan, rows, columns, summary, chart } = await run(sql);
    expect(await analyse(shop, "query", plan)).toMatchObject({ rows, columns, summary, chart });
    expect(summary).not.toMatch(/columns/);
  },
);

it("keeps its order and headings under a filter", async () => {
  const { plan } = await run(BY_REGION);
  const result = await analyse(shop, "query", { ...plan, filters: [{ column: "Region", op: "ne", value: "north" }] });
  expect(result.rows).toEqual([
    ["East", 400],
    ["West", 50],
  ]);
  expect(result.columns[1].label).toBe("Total sales");
});

it("words rows that are no groups", async () => {
  expect((await run("select State, Sales from rows")).summary).toBe(
    "Found 4 rows of State, Sales. Sales runs from $50 to $300.",
  );
});

it.each([
  [BY_REGION, 2],
  ["select date_trunc('month', Day) as Day, count(*) from rows where State = 'paid' group by all order by 1", 1],
  [
    "with r as (from rows) select b.State, max(a.Sales) from r a join r b on a.Region = b.Region group by b.State order by 1",
    2,
  ],
  [
    "select case when Sales > 60 then 'big' else 'small' end size, sum(Sales) from rows group by size having count(*) > 1",
    3,
  ],
  ["select sum(Sales) from rows where Region = 'east'", 2],
  ["select Region, count(*), sum(Sales) filter (where State = 'paid') from rows group by 1 order by 1", 1],
  ["select '区域', count(*) filter (Sales > 60) from rows where Region = 'East' or Region = 'West' -- both", 2],
  ["select sum(case when State = 'paid' then Sales else 0 end) from rows", 3],
  ["select count(distinct case when Sales < 150 then Region end) from rows", 2],
  ["select count_if(State = 'open') + sum(if(Region = 'West', 1, 0)) from rows", 2],
  ["select count(*) filter (where State = 'open') / count(*) from rows", 4],
])("drills into %s", async (sql, count) => {
  const result = await run(sql);
  const behind = await again((await drill(shop, result, result.rows[0], result.columns.length - 1)).rows[0].call);
  expect(behind.rowCount).toBe(count);
  expect(behind.columns.map(({ name }) => name)).toContain("Profit");
});

it("offers no rows for a figure that is made of other groups' rows", async () => {
  const result = await run("select Region, sum(sum(Sales)) over (order by Region) from rows group by 1");
  expect((await drill(shop, result, result.rows[1], 1)).rows).toEqual([]);
});

it.each([
  "select sum(Sales) from rows group by Region",
  "select Region, sum(Sales) from rows group by rollup (Region)",
])("offers no rows where a result's row does not say which they are: %s", async (sql) =>
  expect((await run(sql)).plan.steps[0].grouped).toBeUndefined(),
);

it("keeps a plan's presentation, its filters and the way back when its SQL is edited", async () => {
  const defaultFilters = [{ table: "rows", filters: [{ column: "State", op: "eq" as const, value: "paid" }] }];
  const paid = await updateMeanings((await tableOf(HEADER, ROWS)).id, () => ({ defaultFilters }));
  const measures = [
    { fn: "sum", column: "Sales" },
    { fn: "sum", column: "Profit", per: "Sales" },
  ];
  for (const more of [{}, { allRows: true }, { filters: [{ column: "State", op: "eq", value: "open" }] }]) {
    const planned = await analyse(paid, "query", { groupBy: [{ column: "Day", grain: "month" }], measures, ...more });
    const edited = await again(withSql(planned, sqlOf(planned)), paid);
    const looks = ({ columns }) => columns.map(({ label, format, grain }) => [label, format, grain]);
    expect([edited.rows, looks(edited), edited.chart]).toEqual([planned.rows, looks(planned), planned.chart]);
    expect(callBeforeSql(await again(withSql(edited, sqlOf(edited)), paid))).toEqual(planned.call);
    expect(callBeforeSql(await analyse(paid, "query", edited.plan))).toEqual(planned.call);
  }
});

it("follows an edit of the aggregate or the period, not the old heading", async () => {
  const planned = await analyse(shop, "query", {
    groupBy: [{ column: "Day", grain: "month" }],
    measures: [{ fn: "avg", column: "Sales" }],
  });
  const { columns } = await again(withSql(planned, planned.sql.replace("avg(", "max(").replace("'month'", "'year'")));
  expect(columns).toMatchObject([{ grain: "year" }, { label: "Maximum Sales" }]);
});

it.each([
  "select range % 3 as a, range as b from range(400000) group by all order by a -- ties",
  "select range % 3 as a, range as b from range(400000) group by all limit 2500",
])("gives pages and exports in one order: %s", async (sql) => {
  const { stored, rows } = await run(sql);
  expect(rows.slice(0, 3)).toEqual([
    [0, 0],
    [0, 3],
    [0, 6],
  ]);
  expect(await pageOfRows(stored, shop, { offset: 999, limit: 2 })).toEqual([
    [0, 2997],
    [0, 3000],
  ]);
  for await (const batch of allRows(stored, shop)) {
    expect(batch.slice(0, 1000)).toEqual(rows);
    break;
  }
});

it.each([
  ["select '中文', Region\nfrom rows wher Sales > 1", /line 2, at "wher Sales": Look there/],
  ["select '中文', Regoin from rows", /at "Regoin": There is no column "Regoin". The nearest are "Region"/],
  ["select Region, sum(Sales) from rows", /at "Region": .* Add it to GROUP BY/],
  ["select 1 from rows where sum(Sales) > 1", /at "sum\(Sales\)": .* HAVING/],
  ["select sum(Region) from rows", /sum\(VARCHAR\) does not take these types/],
  ["select 1 from rows where Day > 5", /DATE and INTEGER can't/],
  ["select Region::integer from rows", /at "::integer": "East" can't be read .* try_cast/],
])("names the place and the fix for %s", async (sql, words) => {
  expect(render((await run(sql).catch((error) => error)).detail, "en")).toMatch(words);
});

it("keeps the row of totals when a plan's SQL is edited, and computes it from the new text", async () => {
  const measures = [
    { fn: "sum", column: "Sales" },
    { fn: "count_distinct", column: "State" },
  ];
  for (const groupBy of [[{ column: "Region" }], [{ column: "Day", grain: "month" }]]) {
    const planned = await analyse(shop, "query", { groupBy, measures, totals: true });
    const edited = await again(withSql(planned, sqlOf(planned).replaceAll('"Sales"', '"Profit"')));
    expect([planned.totals, edited.totals], sqlOf(planned)).toEqual([
      [null, 650, 2],
      [null, 145, 2],
    ]);
  }
});

it("shows months that are written as text as periods, and drills into them", async () => {
  const result = await run("select strftime(Day, '%Y-%m') as ym, sum(Sales) as sales from rows group by 1 order by 1");
  expect(result.rows.map(([cell]) => [cell, formatCell(cell, result.columns[0], "zh")])[1]).toEqual([
    "2024-02",
    "2024年2月",
  ]);
  expect(result.chart.kind).toBe("line");
  expect(result.summary).toContain("Mar 2024");
  const { rows, keep } = await drill(shop, result, result.rows[1], 1);
  expect([(await again(rows[0].call)).rowCount, (await again(keep)).rows]).toEqual([2, [["2024-02", 350]]]);
});

it("gives a percent sign to a number of percent that is named as one", async () => {
  const { rows, columns } = await run(
    "select round(100.0 * sum(Profit) / sum(Sales), 1) as margin_pct, count(*) * 100 as points from rows",
  );
  expect(rows[0].map((cell, at) => formatCell(cell, columns[at], "en"))).toEqual(["22.3%", "400"]);
});
