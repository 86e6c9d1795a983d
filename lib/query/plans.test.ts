import { describe, expect, test } from "vitest";
import { schemaOf } from "@/lib/datasets/dataset";
import { keepSynonym, updateMeanings } from "@/lib/datasets/repository";
import { prepareCall } from "@/lib/tools/run-tool";
import { datasetFromText } from "@/test/datasets";
import { call, noteCodes, query } from "@/test/query/ask";
import { bindPlan } from "./bind/plan";

const ORDERS = `Order ID,Day,Region,Net Sales,Gross Sales,Profit
1,2023-01-10,East,0.10,1,0.05
2,2023-03-20,East,10.00,11,1.00
3,2023-11-05,West,5.00,6,
4,2024-01-10,East,0.20,1,0.10
5,2024-03-05,West,30.00,31,3.00
5,2024-03-25,West,20.00,21,2.00
`;
const orders = await datasetFromText("orders.csv", ORDERS);

const sales = { fn: "sum", column: "Net Sales" };
const region = { column: "Region" };
const rows = async (plan) => (await query(orders, plan)).rows;

describe("measures", () => {
  test("money adds up to the cent", async () => {
    expect(await rows({ filters: [{ column: "Net Sales", op: "lt", value: 1 }], measures: [sales] })).toEqual([[0.3]]);
  });

  test("a rate gives its counts, and so does a count beside the whole count", async () => {
    const filters = [{ column: "Profit", op: "gte", value: 2 }];
    const rate = await query(orders, { groupBy: [region], measures: [{ fn: "rate", filters }] });
    expect(rate.summary).toContain("at least 2 (66.7%, 2 of 3), and East the lowest (0%, 0 of 3)");
    const pair = await query(orders, { groupBy: [region], measures: [{ fn: "count" }, { fn: "count", filters }] });
    expect(pair.summary).toContain("at least 2 (2 of 3), and East the lowest (0 of 3)");
  });

  test("a metric stands for its measure, and can be followed over time", async () => {
    const { id } = await datasetFromText("orders.csv", ORDERS);
    const measure = { ...sales, per: "Order ID", perFn: "count_distinct" };
    const told = await updateMeanings(id, () => ({ metrics: [{ name: "Order value", table: "orders", measure }] }));
    const result = await query(told, {
      groupBy: [{ column: "Day", grain: "year" }],
      measures: [{ fn: "metric", column: "order value", show: "change" }],
    });
    expect(result.columns[1].name).toBe("Order value");
    // 2024 runs to March, so the order of November 2023 is not compared.
    expect(result.rows[1]).toEqual(["2024-01-01", 25.1, expect.closeTo(25.1 - 10.1 / 2)]);
  });

  test("a part of a year is compared with the same part of the year before", async () => {
    const result = await query(orders, {
      filters: [{ column: "Day", op: "period", value: "year_to_date" }],
      measures: [{ ...sales, show: "yoy" }],
    });
    expect(result.rows).toEqual([[50.2, 40.1]]);
    expect(result.summary).toContain("came to 50.20, up 40.10 on a year before.");
  });

  test("a change looks past the filter for the period before, and is blank across a gap", async () => {
    const plan = { filters: [{ column: "Day", op: "eq", value: 2024 }], groupBy: [{ column: "Day", grain: "month" }] };
    expect(
      await rows({
        ...plan,
        measures: [
          { ...sales, show: "yoy" },
          { ...sales, show: "change" },
        ],
      }),
    ).toEqual([
      ["2024-01-01", 0.2, 0.1, 0.2, null],
      ["2024-03-01", 50, 40, 50, null],
    ]);
  });

  test.each([[[]], [[{ column: "Day", op: "gte", value: 2020 }]]])(
    "a leap day is no other day's last year (%j)",
    async (filters) => {
      const days = await datasetFromText("days.csv", "Day,Sold\n2024-02-28,1\n2024-02-29,10\n2025-02-28,3\n");
      const plan = {
        filters,
        groupBy: [{ column: "Day", grain: "day" }],
        measures: [{ fn: "sum", column: "Sold", show: "yoy" }],
      };
      expect((await query(days, plan)).rows.map((row) => row[2])).toEqual([null, null, 2]);
    },
  );

  test("a share with no groups is of the unfiltered total", async () => {
    expect(
      await rows({ filters: [{ ...region, op: "eq", value: "West" }], measures: [{ fn: "count", show: "share" }] }),
    ).toEqual([[3, 0.5]]);
  });

  test("warnings name blanks, small groups and sums of identifiers", async () => {
    const result = await query(orders, {
      groupBy: [region],
      measures: [
        { fn: "avg", column: "Profit" },
        { fn: "sum", column: "Order ID" },
      ],
    });
    expect(noteCodes(result)).toEqual(["sum-of-identifiers", "blanks-left-out", "small-groups"]);
    expect(result.notes[1].message).toBe("1 row with a blank Profit is left out.");
  });

  test("monthly figures dated the first are not an unfinished month, but may be an unfinished year", async () => {
    const monthly = await datasetFromText("monthly.csv", "Day,Sold\n2023-01-01,1\n2023-02-01,2\n2023-03-01,3\n");
    expect(noteCodes(await query(monthly, { groupBy: [{ column: "Day", grain: "month" }] }))).toEqual([]);
    expect(noteCodes(await query(monthly, { groupBy: [{ column: "Day", grain: "year" }] }))).toEqual([
      "last-period-unfinished",
    ]);
  });
});

