import { expect, test } from "vitest";
import { readNumber } from "./numbers";
import { readPeriod, settle } from "./periods";

test.each([
  ["80k", 80_000],
  ["1.1m", 1_100_000],
  ["1,234.5", 1234.5],
  ["-3", -3],
  ["2.5 million", 2_500_000],
  ["twenty-five", 25],
  ["8万", 80_000],
  ["1.5万", 15_000],
  ["8万5", 85_000],
  ["两万", 20_000],
  ["两万五", 25_000],
  ["十二", 12],
  ["一百零五", 105],
  ["十二万三千", 123_000],
  ["一亿两千万", 120_000_000],
  ["百分之二十", 20],
  ["15%", 15],
])("%s is %d", (text, number) => expect(readNumber(text, 0)).toMatchObject({ number, end: text.length }));

test.each(["三四", "12345678901234567"])("%s is no exact number", (text) =>
  expect(readNumber(text, 0)).toBeUndefined(),
);

const TODAY = new Date("2025-03-31T10:00:00Z");

test.each([
  ["q3 2024", "2024-Q3"],
  ["2024-q3", "2024-Q3"],
  ["third quarter of 2024", "2024-Q3"],
  ["2024年第三季度", "2024-Q3"],
  ["去年四季度", "2024-Q4"],
  ["上季度", "2024-Q4"],
  ["last month", "2025-02"],
  ["上上个月", "2025-01"],
  ["前年", "2023"],
  ["dec 2017", "2017-12"],
  ["march 5th, 2024", "2024-03-05"],
  ["5 march 2024", "2024-03-05"],
  ["2024年3月5日", "2024-03-05"],
  ["十一月", "2024-11"],
  ["february", "2025-02"],
  ["yesterday", "2025-03-30"],
  ["2023-02-30", undefined],
])("%s is %s", (text, fixed) => {
  const { period, end } = readPeriod(text, 0);
  expect([end, settle(period, TODAY, TODAY).fixed]).toEqual([text.length, fixed]);
});
