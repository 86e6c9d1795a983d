import { expect, test } from "vitest";
import { range } from "@/lib/base/lists";
import { tableOf } from "@/test/analysis";
import { drill, follow, total } from "@/test/drill";
import { call, query } from "@/test/query/ask";

// 10 a day in 2022, and 11 a day until 15 October 2023: the year is smaller so far, but has grown.
const days = range(365 + 288).map((at) => new Date(Date.UTC(2022, 0, 1 + at)).toISOString().slice(0, 10));
const shop = await tableOf(
  "Day,Region,Sales",
  days.map((day, at) => [day, at % 2 ? "East" : "West", day < "2023" ? 10 : 11]),
);
const SALES = { fn: "sum", column: "Sales" };
const [measures, groupBy] = [[{ ...SALES, show: "yoy_pct" }], [{ column: "Day", grain: "year" }]];

test("an unfinished period's change is said with the figure that it is on", async () => {
  const filters = [{ column: "Day", op: "period", value: "2023" }];
  for (const plan of [{ groupBy }, { filters }, { filters, groupBy }]) {
    const [english, chinese] = await Promise.all(["en", "zh"].map((to) => query(shop, { measures, ...plan }, to)));
    expect(english.summary).toContain("3,168, up 10% on the same part of the year before (2,880).");
    expect(chinese.summary).toContain("3,168，较上年同期（2,880）增长10%。");
  }
});

test("so is a change on a period of which the filter shows only part", async () => {
  const filters = [{ column: "Day", op: "between", values: ["2022-02-15", "2022-06-30"] }];
  const quarters = { groupBy: [{ column: "Day", grain: "quarter" }], measures: [{ ...SALES, show: "change" }] };
  expect((await query(shop, { filters, ...quarters })).summary).toContain(
    "910 in Q2 2022, up 10 on the quarter before (900)",
  );
});

test("an explained change compares like with like too", async () => {
  const args = { measure: SALES, time: "Day", from: "2022", to: "2023", by: "Region" };
  const result = await call(shop, "explain_change", args);
  expect([total(result, "before"), total(result, "after")]).toEqual([2880, 3168]);
  const { rows } = await drill(shop, result, result.rows[0], "before");
  expect(total(await follow(shop, rows[0].call), "Sales")).toBe(1440);
  expect(total(await call(shop, "explain_change", { ...args, until: "2022-12-31" }), "before")).toBe(3650);
});
