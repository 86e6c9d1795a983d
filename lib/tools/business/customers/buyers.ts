import type { DatasetSchema } from "@/lib/datasets/dataset";
import { inFormula as q } from "@/lib/plan/formula";
import type { Measure, Plan, PlanStep } from "@/lib/plan/plan";
import { RFM_SEGMENTS } from "@/lib/present/messages/business/customers";
import { rankedBy } from "../breakdown";
import { periodFilters } from "../over-time";
import { purchases } from "../refunds";
import type { Settled } from "./settle";
import { count, keysOf, known, type Names } from "./steps";

const SCORES = 5;
/** Each customer in the period, with the number of their orders or, where there are none, of the days they came. */
function buyersStep(settled: Settled, n: Names, measures: Measure[] = []): PlanStep {
  const { table, customer, date, order, grain, filters = [], groupBy = [] } = settled;
  // Further measures are net of refunds, so these stay among the rows.
  const [ofRows, ofOrders] = measures[0] ? [[], purchases(settled)] : [purchases(settled), []];
  return {
    name: n.each,
    table,
    calculated: grain && [{ name: n.period, formula: `date_trunc('${grain}', ${q(date)})` }],
    filters: [...filters, ...periodFilters(date, settled), known(customer), ...ofRows],
    groupBy: [...(grain ? [{ column: n.period }] : []), ...groupBy, { column: customer }],
    measures: [
      { fn: "max", column: date, filters: ofOrders, as: n.lastSeen },
      order
        ? { fn: "count_distinct", column: order, filters: ofOrders, as: n.orders }
        : { fn: "formula", formula: `count(distinct date(${q(date)}))`, filters: ofOrders, as: n.orders },
      ...measures,
    ],
  };
}

export function repeatPlan(settled: Settled, schema: DatasetSchema, n: Names): Plan {
  return {
    steps: [buyersStep(settled, n)],
    groupBy: [...(settled.grain ? [{ column: n.period }] : []), ...keysOf(settled)],
    measures: [{ fn: "rate", filters: [{ column: n.orders, op: "gt", value: 1 }], as: n.repeat }],
    ...rankedBy(schema, settled, 0),
  };
}

/** The segments are cells, so they are in the language of the data. A reader is shown their own. */
export function segmentNames({ customer }: Settled): string[] {
  return RFM_SEGMENTS.map((names) => names[/\p{Script=Han}/u.test(customer) ? "zh" : "en"]);
}

export function rfmPlan(settled: Settled, n: Names): Plan {
  // Customers who tie share the lower score, so that a single order never scores high for being usual.
  const score = (name: string, by: string) => ({
    name,
    formula: `floor((rank() over (order by ${by}) - 1) * ${SCORES} / count(*) over ()) + 1`,
  });
  const [r, worth] = [q(n.r), `${q(n.f)} + ${q(n.m)}`];
  const tests = [`${r} >= 4 and ${worth} >= 8`, `${r} >= 3 and ${worth} >= 6`, `${r} >= 3`, `${worth} >= 6`, "true"];
  const branches = segmentNames(settled).map((name, at) => `when ${tests[at]} then '${name}'`);
  return {
    steps: [
      buyersStep(settled, n, [{ fn: "sum", column: settled.amount, as: n.amount }]),
      {
        name: n.scored,
        table: n.each,
        filters: [known(n.lastSeen)],
        calculated: [
          { name: n.recency, formula: `date_diff('day', ${q(n.lastSeen)}, max(${q(n.lastSeen)}) over ())` },
          score(n.r, `date(${q(n.lastSeen)})`),
          score(n.f, q(n.orders)),
          score(n.m, `coalesce(${q(n.amount)}, 0)`),
          { name: n.segment, formula: `case ${branches.join(" ")} end` },
        ],
      },
    ],
    groupBy: [...keysOf(settled), { column: n.segment }],
    measures: [
      count(n.customers),
      { fn: "sum", column: n.amount, as: n.amount, show: "share" },
      { fn: "avg", column: n.recency, as: n.recency },
      { fn: "avg", column: n.orders, as: n.orders },
    ],
    sort: [...keysOf(settled), { measure: 1, desc: true }],
  };
}
