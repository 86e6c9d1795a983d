import { inFormula } from "@/lib/plan/formula";
import type { Filter, Plan, PlanStep } from "@/lib/plan/plan";
import { formula } from "../breakdown";
import { purchases } from "../refunds";
import type { Settled } from "./settle";

/** Each item once for each basket, joined to itself. A pair's lift is its share of baskets over what chance would give. */
export function plan(settled: Settled): Plan {
  const { table, filters = [], allRows, item, basket, with: chosen, order, least, limit } = settled;
  // A filter on the item picks pairs. If it picked baskets, their items would seem to avoid each other.
  const ofItems = filters.filter(({ column, or }) => or === undefined && column.toLowerCase() === item.toLowerCase());
  const picked = (column: string): Filter[] => ofItems.map((one) => ({ ...one, column }));
  const filled = [basket, item].map((column) => ({ column, op: "not_blank" as const }));
  const contents: PlanStep = {
    name: "contents",
    table,
    allRows,
    filters: [...filters.filter((one) => !ofItems.includes(one)), ...filled, ...purchases(settled)],
    calculated: [
      { name: "in basket", formula: inFormula(basket) },
      { name: "first item", formula: inFormula(item) },
    ],
    groupBy: [{ column: "in basket" }, { column: "first item" }],
    measures: [formula("holders", 'count(*) over (partition by "first item")')],
  };
  const others: PlanStep = {
    name: "beside",
    table: contents.name,
    calculated: [
      { name: "same basket", formula: '"in basket"' },
      { name: "second item", formula: '"first item"' },
      { name: "second holders", formula: '"holders"' },
    ],
    select: ["same basket", "second item", "second holders"],
  };
  const all: PlanStep = {
    name: "all baskets",
    table: contents.name,
    measures: [{ fn: "count_distinct", column: "in basket", as: "all" }],
  };
  const pair = {
    left: "first item",
    right: "second item",
    op: chosen === undefined ? ("lt" as const) : ("ne" as const),
  };
  return {
    steps: [contents, others, all],
    table: contents.name,
    join: [
      { table: others.name, kind: "inner", on: [{ left: "in basket", right: "same basket" }, pair] },
      { table: all.name, kind: "inner" },
    ],
    filters: [
      ...(chosen === undefined ? picked("first item") : [{ column: "first item", op: "eq" as const, value: chosen }]),
      ...picked("second item"),
    ],
    groupBy: [{ column: "first item" }, { column: "second item" }],
    measures: [
      { fn: "count", as: "baskets" },
      formula("support", 'count(*) / max("all")', "percent"),
      formula("confidence", 'count(*) / max("holders")', "percent"),
      formula("lift", 'count(*) / max("holders") * max("all") / max("second holders")', "plain"),
    ],
    having: least > 1 ? [{ measure: 0, op: "gte", value: least }] : undefined,
    sort: [{ measure: order === "lift" ? 3 : 0, desc: true }],
    limit,
  };
}

/** The lines of both items, in the baskets that hold both. */
export function rowsBehind(
  { steps = [], table, join }: Plan,
  settled: Record<string, unknown>,
  keys: Filter[],
): Plan | undefined {
  const { item, basket } = settled as Settled;
  const contents = steps.find(({ name }) => name === table);
  const values = keys.flatMap(({ value }) => value ?? []);
  if (!contents || values.length < 2) return undefined;
  const both: PlanStep = { name: "baskets with both", table, join, filters: keys, select: ["in basket"] };
  return {
    steps: [...steps, both],
    table: contents.table,
    allRows: contents.allRows,
    join: [{ table: both.name, kind: "semi", on: [{ left: inFormula(basket), right: "in basket" }] }],
    filters: [...(contents.filters ?? []), { column: item, op: "in", values, narrows: true }],
    sort: [{ column: basket }],
  };
}
