import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { updateMeanings } from "@/lib/datasets/repository";
import { datasetFromFile, datasetFromText } from "@/test/datasets";
import { drill, follow } from "@/test/drill";
import { plan } from "@/test/planner";
import { call, noteCodes } from "@/test/query/ask";
import { onBoard } from "@/test/query/on-board";

const staff = await datasetFromFile("data/staff.csv");
const people = readFileSync("data/staff.csv", "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => {
    const [, , department, , , , salary, hired, left, reason] = line.split(",");
    return { department, salary: Number(salary), hired, left: left || "9999", reason };
  });
const activeOn = (day, some = people) => some.filter(({ hired, left }) => hired <= day && left > day);
const inPeriod = (column, period, some = people) => some.filter((one) => one[column].startsWith(period));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const days = (from, to) => (Date.parse(to) - Date.parse(from)) / 86_400_000;
const monthEnd = (year, month) => new Date(Date.UTC(year, month, 0)).toISOString().slice(0, 10);
const heads = (some) => (activeOn("2023-12-31", some).length + activeOn("2024-12-31", some).length) / 2;
const spans = (args, locale?) => call(staff, "spans", args, locale);
const byDepartment = [{ column: "Department" }];

describe("agrees with a count made row by row", () => {
  test("now, and on a day", async () => {
    const current = people.filter(({ left }) => left === "9999").length;
    expect((await spans({})).summary).toBe(`${current} current employees.`);
    expect((await spans({}, "zh")).summary).toBe(`目前有${current}名员工在职。`);
    const day = people[0].left;
    expect((await spans({ period: day })).rows).toEqual([[activeOn(day).length]]);
  });

  test("opening, joiners, leavers and closing of each month", async () => {
    const { rows } = await spans({ show: "flow", period: "2024", grain: "month" });
    const expected = Array.from({ length: 12 }, (_, at) => {
      const month = monthEnd(2024, at + 1).slice(0, 7);
      const [came, went] = [inPeriod("hired", month).length, inPeriod("left", month).length];
      const [opening, closing] = [at, at + 1].map((end) => activeOn(monthEnd(2024, end)).length);
      return [`${month}-01`, opening, came, went, came - went, closing];
    });
    expect(rows).toEqual(expected);
  });

  test("voluntary attrition, which is of all staff", async () => {
    const filters = [{ column: "Leave Reason", op: "eq", value: "voluntary" }];
    const { rows } = await spans({ show: "attrition", period: "2024", groupBy: byDepartment, filters });
    expect(rows.length).toBeGreaterThan(3);
    for (const row of rows) {
      const own = people.filter(({ department }) => department === row[0]);
      const quit = inPeriod("left", "2024", own).filter(({ reason }) => reason === "Voluntary");
      expect(row.at(-1)).toBeCloseTo(quit.length / heads(own), 10);
    }
  });

  test("attrition by reason, which adds up to the whole", async () => {
    const { rows } = await spans({ show: "attrition", period: "2024", groupBy: [{ column: "Leave Reason" }] });
    const total = rows.reduce((sum, row) => sum + Number(row.at(-1)), 0);
    expect(total).toBeCloseTo(inPeriod("left", "2024").length / heads(people), 10);
  });

  test("tenure, its bands, and any measure of the active", async () => {
    const active = activeOn("2024-12-31");
    const years = active.map(({ hired }) => days(hired, "2024-12-31") / 365.25);
    expect((await spans({ show: "tenure", period: "2024" })).rows[0]?.[0]).toBeCloseTo(mean(years), 10);
    const { rows } = await spans({ show: "tenure", period: "2024", bands: [3, 1] });
    const within = (from, to) => years.filter((one) => one >= from && one < to).length;
    expect(rows.map((row) => row.slice(0, 2))).toEqual([
      ["< 1", within(0, 1)],
      ["1–3", within(1, 3)],
      ["3+", within(3, 99)],
    ]);
    const pay = await spans({ period: "2024", measure: { fn: "avg", column: "Salary" } });
    expect(pay.rows[0]?.[0]).toBeCloseTo(mean(active.map(({ salary }) => salary)), 6);
    const served = await spans({ show: "leaver_tenure", period: "2024", unit: "day" });
    expect(served.rows[0]?.[0]).toBeCloseTo(
      mean(inPeriod("left", "2024").map(({ hired, left }) => days(hired, left))),
      6,
    );
  });

  test("early exits, of those hired long enough ago to tell", async () => {
    const told = people.filter(({ hired }) => hired <= "2024-12-30");
    const early = told.filter(({ hired, left }) => left < `${Number(hired.slice(0, 4)) + 1}${hired.slice(4)}`);
    expect((await spans({ show: "early_exit" })).rows[0]?.slice(1)).toEqual([early.length, told.length]);
  });
});

