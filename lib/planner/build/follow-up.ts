import { uniqueByContent } from "@/lib/base/lists";
import { mergeFilters } from "@/lib/plan/merge-filters";
import type { Filter, Measure, Plan } from "@/lib/plan/plan";
import { misplaced, pick } from "../grammar/halt";
import { aggregate, aggregatesOf, defaultMeasure } from "../grammar/measure-rules";
import { as, is } from "../grammar/rewrite";
import { type Field, isQuantity } from "../read/fields";
import { type Clause, compact } from "./clause";
import { type Draft, draftOf, groupOf, type Mention, namesOf } from "./draft";
import { takeShow } from "./figures";

/** Whether a clause speaks of the rows of the question before: "their salaries", "in that state", "how many?". */
export function pointsBack(clause: Clause): boolean {
  // "Their" in "list departments and their sizes" has its noun in the same clause.
  if (clause.all("they|rows|column")[0]?.kind === "they") return !clause.has("whole|all");
  const bare = clause.has("count:many") && clause.tokens.every((word) => is(word, "count:many|follow|altogether|and"));
  return bare || clause.has("that");
}

/** Filters can be carried over, and the leaders of a ranking, but not the rows that another tool picked. */
export function inheritedFilters(clause: Clause): Filter[] {
  const { previous, result } = clause.context;
  const earlier: Plan = previous?.args ?? {};
  const [thing] = clause.peek("that");
  if (!previous || !pointsBack(clause)) return [];
  const picks = /^(limit|nth|having|sql|steps|join|calculated|clean|min_salary|max_age|department)$/;
  const picked = Object.keys(earlier).some((key) => picks.test(key)) || !!result?.plan?.steps;
  const { filters = [], groupBy = [], select = [], limit, nth } = earlier;
  const column = thing?.fields
    .map(({ name }) => name)
    .find((name) => [...filters, ...groupBy].some((one) => one.column === name) || select.includes(name));
  if (column && (limit === 1 || nth) && result && clause.take("that"))
    return mergeFilters(filters, [{ column, op: "in", result: result.id }]);
  if (picked || (thing && !filters.some((one) => one.column === column))) misplaced(clause.all("they|that|count"));
  clause.take("that");
  return filters;
}

/** Whether a clause only changes the question before: "only IT", "by month instead", 那去年呢. */
export function isFollowUp(clause: Clause): boolean {
  const narrows = /^(only|just|excl|except|without|what about|for |among |只|仅|不含|去掉|排除|那)/i.test(clause.text);
  if (narrows && clause.has("filter") && clause.tokens.every((word) => is(word, "filter|rows|only|follow")))
    return true;
  if (clause.has("which|count|common|many|rows|that|whether") || (clause.has("rank") && !clause.has("follow:add")))
    return false;
  if (clause.inverted || (pointsBack(clause) && clause.has("measure"))) return false;
  const continues = clause.has("follow") || clause.tokens[0]?.kind === "and";
  return clause.all("measure|column").every(({ by }) => by) || (continues && !clause.tokens.some(({ by }) => by));
}

/** "What about profit?" keeps the aggregate, and "the median?" keeps the column. */
function changedMeasures({ clause, measures, quantities }: Draft, earlier?: Measure): Measure[] {
  const plain =
    earlier?.column && !/count|metric/.test(earlier.fn) && !earlier.per && !earlier.as ? earlier : undefined;
  const like = (field: Field): Measure | undefined =>
    earlier?.perFn && field.additive ? { ...earlier, fn: "sum" } : plain?.fn === "sum" ? undefined : plain;
  const named = quantities
    .filter(({ by }) => !by)
    .map(({ field }) => field.measure ?? { ...(like(field) ?? defaultMeasure(field)), column: field.name });
  const refitted = clause
    .take("fn|most")
    .flatMap((fn) => aggregatesOf(fn).map((one) => ({ ...(plain ?? misplaced([fn])), ...one })));
  const extremes = clause.take("rank").flatMap((word) => aggregate(as("most", word), pick(word, isQuantity)));
  return [...measures, ...extremes, ...named, ...refitted];
}

