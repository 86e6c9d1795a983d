import { isTimeGrain } from "@/lib/plan/periods";
import type { Plan, Show } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import { comparesPeriods } from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";
import { type Expr, isOnce, isSame, nodesOf, onlyIf, rewrite } from "@/lib/tree/expr";
import { summarise } from "@/lib/tree/rel";
import { cutOf } from "@/lib/tree/time";
import { everyScenario } from "../bind/actuals";
import { exactProfileOf } from "../bind/field";
import { type BoundGroup, groupColumn } from "../bind/group";
import { type BoundPlan, readByPlan } from "../bind/plan";
import type { RunContext } from "../context";
import { chooseBins } from "./bins";
import { filtersAsRead } from "./clauses";
import { coverageOf, isRealDate } from "./coverage";
import { type Comparison, type Earlier, resolveEarlier } from "./earlier-period";
import { type ResolvedMeasure, resolveMeasure } from "./measure";
import { type Population, resolvePopulation } from "./population";
import { repeatsKey } from "./rows";

export type ResolvedKey = { expr: Expr; column: ComputedColumn; notes: Message[] };

/** A plan with all that only the data can tell. What follows reads no cell until the query runs. */
export type Resolved = {
  bound: BoundPlan;
  population: Population;
  keys: ResolvedKey[];
  measures: ResolvedMeasure[];
  earlier: Map<Comparison, Earlier>;
  /** In a listing: whether the column that it is ranked by may have blanks. */
  ranksBlanks: boolean;
};

export function comparisonOf(show: Show | undefined): Comparison | undefined {
  return comparesPeriods(show) ? (show?.startsWith("yoy") ? "yoy" : "change") : undefined;
}

async function resolveKey(
  { scope }: BoundPlan,
  { field, group, cut }: BoundGroup,
  population: Population,
  context: RunContext,
): Promise<ResolvedKey> {
  const chosen = group.bins && !group.binWidth ? await chooseBins(field, group.bins, scope, population, context) : cut;
  const column = groupColumn(field, chosen);
  const expr = cutOf(field, chosen);
  if (field.separator) return { expr, column, notes: [msg("grouped-by-item", { column: field.name })] };
  if (!isTimeGrain(cut.grain) || !(await coverageOf(field, context)).placeholders) return { expr, column, notes: [] };
  return { expr: onlyIf(isRealDate(field), expr), column, notes: [msg("placeholder-dates", { column: field.name })] };
}

/** The second stage of a plan begins here: it reads the data, so its outcome is for the user alone. */
export async function resolvePlan(bound: BoundPlan, context: RunContext, isStep = false): Promise<Resolved> {
  const { scope, listed, sort, plan } = bound;
  await bound.beside?.checkPeriods(scope, context);
  // A listing adds nothing up, so it has the rows of every scenario. What reads a step may add them up.
  const lifted = listed.length > 0 && !isStep ? everyScenario(scope) : [];
  const population = await resolvePopulation(scope, context, [...readByPlan(bound), ...lifted]);
  const keys = await Promise.all(bound.groups.map((group) => resolveKey(bound, group, population, context)));
  const overlaps = async ({ measure, field }: ResolvedMeasure, value: Expr): Promise<true | undefined> => {
    if (bound.groups.some((group) => group.field.separator)) return true;
    const shared = measure.show === "share" && measure.fn === "count_distinct";
    const thing = shared ? field : nodesOf(value).find(isOnce)?.args[1];
    if (!thing || keys.length === 0) return undefined;
    const memberships = summarise(population.rows(), [thing, ...keys.map(({ expr }) => expr)], []);
    return (await repeatsKey(context, memberships, memberships.columns.slice(0, 1))) || undefined;
  };
  const measures: ResolvedMeasure[] = [];
  for (const one of bound.measures) {
    const measure = await resolveMeasure(scope, one, population, context);
    const value = rewrite(
      measure.value,
      (part) => measures[bound.measures.findIndex(({ alias }) => isSame(alias, part))]?.value,
    );
    measures.push({ ...measure, value, column: { ...measure.column, overlaps: await overlaps(measure, value) } });
  }
  const earlier: Resolved["earlier"] = new Map();
  for (const show of new Set(measures.flatMap(({ measure }) => comparisonOf(measure.show) ?? []))) {
    earlier.set(
      show,
      await resolveEarlier(
        bound,
        population,
        keys.map(({ expr }) => expr),
        show,
        population.context,
      ),
    );
  }
  const ranked = plan.limit && sort[0] ? listed[sort[0].index] : undefined;
  const ranksBlanks =
    !!ranked && (ranked.table !== scope.table.name || exactProfileOf(context.dataset, ranked)?.blanks !== 0);
  return { bound, population, keys, measures, earlier, ranksBlanks };
}

export function notesOf({ bound, population, keys, measures, earlier }: Resolved): Message[] {
  const unsaid = measures.some(({ column }) => column.overlaps) && !bound.groups.some(({ field }) => field.separator);
  const own = [population, ...keys, ...measures, ...earlier.values()].flatMap(({ notes }) => notes);
  return unsaid ? [...own, msg("groups-overlap")] : own;
}

/** The plan with names and values as the dataset spells them. It gives the same result again. */
export function planAsRead({ bound, population, measures }: Resolved): Plan {
  const { plan, scope, groups, listed, sort } = bound;
  const keys = [...listed, ...groups.map(({ field }) => field)].map(({ name }) => name);
  const some = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);
  const keyAt = (index?: number): string | undefined => (index === undefined ? undefined : keys[index]);
  return {
    ...plan,
    table: scope.table.name,
    filters: some(filtersAsRead([...population.clauses, ...population.board])),
    groupBy: measures.length > 0 ? some(groups.map(({ group }) => group)) : undefined,
    measures: some(measures.map(({ asked }) => asked)),
    select: plan.select?.length ? keys : undefined,
    sort: some(
      sort.map(({ by, index, desc }) => (by === "key" ? { column: keys[index], desc } : { measure: index, desc })),
    ),
    limit: plan.nth ? undefined : plan.limit,
    limitPer: keyAt(bound.per),
    pivot: keyAt(bound.pivot),
    chart: plan.chart && { ...plan.chart, color: keyAt(bound.color), facet: keyAt(bound.facet) },
  };
}
