import { expect, test } from "vitest";
import { datasetFromText } from "@/test/datasets";
import { plan, sketch } from "@/test/planner";

const table = (name, header, row) =>
  datasetFromText(`${name}.csv`, [header, ...Array.from({ length: 40 }, (_, i) => row(i).join(","))].join("\n"));
const cycle = (i, ...values) => values[i % values.length];

const parcels = await table("parcels", "parcel_id,status,fragile,origin,destination,hours,fee (millions),sent", (i) => [
  ...[1000 + i, cycle(i, "Lost", "Done", "Late"), cycle(i, "yes", "no"), cycle(i, "Oslo", "Paris")],
  ...[cycle(i, "Rome", "Paris", "Bern"), i + 0.5, i / 4, `${cycle(i, 2024, 2025)}-0${1 + (i % 9)}-10`],
]);
const claims = await table("报销", "单号,员工,城市,金额,里程(米),日期", (i) => [
  ...[`B${i}`, cycle(i, "张伟", "李娜"), cycle(i, "北京", "上海", "南京"), i * 700, i * 9],
  `${cycle(i, 2024, 2025)}-0${1 + (i % 9)}-10`,
]);
const band = await table("乐手", "乐手ID,名,姓,乐团编号,排名,年龄", (i) => [
  i,
  `A${i}x`,
  `B${i}y`,
  i % 3,
  i + 1,
  20 + i,
]);

// Each of these has a second reading that looks right and is not.
test.each(
  [
    [parcels, "how many parcels from Paris", "count() where origin eq Paris"],
    [parcels, "how many parcels from Rome", "refusal"],
    [parcels, "how many parcels are not lost or fragile", "refusal"],
    [parcels, "how many parcels are fragile and from Oslo or late", "refusal"],
    [parcels, "how many parcels are neither lost nor late", "count() where status not_in Lost/Late"],
    [parcels, "how many parcels from January to March 2024", "count() where sent between 2024-01/2024-03"],
    [parcels, "how many parcels in March 2024 and 2025", "refusal"],
    [parcels, "how many parcels have hours over 30 minutes", "refusal"],
    [parcels, "how many parcels have a fee over 5 million", "refusal"],
    [parcels, "how many have the highest fee", "refusal"],
    [parcels, "status of parcel 1005", "distinct status where parcel_id eq 1005"],
    [claims, "北京以外的总金额", "sum(金额) where 城市 ne 北京"],
    [claims, "金额1到2万的有多少笔", "count() where 金额 between 10000/20000"],
    [claims, "2024年3月到6月的金额", "sum(金额) where 日期 between 2024-03/2024-06"],
    [claims, "里程超过30米的有多少笔", "count() where 里程(米) gt 30"],
    [claims, "谁的金额最高", "sum(金额) by 员工 desc limit 1"],
    [claims, "人均金额", "refusal"],
    [claims, "平均每月金额", "sum(金额 / 日期 month)"],
    [band, "编号为3的乐手", "* where 乐手ID eq 3"],
    [band, "排名前三的乐手的年龄", "年龄, 排名 asc 排名 limit 3"],
  ].map(([dataset, question, expected]) => ({ dataset, question, expected })),
)("$question", async ({ dataset, question, expected }) => {
  expect(sketch(await plan(dataset, question))).toBe(expected);
});