describe("shapes", () => {
  test.each([
    {
      groupBy: [region, { column: "Day", grain: "year" }],
      pivot: "Day",
      measures: [sales],
      expected: [
        ["East", 10.1, 0.2],
        ["West", 5, 50],
      ],
    },
    { measures: [{ fn: "max", column: "Day" }], test: { op: "gt", value: 2023 }, expected: [[true, "2024-03-25"]] },
    {
      measures: [sales, { fn: "sum", column: "Profit" }],
      test: { op: "lt", otherMeasure: 1 },
      expected: [[false, 65.3, 6.15]],
    },
    { groupBy: [region], measures: [sales], test: { op: "gt", value: 50 }, expected: [[true, 1, 2]] },
    { select: ["Region"], distinct: true, expected: [["East"], ["West"]] },
    {
      select: ["Order ID"],
      sort: [{ column: "Gross Sales" }],
      limit: 1,
      expected: [
        [1, 1],
        [4, 1],
      ],
    },
    {
      groupBy: [region],
      measures: [{ ...sales, show: "running_total" }],
      expected: [
        ["West", 55, 55],
        ["East", 10.3, 65.3],
      ],
    },
    {
      groupBy: [{ column: "Gross Sales", bins: 3 }],
      expected: [
        [0, 3],
        [10, 1],
        [20, 1],
        [30, 1],
      ],
    },
  ])("%j, and its SQL gives the same in run_sql", async ({ expected, ...plan }) => {
    const result = await query(orders, plan);
    expect(result.rows).toEqual(expected);
    expect((await call(orders, "run_sql", { sql: result.sql })).rows).toEqual(expected);
  });

  test("tied rows share a place, and the sentence names the place", async () => {
    const result = await query(orders, { select: ["Region"], sort: [{ column: "Gross Sales" }], nth: 2 });
    expect([result.rows, result.summary]).toEqual([[["West", 6]], "West has the 2nd lowest Gross Sales (6)."]);
  });

  test("a tie of any length is kept", async () => {
    const lines = Array.from({ length: 1300 }, (_, at) => `${at},${at < 100 ? 1 : 2}`);
    const result = await query(await datasetFromText("ties.csv", ["n,Score", ...lines].join("\n")), {
      sort: [{ column: "Score", desc: true }],
      limit: 3,
    });
    expect(result.summary).toBe("The highest Score is 2.");
    expect([result.rowCount, result.rows[0], noteCodes(result)]).toEqual([
      1200,
      [100, 2],
      expect.arrayContaining(["ties-kept"]),
    ]);
  });

  test("odd names stay names", async () => {
    const odd = await datasetFromText(
      "grouped.csv",
      '__proto__,"a ""b"".c",count,_rank,rowid\nx,1,5,1,9\nx,2,6,1,8\ny,4,7,1,7\n',
    );
    const [key, amount, count, rank] = odd.tables[0].columns.map(({ name }) => name);
    const groupBy = [key, rank, count].map((column) => ({ column }));
    const plan = {
      groupBy,
      measures: [{ fn: "sum", column: amount, show: "share" }, { fn: "count" }],
      limit: 1,
      limitPer: key,
    };
    expect((await query(odd, plan)).rows).toEqual([
      ["x", 1, 6, 2, 2 / 7, 1],
      ["y", 1, 7, 4, 4 / 7, 1],
    ]);
  });
});

describe("mistakes", () => {
  test.each([
    [{ select: ["Regoin"] }, 'There is no column "Regoin". The nearest are: Region'],
    [{ table: "sales" }, "The tables are: orders"],
    [{ measures: [{ fn: "avg", column: "Region" }] }, '"avg" needs a number column, and Region is text'],
    [{ measures: [{ fn: "sum" }] }, '"sum" needs "column"'],
    [{ groupBy: [{ column: "Region", grain: "month" }] }, '"month" needs a date column'],
    [{ filters: [{ column: "Profit", op: "gt", value: "much" }] }, "Give a plain number"],
    [{ filters: [{ column: "Region", op: "gt", value: 9 }] }, "needs a number column"],
    [{ filters: [{ column: "Day", op: "eq", value: "2024-02-30" }] }, "is not a period of Day"],
    [{ filters: [{ column: "Profit", op: "between", values: [1] }] }, 'needs two "values"'],
    [{ groupBy: [region], measures: [{ ...sales, show: "yoy" }] }, "needs a date column with a grain"],
    [{ groupBy: [region], measures: [{ fn: "avg", column: "Profit", show: "share" }] }, "needs a count or a sum"],
    [{ groupBy: [{ column: "Day" }], measures: [{ ...sales, show: "change" }] }, "needs a date column with a grain"],
    [{ groupBy: [region], sort: [{ measure: 3 }] }, "a measure that the plan lacks"],
    [{ groupBy: [region], sort: [{ column: "Day" }] }, "not among: Region, count"],
    [{ calculated: [{ name: "x", formula: "1); drop table orders" }] }, `can't be read at "); drop`],
  ])("%j is refused from the schema alone", (plan, message) => {
    expect(() => bindPlan(schemaOf(orders), plan)).toThrow(message);
  });

  test("a word that fits two columns is put to the user once", async () => {
    const own = await datasetFromText("orders.csv", ORDERS);
    const args = { measures: [{ fn: "sum", column: "sales" }] };
    await expect(prepareCall(own, { tool: "query", args })).resolves.toHaveProperty("run");
    const { choice } = await query(own, args).catch((error) => error);
    expect(choice.options.map(({ synonym }) => synonym.column)).toEqual(["Net Sales", "Gross Sales"]);
    expect((await query(await keepSynonym(own.id, choice.options[1].synonym), args)).rows).toEqual([[71]]);
  });
});