function regrouped({ limitPer, pivot, chart, ...plan }: Plan, mentions: Mention[], adds: boolean): Plan {
  const { groupBy: earlier = [], sort, limit, nth, ...rest } = plan;
  const kept = earlier.filter(({ column }) => !namesOf(mentions).includes(column));
  const groupBy = [...(adds || kept.length < earlier.length ? kept : []), ...mentions.map(groupOf)];
  // A ranking has no meaning once time is a group, and a change on earlier periods none once it is not.
  if (groupBy.some(({ grain }) => grain))
    return { ...rest, groupBy: groupBy.sort((a, b) => Number(!a.grain) - Number(!b.grain)) };
  const measures = plan.measures?.map(({ show, ...measure }) => (show === "share" ? { ...measure, show } : measure));
  return { ...plan, groupBy, measures, sort: sort?.filter(({ column }) => !column) };
}

/** "Sort by salary", "top 10 instead". */
function resorted(plan: Plan, { clause, dimensions, quantities, measures }: Draft): Plan {
  const [key, another] = [...namesOf([...dimensions, ...quantities]), ...measures.map(({ column }) => column)];
  const limit = clause.takeOne("limit");
  if (limit?.arg === "first") return key ? misplaced([limit]) : { ...plan, limit: limit.number };
  clause.take("sort|order");
  const desc = limit ? limit.arg !== "asc" : !clause.has("order:asc");
  const measure = plan.measures?.findIndex(({ column }) => !key || column === key) ?? -1;
  const column = key ?? plan.sort?.[0]?.column;
  const shown = column && (!plan.measures || plan.groupBy?.some((group) => group.column === column));
  if (another || (measure < 0 && !shown)) misplaced(clause.tokens);
  const sort = [measure < 0 ? { column, desc } : { measure, desc }];
  return { ...plan, sort, ...(limit && { limit: limit.number, nth: undefined }) };
}

/** The earlier plan, with what the clause says put in place of its counterpart, or beside it after "also". */
export function followUpPlan(clause: Clause, earlier: Plan): Plan {
  // "Vs 2023" would take the place of the year that it is to be compared with.
  if (!clause.tokens[0] || is(clause.tokens[0], "vs")) misplaced(clause.all("vs"));
  const draft = draftOf(clause);
  // Figures that a formula sets against each other keep their own columns and periods.
  const fixed = earlier.measures?.some(({ formula }) => formula)
    ? earlier.measures.flatMap((one) => one.filters ?? [])
    : undefined;
  const touched = [...draft.filters.map(({ column }) => column), ...namesOf(draft.dimensions)];
  if (fixed && (draft.measures[0] || draft.quantities[0] || fixed.some(({ column }) => touched.includes(column))))
    misplaced([]);
  let plan: Plan = { ...earlier, filters: mergeFilters(earlier.filters, draft.filters, clause.has("follow:add")) };
  if (clause.has("sort|order|limit")) return resorted({ ...plan, chart: { ...plan.chart, ...draft.chart } }, draft);
  const mentions = [...draft.dimensions, ...draft.quantities];
  // "All years" lifts the filter on them.
  const [only] = clause.tokens.length === 2 && clause.has("all") ? namesOf(mentions) : [];
  const filters = plan.filters?.filter(({ column }) => column !== only);
  if (filters?.length !== plan.filters?.length) return { ...plan, filters };
  // After a ranking, "by profit" ranks by another figure.
  if (earlier.limit && earlier.measures) for (const one of draft.quantities) one.by = undefined;
  // "And his salary?" adds a column to a list.
  if (!earlier.measures && !draft.measures[0] && mentions[0] && mentions.every(({ by }) => !by))
    return { ...plan, select: uniqueByContent([...(earlier.select ?? []), ...namesOf(mentions)]) };

  const measures = changedMeasures(draft, earlier.measures?.[0]);
  const groups = mentions.filter(({ field, by }) => !isQuantity(field) || by);
  const replaces = groups.some(({ by }) => by !== "implied") && !clause.has("follow:add|color|facet");
  const timed = [...groups, ...(earlier.groupBy ?? [])].some(({ grain }) => grain);
  const show = takeShow(groups, clause, timed);
  if ((!earlier.measures || earlier.test) && (groups[0] || measures[0] || show.show)) misplaced(clause.tokens);
  if (measures[0])
    plan.measures = uniqueByContent([...((clause.has("follow:add") && earlier.measures) || []), ...measures]);
  if (groups[0]) plan = regrouped(plan, groups, !replaces || clause.tokens[0]?.kind === "and");
  const chart = compact({ ...plan.chart, ...draft.chart });
  return { ...plan, measures: plan.measures?.map((measure) => ({ ...measure, ...show })), chart };
}
