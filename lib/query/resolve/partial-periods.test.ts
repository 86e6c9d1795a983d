import { expect, test } from "vitest";
import { DAY } from "@/lib/plan/periods";
import { analyse, tableOf } from "@/test/analysis";
import { noteCodes, query } from "@/test/query/ask";

const sum = { fn: "sum", column: "Sales" };

function daysBetween(from: string, to: string): Date[] {
  const length = (Date.parse(to) - Date.parse(from)) / DAY + 1;
  return Array.from({ length }, (_, at) => new Date(Date.parse(from) + at * DAY));
}

const daily = (days: Date[]) =>
  tableOf(
    "Day,Sales",
    days.map((day) => [day.toISOString().slice(0, 10), 1]),
  );
const isWorkday = (day: Date) => day.getUTCDay() % 6 > 0;

test.each([
  ["every day to the 31st", daysBetween("2023-01-01", "2024-03-31"), "2024-03"],
  ["every day to the 30th of 31", daysBetween("2023-01-01", "2024-03-30"), "2024-02"],
  ["every day to a Friday, the 29th of 31", daysBetween("2023-01-01", "2024-03-29"), "2024-02"],
  [
    "every month to its 28th",
    daysBetween("2023-01-01", "2024-03-31").filter((day) => day.getUTCDate() <= 28),
    "2024-03",
  ],
  ["workdays to that Friday", daysBetween("2023-01-01", "2024-03-29").filter(isWorkday), "2024-03"],
])("every tool agrees on the last whole month: %s", async (_name, days, month) => {
  const table = await daily(days);
  const months = await query(table, { groupBy: [{ column: "Day", grain: "month" }], measures: [sum] });
  expect(noteCodes(months)).toEqual(month === "2024-03" ? [] : ["last-period-unfinished"]);
  const highlights = await analyse(table, "highlights", {});
  expect(highlights.rows.map(([, group]) => group)).toContain(`Day = ${month}`);
  const forecast = await analyse(table, "forecast", { measure: sum, time: "Day", periods: 1 });
  expect(forecast.rows.at(-2)[0]).toBe(`${month}-01`);
});

test("a month in which the data begins late is not the start of a rise", async () => {
  const table = await daily(daysBetween("2024-04-28", "2024-07-31"));
  const result = await query(table, { groupBy: [{ column: "Day", grain: "month" }], measures: [sum] });
  expect(result.summary).toContain("highest of 3 periods; the low was 30 in Jun 2024");
  expect(noteCodes(result)).toEqual(["first-period-partial"]);
});

test("a day is partial if its hours fall short of those of the days around it", async () => {
  const moments = daysBetween("2024-01-01", "2024-01-20").flatMap((day) =>
    ["09", "13", "17"].map((hour) => [`${day.toISOString().slice(0, 10)} ${hour}:00:00`, 1]),
  );
  const plan = { groupBy: [{ column: "At", grain: "day" }] };
  expect(noteCodes(await query(await tableOf("At,Sales", moments), plan))).toEqual([]);
  const cut = await tableOf("At,Sales", moments.slice(1, -1));
  expect(noteCodes(await query(cut, plan))).toEqual(["first-period-partial", "last-period-unfinished"]);
  const forecast = await analyse(cut, "forecast", { measure: sum, time: "At", grain: "day", periods: 1 });
  expect([forecast.rows[0][0], forecast.rows.at(-1).slice(0, 2)]).toEqual(["2024-01-02", ["2024-01-20", 3]]);
});

test("the year before, to date, ends on February 28 where this one ends on the 29th", async () => {
  const table = await daily(daysBetween("2023-01-01", "2024-02-29"));
  const filters = [{ column: "Day", op: "period", value: "previous_year_to_date" }];
  expect((await query(table, { filters, measures: [sum] })).rows).toEqual([[31 + 28]]);
});
