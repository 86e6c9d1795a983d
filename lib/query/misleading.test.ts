import { expect, test } from "vitest";
import { datasetFromText } from "@/test/datasets";
import { call, noteCodes, query } from "@/test/query/ask";
import { shopDataset } from "@/test/query/shop";

const staff = await datasetFromText(
  "staff.csv",
  `Left,Team,Staff ID,Site,Pay
Yes,IT,1,north,0.30
No,it,2,south,-20.20
No,HR,3,north,50.00
,HR,4,south,7.00
No,HR,5,north,1.00
No,HR,6,north,1.00
`,
);
const pay = { fn: "sum", column: "Pay" };

test("a name that two tables have means the column of the table that was asked for", async () => {
  const shop = await shopDataset();
  const plan = { table: "customers", groupBy: [{ column: "Name" }], measures: [{ fn: "sum", column: "Amount" }] };
  const result = await query(shop, plan);
  expect(result.rows).toEqual([
    ["Ann", 30.5],
    ["Bo", 5],
    [null, 1],
  ]);
  expect((await query(shop, result.plan)).rows).toEqual(result.rows);
  const filters = [{ column: "Name", op: "eq", value: "Bo" }];
  expect((await query(shop, { ...plan, filters })).rows).toEqual([["Bo", 5]]);
});

test("a calculated amount equals what it is on paper", async () => {
  const plan = { calculated: [{ name: "Triple", formula: "Pay * 3" }], select: ["Triple"] };
  expect((await query(staff, { ...plan, filters: [{ column: "Triple", op: "eq", value: 0.9 }] })).rows).toEqual([
    [0.9],
  ]);
});

test("a pivot with a limit keeps its largest rows, and says and draws only those", async () => {
  const groupBy = [{ column: "Team" }, { column: "Site" }];
  const { rows, summary, chartData } = await query(staff, { groupBy, measures: [pay], pivot: "Site", limit: 1 });
  expect(rows).toEqual([["HR", 52, 7]]);
  expect(summary).toContain("HR / north has the highest Pay (52), and HR / south the lowest (7)");
  expect(chartData.rows.map(([team]) => team)).toEqual(["HR", "HR"]);
});

test("ranked rows are named by a column that tells them apart", async () => {
  const people = await datasetFromText("p.csv", "Left,Code Name,Pay\nNo,Ann,3\nNo,Bo,2\nNo,Cy,1\n");
  const { summary, chart } = await query(people, { sort: [{ column: "Pay", desc: true }], limit: 2 });
  expect(summary).toContain("Ann has the highest Pay (3), followed by Bo (2)");
  expect(chart.x).toBe("Code Name");
});

test("a rate, shares and groups warn of what would mislead", async () => {
  const rate = await query(staff, { measures: [{ fn: "rate", column: "Left" }] });
  expect(rate.summary).toMatch(/^Left rate is 16\.7% \(1 of 6\)/);
  expect(rate.notes.map(({ message }) => message)).toContain("The rate's total includes 1 row with a blank Left.");
  const shares = await query(staff, { groupBy: [{ column: "Team" }], measures: [{ ...pay, show: "share" }] });
  expect(noteCodes(shares)).toEqual(["groups-spelled-alike", "shares-of-mixed-signs", "finding-distorts"]);
});

test("more groups than a page holds are described by the range of them all", async () => {
  const lines = Array.from({ length: 1500 }, (_, at) => `k${String(at).padStart(4, "0")},${at}`);
  const many = await datasetFromText("many.csv", ["Key,Pay", ...lines].join("\n"));
  const { summary } = await query(many, { groupBy: [{ column: "Key" }], measures: [pay], sort: [{ column: "Key" }] });
  expect(summary).toContain("Pay ran from 0 to 1,499 over 1,500 groups");
});

test("months are compared with the same month a year before, and a running total is told", async () => {
  const months = await datasetFromText("m.csv", "Day,Pay\n2023-01-01,1\n2023-12-01,100\n2024-12-01,90\n");
  const measures = [{ ...pay, show: "running_total" }];
  expect((await query(months, { groupBy: [{ column: "Day", grain: "month" }], measures })).summary).toBe(
    "The running total of Pay stands at 191 in Dec 2024. Pay came to 90 in Dec 2024, down 10% on a year before.",
  );
});