test("a board's period picks the days, and keeps those who were hired before it", async () => {
  const within = { period: "2023", categories: [{ column: "Department", values: ["Sales"] }] };
  const sales = people.filter(({ department }) => department === "Sales");
  expect((await onBoard(staff, "spans", {}, within)).rows).toEqual([[activeOn("2023-12-31", sales).length]]);
  expect((await onBoard(staff, "spans", { grain: "month" }, within)).rowCount).toBe(12);
});

test("a figure drills down to the people in it", async () => {
  const result = await spans({ show: "flow", period: "2024", grain: "quarter" });
  const row = result.rows[1];
  const behind = await follow(staff, (await drill(staff, result, row, 3)).rows[0]?.call);
  const at = behind.columns.findIndex(({ name }) => name === "Employee ID");
  expect(new Set(behind.rows.map((cells) => cells[at])).size).toBe(row?.[3]);
});

test("a period that the data does not reach has no figure", async () => {
  const result = await spans({ period: "2031", show: "attrition" });
  expect(result.rows).toEqual([]);
  expect(noteCodes(result)).toEqual(["period-covered"]);
});

test("ends that lie ahead, stand-in dates, quiet months and names like its own", async () => {
  const leases = await datasetFromText(
    "leases.csv",
    "id,period,active,First Day,Last Day\n1,a,x,2024-01-10,2024-02-01\n2,a,x,2024-04-30,2090-01-01\n3,b,x,2024-05-01,9999-12-31\n4,b,x,2089-01-01,",
  );
  const args = { start: "First Day", end: "Last Day" };
  expect((await call(leases, "spans", args)).rows).toEqual([[2]]);
  const { rows } = await call(leases, "spans", { ...args, period: "2024-01", to: "2024-05", grain: "month" });
  expect(rows.map(([, active]) => active)).toEqual([1, 0, 0, 1, 2]);
});

test("a default filter that hides leavers does not hide the past", async () => {
  const { id } = await datasetFromFile("data/staff.csv");
  const defaultFilters = [{ table: "staff", filters: [{ column: "Leave Date", op: "blank" as const }] }];
  const filtered = await updateMeanings(id, () => ({ defaultFilters }));
  expect((await call(filtered, "spans", { period: "2022" })).rows).toEqual([[activeOn("2022-12-31").length]]);
});

test.each([
  ["What is our headcount?", { show: "active" }],
  ["Headcount at the end of 2024 by office", { show: "active", period: "2024", groupBy: [{ column: "Office" }] }],
  ["2024年每月离职率", { show: "attrition", period: "2024", grain: "month" }],
  ["Joiners and leavers by quarter", { show: "flow", grain: "quarter" }],
  ["Average tenure in months", { show: "tenure", unit: "month" }],
  ["What share of new hires leave within 6 months?", { show: "early_exit", months: 6 }],
])("is asked for by: %s", async (question, args) => {
  expect(await plan(staff, question)).toMatchObject({ calls: [{ tool: "spans", args }] });
});

test("a status that the data has itself answers for today, and the dates for other days", async () => {
  const rows = ["New,2025-01-05,", "Open,2025-01-09,", "Closed,2025-02-01,2025-04-03", "New,2025-03-02,"];
  const tickets = await datasetFromText("tickets.csv", ["Status,Created,Resolved", ...rows].join("\n"));
  expect(await plan(tickets, "How many tickets are new?")).toMatchObject({ calls: [{ tool: "query" }] });
  const [{ tool, args }] = (await plan(tickets, "How many tickets were open on 2025-02-15?")).calls;
  expect((await call(tickets, tool, args)).rows).toEqual([[3]]);
});
