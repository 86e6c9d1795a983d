import type { Plan } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import { cellWording } from "@/lib/present/result-roles";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { comparable, parentChains } from "@/lib/query/bind/links";
import { isAdditive } from "@/lib/query/bind/measure";
import { type BoundPlan, rankingOf } from "@/lib/query/bind/plan";
import { fieldOf } from "@/lib/query/bind/scope";
import type { RunContext } from "@/lib/query/context";
import type { Resolved } from "@/lib/query/resolve/plan";
import { resolvePopulation } from "@/lib/query/resolve/population";
import { lookUp } from "@/lib/query/run";
import { type Column, call, countRows, notBlank, windowed } from "@/lib/tree/expr";
import { join, limit, select, sort, summarise } from "@/lib/tree/rel";
import type { Draft } from "./draft";

// A ranking of groups can miss the true answer: blanks are no customer, and a customer with no orders is no group.

const MOST_NAMED = 3;

function isRanking({ plan, groups, per, pivot }: BoundPlan): boolean {
  return groups.length > 0 && Boolean(plan.limit) && per === undefined && pivot === undefined && !plan.test;
}

/** The same ranking without its blank groups, if one of them comes first. */
export function rankingWithoutBlanks(bound: BoundPlan, { rows: [first] }: Draft): Plan | undefined {
  const { plan, groups, measures } = bound;
  const asksForBlanks = bound.scope.filters.some(({ filter }) => filter.op === "blank");
  const blank = groups.filter((_, at) => first?.[at] === null && !asksForBlanks);
  if (!isRanking(bound) || blank.length === 0 || rankingOf(bound)[0]?.by !== "measure") return undefined;
  const added = blank.map(({ field }) => ({ column: field.name, op: "not_blank" as const, narrows: true }));
  return {
    ...plan,
    filters: [...(plan.filters ?? []), ...added],
    // Taking rows away would change every share.
    measures: measures.map(({ asked }) => (asked.show === "share" ? { ...asked, show: undefined } : asked)),
  };
}

/** Whether a plan is after the smallest totals, among which a total of nothing would be. */
function seeksLeast(bound: BoundPlan): boolean {
  const [order] = rankingOf(bound);
  const bounded = (bound.plan.having ?? []).filter(({ op }) => op === "lt" || op === "lte" || op === "eq");
  const least = isRanking(bound) && order?.by === "measure" && !order.desc ? [order.index] : [];
  return [...least, ...bounded.map(({ measure = 0 }) => measure)].some((at) => {
    const measure = bound.measures[at];
    return measure && !measure.measure.show && (isAdditive(measure) || measure.measure.fn === "count_distinct");
  });
}

/** Names the values of a related table that none of the plan's rows point to. */
export async function unusedValues({ bound, population }: Resolved, context: RunContext): Promise<Message[]> {
  const { scope, groups } = bound;
  const chains = [...parentChains(scope.schema, scope.table.name).values()];
  const [last] = groups.filter(({ group }) => !group.grain && !group.bins && !group.binWidth).slice(-1);
  const own = last?.field.stored ? last.field.origin : undefined;
  if (!last || !own || !seeksLeast(bound) || bound.plan.test) return [];
  const listed =
    own.table === scope.table.name ? chains.find(([key]) => key?.from.column === own.column)?.[0]?.to : own;
  // A filter on that table says which of its values are wanted, and the others are not missed.
  const filtered = population.all
    .flat()
    .some(({ field, filter }) => field.origin?.table === listed?.table && filter.op !== "not_blank");
  if (!listed || filtered) return [];
  const others = bindScope({ ...scope.schema, within: undefined }, { table: listed.table, allRows: scope.allRows });
  const field = fieldOf(others, listed.column);
  const all = summarise((await resolvePopulation(others, context, [field])).rows(notBlank(field)), [field], []);
  const used = summarise(population.rows(), [last.field], []);
  const [value, usedValue] = [all.columns[0], used.columns[0]] as [Column, Column];
  const unused = select(join(all, "anti", used, call("eq", ...comparable(value, usedValue))), [
    value,
    windowed(countRows()),
  ]);
  const found = await lookUp(context, limit(sort(unused, [{ by: unused.columns[0] as Column }]), MOST_NAMED));
  if (found.length === 0) return [];
  const values = found.map(([cell = null]) => cellWording(cell, last.field));
  return [msg("says-unused", { ...listed, values, total: Number(found[0]?.[1]) })];
}
