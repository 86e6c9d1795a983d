import type { DatasetSchema } from "@/lib/datasets/dataset";
import { inFormula as q } from "@/lib/plan/formula";
import type { Plan } from "@/lib/plan/plan";
import { calendarSteps, periodFilters } from "../over-time";
import { purchases } from "../refunds";
import type { Settled } from "./settle";
import { firstsStep, keysOf, known, type Names } from "./steps";

export function cohortsPlan(settled: Settled, schema: DatasetSchema, n: Names): Plan {
  const { table, customer, date, grain, after, filters = [], groupBy = [] } = settled;
  const periodOf = (column: string): string => `date_trunc('${grain}', ${q(column)})`;
  const first = [
    { left: customer, right: customer },
    { left: date, right: n.firstDate },
  ];
  return {
    steps: [
      firstsStep(settled, n),
      {
        name: n.members,
        table,
        join: [{ table: n.firsts, kind: "semi", on: first }],
        calculated: [{ name: n.cohort, formula: periodOf(date) }],
        filters: [...filters, ...periodFilters(date, settled), ...purchases(settled)],
        groupBy: [{ column: customer }, { column: n.cohort }, ...groupBy],
        measures: [{ fn: "min", column: date, as: n.firstSeen }],
      },
      {
        name: n.visits,
        table,
        unfiltered: true,
        filters: purchases(settled),
        calculated: [
          { name: n.visitor, formula: q(customer) },
          { name: n.visited, formula: periodOf(date) },
        ],
        select: [n.visitor, n.visited],
        distinct: true,
      },
      ...calendarSteps(schema, table, [date], { grain }).map((step) => ({ ...step, history: true })),
    ],
    table: n.members,
    join: [
      { table: n.periods, kind: "inner", on: [{ left: n.cohort, op: "lte", right: n.period }] },
      {
        table: n.visits,
        on: [
          { left: customer, right: n.visitor },
          { left: n.period, right: n.visited },
        ],
      },
    ],
    calculated: [{ name: n.since, formula: `date_diff('${grain}', ${q(n.cohort)}, ${q(n.period)})` }],
    filters: after === undefined ? undefined : [{ column: n.since, op: "eq", value: after }],
    groupBy: [
      ...(groupBy[0] ? keysOf(settled) : [{ column: n.cohort }]),
      ...(after === undefined ? [{ column: n.since }] : []),
    ],
    measures: [{ fn: "rate", filters: [known(n.visitor)], as: n.retention }],
    chart: after === undefined && !groupBy[0] ? { kind: "cohort" } : undefined,
  };
}
