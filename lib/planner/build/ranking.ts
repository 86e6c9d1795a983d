import type { Measure, Plan } from "@/lib/query/plan";
import { misplaced, pick } from "../grammar/halt";
import { aggregate, COUNT, defaultMeasure } from "../grammar/measure-rules";
import { as, is, isQuantity } from "../grammar/rewrite";
import { type Field, means } from "../read/fields";
import type { Token } from "../read/token";
import { type Clause, unique } from "./clause";
import { type Draft, groupOf, type Mention } from "./draft";

const DEFAULT_TOP = 10;

/** What is ranked by: a measure, or a column whose aggregate, if it needs one, is still open. */
type Criterion = { measure?: Measure; field?: Field };

function criterionOf(rank: Token | undefined, draft: Draft, clause: Clause): Criterion {
  if (rank?.measures[0]) return { measure: rank.measures[0] };
  if (rank) return { field: pick(rank, rank.fields.some(isQuantity) ? isQuantity : undefined) };
  if (draft.measures[0]) return { measure: draft.measures[0] };
  const named = draft.quantities.find(({ word }) => word.by === "by") ?? draft.quantities.at(-1);
  if (named) return { field: named.field };
  // "Top customers" are those with the most sales; without sales, the top categories are the commonest.
  const sales = clause.context.vocabulary.fields.find(
    (field) =>
      isQuantity(field) &&
      means(field.words, "sales") &&
      field.words.parts.every((part) => part.concepts.includes("sales")),
  );
  if (draft.dimensions.length === 0) misplaced(clause.tokens.filter((word) => is(word, "limit|top|most|many")));
  return { measure: sales && !clause.has("many") ? defaultMeasure(sales) : COUNT };
}

/** Whether the question is after the rows or groups that hold an extreme, and not just the figure. */
function asksForHolder(rank: Token | undefined, subjects: Mention[], clause: Clause): boolean {
  if (!rank || rank.measures.length > 0 || subjects.length > 0 || clause.has("which|limit")) return true;
  const [rows] = clause.peek("rows");
  return (
    rows !== undefined &&
    (rank.implied === true || (rows.start < rank.start && /with|has|have|had|that/.test(rank.gap)))
  );
}

/** A plan for "highest", "top 5" and their like, if the clause has such a word. */
export function rankingPlan(draft: Draft, clause: Clause): Plan | undefined {
  const ranks = clause.take("rank");
  const limit = clause.peek("limit").find(({ arg }) => arg !== "first" || ranks.length > 0);
  const [loose] = ranks.length === 0 ? clause.take("top|most|many") : clause.take("top");
  const [rank] = ranks;
  if (!rank && !limit && !loose) return undefined;
  clause.take("limit", ({ number }) => number === limit?.number);
  clause.take("by:by|distinct");
  const { filters, dimensions, chart } = draft;
  const { label } = clause.context.vocabulary;
  const [fn] = clause.take("fn:avg|fn:sum|fn:median");
  let { measure, field } = criterionOf(rank, draft, clause);
  if (fn) measure ??= field && aggregate(fn, field)[0];
  const within = dimensions.filter(({ word }) => word.by && word.by !== "implied");
  const others = draft.quantities.filter((one) => one.field !== field);
  const subjects = [...dimensions, ...others].filter((one) => !within.includes(one));

  if (
    !fn &&
    !asksForHolder(
      rank,
      subjects.filter(({ word }) => !word.by),
      clause,
    )
  ) {
    draft.measures.unshift(
      ...ranks.flatMap((one) => aggregate(as("most", one), criterionOf(one, draft, clause).field ?? misplaced([one]))),
    );
    return undefined;
  }
  if (ranks.some((other) => other.arg !== rank?.arg || other.fields[0] !== rank.fields[0]) || within.length > 1)
    misplaced(ranks.slice(1));
  const desc = (rank?.arg ?? loose?.arg ?? limit?.arg) !== "asc";
  const plural =
    subjects.some(({ word }) => /[^su]s$/.test(word.text)) || /s$/.test(clause.peek("rows")[0]?.text ?? "");
  const count = limit?.number ?? (loose && is(loose, "top") && plural ? DEFAULT_TOP : 1);
  if (!Number.isInteger(count) || count < 1) misplaced(limit ? [limit] : []);

  const repeats = subjects.length > 0 && subjects.every(({ field }) => !isQuantity(field) && !field.unique);
  const aboutRows = clause.peek("rows").length > 0 || (rank !== undefined && /^(max|min)/i.test(rank.text));
  const byGroup = !rank || field?.additive || field?.role === "metric";
  if (field && repeats && byGroup && !aboutRows && isQuantity(field)) measure ??= defaultMeasure(field);
  if (measure) {
    // "Highest average salary by department" ranks the departments themselves.
    const [groups, limitPer] =
      subjects.length > 0 ? [[...within, ...subjects], within[0]?.field.name] : [within, undefined];
    if (groups.length === 0) misplaced(rank ? [rank] : []);
    const measures = unique([measure, ...draft.measures]);
    return {
      filters,
      groupBy: groups.map(groupOf),
      measures,
      sort: [{ measure: 0, desc }],
      limit: count,
      limitPer,
      chart,
    };
  }
  if (
    !field ||
    field.role === "metric" ||
    draft.measures.length > 0 ||
    [...subjects, ...within].some(({ grain }) => grain && grain !== "day")
  )
    misplaced(ranks);
  const named = subjects.length === 0 || clause.has("which:who");
  const columns = [...within, ...(named && label ? [{ field: label }] : []), ...subjects, { field }];
  const select = unique(columns.map((one) => one.field.name));
  return {
    filters,
    select,
    sort: [{ column: field.name, desc }],
    limit: count,
    limitPer: within[0]?.field.name,
    chart,
  };
}
