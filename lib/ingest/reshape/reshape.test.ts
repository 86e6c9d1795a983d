import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { unitIn } from "@/lib/language/units";
import { contents, readFile } from "@/test/read-file";
import { branchReport, workbook } from "@/test/workbook";
import { reread } from "../corrections";
import { replaceTable } from "../refresh/next-file";
import { reviewTable } from "../review";
import { stackSheets, unstackSheets } from "../stack-tables";
import { periodOf } from "./periods";

const BRANCHES = {
  北京: [
    [1.1, 2, 3],
    [4, 5, 6],
  ],
  上海: [
    [10, 20, 30],
    [40, 50, 70],
  ],
};
const unpivoted = async (lines, unpivot = {}) =>
  contents(await reread((await readFile(lines)).dataset, "file", { unpivot }));

test("an office workbook becomes one dated table, and next year's is read the same way", async () => {
  const { dataset } = await readFile(branchReport("2024年销售额", BRANCHES), "销售.xlsx");
  const { reading } = await reviewTable(dataset, dataset.tables[1]);
  expect(reading).toMatchObject({
    stackWith: ["汇总", "北京", "上海"],
    found: { periods: { year: 2024, unit: 10_000 } },
  });

  const stacked = await contents(await stackSheets(dataset, "北京", { unpivot: {} }));
  expect(stacked.dataset.tables.map(({ name }) => name)).toEqual(["销售"]);
  expect(stacked.names).toEqual(["工作表", "产品", "日期", "金额"]);
  expect([stacked.rows.length, stacked.rows[0], stacked.rows[11]]).toEqual([
    12,
    ["北京", "空调", "2024-01-01", 11_000],
    ["上海", "冰箱", "2024-03-01", 700_000],
  ]);
  expect(stacked.columns[3].format).toEqual({ style: "currency", symbol: "¥" });
  expect(stacked.codes).toEqual(expect.arrayContaining(["summary-sheet", "total-columns", "totals", "unpivoted"]));

  const body = Readable.from([
    branchReport("2025年销售额", {
      ...BRANCHES,
      广州: [
        [7, 8, 9],
        [1, 1, 2],
      ],
    }),
  ]);
  const next = await contents(await replaceTable(stacked.dataset, "销售", { name: "新.xlsx", body }));
  expect([next.names, next.rows.length, next.rows[17]]).toEqual([
    stacked.names,
    18,
    ["广州", "冰箱", "2025-03-01", 20_000],
  ]);
});

test("a summary with a layout of its own goes only if it adds up, and stacking can be undone", async () => {
  const shops = {
    North: [
      ["item", "sales"],
      ["pen", 100],
      ["ink", 20],
    ],
    South: [
      ["item", "sales"],
      ["pen", 5.5],
    ],
  };
  const stackedWith = async (total) => {
    const { dataset } = await readFile(
      workbook({
        ...shops,
        Summary: [
          ["shop", "revenue"],
          ["North", 120],
          ["South", total],
        ],
      }),
      "shops.xlsx",
    );
    return stackSheets(dataset, "North");
  };
  const namesOf = ({ tables }) => tables.map(({ name }) => name);
  expect(namesOf(await stackedWith(50))).toEqual(["shops", "Summary"]);
  const stacked = await stackedWith(5.5);
  expect([namesOf(stacked), (await contents(stacked)).rows.at(-1)]).toEqual([["shops"], ["South", "pen", 5.5]]);
  expect(namesOf(await unstackSheets(stacked, "shops"))).toEqual(["North", "South", "Summary"]);
});

test("the year is asked for, and a financial year runs on into the next", async () => {
  const lines = ["Shop,Nov,Dec,Jan", "A,1,2,", "B,4,5,7"];
  await expect(unpivoted(lines)).rejects.toThrow("which year");
  const { rows } = await unpivoted(lines, { year: 2023, unit: 1000 });
  expect(rows.slice(1)).toEqual([
    ["A", "2023-12-01", 2000],
    ["B", "2023-11-01", 4000],
    ["B", "2023-12-01", 5000],
    ["B", "2024-01-01", 7000],
  ]);
});

test("each measure gets a column; quarters that add up go, and a total that does not stays", async () => {
  const read = await unpivoted([
    "Plan for 2024",
    "Shop,Jan Sales,Jan Cost,Feb Sales,Feb Cost,Q1 Sales,Total",
    "A,10,4,20,5,30,999",
  ]);
  expect(read.names).toEqual(["Shop", "Total", "Date", "Sales", "Cost"]);
  expect(read.rows).toEqual([
    ["A", 999, "2024-01-01", 10, 4],
    ["A", null, "2024-02-01", 20, 5],
  ]);
  expect(read.codes).toContain("figures-once");
});

test.each([
  ["十一月", { month: 11, year: undefined, measure: "" }],
  ["2024年3月销量", { year: 2024, month: 3, measure: "销量" }],
  ["第二季度", { month: 4, months: 3 }],
  ["2023Q4", { year: 2023, month: 10, measure: "" }],
  ["Mar-24", { year: 2024, month: 3 }],
  ["202403", { year: 2024, month: 3 }],
  ["1990 [YR1990]", { year: 1990, months: 12, measure: "" }],
  ["1/22/20", { year: 2020, month: 1, day: 22 }],
])("%s is a period", (name, period) => expect(periodOf(name)).toMatchObject(period));

test("titles give units", () => {
  const titles = [
    "金额单位：人民币亿元",
    "销售额（万元）",
    "Spending, £ million",
    "in thousands",
    "编制单位：万达公司",
  ];
  expect(titles.map((title) => unitIn(title)?.factor)).toEqual([1e8, 1e4, 1e6, 1e3, undefined]);
});
