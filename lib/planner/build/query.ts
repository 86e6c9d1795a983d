import type { Plan } from "@/lib/query/plan";
import { misplaced } from "../grammar/halt";
import { COUNT, defaultMeasure, STATISTICS } from "../grammar/measure-rules";
import { is } from "../grammar/rewrite";
import { isTime, isTotalled } from "../read/fields";
import { type Clause, compact, unique } from "./clause";
import { type Draft, draftOf, groupOf } from "./draft";
import { figuresPlan } from "./figures";
import { rankingPlan } from "./ranking";

/** Two number columns that are set against each other, with perhaps a category to tell the points apart. */
function scatterPlan(
  { quantities, dimensions, measures, filters, chart, charted }: Draft,
  clause: Clause,
): Plan | undefined {
  const [first, second, third] = quantities;
  if (!first || measures.length > 0 || (chart.kind && chart.kind !== "scatter")) return undefined;
  const time = dimensions.find(({ field }) => isTime(field));
  const other = second ?? (chart.kind ? time : undefined);
  if (!other || quantities.some(({ field }) => field.role === "metric")) return undefined;
  const bare = clause.tokens.length === 3 && clause.has("and") && !(first.field.additive && other.field.additive);
  const paired =
    bare ||
    clause.has("vs|relation|to|between") ||
    (other.word.by && !first.word.by && !clause.has("sort|order")) ||
    (charted && dimensions.length === 0);
  if (!chart.kind && (!paired || time || first.field.discrete || other.field.discrete)) return undefined;
  clause.take("distribution|change|distinct|by:by|more|moved|whether|same");
  const { label } = clause.context.vocabulary;
  const splits = [...(third ? [third] : []), ...dimensions]
    .filter((one) => one !== other && one.field !== label && !one.word.thing)
    .map(({ field }) => field.name);
  if (splits.length > 2 || quantities.length > 3) misplaced(quantities.map(({ word }) => word));
  const facet = chart.facet ?? (clause.has("facet") && !chart.color ? splits.at(-1) : splits[1]);
  const color = chart.color ?? splits.find((name) => name !== facet);
  // "Profit by sales" has sales across, but "sales and profit" has them in their order.
  const axes = other.word.by || clause.has("vs") || other === time ? [other, first] : [first, other];
  return {
    filters,
    select: [...axes.map(({ field }) => field.name), ...splits],
    chart: compact({ kind: "scatter", color, facet }),
  };
}

/** Whether a question with no aggregate is after figures, or after the rows themselves. */
function wantsFigures({ quantities, dimensions, charted }: Draft, clause: Clause): boolean {
  if (quantities.some(({ field }) => field.role === "metric") || clause.has("share|show|having|bins")) return true;
  if (quantities.length > 0 && clause.peek("rows").some(({ by }) => by === "per")) return true;
  if (charted) return quantities.length + dimensions.length > 0;
  const listed =
    dimensions.some(({ word }) => !word.by) ||
    clause.has("which|limit") ||
    clause.peek("rows").some(({ by }) => by === "each");
  const adds = quantities.length > 0 && quantities.every(({ field, word }) => field.additive || word.arg === "asked");
  if (clause.has("sort|order")) return adds && dimensions.some(({ field }) => !field.unique) && !clause.has("rows");
  if ([...dimensions, ...quantities].some(({ word, field }) => word.by && word.by !== "implied" && !field.unique))
    return !listed;
  const identified = clause.tokens.some(
    (word) => is(word, "filter") && word.filters[0]?.op === "eq" && word.fields[0]?.unique,
  );
  // "The profit of the companies" is each one's, unless a total is asked for.
  const each =
    clause.has("respectively") ||
    (clause.has("rows") && !quantities.every(({ word }) => word.arg === "asked" || /^(total|总)/i.test(word.text)));
  return (
    adds &&
    !each &&
    !identified &&
    !listed &&
    !clause.has("distinct") &&
    !quantities.some(({ word }) => is(clause.beside(word, -1), "all")) &&
    !dimensions.some(({ field }) => field.unique) &&
    !clause.tokens.some(({ gap }) => /list|列/.test(gap))
  );
}

