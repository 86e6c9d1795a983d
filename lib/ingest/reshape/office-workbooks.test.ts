import { expect, test } from "vitest";
import { sum, unique } from "@/lib/base/lists";
import { append, start } from "@/test/next-file";
import { contents } from "@/test/read-file";
import { workbook } from "@/test/workbook";
import { reread, undoChange } from "../corrections";
import { reviewTable } from "../review";
import { stackSheets } from "../stack-tables";
import { yearIn } from "./periods";

async function stacked(file, options = { unpivot: {} }) {
  const dataset = await start(file);
  return contents(await stackSheets(dataset, dataset.tables[0].name, options));
}
const column = ({ names, rows }, name) => rows.map((row) => row[names.indexOf(name)]);
const correct = async ({ dataset }, options, file = undefined) =>
  contents(await reread(dataset, dataset.tables[0].name, options, { file }));

test("the unit scales money alone, and the user can say what it scales", async () => {
  const read = await stacked("多指标.xlsx");
  expect(read.rows[0]).toEqual(["北京", "空调", "2024-01-01", 100_000, 25, 4000]);
  expect(read.columns[4].format).toBeUndefined();
  const corrected = await correct(read, { unpivot: { unit: 1000, scaled: ["销售额", "订单"] } });
  expect(corrected.rows[0].slice(3)).toEqual([10_000, 25_000, 4000]);
});

test("a yearly target counts once, in the same unit, and a serial number stays on every row", async () => {
  expect(sum(column(await stacked("目标.xlsx"), "年度目标"))).toBe(3 * 2000 * 10_000);
  expect(column(await stacked("2024年分公司业绩.xlsx"), "序号")).not.toContain(null);
  const lines = ["Store,Jan 2024,Feb 2024,Goal,Unit price", "101,,5,60,2.5", "102,,,70,3.5", "103,1,2,80,4.5"];
  const { rows } = await correct({ dataset: await start(lines) }, { unpivot: {} });
  expect(rows).toEqual([
    [101, 60, 2.5, "2024-02-01", 5],
    [102, 70, 3.5, "2024-01-01", null],
    [103, 80, 4.5, "2024-01-01", 1],
    [103, null, 4.5, "2024-02-01", 2],
  ]);
});

test("the day on which a report was made is not its year", async () => {
  await expect(stacked("月报.xlsx")).rejects.toThrow("which year");
  expect(column(await stacked("月报.xlsx", { unpivot: { year: 2024 } }), "日期")[0]).toBe("2024-01-01");
  const titles = [
    "2024年销售 制表日期：2025年1月",
    "Sales 2024 Printed on 5 January 2025",
    "统计日期：2024年1-12月",
    "日期：2025年1月",
  ];
  expect(titles.map(yearIn)).toEqual([2024, 2024, 2024, undefined]);
});

test("a corrected year and unit hold for their own file, and the next one's title for the next", async () => {
  const report = (title) => workbook({ Sheet1: [[title], ["产品", "1月", "2月"], ["空调", 1, 2], ["冰箱", 4, 8]] });
  const first = await correct({ dataset: await start(report("2022年销售")) }, { unpivot: { year: 2023, unit: 1000 } });
  const both = await contents(await append(first.dataset, report("2024年销售（单位：万元）")));
  const opening = ({ rows }) => [rows[0].slice(1), rows[4].slice(1)];
  const expected = [
    ["2023-01-01", 1000],
    ["2024-01-01", 10_000],
  ];
  expect(opening(both)).toEqual(expected);
  expect(opening(await correct(both, { unpivot: { year: 2025 } }, 1))).toEqual([expected[0], ["2025-01-01", 10_000]]);
});

test("a branch with a column of remarks is stacked too, under a name of the user's", async () => {
  const read = await stacked("备注.xlsx", { unpivot: {}, sheetColumn: "分公司" });
  expect([read.dataset.tables.length, unique(column(read, "分公司"))]).toEqual([1, ["北京", "上海", "广州"]]);
  const next = await contents(await append(read.dataset, "备注.xlsx"));
  expect([next.names, next.rows.length]).toEqual([read.names, 54]);
  expect((await correct(next, { unpivot: {}, sheetColumn: "城市" })).names[0]).toBe("城市");
});

test("sheets and files in 元 and 万元 come to one unit", async () => {
  const amounts = [100_000, 130_000, 160_000];
  expect(column(await stacked("单位.xlsx", {}), "销售额")).toEqual([...amounts, ...amounts, ...amounts]);
  const file = (unit, amount) => [
    `销售明细（单位：${unit}）`,
    "产品,数量,销售额",
    `空调,3,${amount}`,
    `冰箱,5,${amount}`,
  ];
  const { rows } = await contents(await append(await start(file("万元", 1.5)), file("元", 200)));
  expect([rows[0], rows[2]]).toEqual([
    ["空调", 3, 15_000],
    ["空调", 3, 200],
  ]);
});

test("a summary in front offers to stack the branches, which can be undone", async () => {
  const dataset = await start("汇总在前.xlsx");
  const { reading } = await reviewTable(dataset, dataset.tables[0]);
  expect(reading).toMatchObject({ stackWith: ["北京", "上海", "广州"], stackPeriods: { year: 2024 } });
  const read = await contents(await stackSheets(dataset, "汇总", { unpivot: {} }));
  expect([read.dataset.tables.length, Math.round(sum(column(read, "销售额")))]).toEqual([1, 33_063_100]);
  const { tables } = await undoChange(read.dataset, "汇总在前");
  expect(tables.map(({ name }) => name)).toEqual(["汇总", "北京", "上海", "广州"]);
});
