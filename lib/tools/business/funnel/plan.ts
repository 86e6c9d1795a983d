import { inFormula } from "@/lib/plan/formula";
import type { Calculated, Filter, Measure, Plan } from "@/lib/plan/plan";
import { quoteText } from "@/lib/sql/quote";
import { formula } from "../breakdown";
import type { Settled } from "./settle";

export const NUMBER = "stage number";

/** For each stage, when each one first came to it having come to all before. */
function arrivals({ column, stages = [], who = "", time, counting, groupBy = [] }: Settled): Calculated[] {
  const over = `over (partition by ${inFormula(who)})`;
  const when = counting === "in_order" && time ? inFormula(time) : "1";
  const came = stages.map((stage, at) => ({
    name: `came ${at}`,
    formula: `min(case when ${inFormula(column)} = ${quoteText(stage)}${at ? ` and ${when} >= "came ${at - 1}"` : ""} then ${when} end) ${over}`,
  }));
  // One who goes on in another period or on another device still belongs to the group in which they began.
  const began = groupBy.map(({ column: name }) => ({
    name,
    formula: `min(case when "${NUMBER}" = 1 and ${when} = "came 0" then ${inFormula(name)} end) ${over}`,
  }));
  const reached = `case ${stages.map((_, at) => `when "${NUMBER}" = ${at + 1} then "came ${at}" is not null`).join(" ")} else false end`;
  return [...came, { name: "has reached", formula: reached }, ...began];
}

export function plan(settled: Settled): Plan {
  const { table, allRows, filters = [], column, stages = [""], who, amount, counting, groupBy = [] } = settled;
  const place = `case ${stages.map((stage, at) => `when ${inFormula(column)} = ${quoteText(stage)} then ${at + 1}`).join(" ")} end`;
  const tracked = who && !amount && counting !== "current";
  const within = groupBy[0] ? `partition by ${groupBy.map((one) => inFormula(one.column)).join(", ")} ` : "";
  const along = `over (${within}order by "${NUMBER}")`;
  const each = amount ? `sum(${inFormula(amount)})` : who ? `count(distinct ${inFormula(who)})` : "count(*)";
  const onward = `sum(${each}) over (${within}order by "${NUMBER}" desc)`;
  const rows: Plan = {
    table,
    allRows,
    calculated: [{ name: NUMBER, formula: place }, ...(tracked ? arrivals({ ...settled, stages }) : [])],
    filters: [
      ...filters,
      { column, op: "in", values: stages },
      ...(tracked ? [{ column: "came 0", op: "not_blank" as const }] : []),
    ],
    groupBy: [...groupBy, { column: NUMBER }, { column }],
  };
  const rates: Measure[] = [
    formula("of_previous", `"reached" / lag("reached") ${along}`, "percent"),
    formula("of_first", `"reached" / first_value("reached") ${along}`, "percent"),
  ];
  const sort = [...groupBy, { column: NUMBER }].map(({ column: name }) => ({ column: name }));
  const arrived: Measure = {
    fn: "count_distinct",
    column: who,
    filters: [{ column: "has reached", op: "eq", value: true }],
    as: "reached",
  };
  if (counting !== "current")
    return { ...rows, measures: [tracked ? arrived : formula("reached", each), ...rates], sort };
  const counted = { name: "at or past", ...rows, measures: [formula("so many", onward)] };
  return {
    steps: [counted],
    groupBy: rows.groupBy,
    measures: [{ fn: "sum", column: "so many", as: "reached" }, ...rates],
    sort,
  };
}

/** Where each has one row, at its present stage, those who reached a stage are at it or past it. */
export function rowsBehind(
  { steps = [] }: Plan,
  { counting, column }: Record<string, unknown>,
  keys: Filter[],
): Plan | undefined {
  const [counted, stage] = [steps.at(-1), keys.find((key) => key.column === NUMBER)];
  if (counting !== "current" || !counted || !stage) return undefined;
  const { table, allRows, calculated, filters = [] } = counted;
  const groups = keys.filter((key) => key !== stage && key.column !== column);
  return {
    table,
    allRows,
    calculated,
    filters: [...filters, ...groups, { column: NUMBER, op: "gte", value: stage.value }],
  };
}
