import { inFormula } from "@/lib/plan/formula";
import type { Plan } from "@/lib/plan/plan";
import { formula } from "../breakdown";
import type { Settled } from "./settle";

/** An item is of class A if those before it fall short of the share, so A is the fewest that reach it. */
export function ranked({ table, filters = [], allRows, by, measure, share, shareB }: Settled): Plan {
  const order = ['"amount" desc', ...by.map(inFormula)].join(", ");
  const [soFar, whole] = [
    `sum("amount") over (order by ${order} rows between unbounded preceding and current row)`,
    'sum("amount") over ()',
  ];
  const before = `round((${soFar} - "amount") / ${whole}, 9)`;
  return {
    table,
    allRows,
    filters: [...filters, { column: String(by[0]), op: "not_blank" }],
    groupBy: by.map((column) => ({ column })),
    measures: [
      { ...measure, show: undefined, as: "amount" },
      formula("share", `"amount" / ${whole}`, "percent"),
      formula("cumulative", `${soFar} / ${whole}`, "percent"),
      formula("class", `case when ${before} < ${share} then 'A' when ${before} < ${shareB} then 'B' else 'C' end`),
    ],
  };
}

export function tallied(settled: Settled, byClass: boolean): Plan {
  const only = byClass ? "" : ` filter (where "class" = 'A')`;
  const all = (aggregate: string): string => (byClass ? `sum(${aggregate}) over ()` : aggregate);
  return {
    steps: [{ name: "ranked", ...ranked(settled) }],
    ...(byClass && { groupBy: [{ column: "class" }], sort: [{ column: "class" }] }),
    measures: [
      formula("items", `count(*)${only}`),
      formula("item_share", `"items" / ${all("count(*)")}`, "percent"),
      formula("total", `sum("amount")${only}`),
      formula("total_share", `"total" / ${all('sum("amount")')}`, "percent"),
    ],
  };
}

export function plan(settled: Settled): Plan {
  const { view, by } = settled;
  if (view === "count" || view === "classes") return tallied(settled, view === "classes");
  const sort = [{ measure: 0, desc: true }, ...by.map((column) => ({ column }))];
  return { ...ranked(settled), sort, having: view === "top" ? [{ measure: 3, op: "eq", value: "A" }] : undefined };
}
