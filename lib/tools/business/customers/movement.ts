import type { DatasetSchema } from "@/lib/datasets/dataset";
import { inFormula as q } from "@/lib/plan/formula";
import type { Filter, Measure, Plan, PlanStep } from "@/lib/plan/plan";
import { rankedBy } from "../breakdown";
import { calendarSteps, historyStep } from "../over-time";
import { purchases } from "../refunds";
import { lengthOf, type Settled } from "./settle";
import { count, firstsStep, keysOf, known, type Names, none, some } from "./steps";

/** Who is new, who came back and who stayed away: each customer in each period, beside the period before. */
export function movementPlan(settled: Settled, schema: DatasetSchema, n: Names): Plan {
  const { table, show, customer, date, grain, amount, list, filters = [], groupBy = [] } = settled;
  const [day, first] = [`date(${q(date)})`, q(n.firstDay)];
  const back = grain ? { grain, count: 1 } : lengthOf(settled, schema);
  const from = show !== "new" && back ? `date_add('${back.grain}', ${-back.count}, ${first})` : n.firstDay;
  const periods = grain ? [{ column: n.period }] : [];
  const keys = [...periods, ...keysOf(settled)];
  const rowsWhere = (test: string, as: string): Measure => ({ fn: "formula", formula: `count_if(${test})`, as });
  const each: PlanStep = {
    name: n.each,
    table: n.periods,
    join: [
      {
        table: n.history,
        kind: "inner",
        on: [
          { left: from, op: "lte", right: day },
          { left: n.lastDay, op: "gte", right: day },
        ],
      },
      ...(show === "new" ? [{ table: n.firsts, on: [{ left: customer, right: customer }] }] : []),
    ],
    calculated: show === "new" ? [{ name: n.isNew, formula: `date(${q(n.firstDate)}) >= ${first}` }] : undefined,
    groupBy: [...periods, ...groupBy, { column: customer }, ...(show === "new" ? [{ column: n.isNew }] : [])],
    measures:
      show === "new"
        ? [
            { fn: "min", column: date, filters: amount ? purchases(settled) : undefined, as: n.firstSeen },
            ...(amount ? [{ fn: "sum" as const, column: amount, as: n.spent }] : []),
          ]
        : [
            rowsWhere(`${day} < ${first}`, n.earlier),
            rowsWhere(`${day} >= ${first}`, n.now),
            { fn: "max", column: date, as: n.lastSeen },
          ],
  };
  const steps = [
    ...calendarSteps(schema, table, [date], settled),
    historyStep(schema, { ...settled, filters: [...filters, known(customer), ...(amount ? [] : purchases(settled))] }),
    ...(show === "new" ? [firstsStep(settled, n)] : []),
    each,
  ];
  const select = [...keys.map(({ column }) => column), customer];
  if (show !== "new") {
    if (list)
      return {
        steps,
        filters: [none(n.now)],
        select: [...select, n.lastSeen],
        sort: [{ column: n.lastSeen, desc: true }],
      };
    const share = (part: string, as: string): Measure => ({
      fn: "formula",
      formula: `${q(part)} / ${q(n.before)}`,
      format: "percent",
      as,
    });
    const measures = [
      count(n.before),
      count(n.kept, some(n.now)),
      count(n.lost, none(n.now)),
      share(n.kept, n.retention),
      share(n.lost, n.churn),
    ];
    return {
      steps,
      filters: [some(n.earlier)],
      groupBy: keys,
      measures,
      ...rankedBy(schema, settled, measures.length - (show === "kept" ? 2 : 1)),
    };
  }
  const isNew = (value: boolean): Filter => ({ column: n.isNew, op: "eq", value });
  if (list) return { steps, filters: [isNew(true)], select: [...select, n.firstSeen], sort: [{ column: n.firstSeen }] };
  const spent = (as: string, value: boolean): Measure => ({
    fn: "formula",
    formula: `coalesce(sum(${q(n.spent)}), 0)`,
    filters: [isNew(value)],
    as,
  });
  // With an amount, those who only had a refund are among the rows.
  const bought = amount && purchases(settled)[0] ? [known(n.firstSeen)] : [];
  const amounts = amount ? [spent(n.newAmount, true), spent(n.returningAmount, false)] : [];
  const share: Measure = {
    fn: "formula",
    format: "percent",
    as: n.newShare,
    formula: amount ? `${q(n.newAmount)} / sum(${q(n.spent)})` : `${q(n.new)} / count(*)`,
  };
  return {
    steps,
    groupBy: keys,
    measures: [...amounts, count(n.new, isNew(true), ...bought), count(n.returning, isNew(false), ...bought), share],
    ...rankedBy(schema, settled, 0),
  };
}