function listPlan({ filters, dimensions, quantities }: Draft, clause: Clause): Plan {
  const { label } = clause.context.vocabulary;
  const mentions = [...dimensions, ...quantities]
    .filter(({ word }) => word.by !== "implied")
    .sort((a, b) => a.word.start - b.word.start);
  const [sort] = clause.take("sort|order");
  const key =
    sort &&
    (mentions.find(({ word }) => word.by === "by") ??
      mentions.findLast(({ word }) => word.start < sort.start) ??
      mentions.at(-1) ??
      misplaced([sort]));
  const limit = clause.takeOne("limit:first")?.number;
  const unsorted = quantities.filter((one) => one.word.by === "by" && one !== key);
  if (unsorted.length > 0) misplaced(unsorted.map(({ word }) => word));
  if (mentions.some(({ grain, field }) => grain && field.role === "date"))
    return { filters, groupBy: mentions.map(groupOf), measures: [COUNT] };
  const asked = mentions.filter((one) => one !== key || !one.word.by);
  if (clause.has("chart|plot") || (asked.length === 0 && filters.length === 0 && !sort && !clause.has("rows")))
    misplaced([]);
  const perRow = clause.peek("rows").some(({ by }) => by);
  const distinct =
    asked.length > 0 &&
    (clause.take("distinct").length > 0 ||
      (asked.length === 1 &&
        (quantities.length === 0 || clause.has("which:which")) &&
        !asked[0]?.word.by &&
        !sort &&
        !limit &&
        !perRow &&
        !clause.peek("rows").some(({ start }) => start < (asked[0]?.word.start ?? 0))));
  const labelled = label && !distinct && (clause.has("rows|which:who") || filters.length > 0);
  const select =
    asked.length > 0
      ? unique([...(labelled ? [label] : []), ...mentions.map(({ field }) => field)].map(({ name }) => name))
      : [];
  if (sort) clause.take("by:by");
  // "What is the maximum speed?" names a column and asks for its top, so the answer to both leads the list.
  const [only] = quantities.filter(
    ({ word }) => mentions.length === 1 && !limit && /^(max|min|high|low|最)/i.test(word.text),
  );
  if (only && !key)
    return {
      filters,
      select,
      sort: [{ column: only.field.name, desc: !/^(min|low|最[低小少])/i.test(only.word.text) }],
    };
  const desc = clause.has("order:desc") || (!clause.has("order") && /rank|排[名行]/.test(sort?.text ?? ""));
  return { filters, select, distinct: distinct || undefined, limit, sort: key && [{ column: key.field.name, desc }] };
}

/** "Products with sales over 100k" is about each product's total, and not about single rows. */
function totalsPlan({ dimensions, quantities, measures, filters, charted }: Draft, clause: Clause): Plan | undefined {
  const [subject, another] = dimensions;
  const bounds = clause.tokens.filter((word) => is(word, "filter") && word.fields.some(isTotalled));
  const [filter] = bounds.flatMap((word) => word.filters);
  if (
    !subject ||
    another ||
    subject.word.by ||
    subject.field.unique ||
    subject.field.role === "date" ||
    charted ||
    clause.has("rows|single")
  )
    return undefined;
  if (
    !filter ||
    bounds.length > 1 ||
    filter.or !== undefined ||
    filter.value === undefined ||
    quantities.length + measures.length > 0
  )
    return undefined;
  const having = [{ op: filter.op as "gt", value: filter.value }];
  return {
    filters: filters.filter((other) => other !== filter),
    groupBy: [groupOf(subject)],
    measures: [{ fn: "sum", column: filter.column }],
    having,
  };
}

export function queryPlan(clause: Clause): Plan {
  const draft = draftOf(clause);
  const plan = rankingPlan(draft, clause) ?? scatterPlan(draft, clause) ?? totalsPlan(draft, clause);
  if (plan) return plan;
  const [only, second] = draft.quantities;
  if (
    clause.has("analyse") &&
    only &&
    !second &&
    !only.field.additive &&
    !draft.charted &&
    !only.word.by &&
    draft.measures.length === 0
  ) {
    draft.measures = STATISTICS.map((fn) => ({ fn, column: only.field.name }));
    draft.quantities = [];
  }
  if (
    only &&
    !second &&
    draft.measures.length === 0 &&
    /^(average|avg|mean|平均)/i.test(only.word.text) &&
    draft.dimensions.length + draft.filters.length === 0 &&
    !draft.charted
  ) {
    draft.measures = [defaultMeasure(only.field)];
    draft.quantities = [];
  }
  if (clause.has("altogether") && !clause.has("which")) for (const { word } of draft.quantities) word.arg = "asked";
  return draft.measures.length > 0 || wantsFigures(draft, clause)
    ? figuresPlan(draft, clause)
    : listPlan(draft, clause);
}
