import type { Filter, Measure, Plan } from "@/lib/query/plan";
import { misplaced, pick } from "../grammar/halt";
import { aggregate, aggregatesOf, defaultMeasure } from "../grammar/measure-rules";
import { as, isQuantity } from "../grammar/rewrite";
import { type Clause, compact, unique } from "./clause";
import { type Draft, draftOf, groupOf, type Mention } from "./draft";
import { takeShow } from "./figures";

/** New filters replace earlier ones on the same column. */
export function mergeFilters(earlier: Filter[] = [], added: Filter[] = []): Filter[] {
  const replaced = (filter: Filter): boolean =>
    added.some(({ column, op }) => column === filter.column && op !== "ne" && op !== "not_in");
  return [...earlier.filter((filter) => !replaced(filter)), ...added];
}

/** Whether a clause only changes the question before: "only IT", "by month instead", 那去年呢. */
export function isFollowUp(clause: Clause): boolean {
  if (clause.has("tool|which|count|common|many|rows") || (clause.has("rank") && !clause.has("follow:add")))
    return false;
  const subjects = clause.peek("measure|column").filter((word) => !word.by);
  return (
    subjects.length === 0 ||
    ((clause.has("follow") || clause.tokens[0]?.kind === "and") && !clause.peek("column|grain").some((word) => word.by))
  );
}

/** "What about profit?" keeps the aggregate, and "the median?" keeps the column. */
function changedMeasures({ measures, quantities }: Draft, clause: Clause, earlier?: Measure): Measure[] {
  const plain = earlier?.column && !/count|metric/.test(earlier.fn) && !earlier.per ? earlier : undefined;
  const named = quantities
    .filter(({ word }) => !word.by)
    .map(({ field }) => (plain && !field.measure ? { ...plain, column: field.name } : defaultMeasure(field)));
  const refitted = clause
    .take("fn|most")
    .flatMap((fn) => aggregatesOf(fn).map((one) => (plain ? { ...plain, ...one } : misplaced([fn]))));
  const extremes = clause
    .take("rank", (word) => word.measures.length === 0)
    .flatMap((word) => aggregate(as("most", word), pick(word, isQuantity)));
  return [...measures, ...extremes, ...named, ...refitted];
}

function regrouped(plan: Plan, mentions: Mention[], adds: boolean): Plan {
  const groups = mentions.map(groupOf);
  const kept = (plan.groupBy ?? []).filter((old) => !groups.some(({ column }) => column === old.column));
  const regrained = kept.length < (plan.groupBy?.length ?? 0);
  const groupBy = [...(adds || regrained ? kept : []), ...groups].sort((a, b) => Number(!a.grain) - Number(!b.grain));
  const timed = groupBy.some(({ grain }) => grain);
  // A change on earlier periods has no meaning once time is no longer a group.
  const measures = plan.measures?.map(({ show, ...measure }) =>
    compact({ ...measure, show: timed || show === "share" ? show : undefined }),
  );
  const ranking = timed
    ? { sort: undefined, limit: undefined, nth: undefined }
    : { sort: plan.sort?.filter(({ column }) => !column) };
  return { ...plan, ...ranking, groupBy, measures, limitPer: undefined, pivot: undefined, chart: undefined };
}

function resorted(plan: Plan, clause: Clause, key?: string): Plan {
  const [limit] = clause.take("limit");
  if (!limit && clause.take("sort|order").length === 0) return plan;
  const desc = limit ? limit.arg !== "asc" : !clause.has("order:asc");
  const measure = plan.measures?.findIndex(({ column }) => !key || column === key) ?? -1;
  const column = key ?? plan.sort?.[0]?.column;
  if (limit?.arg === "first") return { ...plan, limit: limit.number };
  if (measure < 0 && (!column || (plan.measures && !plan.groupBy?.some((group) => group.column === column))))
    misplaced(clause.tokens);
  return {
    ...plan,
    sort: [measure < 0 ? { column, desc } : { measure, desc }],
    ...(limit && { limit: limit.number, nth: undefined }),
  };
}

/** The earlier plan, with what the clause says put in place of its counterpart, or beside it after "also". */
export function followUpPlan(clause: Clause, earlier: Plan): Plan {
  const draft = draftOf(clause);
  const sorts = clause.has("sort|order|limit");
  const mentions = [...draft.dimensions, ...draft.quantities];
  const groups = sorts ? [] : mentions.filter(({ field, word }) => !isQuantity(field) || word.by);
  if (
    !earlier.measures &&
    !sorts &&
    mentions.length > 0 &&
    draft.measures.length === 0 &&
    mentions.every(({ word }) => !word.by)
  ) {
    const select = unique([...(earlier.select ?? []), ...mentions.map(({ field }) => field.name)]);
    return { ...earlier, select, filters: mergeFilters(earlier.filters, draft.filters) };
  }
  const measures = sorts ? [] : changedMeasures(draft, clause, earlier.measures?.[0]);
  const given = groups.length;
  const show = takeShow(
    groups,
    clause,
    [...groups, ...(earlier.groupBy ?? [])].some(({ grain }) => grain),
  );
  if (clause.tokens.length === 0 || (sorts && mentions.length + draft.measures.length > 1)) misplaced(clause.tokens);
  if ((!earlier.measures || earlier.test) && (groups.length + measures.length > 0 || show.show))
    misplaced(clause.tokens);

  let plan: Plan = { ...earlier, filters: mergeFilters(earlier.filters, draft.filters) };
  const adds = clause.has("follow:add|color|facet") || clause.tokens[0]?.kind === "and" || groups.length > given;
  if (measures.length > 0)
    plan.measures = unique([...(clause.has("follow:add") ? (earlier.measures ?? []) : []), ...measures]);
  if (groups.length > 0) plan = regrouped(plan, groups, adds || groups.every(({ word }) => word.by === "implied"));
  plan.measures = plan.measures?.map((measure) => ({ ...measure, ...show }));
  plan.chart = compact({ ...plan.chart, ...draft.chart });
  return resorted(plan, clause, mentions[0]?.field.name ?? draft.measures[0]?.column);
}
