import { describe, expect, test } from "vitest";
import { datasetFromText } from "@/test/datasets";
import { drill, follow } from "@/test/drill";
import { plan } from "@/test/planner";
import { call } from "@/test/query/ask";
import { onBoard } from "@/test/query/on-board";

// Customers arrive over three years, and come back more or less often.
const lines = Array.from({ length: 900 }, (_, at) => {
  const order = at - Number(at % 5 === 4);
  return {
    order: `O${order}`,
    day: new Date(Date.UTC(2023, 0, 1 + Math.floor(order * 1.217))).toISOString().slice(0, 10),
    customer: `C${(order * order * 31 + order * 7) % (20 + (order >> 2))}`,
    region: ["West", "East", "North"][order % 3],
    amount: 5 + ((at * 137) % 9000) / 100,
  };
});
const csv = lines.map((line) => Object.values({ ...line, amount: line.amount.toFixed(2) }).join());
const sales = await datasetFromText("sales.csv", ["Order ID,Order Date,Customer,Region,Sales", ...csv].join("\n"));
const everyone = [...new Set(lines.map(({ customer }) => customer))];
const linesOf = new Map(everyone.map((one) => [one, lines.filter(({ customer }) => customer === one)]));
const during = (period, some = lines) => some.filter(({ day }) => day.startsWith(period));
const buyers = (period, some = lines) => [...new Set(during(period, some).map(({ customer }) => customer))];
const isNew = (period) => (customer) => linesOf.get(customer)[0].day.startsWith(period);
const total = (some) => some.reduce((sum, { amount }) => sum + amount, 0);
const customers = (args) => call(sales, "customers", args);
const west = lines.filter(({ region }) => region === "West");

describe("agrees with a count made customer by customer", () => {
  test("retention of monthly cohorts, with the months in which nobody came back", async () => {
    const { rows, chart } = await customers({ show: "cohorts", grain: "month", period: "2024" });
    expect(chart?.kind).toBe("cohort");
    expect(rows.some(([, , share]) => share === 0)).toBe(true);
    for (const [cohort, since, share, , size] of rows) {
      const members = everyone.filter(isNew(String(cohort).slice(0, 7)));
      const later = new Date(Date.UTC(2024, Number(String(cohort).slice(5, 7)) - 1 + Number(since))).toISOString();
      const back = members.filter((one) => during(later.slice(0, 7), linesOf.get(one)).length > 0);
      expect([share, size]).toEqual([back.length / members.length, members.length]);
    }
  });

  test("new and returning, and what each spent", async () => {
    const { rows } = await customers({ show: "new", grain: "month", period: "2024" });
    expect(rows).toHaveLength(12);
    for (const [month, fresh, returning] of rows) {
      const period = String(month).slice(0, 7);
      const expected = buyers(period).filter(isNew(period)).length;
      expect([fresh, returning]).toEqual([expected, buyers(period).length - expected]);
    }
    const spent = await customers({ show: "new", period: "2024", amount: "Sales" });
    expect(spent.rows[0]?.[0]).toBeCloseTo(total(during("2024").filter(({ customer }) => isNew("2024")(customer))), 2);
  });

  test("kept and lost, and who they are", async () => {
    const [before, now] = [buyers("2023"), buyers("2024")];
    const lost = before.filter((one) => !now.includes(one));
    const { rows } = await customers({ show: "lost", period: "2024" });
    expect(rows[0]?.slice(0, 3)).toEqual([before.length, before.length - lost.length, lost.length]);
    const listed = await customers({ show: "lost", period: "2024", list: true });
    expect(listed.rows.map(([customer]) => customer).sort()).toEqual(lost.sort());
  });

  test("the repeat rate", async () => {
    const repeated = buyers("2024").filter(
      (one) => new Set(during("2024", linesOf.get(one)).map(({ order }) => order)).size > 1,
    );
    const { rows } = await customers({ show: "repeat", period: "2024" });
    expect(rows[0]?.slice(1)).toEqual([repeated.length, buyers("2024").length]);
  });

  test("RFM", async () => {
    const facts = everyone.map((one) => {
      const own = linesOf.get(one);
      return [Date.parse(own.at(-1).day), new Set(own.map(({ order }) => order)).size, Math.round(total(own) * 100)];
    });
    const scores = facts.map((own) =>
      own.map((value, at) => Math.floor((facts.filter((other) => other[at] < value).length * 5) / facts.length) + 1),
    );
    const counts = Object.fromEntries((await customers({ show: "rfm" })).rows.map((row) => row.slice(0, 2)));
    expect(counts.Champions).toBe(scores.filter(([r, f, m]) => r >= 4 && f + m >= 8).length);
    expect(counts["At risk"]).toBe(scores.filter(([r, f, m]) => r < 3 && f + m >= 6).length);
    expect(counts.Dormant).toBe(scores.filter(([r, f, m]) => r < 3 && f + m < 6).length);
  });
});

test("neither a board's filter nor the call's own makes an old customer new", async () => {
  const expected = buyers("2024", west).filter(isNew("2024")).length;
  const within = { period: "2024", categories: [{ column: "Region", values: ["West"] }] };
  expect((await onBoard(sales, "customers", { show: "new" }, within)).rows[0]?.[0]).toBe(expected);
  const filters = [{ column: "Region", op: "eq", value: "West" }];
  expect((await customers({ show: "new", period: "2024", filters })).rows[0]?.[0]).toBe(expected);
  const cohorts = await onBoard(sales, "customers", { show: "cohorts", grain: "year", after: 1 }, { period: "2024" });
  const members = everyone.filter(isNew("2024"));
  expect(cohorts.rows.map((row) => row.slice(2))).toEqual([
    [members.filter((one) => buyers("2025").includes(one)).length, members.length],
  ]);
});

test("a figure drills down to the customers in it", async () => {
  const result = await customers({ show: "new", grain: "quarter", period: "2024" });
  const row = result.rows[0];
  const behind = await follow(sales, (await drill(sales, result, row, 1)).rows[0]?.call);
  const at = behind.columns.findIndex(({ name }) => name === "Customer");
  expect(new Set(behind.rows.map((cells) => cells[at])).size).toBe(row?.[1]);
});

test.each([
  ["New and returning customers by month in 2024", { show: "new", grain: "month", period: "2024" }],
  ["Which customers did we lose in 2024?", { show: "lost", list: true, period: "2024" }],
  ["Quarterly cohort retention", { show: "cohorts", grain: "quarter" }],
  ["各地区的复购率", { show: "repeat", groupBy: [{ column: "Region" }] }],
  ["RFM analysis", { show: "rfm" }],
])("is asked for by: %s", async (question, args) => {
  expect(await plan(sales, question)).toMatchObject({ calls: [{ tool: "customers", args }] });
});
