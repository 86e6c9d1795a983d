import { uniqueByContent } from "@/lib/base/lists";
import { DESIRED } from "@/lib/language/thesaurus";
import type { Measure, Plan } from "@/lib/plan/plan";
import { misplaced, pick } from "../grammar/halt";
import { aggregate, COUNT, defaultMeasure } from "../grammar/measure-rules";
import { as, is } from "../grammar/rewrite";
import { type Field, isQuantity, isRank, means } from "../read/fields";
import type { Token } from "../read/token";
import { quantityFor } from "../read/vocabulary";
import type { Clause } from "./clause";
import { type Draft, groupOf, type Mention, namesOf } from "./draft";

const DEFAULT_TOP = 10;

const rankedField = (rank: Token): Field => pick(rank, rank.fields.some(isQuantity) ? isQuantity : undefined);

/** What is ranked by: a measure, or a column whose aggregate, if it needs one, is still open. */
function criterionOf(word: Token, { clause, measures, quantities, dimensions }: Draft): [Measure?, Field?] {
  if (is(word, "rank")) return word.measures[0] ? [word.measures[0]] : [undefined, rankedField(word)];
  // "The average age of the top 3" would aggregate what a ranking has picked.
  if (measures[0]) return /^of|的/.test(word.gap) || quantities[0] ? misplaced([word]) : [measures[0]];
  const fields = is(word, "many|most") ? [] : clause.context.vocabulary.fields;
  const [rank, sales] = ["rank", "sales"].map((concept) => quantityFor(fields, concept));
  // "Top customers" are the best ranked, or those with the most sales, or else the commonest.
  const [first, second] = quantities;
  const ranked =
    !is(word, "limit:") && dimensions.every(({ field }) => field.unique) && (first ?? word).start >= word.start;
  const stated = quantities.find(({ by }) => by === "by")?.field;
  const field = stated ?? (ranked ? rank : undefined) ?? (second ? undefined : first?.field);
  if (field && (!is(word, "most") || quantities.some(({ by }) => by))) return [undefined, field];
  if (first || !dimensions[0] || is(word, "most|limit:")) misplaced([word]);
  return [sales ? defaultMeasure(sales) : COUNT];
}

/** Whether the question is after the rows or groups that hold an extreme, and not just the figure. */
function asksForHolder(rank: Token, subjects: Mention[], clause: Clause): boolean {
  if (rank.measures[0] || rank.number || subjects.some(({ by }) => !by) || isRank(rank)) return true;
  const owned = ({ start }: Token): boolean => start < rank.start && /with|has|have|had|that/.test(rank.gap);
  return clause.has("which|limit") || clause.peek("rows").some((rows) => rank.implied || owned(rows));
}

/** "The region with the highest sales" compares totals, but "the zone with the highest rating" may mean one row. */
function groupMeasure(field: Field, word: Token, subjects: Mention[], clause: Clause): Measure | undefined {
  if (field.measure || !isQuantity(field)) return field.measure;
  // "The day with the highest amount" is about each day's total, however its rows are dated.
  if (field.additive && subjects.some((one) => one.grain && one.field.role === "date") && !clause.has("rows"))
    return defaultMeasure(field);
  const { label, table, schema } = clause.context.vocabulary;
  const repeats = subjects[0] && subjects.every(({ field }) => !isQuantity(field) && !field.unique && field !== label);
  // "The team with the most sick days per person" compares averages.
  if (repeats && clause.perRow()) return { fn: "avg", column: field.name };
  // A table's name may only say where to look.
  const isPlace = ({ arg, start }: Token): boolean => !arg && start < word.start && !word.gap && !!schema.tables[1];
  if (!repeats || clause.has("single") || !clause.all("rows").every(isPlace) || /^(max|min)/i.test(word.text))
    return undefined;
  const typical = word.ranking === "many" || /^(fast|slow|best|worst|最[快慢好差])|paid/i.test(word.text);
  // Things that seldom have two rows are ranked as rows.
  const few = subjects.every(({ field }) => field.column.profile.distinct < table.rowCount * 0.6);
  const grouped = field.additive || typical || !is(word, "rank") || (few && clause.context.either());
  return grouped ? defaultMeasure(field) : undefined;
}

