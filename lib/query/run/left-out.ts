import type { Plan } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import { cellWording } from "@/lib/present/result-roles";
import type { Computed } from "@/lib/results/result";
import type { RunContext } from "@/lib/tools/tool";
import type { BoundPlan } from "../bind-plan";
import { type Resolved, rankingOf } from "../grouping/grouping";
import { isAdditive } from "../grouping/measures";
import { columnSql, parentChains, tableSql } from "../scope/joins";
import { lookUp } from "./look-up";

// A ranking of groups can miss the true answer: blanks are no customer, and a customer with no orders is no group.

const MOST_NAMED = 3;

function isRanking({ plan, groups, per, pivot }: BoundPlan): boolean {
  return groups.length > 0 && Boolean(plan.limit) && per === undefined && pivot === undefined && !plan.test;
}

/** The same ranking without its blank groups, if one of them comes first. */
export function rankingWithoutBlanks(bound: BoundPlan, { rows: [first] }: Computed): Plan | undefined {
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
  const own = last?.field.origin;
  if (!last || !own || !seeksLeast(bound) || bound.plan.test) return [];
  const listed =
    own.table === scope.table.name ? chains.find(([key]) => key?.from.column === own.column)?.[0]?.to : own;
  // A filter on that table says which of its values are wanted, and the others are not missed.
  const filtered = [...population.defaults, ...population.clauses]
    .flat()
    .some(({ field, filter }) => field.table === listed?.table && filter.op !== "not_blank");
  if (!listed || filtered) return [];
  const value = columnSql(listed);
  const all = `select ${value} as unused from ${tableSql(context.dataset, listed.table)} where ${value} is not null`;
  const used = `select ${last.field.sql} ${population.source()}`;
  const found = await lookUp(
    context,
    `select unused, count(*) over () from (${all} except ${used}) as rest order by 1 limit ${MOST_NAMED}`,
  );
  if (found.length === 0) return [];
  const values = found.map(([cell = null]) => cellWording(cell, last.field));
  return [msg("says-unused", { ...listed, values, total: Number(found[0]?.[1]) })];
}
