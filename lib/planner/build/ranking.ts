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
  // "The average age of the top 3" would aggregate what a ranking has picked.
  if (draft.measures[0] && (/^of|的/.test(word.gap) || draft.quantities.length > 0)) misplaced([word]);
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

/** The ranking's direction, and how much of it to keep. */
function cutOf(
  word: Token,
  limit: Token | undefined,
  subjects: Mention[],
  clause: Clause,
  field?: Field,
): Pick<Plan, "limit" | "nth"> & { desc: boolean } {
  // The best rank is the smallest number.
  const reversed =
    field !== undefined && isRank({ fields: [field] }) && !/^(max|min|larg|small|big|最[大小])/i.test(word.text);
  const desc = (word.arg !== "asc" && limit?.arg !== "asc") !== reversed;
  clause.take("order", ({ arg }) => desc === (arg === "desc"));
  if (word !== limit && word.number) return limit ? misplaced([limit]) : { desc, nth: word.number };
  const plural = [...subjects.map((one) => one.word), ...clause.peek("rows")].some(({ text }) => /[^su]s$/.test(text));
  return { desc, limit: limit?.number ?? (clause.has("top") && plural ? DEFAULT_TOP : 1) };
}

/** "The region with the highest sales" compares totals, but "the zone with the highest fare" single rows. */
function groupMeasure(field: Field, word: Token, subjects: Mention[], clause: Clause): Measure | undefined {
  if (field.measure || !isQuantity(field)) return field.measure;
  const { label } = clause.context.vocabulary;
  const repeats =
    subjects.length > 0 && subjects.every(({ field }) => !isQuantity(field) && !field.unique && field !== label);
  if (!repeats || clause.has("rows|single") || word.ranking === "limit" || /^(max|min)/i.test(word.text))
    return undefined;
  const tallied = word.ranking === "many" && !field.discrete && field.column.type === "integer";
  const additive = tallied || (word.ranking === "most" ? isTotalled(field) : field.additive);
  return additive || !is(word, "rank") ? defaultMeasure({ ...field, additive }) : undefined;
}

/** "The highest salary" names a figure, which joins the draft's measures. */
function addExtremes(ranks: Token[], draft: Draft, clause: Clause): undefined {
  // "How many have the highest fee" would count the holders.
  const listed = clause.has("and") || ranks.some(({ gap }) => gap.includes(","));
  if (draft.measures.length > 0 && !listed) misplaced(ranks);
  draft.measures.unshift(...ranks.flatMap((one) => aggregate(as("most", one), rankedField(one))));
}

/** A plan for "highest", "top 5" and their like, where they ask for rows or groups. */
export function rankingPlan(draft: Draft, clause: Clause): Plan | undefined {
  const ranks = clause.take("rank");
  const isCount = ({ arg }: Token): boolean => arg !== "first" || ranks.length > 0;
  const limit = clause.peek("limit").find(isCount);
  const [loose] = clause.take(ranks.length === 0 ? "top|most|many" : "top");
  const word = ranks[0] ?? loose ?? limit;
  if (!word) return undefined;
  clause.take("limit", (other) => other.number === limit?.number && isCount(other));
  const [fn] = clause.take("fn:avg|fn:sum|fn:median");
  const { field, measure: named } = criterionOf(word, draft, clause);
  draft.quantities = draft.quantities.filter((one) => one.field !== field);
  draft.dimensions = draft.dimensions.filter((one) => one.field !== field || one.word.by);
  const { filters, dimensions, quantities, measures, chart } = draft;
  const within = dimensions.filter(({ word }) => word.by && word.by !== "implied");
  const subjects = [...dimensions, ...quantities].filter((one) => !within.includes(one));
  if (is(word, "rank") && !fn && !asksForHolder(word, subjects, clause)) return addExtremes(ranks, draft, clause);

  const rivals = ranks.filter((other) => other.arg !== word.arg || other.fields[0] !== word.fields[0]);
  if (rivals.length > 0 || within.length > 1 || chart.kind === "scatter") misplaced(rivals);
  const { desc, ...cut } = cutOf(word, limit, subjects, clause, field);
  const distinct = (clause.take("distinct").length > 0 && subjects.length === 0) || undefined;
  const [per] = within;
  const measure = fn
    ? aggregate(fn, field ?? misplaced([fn]))[0]
    : (named ?? (field && groupMeasure(field, word, subjects, clause)));
  if (measure) {
    if (!(per ?? subjects[0]) || (subjects.length > 1 && !clause.has("and"))) misplaced([word]);
    const groupBy = [...within, ...subjects].map((one) =>
      groupOf(one.field.role === "date" ? { ...one, grain: one.grain ?? "day" } : one),
    );
    // With no other subject, "highest average salary by department" ranks the departments themselves.
    const limitPer = subjects[0] && per?.field.name;
    return {
      filters,
      groupBy,
      measures: unique([measure, ...measures]),
      sort: [{ measure: 0, desc }],
      ...cut,
      limitPer,
      chart,
    };
  }
  const periods = dimensions.some(({ grain }) => grain && grain !== "day" && grain !== "year");
  if (!field || measures.length > 0 || periods || (per?.word.by === "by" && per.word.thing)) misplaced([word]);
  const { label } = clause.context.vocabulary;
  const labels = label && !distinct && (subjects.length === 0 || clause.has("which:who")) ? [{ field: label }] : [];
  const select = unique([...within, ...labels, ...subjects, { field }].map((one) => one.field.name));
  return { filters, select, distinct, sort: [{ column: field.name, desc }], ...cut, limitPer: per?.field.name, chart };
}
