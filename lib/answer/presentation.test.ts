import { describe, expect, test } from "vitest";
import { datasetFromText } from "@/test/datasets";
import { noteCodes, query } from "@/test/query/ask";

// 6,000 days: sales rise by one a day, and the regions take turns.
const lines = Array.from({ length: 6000 }, (_, at) => {
  const day = new Date(Date.UTC(2008, 0, 1 + at)).toISOString().slice(0, 10);
  return [day, ["East", "West", "North"][at % 3], `Item ${at % 60}`, at + 1, at % 7].join(",");
});
const shop = await datasetFromText("shop.csv", ["Day,Region,Item,Sales,Units", ...lines].join("\n"));

const measures = [{ fn: "sum", column: "Sales" }];
const [region, item, year] = [{ column: "Region" }, { column: "Item" }, { column: "Day", grain: "year" }];

describe("charts", () => {
  test("gives a box plot its five figures, and no shares to groups that a condition has picked", async () => {
    const box = await query(shop, { groupBy: [{ column: "Region" }], measures, chart: { kind: "box" } });
    expect([box.chart.kind, box.chart.y.length]).toEqual(["box", 5]);
    const having = [{ op: "gt", value: 0 }];
    const some = await query(shop, { groupBy: [{ column: "Region" }], measures, having, chart: { kind: "pareto" } });
    expect([some.chart.kind, noteCodes(some)]).toEqual(["bar", ["chart-wish-unmet"]]);
  });

  test.each([
    [{ measures }, null],
    [{}, null],
    [
      { groupBy: [region], measures },
      { kind: "bar", x: "Region", y: ["sum_Sales"], horizontal: false },
    ],
    [
      { groupBy: [item], measures, limit: 20 },
      { kind: "bar", horizontal: true },
    ],
    [
      { groupBy: [region, year], measures },
      { kind: "line", x: "Day", color: "Region" },
    ],
    [
      { groupBy: [item, year], measures },
      { kind: "heatmap", x: "Day", color: "Item" },
    ],
    [{ groupBy: [region], measures: [{ fn: "count", show: "share" }] }, { kind: "pie" }],
    [
      { groupBy: [year], measures, chart: { kind: "area", facet: "Region" } },
      { kind: "area", facet: "Region" },
    ],
    [
      { select: ["Sales"], chart: { kind: "histogram" } },
      { kind: "histogram", x: "Sales", y: ["count"] },
    ],
    [
      { select: ["Units", "Sales"], chart: { kind: "scatter", color: "Region" } },
      { x: "Units", y: ["Sales"], color: "Region" },
    ],
  ])("%j", async (plan, chart) => {
    expect((await query(shop, plan)).chart).toEqual(chart && expect.objectContaining(chart));
  });

  test("boxes come in the order of their medians", async () => {
    const states = await datasetFromText("states.csv", "State,Sales\nCA,30\nCA,10\nTexas,15");
    const { rows } = await query(states, { groupBy: [{ column: "State" }], measures, chart: { kind: "box" } });
    expect(rows.map(([state]) => state)).toEqual(["CA", "Texas"]);
  });

  test("too many points are sampled over the whole range, and that is said", async () => {
    const result = await query(shop, { groupBy: [{ column: "Day" }], measures });
    expect([result.rows.length, result.rowCount, result.chartData.rows.length]).toEqual([1000, 6000, 3000]);
    expect(result.chartData.rows.at(-1)[1]).toBe(5999);
    expect(noteCodes(result)).toContain("chart-shows-sample");
  });

  test("too many bars are cut, and a wish that can't be met is said", async () => {
    const result = await query(shop, { groupBy: [item], measures, chart: { kind: "pie" } });
    expect([result.chart.kind, result.chartData.rows.length]).toEqual(["bar", 40]);
    expect(noteCodes(result)).toEqual(["chart-wish-unmet", "chart-shows-part"]);
  });
});

test("an unfinished last period does not read as a fall", async () => {
  const { summary } = await query(shop, {
    groupBy: [year],
    filters: [{ column: "Day", op: "gte", value: 2022 }],
    measures,
  });
  expect(summary).toBe("Sales came to 2.07M in 2023, up 6.9% on 2022. So far in 2024 it is 924K.");
});

test("a change that is asked for one year, by category, is in the sentence", async () => {
  const csv = "Day,Region,Sales\n2023-12-31,East,100\n2023-12-31,West,100\n2024-12-31,East,150\n2024-12-31,West,80\n";
  const { summary } = await query(await datasetFromText("years.csv", csv), {
    filters: [{ column: "Day", op: "period", value: "2024" }],
    groupBy: [year, region],
    measures: [{ ...measures[0], show: "yoy_pct" }],
  });
  expect(summary).toBe("East led on Sales in 2024 with 150, up 50% on a year before. West fell most (-20%).");
});
