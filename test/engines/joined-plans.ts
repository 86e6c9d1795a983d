import type { Plan } from "@/lib/plan/plan";
import { AMOUNT } from "./plans";

const count = { fn: "count" };
const byDepartment = [{ column: "department" }];
const onDepartment = [{ left: "department", right: "department" }];
const paid = {
  name: "paid",
  table: "staff",
  groupBy: byDepartment,
  measures: [{ fn: "sum", column: "salary", as: "pay" }],
};
const allowed = {
  name: "allowed",
  table: "budgets",
  groupBy: byDepartment,
  measures: [{ fn: "sum", column: "budget", as: "most" }],
};
const perRow = (formula: string) => ({
  table: "staff",
  calculated: [{ name: "x", formula }],
  select: ["id", "x"],
  sort: [{ column: "id" }],
});
const perDepartment = (formula: string) => ({
  table: "staff",
  groupBy: byDepartment,
  measures: [{ fn: "formula", formula }],
});

/** Plans with steps, joins, formulas and totals, on the dataset of several tables. */
export const JOINED_PLANS: Record<string, Plan> = {
  ...Object.fromEntries(
    ["left", "inner", "full", "semi", "anti"].flatMap((kind) => {
      const hasRight = kind !== "semi" && kind !== "anti";
      const columns = ["department", "pay", ...(hasRight ? ["most"] : [])];
      const steps = {
        steps: [paid, allowed],
        table: "paid",
        join: [{ table: "allowed", kind, on: onDepartment }],
        select: columns,
        sort: columns.map((column) => ({ column })),
      };
      const tables = {
        table: "staff",
        join: [{ table: "bands", kind, on: [{ left: "age", right: "years" }] }],
        groupBy: [{ column: hasRight ? "band" : "remote" }],
        measures: [count, { fn: "sum", column: AMOUNT }],
      };
      return [
        [`a ${kind} join of steps`, steps],
        [`a ${kind} join of tables`, tables],
      ];
    }),
  ),
  "a join on two columns, within one table": {
    steps: [
      {
        name: "others",
        table: "staff",
        groupBy: [...byDepartment, { column: "age" }],
        measures: [{ ...count, as: "alike" }],
      },
    ],
    table: "staff",
    join: [{ table: "others", on: [...onDepartment, { left: "experience", right: "age" }] }],
    measures: [count, { fn: "count", column: "alike" }],
  },
  "a table reached by its key": {
    table: "staff",
    groupBy: [{ column: "band" }],
    measures: [{ fn: "avg", column: "salary" }],
  },
  "an average of a step's sums": { steps: [paid], table: "paid", measures: [{ fn: "avg", column: "pay" }] },
  "the top of a step, as a filter": {
    steps: [{ ...paid, sort: [{ measure: 0, desc: true }], limit: 2 }],
    table: "staff",
    join: [{ table: "paid", kind: "semi", on: onDepartment }],
    groupBy: byDepartment,
  },
  "the rows behind some of a step's, as drill-down asks": {
    steps: [
      {
        name: "picked",
        table: "staff",
        groupBy: [...byDepartment, { column: "hired", grain: "year" }, { column: "remote" }],
        having: [{ op: "gt", value: 1 }],
      },
    ],
    table: "staff",
    filters: [{ column: "department", op: "in", among: { step: "picked", also: ["hired", "remote"] } }],
    measures: [count, { fn: "sum", column: "salary" }],
  },
  totals: { table: "staff", groupBy: byDepartment, measures: [{ fn: "avg", column: "salary" }, count], totals: true },
  subtotals: {
    table: "staff",
    groupBy: [...byDepartment, { column: "remote" }],
    measures: [{ fn: "count_distinct", column: "age" }],
    totals: true,
  },
  "totals of a pivot": {
    table: "staff",
    groupBy: [...byDepartment, { column: "remote" }],
    measures: [{ fn: "sum", column: AMOUNT }],
    pivot: "remote",
    totals: true,
  },
  "a column named like what it is made from": {
    steps: [
      {
        name: "by age",
        table: "staff",
        groupBy: [{ column: "age" }],
        measures: [{ fn: "min", column: "name", as: "name" }],
      },
    ],
    table: "by age",
    select: ["name"],
    sort: [{ column: "name" }],
  },
  ...Object.fromEntries(
    [
      "case when age < 30 then 'young' when remote then upper(left(name, 2)) end",
      "case department when 'IT' then 1.5 else salary end",
      "age > 40 and not remote or department is null",
      "name || ' of ' || age",
      "name ilike 'A%' or name not like '%1_'",
      "cast(age as text)",
      "cast(score as integer)",
      "cast(right(name, 2) as double)",
      "salary % 7",
      "hired + 30",
      "hired + interval '1' month",
      "seen - interval '36' hour",
      "date_trunc('quarter', seen)",
      "date_diff('month', hired, date '2025-01-15')",
      "extract(dow from hired)",
      "coalesce(hired, seen)",
      "salary - avg(salary) over (partition by department)",
      "rank() over (partition by remote order by name desc)",
      "sum(age) over (order by hired, id rows between 2 preceding and current row)",
      "count(distinct age) over (partition by department)",
    ].map((formula) => [formula, perRow(formula)]),
  ),
  ...Object.fromEntries(
    [
      "sum(salary) / count(distinct age)",
      "count(*) filter (where remote)",
      "sum(salary) / sum(sum(salary)) over ()",
      "max(hired) - min(hired)",
      "corr(age, salary)",
      "max(age) > 60",
    ].map((formula) => [formula, perDepartment(formula)]),
  ),
};
