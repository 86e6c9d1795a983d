import { expect, it } from "vitest";
import { analyse, normals, refusal, tableOf } from "@/test/analysis";
import { backTest, project } from "../stats/projection";

const month = (at) => new Date(Date.UTC(2020, at, 1)).toISOString().slice(0, 10);
const series = (length, value) => Array.from({ length }, (_, at) => value(at));
const seasonal = (at) => 200 + 2 * at + 30 * Math.sin((at * Math.PI) / 6);
const call = { measure: { fn: "sum", column: "Sales" }, time: "Day", grain: "month", periods: 3 };
const forecast = async (rows, args = {}) => analyse(await tableOf("Day,Sales", rows), "forecast", { ...call, ...args });

it("continues a straight line, after the actual periods", async () => {
  const { rows, chart } = await forecast(series(12, (at) => [month(at), 10 + 2 * at]));
  expect(rows[0]).toEqual(["2020-01-01", 10, null, null]);
  expect(rows.slice(12).map(([day, value]) => [day, Math.round(Number(value))])).toEqual([
    ["2021-01-01", 34],
    ["2021-02-01", 36],
    ["2021-03-01", 38],
  ]);
  expect(chart).toMatchObject({ kind: "forecast", band: ["low", "high"] });
});

it("finds a season and follows it", async () => {
  const noise = normals(1);
  const { rows, notes } = await forecast(
    series(48, (at) => [month(at), (seasonal(at) + noise()).toFixed(2)]),
    { periods: 12 },
  );
  for (let at = 48; at < 60; at++) expect(Math.abs(Number(rows[at][1]) - seasonal(at))).toBeLessThan(5);
  expect(notes.at(-1).message).toContain("a season of 12 months");
});

it.each([
  ["added to a trend", 24, seasonal],
  ["added to a trend", 41, seasonal],
  ["that grows with the level", 48, (at) => (1000 + 20 * at) * (at % 12 === 11 ? 1.8 : 1)],
])("continues a clean season %s, from %d months", (_kind, length, value) => {
  project(series(length, value), 12, 12).future.forEach((point, at) => {
    expect(Math.abs(point.value / value(length + at) - 1)).toBeLessThan(value === seasonal ? 1e-6 : 0.015);
  });
});

it("forecasts nothing for the days that are always closed", async () => {
  const days = series(140, (at) => [new Date(Date.UTC(2023, 0, 1 + at)).toISOString().slice(0, 10), 100 + at]);
  const { rows } = await forecast(
    days.filter((_, at) => (at % 7) % 6),
    { grain: "day" },
  );
  expect(rows.slice(-3).map(([, value]) => Math.round(Number(value) / 10))).toEqual([0, 0, 24]);
});

it("is not thrown by one lost month, but takes the gaps of a sparse series for zeros", async () => {
  const lost = await forecast(series(36, (at) => [month(at), 100 + 10 * at]).toSpliced(33, 1));
  expect(lost.rows[36][1]).toBeCloseTo(460, 0);
  const sparse = await forecast(series(36, (at) => [month(at), 1]).filter((_, at) => at % 5 !== 2));
  expect(sparse.rows[36][1]).toBeLessThan(0.95);
});

it("writes neither rounding noise nor an interval with equal ends", async () => {
  const line = await forecast(series(36, (at) => [month(at), (1.1 + at / 10).toFixed(1)]));
  expect(line.summary).toContain("missed by 0 on average");
  const large = await forecast(series(36, (at) => [month(at), 1e9 + at + ((7 * at) % 5)]));
  expect(large.summary).toMatch(/forecast at 1,000,000,03\d/);
});

it.each([24, 36, 60])("has 95% intervals that hold about that often, from %d months", (length) => {
  const noise = normals(length);
  const held = series(100, () => {
    const values = series(length + 6, (at) => seasonal(at) + 5 * noise());
    return project(values.slice(0, length), 12, 6).future.map(
      ({ low, high }, at) => low <= values[length + at] && values[length + at] <= high,
    );
  }).flat();
  const share = held.filter(Boolean).length / held.length;
  expect(share).toBeGreaterThan(0.88);
  expect(share).toBeLessThan(0.995);
});

it("back-tests on periods that the fit has not seen", () => {
  expect(backTest([...Array(9).fill(10), 12, 14, 16], 12, 3)).toMatchObject({ periods: 3, error: 4, meanSize: 14 });
});

it("leaves out partial months at both ends, and shows a month without rows as zero", async () => {
  const days = series(400, (at) => new Date(Date.UTC(2020, 0, 20 + at)).toISOString().slice(0, 10));
  const { rows, codes } = await forecast(days.filter((day) => !day.startsWith("2020-06")).map((day) => [day, 1]));
  expect([rows[0], rows[4], rows[11]].map((row) => row.slice(0, 2))).toEqual([
    ["2020-02-01", 29],
    ["2020-06-01", 0],
    ["2021-01-01", 31],
  ]);
  expect(rows[12][2]).not.toBeNull();
  expect(codes.filter((code) => code === "stat-partial-period")).toHaveLength(2);
  expect(codes).toContain("forecast-gaps");
});

it("never takes below zero what has never been negative", async () => {
  const { rows } = await forecast(series(12, (at) => [month(at), 24 - 2 * at]));
  expect(rows.at(-1).slice(1)).toEqual([0, 0, 0]);
});

it("forecasts along a column of years", async () => {
  const years = await tableOf(
    "Year,Sales",
    series(12, (at) => [2000 + at, 5]),
  );
  const { rows } = await analyse(years, "forecast", { measure: call.measure, time: "Year", periods: 1 });
  expect(rows.at(-1)).toEqual(["2012-01-01", 5, 5, 5]);
});

it("declines with too little history", async () => {
  await expect(forecast(series(9, (at) => [month(at), at]))).rejects.toMatchObject(refusal("forecast-short-history"));
  await expect(
    forecast(
      series(12, (at) => [month(at), at]),
      { grain: "day" },
    ),
  ).rejects.toMatchObject(refusal("forecast-mostly-gaps"));
});
