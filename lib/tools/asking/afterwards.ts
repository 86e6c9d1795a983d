import { freeName } from "@/lib/base/free-name";
import { describeFilters, describeGroup, describePlan } from "@/lib/plan/describe";
import { isAggregated } from "@/lib/plan/edits";
import { AGGREGATES } from "@/lib/plan/functions";
import { mergeFilters } from "@/lib/plan/merge-filters";
import type { Filter, Group, Measure, Plan, PlanStep } from "@/lib/plan/plan";
import { isNumeric } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import type { ComputedColumn } from "@/lib/results/result";
import { findTool } from "../registry";
import type { ToolCall } from "../tool";
import type { Asking, Heard, Phrase, Proposal } from "./asking";
import { cuesOf, filtersOf, groupsOf, isAmount, ownColumns, wordsOf } from "./heard";

// Follow-ups to what is no plan of one step: an analysis, a plan with steps, or SQL.

type Change = { filters: Filter[]; groups: Group[]; adds: boolean };
type Shown = { plan: Plan; columns: ComputedColumn[] };

/** SQL whose figures are more than an aggregate of a column over all its rows. */
const QUALIFIED = /\b(filter|case|if|over|having|qualify|limit)\b|(?<!count\s*\(\s*)\bdistinct\b/i;

const regroup = (earlier: Group[] = [], { groups, adds }: Change): Group[] =>
  groups[0] ? [...(adds ? earlier : []), ...groups] : earlier;

/** An analysis has its own arguments for conditions, periods and groups. */
function changedAnalysis({ tool, args }: ToolCall, change: Change, { periods }: Heard): object | undefined {
  const has = (type: string, name?: string): string | undefined =>
    findTool(tool).arguments?.find((one) => one.type === type && one.name === (name ?? one.name))?.name;
  const next: Plan & Record<string, unknown> = { ...(args as object) };
  const [during] = has("period", "period") ? (periods[0]?.filters ?? []) : [];
  if (during) {
    const [period, to] = during.values ?? [during.value];
    if (!(during.op === "period" || (during.op === "between" && has("period", "to")))) return undefined;
    Object.assign(next, { period, to });
  }
  const filters = change.filters.filter((one) => one !== during);
  if (filters[0]) next.filters = mergeFilters(next.filters, filters, change.adds);
  const [grain, by] = [has("grain"), has("groups")];
  const time = grain ? change.groups.find((one) => one.grain) : undefined;
  const groups = change.groups.filter((one) => one !== time);
  if (grain && time) next[grain] = time.grain;
  if (groups[0] && !by) return undefined;
  if (by && groups[0]) next[by] = regroup(next[by] as Group[], { ...change, groups });
  return next;
}

/** Conditions go wherever the table is read. New groups pass through the one step that reads it. */
function changedSteps(plan: Plan, change: Change, table: string): Plan | undefined {
  const { steps = [] } = plan;
  const narrowed = <Part extends Plan | PlanStep>(part: Part): Part =>
    part.table === table ? { ...part, filters: mergeFilters(part.filters, change.filters, change.adds) } : part;
  const main = { ...plan, table: plan.table ?? steps.at(-1)?.name };
  const parts = [...steps, main].filter((one) => one.table === table);
  // "Only 2024" would empty a figure of 2023.
  const ownFilters = parts.flatMap(({ measures = [] }) => measures.flatMap(({ filters = [] }) => filters));
  if (!parts[0] || change.filters.some((one) => ownFilters.some(({ column }) => column === one.column)))
    return undefined;
  if (steps.some(({ sql, history }) => sql ?? history)) return undefined;
  const next = { ...narrowed(main), steps: steps.map(narrowed) };
  if (!change.groups[0]) return next;
  const [step, another] = next.steps;
  if (!step?.groupBy || another || step.limit || !plan.measures?.[0] || plan.join) return undefined;
  const isOuter = ({ column }: Group): boolean => !!plan.groupBy?.some((one) => one.column === column);
  const units = step.groupBy.filter((one) => !isOuter(one));
  if (change.groups.some(({ column }) => units.some((one) => one.column === column))) return undefined;
  const outer = regroup(step.groupBy.filter(isOuter), change);
  const own = plan.groupBy?.filter(({ column }) => !step.groupBy?.some((one) => one.column === column)) ?? [];
  const groupBy = [...own, ...outer.map(({ column }) => ({ column }))];
  return { ...next, steps: [{ ...step, groupBy: [...outer, ...units] }], groupBy };
}

/** A statement's result is filtered by its own columns. For any other, a step takes the place of the table that it reads. */
function changedStatement({ plan, columns }: Shown, change: Change, table: string): Plan | undefined {
  const steps = plan.steps ?? [];
  const shownAs = ({ column }: Filter): ComputedColumn | undefined =>
    columns.find((one) => !one.fn && one.measure === undefined && !one.grain && (one.source ?? one.name) === column);
  const own = change.filters.flatMap((one) => (shownAs(one) ? { ...one, column: shownAs(one)?.name ?? "" } : []));
  const before = steps.find(({ name, sql }) => name === table && !sql);
  const scanned = mergeFilters(
    before?.filters,
    change.filters.filter((one) => !shownAs(one)),
    change.adds,
  );
  const rest = steps.filter((one) => one !== before);
  const filters = mergeFilters(plan.filters, own, change.adds);
  const next = { ...plan, steps: scanned[0] ? [{ name: table, table, filters: scanned }, ...rest] : rest, filters };
  if (!change.groups[0]) return next;
  if (plan.measures) return { ...next, groupBy: regroup(plan.groupBy, change), sort: undefined };
  // Other groups are made of the rows behind the statement's own, where its figures are plain aggregates.
  const figures = columns.filter(({ measure }) => measure !== undefined);
  const measures = figures.flatMap(({ fn, source, name }): Measure[] => {
    const known = AGGREGATES.find((one) => one === fn && one !== "percentile");
    return known && (source || known === "count") ? [{ fn: known, column: source, as: name }] : [];
  });
  const { grouped, sql = "" } = rest.at(-1) ?? {};
  if (!grouped || QUALIFIED.test(sql) || !measures[0] || measures.length < figures.length || plan.limit)
    return undefined;
  const kept = columns.filter(({ group }) => group !== undefined).map(({ name }) => ({ column: name }));
  const rows = next.steps.map((one) =>
    one.name === plan.table ? { ...one, grouped: false, columns: undefined } : one,
  );
  return { ...next, steps: rows, groupBy: regroup(kept, change), measures, sort: undefined, chart: undefined };
}

/** A plan that lists the rows of a result. */
function onResult({ plan }: Shown, name: string): Plan {
  const { steps = [], totals, pivot, test, chart, ...rows } = plan;
  if (!isAggregated(plan) && !plan.limit && !plan.distinct) return plan;
  const step = {
    ...rows,
    table: plan.table ?? steps.at(-1)?.name,
    name: freeName(
      name,
      steps.map((one) => one.name),
    ),
  };
  return { steps: [...steps, step], table: step.name, allRows: plan.allRows };
}

/** "Top 5", "how many?" and "which ones?" are about the result's own rows. */
function ofResult(heard: Heard, shown: Shown): Proposal[] {
  const { plan, columns } = shown;
  const { rankings, measures } = heard;
  const rows = onResult(shown, heard.locale === "zh" ? "结果" : "result");
  const counts = [...measures.filter(({ measure }) => measure.fn === "count"), ...wordsOf(heard, "count")];
  if (counts[0]) {
    const args = { ...rows, select: undefined, sort: undefined, chart: undefined, measures: [{ fn: "count" }] };
    return [{ args, label: msg("planner-count-result"), used: counts }];
  }
  const [which] = cuesOf(heard, "which");
  if (which && plan.steps?.[0] && plan.measures?.[0]?.fn.startsWith("count")) {
    const args = { ...plan, measures: undefined, groupBy: undefined };
    return [{ args, label: describePlan(args), used: [which] }];
  }
  const [totals] = wordsOf(heard, "totals");
  if (totals && plan.groupBy?.[0])
    return [{ args: { ...plan, totals: true }, label: describePlan(plan), used: [totals] }];
  const top = rankings.find(({ limit }) => limit);
  if (!top) return [];
  const [amount] = ownColumns(heard).filter(isAmount);
  const wanted = (rankings.find(({ measure }) => measure) ?? amount)?.measure?.column;
  const numbers = columns.filter(
    (one) => isNumeric(one) && one.group === undefined && one.derived !== "matching" && one.derived !== "total",
  );
  const marked = numbers.filter(({ measure }) => measure !== undefined);
  const figures = (marked[0] ? marked : numbers).filter(
    ({ source, name }) => !wanted || source === wanted || name === wanted,
  );
  return figures.map(({ name, label, measure, derived }) => {
    const sort = [
      plan.measures && measure !== undefined && !derived
        ? { measure, desc: top.desc }
        : { column: name, desc: top.desc },
    ];
    const args = { ...("measure" in (sort[0] ?? {}) ? plan : rows), sort, limit: top.limit };
    const ranked = { by: label ?? msg("verbatim", { text: name }), desc: top.desc, limit: top.limit };
    return { args, label: msg("planner-rank-result", ranked), used: [...rankings, amount] };
  });
}

export const afterwards: Asking = {
  tool: "query",
  cues: { which: "which_ones list_them show_them who_are_they 是哪些 都有哪些 分别是谁" },
  implies: "only",
  yields: true,
  propose(heard) {
    const { previous, result, table } = heard;
    const earlier = previous?.args as Plan | undefined;
    if (
      !previous ||
      (previous.tool === "query" && !earlier?.steps && !earlier?.calculated && !earlier?.join && !earlier?.clean)
    )
      return [];
    const plan = previous.tool === "query" ? earlier : result?.plan;
    const shown = plan && { plan, columns: result?.columns ?? [] };
    const [where, by] = [filtersOf(heard), groupsOf(heard)];
    const used: Phrase[] = [...where.used, ...by.used];
    if (!used[0]) return shown ? ofResult(heard, shown) : [];
    const change = { filters: where.value, groups: by.value, adds: wordsOf(heard, "follow:add").length > 0 };
    const label = msg("planner-same", { by: by.value.map(describeGroup), where: describeFilters(where.value) });
    const isAnalysis = previous.tool !== "query" && previous.tool !== "run_sql";
    const args = isAnalysis
      ? changedAnalysis(previous, change, heard)
      : shown &&
        (plan.steps?.some(({ sql }) => sql)
          ? changedStatement(shown, change, table)
          : changedSteps(plan, change, table));
    return args ? [{ tool: isAnalysis ? previous.tool : "query", args, label, used }] : [];
  },
};
