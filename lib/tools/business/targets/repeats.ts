import { best } from "@/lib/base/lists";
import { rowFacts } from "@/lib/datasets/row-facts";
import { inFormula } from "@/lib/plan/formula";
import type { Plan } from "@/lib/plan/plan";
import { spacedName } from "@/lib/present/column-kind";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { profileOf } from "@/lib/query/bind/field";
import { fieldOf } from "@/lib/query/bind/scope";
import type { AnalysisContext } from "../analysis";
import { formula } from "../breakdown";
import { ownNames } from "../step-names";
import { type Periods, periodStart } from "./periods";
import { type Comparison, labelsFor } from "./sides";

// A month's or a region's target that is written again on each of its rows. No layout tells that from a day's target
// that never changes; only its size beside the actuals does.

type Each = NonNullable<Comparison["targetEach"]>;
/** What one target belongs to: a period, and a value of each of some columns. */
export type Owner = { targetEach: Each; targetBy: string[] };
type Reading = Owner & { miss: number };

/** Likeliest first, each with the words that say it in a target's name. */
const PERIODS: [Each, RegExp][] = [
  ["month", /month|月/],
  ["year", /annual|year|年/],
  ["quarter", /quarter|季/],
  ["whole", /$^/],
  ["week", /week|周/],
  ["day", /\b(daily|day)\b|日/],
];
/** Totals that lie within this logarithm of each other, about a third, are taken to be of one scale. */
const NEAR = 0.3;
const MOST_LABELS = 12;

export function periodsSetFor({ targetEach }: Partial<Owner>, fiscalStart: number): Periods | undefined {
  if (!targetEach || targetEach === "row" || targetEach === "whole") return undefined;
  return { grain: targetEach, shift: (fiscalStart - 1) % ({ year: 12, quarter: 3 }[targetEach as string] ?? 1) };
}

/** For each of `columns` the most values that one owner has, then the total of the targets with each counted once. */
async function perOwner(
  { table, actual, target, time }: Comparison,
  owner: Owner,
  columns: string[],
  { ask, schema }: AnalysisContext,
): Promise<number[]> {
  const n = ownNames(schema, "setFor", "owners");
  const periods = time && periodsSetFor(owner, schema.meanings.fiscalYearStart);
  const keys = [n.setFor, ...owner.targetBy];
  const rows: Plan = {
    table,
    calculated: [{ name: n.setFor, formula: periods ? periodStart(inFormula(time), periods) : "1" }],
    filters: [actual, target].map((column) => ({ column, op: "not_blank" })),
    select: [...keys, ...columns],
    distinct: true,
  };
  const ranks = columns.map((column, at) => ({
    name: `${n.owners} ${at}`,
    formula: `dense_rank() over (partition by ${keys.map(inFormula).join(", ")} order by ${inFormula(column)})`,
  }));
  const total = columns.includes(target) ? [formula("total", `sum(${inFormula(target)})`)] : [];
  const measures = [...ranks.map(({ name }) => ({ fn: "max" as const, column: name })), ...total];
  const { rows: cells } = await ask({ steps: [{ name: n.owners, ...rows }], calculated: ranks, measures });
  return (cells[0] ?? []).map(Number);
}

/** The columns that may own a target, those with most values first. */
function candidatesOf(settled: Comparison, { schema, dataset }: AnalysisContext): string[] {
  const scope = bindScope(schema, { table: settled.table });
  return labelsFor({ ...settled, groupBy: [], filters: [] }, schema)
    .map((name) => ({ name, values: profileOf(dataset, fieldOf(scope, name))?.distinct ?? 2 }))
    .filter(({ values }) => values > 1 && values <= scope.table.rowCount / 2)
    .sort((a, b) => b.values - a.values)
    .slice(-MOST_LABELS)
    .map(({ name }) => name);
}

/**
 * Of the owners within which the target never varies, the one that brings its total nearest to the actuals'. The call
 * may have said its period, its columns or both.
 */
async function findOwner(settled: Comparison, factor: number, context: AnalysisContext): Promise<Owner | undefined> {
  const { table, actual, target, time } = settled;
  const { targetEach: each, targetBy: by } = settled;
  const said = (each ?? by) && { targetEach: each ?? "whole", targetBy: by ?? [] };
  if (each && (by || each === "row")) return said;
  const known = rowFacts(context.schema, table).repeats.find(({ column }) => column === target);
  if (known && !said) return { targetEach: "whole", targetBy: [known.per] };
  const { rows } = await context.ask({
    table,
    filters: [actual, target].map((column) => ({ column, op: "not_blank" })),
    measures: [actual, target].map((column) => ({ fn: "sum", column })),
  });
  const [done = 0, written = 0] = (rows[0] ?? []).map(Number);
  const excess = (total: number): number => Math.log(Math.abs((total * factor) / done));
  const named = PERIODS.filter(([one, words]) => (each ? one === each : time && words.test(spacedName(target))));
  if (!done || !(said || excess(written) > (named[0] ? 0 : NEAR))) return said;

  const labels = by ? [] : candidatesOf(settled, context);
  const totalOf = async (targetEach: Each, targetBy: string[]): Promise<number | undefined> => {
    const [most, total] = await perOwner(settled, { targetEach, targetBy }, [target], context);
    return most === 1 ? total : undefined;
  };
  const readings: Reading[] = [];
  const tried = named.length === 1 ? named : PERIODS.filter(([one]) => time || one === "whole");
  for (const [targetEach] of tried) {
    let [needed, total] = [by ?? labels, await totalOf(targetEach, by ?? labels)];
    if (total === undefined) continue;
    for (const label of labels) {
      const fewer = needed.filter((one) => one !== label);
      const without = await totalOf(targetEach, fewer);
      if (without !== undefined) [needed, total] = [fewer, without];
    }
    // A period or a column that the values don't call for must fit clearly better.
    const doubt = readings[0] ? NEAR : 0;
    readings.push({ targetEach, targetBy: needed, miss: Math.abs(excess(total)) + doubt });
    // Regions that all have the same target still have one each.
    for (const label of excess(total) < -NEAR ? labels.filter((one) => !needed.includes(one)) : []) {
      const targetBy = [...needed, label];
      const miss = Math.abs(excess(Number(await totalOf(targetEach, targetBy)))) + doubt + NEAR;
      readings.push({ targetEach, targetBy, miss });
    }
    if (readings.some(({ miss }) => miss < NEAR)) break;
  }
  const nearest = best(readings, ({ miss }) => -miss);
  return nearest && (said || nearest.miss + NEAR / 2 < excess(written))
    ? { targetEach: nearest.targetEach, targetBy: nearest.targetBy }
    : said;
}

/** `shared` are the owner's columns and those that follow from them, as a region does from a store. */
export async function lookForRepeats(
  given: Comparison,
  factor: number,
  context: AnalysisContext,
): Promise<{ settled: Comparison; shared?: string[] }> {
  const owner = await findOwner(given, factor, context);
  if (!owner || owner.targetEach === "row") return { settled: { ...given, targetBy: undefined } };
  const others = labelsFor(given, context.schema)
    .filter((label) => !owner.targetBy.includes(label))
    .slice(0, MOST_LABELS);
  const values = others[0] ? await perOwner(given, owner, others, context) : [];
  return {
    settled: { ...given, ...owner },
    shared: [...owner.targetBy, ...others.filter((_, at) => values[at] === 1)],
  };
}
