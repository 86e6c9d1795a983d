import { describe, expect, test } from "vitest";
import { datasetFromText } from "@/test/datasets";
import { noteCodes, query } from "@/test/query/ask";
import { columnValues } from "./column-values";

const lines = await datasetFromText(
  "orders.csv",
  `order id,region,item,line amount,order total
1001,north,pen,10,60
1001,north,ink,20,60
1001,north,pad,30,60
1002,north,pen,60,60
1003,south,ink,70,100
1003,south,pad,30,100`,
);
const poll = await datasetFromText(
  "poll.csv",
  `id,perks,mood,spend,day
1,Gym,Agree,1,2024-02-27
2,Health; Gym,Disagree,2,2024-03-02
3,Health,Strongly agree,4,2024-03-02
4,Gym; C++ (club);Gym;,Neutral,8,2024-03-02
5,C++ (club); Gymnastics,Agree,16,2024-03-02
6,,Agree,32,2024-03-02`,
);
const total = { fn: "sum", column: "order total" };

describe("an amount that repeats on each line", () => {
  test("counts once in sums, averages, formulas and totals", async () => {
    const result = await query(lines, {
      groupBy: [{ column: "region" }],
      measures: [
        total,
        { fn: "avg", column: "order total" },
        { fn: "formula", formula: 'sum("order total") - sum("line amount")' },
        { ...total, filters: [{ column: "item", op: "eq", value: "pad" }] },
      ],
      totals: true,
    });
    expect(result.rows).toEqual([
      ["north", 120, 60, 0, 60],
      ["south", 100, 100, 0, 100],
    ]);
    expect(result.totals).toEqual([null, 220, 220 / 3, 0, 160]);
    expect(noteCodes(result)).toContain("counted-once");
    expect(noteCodes(result)).not.toContain("groups-overlap");
  });

  test("counts in each group that its lines are in, as a share of the true whole", async () => {
    const result = await query(lines, { groupBy: [{ column: "item" }], measures: [{ ...total, show: "share" }] });
    expect(result.rows).toContainEqual(["pen", 120, 120 / 220]);
    expect(noteCodes(result)).toContain("groups-overlap");
    expect(result.chart?.kind).toBe("bar");
  });

  test("counts once through a step, but not where a formula spreads it over lines", async () => {
    const steps = [{ name: "all", calculated: [{ name: "x", formula: '"line amount" / "order total"' }] }];
    const result = await query(lines, { steps, measures: [total, { fn: "sum", column: "x" }] });
    expect(result.rows).toEqual([[220, expect.closeTo(3)]]);
  });
});

test("a share of distinct values is of all distinct values", async () => {
  const measures = [{ fn: "count_distinct", column: "order id", show: "share" }];
  expect((await query(lines, { groupBy: [{ column: "item" }], measures })).rows[0]).toEqual(["ink", 2, 2 / 3]);
});

describe("a list in a cell", () => {
  test("is grouped by item, with totals and shares of the rows", async () => {
    const measures = [
      { fn: "count", show: "share" },
      { fn: "sum", column: "spend" },
    ];
    const result = await query(poll, { groupBy: [{ column: "perks" }], measures, totals: true });
    expect(result.rows).toEqual([
      ["Gym", 3, 3 / 6, 11],
      ["C++ (club)", 2, 2 / 6, 24],
      ["Health", 2, 2 / 6, 6],
      ["Gymnastics", 1, 1 / 6, 16],
    ]);
    expect(result.totals).toEqual([null, 6, 1, 63]);
  });

  test.each([
    [{ op: "eq", value: "gym" }, [1, 2, 4]],
    [{ op: "eq", value: "Gym", key: {} }, [1, 2, 4]],
    [{ op: "ne", value: "Gym" }, [3, 5, 6]],
    [{ op: "in", values: ["C++ (club)", "Health"] }, [2, 3, 4, 5]],
    [{ op: "eq", value: "Health; Gym" }, [2]],
  ])("is filtered by item: %j", async (filter, ids) => {
    const { rows } = await query(poll, { select: ["id"], filters: [{ column: "perks", ...filter }] });
    expect(rows.flat()).toEqual(ids);
  });

  test("offers its items to filter by", async () => {
    const { values } = await columnValues(poll, { table: "poll", column: "perks", q: "gym" });
    expect(values).toEqual([
      { value: "Gym", count: 3 },
      { value: "Gymnastics", count: 1 },
    ]);
  });

  test("offers its items for one that is not there", async () => {
    const asked = query(poll, { filters: [{ column: "perks", op: "eq", value: "Helth" }] });
    await expect(asked).rejects.toMatchObject({ detail: { code: "value-not-found" } });
  });
});

test("labels keep their order in groups, sorts, running totals and pivots", async () => {
  const order = ["Disagree", "Neutral", "Agree", "Strongly agree"];
  const groupBy = [{ column: "mood" }];
  const running = await query(poll, { groupBy, measures: [{ fn: "count", show: "running_total" }] });
  expect(running.rows.map(([mood, , sofar]) => [mood, sofar])).toEqual(
    order.map((mood, at) => [mood, [1, 2, 5, 6][at]]),
  );
  const best = await query(poll, { select: ["id"], sort: [{ column: "mood", desc: true }], limit: 1 });
  expect(best.rows).toEqual([[3, "Strongly agree"]]);
  expect((await query(poll, { groupBy, pivot: "mood" })).columns.map(({ name }) => name)).toEqual(order);
});

test("a calendar has every day that its columns cover", async () => {
  const { rows } = await query(poll, { steps: [{ name: "days", calendar: ["day"] }], sort: [{ column: "day" }] });
  expect(rows.flat()).toEqual(["2024-02-27", "2024-02-28", "2024-02-29", "2024-03-01", "2024-03-02"]);
});

test("a distinct count of a list counts its items, and the figures beside it each row once", async () => {
  const items = { fn: "count_distinct", column: "perks" };
  const cheap = { ...items, filters: [{ column: "spend", op: "lt", value: 3 }] };
  const measures = [
    items,
    cheap,
    { fn: "formula", formula: "count(distinct perks)" },
    { fn: "sum", column: "spend" },
    { fn: "count" },
  ];
  const { rows, totals } = await query(poll, { groupBy: [{ column: "day" }], measures, totals: true });
  expect(rows).toEqual([
    ["2024-02-27", 1, 1, 1, 1, 1],
    ["2024-03-02", 4, 2, 4, 62, 5],
  ]);
  expect(totals).toEqual([null, 4, 2, 4, 63, 6]);
});
