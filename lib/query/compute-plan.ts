import type { Plan } from "@/lib/plan/plan";
import type { Message } from "@/lib/present/messages";
import { headed } from "@/lib/present/result-roles";
import type { Computed } from "@/lib/results/result";
import type { RunContext } from "@/lib/tools/tool";
import { type BoundPlan, bindPlan } from "./bind-plan";
import { type Population, resolvePopulation } from "./filters/population";
import { filtersAsRead } from "./filters/resolve-filters";
import { resolveGroup } from "./grouping/groups";
import { type ResolvedMeasure, resolveMeasure } from "./grouping/measures";
import { aggregateRows } from "./run/aggregate-rows";
import { rankingWithoutBlanks, unusedValues } from "./run/left-out";
import { listRows } from "./run/list-rows";
import { pivoted } from "./run/pivot";
import { tested } from "./run/yes-or-no";

/** The plan with names and values as the dataset spells them. It gives the same result again. */
function planAsRead(bound: BoundPlan, population: Population, measures: ResolvedMeasure[]): Plan {
  const { plan, scope, groups, listed, sort } = bound;
  const keys = [...listed, ...groups.map(({ field }) => field)].map(({ name }) => name);
  const some = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);
  return {
    ...plan,
    table: scope.table.name,
    filters: some(filtersAsRead(population.clauses)),
    groupBy: measures.length > 0 ? some(groups.map(({ group }) => group)) : undefined,
    measures: some(measures.map(({ asked }) => asked)),
    select: plan.select?.length ? keys : undefined,
    sort: some(
      sort.map(({ by, index, desc }) => (by === "key" ? { column: keys[index], desc } : { measure: index, desc })),
    ),
    limit: plan.nth ? undefined : plan.limit,
    limitPer: keys[bound.per ?? -1],
    pivot: keys[bound.pivot ?? -1],
    chart: plan.chart && { ...plan.chart, color: keys[bound.color ?? -1], facet: keys[bound.facet ?? -1] },
  };
}

/** The second stage of a plan: reads the data, so its outcome is for the user alone. */
export async function computePlan(bound: BoundPlan, context: RunContext): Promise<Computed> {
  const { scope, plan } = bound;
  const population = await resolvePopulation(scope, context);
  const keys = await Promise.all(bound.groups.map((group) => resolveGroup(scope, group, population, context)));
  const measures = await Promise.all(
    bound.measures.map((measure) => resolveMeasure(scope, measure, population, context)),
  );
  let computed: Computed;
  if (bound.listed.length > 0) computed = await listRows(bound, population, context);
  else {
    // A pivot's limit counts its own rows, not their cells.
    const long =
      bound.pivot !== undefined && bound.per === undefined ? { ...bound, plan: { ...plan, limit: undefined } } : bound;
    const resolved = { bound: long, population, keys, measures };
    computed = await pivoted(await aggregateRows(resolved, context), bound, population, context);
    if (plan.test) computed = await tested(computed, plan.test, bound, context);
    const filled = rankingWithoutBlanks(bound, computed);
    const more = filled
      ? (await computePlan(bindPlan(scope.schema, filled), context)).summary
      : await unusedValues(resolved, context);
    computed = { ...computed, summary: [...computed.summary, ...more] };
  }
  // One warning of an unfinished period is enough: that of the groups, where they have one.
  const topic = (note: Message): string => (note.code === "last-period-unfinished" ? note.code : JSON.stringify(note));
  const notes = new Map([...population.notes, ...computed.notes].map((note) => [topic(note), note]));
  return {
    ...computed,
    columns: headed(computed.columns),
    chartData: computed.chartData && { ...computed.chartData, columns: headed(computed.chartData.columns) },
    notes: [...notes.values()],
    plan: planAsRead(bound, population, measures),
  };
}
