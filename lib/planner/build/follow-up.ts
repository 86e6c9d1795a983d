import type { Filter, Plan } from "@/lib/query/plan";
import { misplaced } from "../grammar/halt";
import { defaultMeasure } from "../grammar/measure-rules";
import { isQuantity } from "../grammar/rewrite";
import { type Clause, compact, unique } from "./clause";
import { draftOf, groupOf } from "./draft";

/** New filters replace earlier ones on the same column. */
export function mergeFilters(earlier: Filter[] = [], added: Filter[] = []): Filter[] {
  const replaces = (filter: Filter): boolean =>
    added.some(({ column, op }) => column === filter.column && op !== "ne" && op !== "not_in");
  return [...earlier.filter((filter) => !replaces(filter)), ...added];
}

/** Whether a clause only changes the question before: "only IT", "by month instead", 那去年呢. */
export function isFollowUp(clause: Clause): boolean {
  if (clause.has("tool|which|count|rank|common|most|many")) return false;
  const subjects = clause.peek("measure|rows|column").filter((word) => !word.by);
  if (subjects.length === 0) return true;
  const marked = clause.tokens.some(
    ({ kind, text }) => kind === "follow" && !/^(only|just|只|仅|那|那么|now)$/i.test(text),
  );
  return marked && !clause.has("rows") && !(clause.peek("column|grain").some((word) => word.by) && subjects.length > 0);
}

/** The earlier plan, with what the clause says put in place of its counterpart, or beside it after "also". */
export function followUpPlan(clause: Clause, earlier: Plan): Plan {
  const { fields } = clause.context.vocabulary;
  const adds = clause.has("follow:add") || clause.tokens[0]?.kind === "and";
  const [loose] = clause.peek("column").length === 0 ? clause.take("fn:avg|fn:sum|fn:median") : [];
  const { filters, measures, dimensions, quantities, chart } = draftOf(clause);
  const plan: Plan = {
    ...earlier,
    filters: mergeFilters(earlier.filters, filters),
    chart: compact({ ...earlier.chart, ...chart }),
  };
  const [first] = earlier.measures ?? [];
  const [limit] = clause.take("limit");
  const [sort] = clause.take("sort|order");
  const show = clause.takeOne("show|share");
  const mentions = [...dimensions, ...quantities];

  const key = sort && mentions[0]?.field.name;
  const groups = sort ? [] : mentions.filter(({ field, word }) => !isQuantity(field) || word.by).map(groupOf);
  const sameFn = first?.column && !/count|metric/.test(first.fn) && !first.per ? { fn: first.fn } : {};
  const named = sort
    ? []
    : quantities
        .filter(({ word }) => !word.by)
        .map(({ field }) => ({ ...defaultMeasure(field), ...(field.role !== "metric" && sameFn) }));
  const changed = [...measures, ...named];
  if (loose)
    changed.push(
      first?.column && !/count|metric/.test(first.fn) ? { ...first, fn: loose.arg as "avg" } : misplaced([loose]),
    );
  if (!first && (groups.length > 0 || changed.length > 0 || show)) misplaced(clause.tokens);
  if (changed.length > 0)
    plan.measures = unique(clause.has("follow:add") ? [...(earlier.measures ?? []), ...changed] : changed);
  if (groups.length > 0) {
    const kept = (earlier.groupBy ?? []).filter((old) => !groups.some(({ column }) => column === old.column));
    const regrained = kept.length < (earlier.groupBy?.length ?? 0);
    plan.groupBy =
      adds || regrained || chart.color || chart.facet
        ? [...groups, ...kept].sort((a, b) => Number(!a.grain) - Number(!b.grain))
        : groups;
    Object.assign(plan, {
      limitPer: undefined,
      pivot: undefined,
      chart,
      sort: plan.sort?.filter(({ column }) => !column),
    });
    if (groups.some(({ grain }) => grain)) Object.assign(plan, { sort: undefined, limit: undefined });
  }
  if (show) {
    const [kind, grain = kind === "yoy_pct" ? "year" : "month"] =
      show.kind === "share" ? ["share"] : show.arg.split(":");
    const time = clause.context.vocabulary.times[0];
    const timed =
      kind === "share" ||
      plan.groupBy?.some(({ column }) => fields.some((field) => field.name === column && /date|year/.test(field.role)));
    if (!timed)
      plan.groupBy = [
        groupOf({ field: time ?? misplaced([show]), word: show, grain: grain as "year" }),
        ...(plan.groupBy ?? []),
      ];
    plan.measures = plan.measures?.map((measure) => ({ ...measure, show: kind as "share" }));
  }
  if (limit || sort) {
    const desc = limit ? limit.arg !== "asc" : !clause.has("order:asc");
    const at = Math.max(0, plan.measures?.findIndex(({ column }) => key && column === key) ?? 0);
    const byMeasure = first && (!key || plan.measures?.[at]?.column === key);
    const column = key ?? earlier.sort?.[0]?.column;
    if (byMeasure || column) plan.sort = [byMeasure ? { measure: at, desc } : { column, desc }];
    else if (limit?.arg !== "first") misplaced(clause.tokens);
    plan.limit = limit?.number ?? plan.limit;
  }
  if (
    JSON.stringify(compact(plan)) === JSON.stringify(compact(earlier)) &&
    filters.length + mentions.length === 0 &&
    !chart.kind
  )
    misplaced([]);
  return plan;
}
