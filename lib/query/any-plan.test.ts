import fc from "fast-check";
import { expect, test } from "vitest";
import { engineFor } from "@/lib/datasets/engine-for";
import { COMPARISONS, OPS } from "@/lib/plan/operators";
import { CHART_KINDS, FNS, GRAINS, SHOWS, TIME_PARTS } from "@/lib/plan/plan";
import { query } from "@/test/query/ask";
import { shopDataset } from "@/test/query/shop";

const of = (...options) => fc.constantFrom(...options);
const rarely = (value, freq = 6) => fc.oneof({ arbitrary: of(undefined), weight: freq }, value);
const record = (fields) => fc.record(fields, { noNullPrototype: true });
const some = (item, maxLength = 2) => fc.array(item, { minLength: 1, maxLength });

const column = of("Name", "Amount", "Amount", "Units", "Paid", "Day", "Day", "At", "Year", "Country", "Credit", "x");
const value = of(
  1,
  0.5,
  2024,
  1e300,
  -1,
  true,
  "FR",
  "",
  "2024-01",
  "9999",
  "latest_month",
  "last_year",
  "2024-01-20 10:30",
  "'",
);
const small = of(1, 2, 3);
const filter = record({
  column,
  op: of(...OPS),
  value,
  values: rarely(some(value)),
  otherColumn: rarely(column, 15),
  aggregate: rarely(of("avg", "median", "min", "max"), 10),
  part: rarely(of(...TIME_PARTS), 15),
  key: rarely(record({ grain: rarely(of(...GRAINS)), binWidth: rarely(of(0.5, 2)) }), 15),
  or: rarely(small),
});
const threshold = { measure: rarely(of(0, 1)), op: of(...COMPARISONS), value };
const anyPlan = record({
  table: rarely(of("orders", "customers"), 2),
  calculated: of("Amount / Units", "At - Day", "2", "-Units * 3", "Name").map((formula) => [{ name: "x", formula }]),
  filters: rarely(some(filter), 2),
  groupBy: rarely(
    some(
      record({
        column,
        grain: rarely(of(...GRAINS), 3),
        bins: rarely(small, 15),
        binWidth: rarely(of(0.5, 2, 1e-300, 1e30), 15),
      }),
    ),
    1,
  ),
  measures: fc.option(
    some(
      record({
        fn: of(...FNS, "sum", "count"),
        column,
        p: of(10),
        filters: rarely(some(filter, 1)),
        per: rarely(column, 15),
        show: rarely(of(...SHOWS), 2),
        window: rarely(small),
        as: rarely(column),
      }),
    ),
    { nil: undefined },
  ),
  select: rarely(some(column, 3)),
  distinct: rarely(of(true)),
  having: rarely(some(record(threshold), 1), 10),
  sort: rarely(some(record({ column: rarely(column, 1), desc: fc.boolean() })), 3),
  limit: rarely(small, 2),
  nth: rarely(small, 10),
  limitPer: rarely(column, 12),
  pivot: rarely(column, 10),
  test: rarely(record({ ...threshold, otherMeasure: rarely(of(0, 1), 2) }), 10),
  chart: rarely(record({ kind: of(...CHART_KINDS), color: rarely(column), facet: rarely(column) }), 3),
});

test("any plan gets an answer, or a refusal in our own words", { timeout: 60_000 }, async () => {
  const shop = await shopDataset();
  const faults = new Map();
  let answered = 0;
  for (const plan of fc.sample(anyPlan, {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.PLANS ?? 1000),
  })) {
    try {
      const result = await query(shop, plan);
      const { columns, rows } = await engineFor(shop).run(result.sql);
      expect([columns.length, rows.length]).toEqual([result.columns.length, result.rowCount]);
      expect(JSON.stringify([result.summary, result.notes])).not.toMatch(/undefined|NaN|null|\[object/);
      const drawn = [result.chart?.x, result.chart?.color, ...(result.chart?.y ?? [])].filter(Boolean);
      expect((result.chartData ?? result).columns.map(({ name }) => name)).toEqual(expect.arrayContaining(drawn));
      answered++;
    } catch (error) {
      const refused = error.status < 500 && error.detail.code !== "query-failed";
      if (!refused) faults.set(error.message.slice(0, 60), `${error.message} ${JSON.stringify(plan)}`);
    }
  }
  expect([...faults.values()]).toEqual([]);
  expect(answered).toBeGreaterThan(100);
});