test("a month that a filter cuts short is not read as a fall", async () => {
  const days = ["01-20", "02-01", "02-20", "03-01", "03-20", "04-01", "04-20"].map((day) => `2024-${day},1`);
  const { summary, notes } = await query(await datasetFromText("d.csv", ["Day,Pay", ...days].join("\n")), {
    filters: [{ column: "Day", op: "between", values: ["2024-01-15", "2024-03-10"] }],
    groupBy: [{ column: "Day", grain: "month" }],
    measures: [pay],
  });
  expect(summary).toMatch(/to 2 in Feb 2024.*So far in Mar 2024 it is 1\.$/);
  expect(notes.map(({ message }) => message.match(/only part of (\w+)/)?.[1])).toEqual(["Jan", "Mar"]);
});

test("an average per period or per value takes only the rows that have one, and warns of a partial period", async () => {
  const lines = ["2024-01-01,a,1", "2024-01-02,b,2", "2024-01-03,,9", "2024-03-01,a,6", "2024-03-02,a,3", ",b,100"];
  const days = await datasetFromText("d.csv", ["Day,Buyer,Pay", ...lines].join("\n"));
  const monthly = await query(days, { measures: [{ ...pay, per: "Day", perFn: "month" }] });
  expect(monthly.summary).toMatch(/^Pay per month with data is 10\.50\./);
  expect(noteCodes(monthly)).toEqual(["last-period-unfinished", "blanks-left-out"]);
  const measures = [
    { ...pay, per: "Buyer", perFn: "count_distinct" },
    { fn: "count", per: "Day", perFn: "week" },
  ];
  expect((await query(days, { measures })).rows).toEqual([[56, 2.5]]);
  await expect(query(days, { measures: [{ ...pay, per: "Buyer", perFn: "month" }] })).rejects.toMatchObject({
    detail: { code: "needs-date-column" },
  });
});

const days = Array.from({ length: 456 }, (_, at) => new Date(Date.UTC(2023, 0, 1 + at)).toISOString().slice(0, 10));
const daily = await datasetFromText(
  "daily.csv",
  `Day,Shop,Units\n${days.map((day, at) => `${day},${"ab"[at % 2]},2`).join("\n")}\n`,
);
const [units, byYear] = [
  { fn: "sum", column: "Units" },
  { column: "Day", grain: "year" },
];

test("an unfinished year is no fall from the one whole year before it", async () => {
  const { summary } = await query(daily, { groupBy: [byYear], measures: [units] });
  expect(summary).toBe("Units came to 730 in 2023. So far in 2024 it is 182.");
});

test("the result of SQL warns of an unfinished period too", async () => {
  const sql = "select date_trunc('year', Day) as y, sum(Units) as units from daily group by 1 order by 1";
  const result = await call(daily, "run_sql", { sql });
  expect(result.summary).toBe("Units came to 730 in 2023. So far in 2024 it is 182.");
  expect(noteCodes(result)).toContain("last-period-unfinished");
});

test("the latest year is compared with the same days of the last, in each group too", async () => {
  const plan = {
    filters: [{ column: "Day", op: "period", value: "latest_year" }],
    measures: [{ ...units, show: "yoy" }],
  };
  expect((await query(daily, plan)).rows).toEqual([[182, 2]]);
  expect((await query(daily, { ...plan, groupBy: [byYear, { column: "Shop" }] })).summary).toContain(
    "in 2024 with 92, up 2 on the same part of the year before (90)",
  );
});

test("a sentence gives the unit of a range of dates, and a value as it was typed", async () => {
  expect((await query(daily, { measures: [{ fn: "range", column: "Day" }] })).summary).toContain("in days is 455");
  for (const value of ["it", "IT"]) {
    expect((await query(staff, { filters: [{ column: "Team", op: "eq", value }] })).summary).toContain(
      `Team is ${value},`,
    );
  }
});