/** "The highest salary" names a figure, which joins the draft's measures. */
function addExtremes(ranks: Token[], { clause, measures }: Draft): undefined {
  // "How many have the highest fee" would count the holders, and "what sells best" does not say which they are.
  const counts = measures[0] || clause.all("count:many").some(({ text }) => /^how/i.test(text));
  if (counts && !clause.has("and") && !ranks.some(({ gap }) => gap.includes(","))) misplaced(ranks);
  if (/^(sells?|sold)$/i.test(ranks[0]?.concept ?? "")) misplaced(ranks);
  measures.unshift(...ranks.flatMap((one) => aggregate(as("most", one), rankedField(one))));
}

/** A plan for "highest", "top 5" and their like, where they ask for rows or groups. */
export function rankingPlan(draft: Draft): Plan | undefined {
  const { clause, filters, measures, chart } = draft;
  const ranks = clause.take("rank");
  const limit = clause.takeOne(ranks[0] ? "limit" : "limit:|limit:desc|limit:asc");
  const [loose] = clause.take(ranks[0] ? "top" : "top|most|many");
  const word = ranks[0] ?? loose ?? limit;
  if (!word) return undefined;
  const [fn] = clause.take("fn:avg|fn:sum|fn:median");
  const [named, field] = criterionOf(word, draft);
  draft.quantities = draft.quantities.filter((one) => one.field !== field);
  draft.dimensions = draft.dimensions.filter((one) => one.field !== field || one.by);
  const within = draft.dimensions.filter(({ by }) => by && by !== "implied");
  const subjects = [...draft.dimensions, ...draft.quantities].filter((one) => !within.includes(one));
  const { label, people, ofPeople } = clause.context.vocabulary;
  // On a payroll, "the top 5 by bonus" are people.
  if (limit && !subjects[0] && !label && ofPeople && people[0]) subjects.push({ ...word, field: people[0] });
  if (is(word, "rank") && !fn && !asksForHolder(word, subjects, clause)) return addExtremes(ranks, draft);

  const rivals = ranks.filter((other) => other.arg !== word.arg || other.fields[0] !== word.fields[0]);
  const nth = word === limit ? undefined : word.number;
  if (rivals[0] || within[1] || (nth && limit)) misplaced(rivals);
  // The best rank is the smallest number.
  const reversed = field && isRank({ fields: [field] }) && !/^(max|min|larg|small|big|最[大小])/i.test(word.text);
  // The best cost or waiting time is the lowest, and a name seldom says which kind a figure is.
  const judged = /^(best|worst|最[好佳差])$/i.test(word.text) && !reversed && !(field && means(field.words, DESIRED));
  const flipped = reversed || (judged && (field || named?.fn === "rate") && !clause.context.either());
  const desc = (word.arg !== "asc" && limit?.arg !== "asc") === !flipped;
  clause.take(desc ? "order:desc" : "order:asc");
  const plural = clause.has("top") && [...subjects, ...clause.peek("rows")].some(({ text }) => /[^su]s$/.test(text));
  const cut = nth ? { nth } : { limit: limit?.number ?? (plural ? DEFAULT_TOP : 1) };
  const distinct = (clause.take("distinct").length > 0 && !subjects[0]) || undefined;
  const [per] = within;
  if (per && is(per, "every") && subjects[0] && named) misplaced([per]);
  const measure = fn
    ? aggregate(fn, field ?? misplaced([fn]))[0]
    : (named ?? (field && groupMeasure(field, word, subjects, clause)));
  if (measure) {
    if (!(per ?? subjects[0]) || (subjects[1] && !clause.has("and"))) misplaced([word]);
    const daily = (one: Mention): Mention => (one.field.role === "date" ? { grain: "day", ...one } : one);
    const groupBy = [...within, ...subjects].map(daily).map(groupOf);
    // With no other subject, "highest average salary by department" ranks the departments themselves.
    const [limitPer, sort] = [subjects[0] && per?.field.name, [{ measure: 0, desc }]];
    return { filters, groupBy, measures: uniqueByContent([measure, ...measures]), sort, ...cut, limitPer, chart };
  }
  const periods = draft.dimensions.some(({ grain }) => grain && grain !== "day" && grain !== "year");
  if (!field || measures[0] || periods || (per?.by === "by" && per.thing)) misplaced([word]);
  const labels = label && !distinct && (!subjects[0] || clause.has("which:who")) ? [{ field: label }] : [];
  const select = namesOf([...within, ...labels, ...subjects, { field }]);
  return { filters, select, distinct, sort: [{ column: field.name, desc }], ...cut, limitPer: per?.field.name, chart };
}
