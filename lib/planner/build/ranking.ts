import type { Measure, Plan } from "@/lib/query/plan";
import { misplaced, pick } from "../grammar/halt";
import { aggregate, COUNT, defaultMeasure } from "../grammar/measure-rules";
import { isRank } from "../grammar/name-rules";
import { as, is, isQuantity } from "../grammar/rewrite";
import { type Field, isTotalled } from "../read/fields";
import type { Token } from "../read/token";
import { quantityFor } from "../read/vocabulary";
import { type Clause, unique } from "./clause";
import { type Draft, groupOf, type Mention } from "./draft";

const DEFAULT_TOP = 10;

const rankedField = (rank: Token): Field => pick(rank, rank.fields.some(isQuantity) ? isQuantity : undefined);

/** What is ranked by: a measure, or a column whose aggregate, if it needs one, is still open. */
function criterionOf(word: Token, draft: Draft, clause: Clause): { measure?: Measure; field?: Field } {
  if (is(word, "rank")) return word.measures[0] ? { measure: word.measures[0] } : { field: rankedField(word) };
  if (draft.measures[0]) return { measure: draft.measures[0] };
  const after = draft.quantities.find((one) => one.word.by === "by");
  const named = after ?? (draft.quantities.length === 1 && !is(word, "most") ? draft.quantities[0] : undefined);
  if (named) return { field: named.field };
  if (draft.quantities.length > 0) misplaced([word]);
  const ranks = quantityFor(clause.context.vocabulary.fields, "rank");
  if (ranks && is(word, "top|limit:desc|limit:asc") && draft.dimensions.every(({ field }) => field.unique))
    return { field: ranks };
  if (draft.dimensions.length === 0 || is(word, "most|limit:")) misplaced([word]);
  // "Top customers" are those with the most sales; without sales, the top categories are the commonest.
  const sales = is(word, "many") ? undefined : quantityFor(clause.context.vocabulary.fields, "sales");
  return { measure: sales ? defaultMeasure(sales) : COUNT };
}

/** Whether the question is after the rows or groups that hold an extreme, and not just the figure. */
function asksForHolder(rank: Token, subjects: Mention[], clause: Clause): boolean {
  if (
    rank.measures.length > 0 ||
    subjects.some(({ word }) => !word.by) ||
    rank.number ||
    isRank(rank) ||
    clause.has("which|limit")
  )
    return true;
  const [rows] = clause.peek("rows");
  return (
    rows !== undefined &&
    (rank.implied === true || (rows.start < rank.start && /with|has|have|had|that/.test(rank.gap)))
  );
}

/** A plan for "highest", "top 5" and their like. Where they only name a figure, it joins the draft's measures. */
export function rankingPlan(draft: Draft, clause: Clause): Plan | undefined {
  const ranks = clause.take("rank");
  const limit = clause.peek("limit").find(({ arg }) => arg !== "first" || ranks.length > 0);
  const [loose] = clause.take(ranks.length === 0 ? "top|most|many" : "top");
  const [rank] = ranks;
  const word = rank ?? loose ?? limit;
  if (!word) return undefined;
  clause.take("limit", ({ number, arg }) => number === limit?.number && (arg !== "first" || ranks.length > 0));
  const { filters, dimensions, chart } = draft;
  const { label } = clause.context.vocabulary;
  const [fn] = clause.take("fn:avg|fn:sum|fn:median");
  let { measure, field } = criterionOf(word, draft, clause);
  if (fn) measure = field ? aggregate(fn, field)[0] : misplaced([fn]);
  draft.quantities = draft.quantities.filter((one) => one.field !== field);
  draft.dimensions = dimensions.filter((one) => one.field !== field || one.word.by);
  const within = dimensions.filter(({ word }) => word.by && word.by !== "implied");
  const subjects = [...dimensions, ...draft.quantities].filter((one) => !within.includes(one) && one.field !== field);

  if (rank && !fn && !asksForHolder(rank, subjects, clause)) {
    // "How many have the highest fee" counts the holders.
    if (draft.measures.length > 0 && !clause.has("and") && ranks.every(({ gap }) => !gap.includes(",")))
      misplaced(ranks);
    draft.measures.unshift(...ranks.flatMap((one) => aggregate(as("most", one), rankedField(one))));
    return undefined;
  }
  const rivals = ranks.filter((other) => other.arg !== word.arg || other.fields[0] !== word.fields[0]);
  if (rivals.length > 0 || within.length > 1 || chart.kind === "scatter") misplaced(rivals);
  // The best rank is the smallest number.
  const reversed =
    field !== undefined && isRank({ fields: [field] }) && !/^(max|min|larg|small|big|最[大小])/i.test(word.text);
  const desc = (word.arg !== "asc" && limit?.arg !== "asc") !== reversed;
  const plural = [...subjects.map((one) => one.word), ...clause.peek("rows")].some(({ text }) => /[^su]s$/.test(text));
  const nth = word === limit ? undefined : word.number;
  if (nth && limit) misplaced([limit]);
  const cut = nth ? { nth } : { limit: limit?.number ?? (clause.has("top") && plural ? DEFAULT_TOP : 1) };
  clause.take("order", ({ arg }) => desc === (arg === "desc"));
  const distinct = (clause.take("distinct").length > 0 && subjects.length === 0) || undefined;

  const repeats =
    subjects.length > 0 && subjects.every(({ field }) => !isQuantity(field) && !field.unique && field !== label);
  const ofRows = clause.has("rows|single") || word.ranking === "limit" || /^(max|min)/i.test(word.text);
  const adds =
    field &&
    ((field.additive && (word.ranking !== "most" || isTotalled(field))) ||
      (word.ranking === "many" && !field.discrete && field.column.type === "integer"));
  if (field && isQuantity(field) && (field.measure || (repeats && !ofRows && (adds || !rank))))
    measure ??= defaultMeasure({ ...field, additive: adds === true });
  if (measure) {
    // "Highest average salary by department" ranks the departments themselves.
    const groups = [...within, ...subjects];
    if (groups.length === 0 || (subjects.length > 1 && !clause.has("and"))) misplaced([word]);
    const limitPer = subjects.length > 0 ? within[0]?.field.name : undefined;
    const measures = unique([measure, ...draft.measures]);
    return {
      filters,
      groupBy: groups.map((one) =>
        groupOf({ ...one, grain: one.grain ?? (one.field.role === "date" ? "day" : undefined) }),
      ),
      measures,
      sort: [{ measure: 0, desc }],
      ...cut,
      limitPer,
      chart,
    };
  }
  if (
    !field ||
    draft.measures.length > 0 ||
    dimensions.some(({ grain }) => grain && grain !== "day" && grain !== "year")
  )
    misplaced([word]);
  if (within[0]?.word.by === "by" && within[0].word.thing) misplaced([within[0].word]);
  const named = label && !distinct && (subjects.length === 0 || clause.has("which:who"));
  const select = unique(
    [...within, ...(named ? [{ field: label }] : []), ...subjects, { field }].map((one) => one.field.name),
  );
  return {
    filters,
    select,
    distinct,
    sort: [{ column: field.name, desc }],
    ...cut,
    limitPer: within[0]?.field.name,
    chart,
  };
}
