import type { Group, Measure, Plan } from "@/lib/query/plan";
import { conditionOf } from "../grammar/filter-rules";
import { misplaced } from "../grammar/halt";
import { COUNT, defaultMeasure } from "../grammar/measure-rules";
import { is } from "../grammar/rewrite";
import { timeField } from "../grammar/time-rules";
import { isTime } from "../read/fields";
import type { Token } from "../read/token";
import { type Clause, compact, unique } from "./clause";
import { type Draft, draftOf, groupOf, type Mention } from "./draft";
import { rankingPlan } from "./ranking";

const HISTOGRAM_BINS = 20;

export function conditionFor(bound: Token, measure: Measure | undefined): NonNullable<Plan["having"]>[number] {
  const { op, value } = conditionOf(bound, measure?.fn === "rate" || measure?.fn === "metric");
  return value === undefined ? misplaced([bound]) : { op: op as "eq", value };
}

/** Two number columns that are set against each other, with perhaps a category to tell the points apart. */
function scatterPlan(
  { quantities, dimensions, measures, filters, chart, charted }: Draft,
  clause: Clause,
): Plan | undefined {
  const [first, second, third] = quantities;
  if (!first || measures.length > 0 || (chart.kind && chart.kind !== "scatter")) return undefined;
  const time = dimensions.find(({ field }) => isTime(field));
  const other = second ?? (chart.kind ? time : undefined);
  const paired =
    clause.has("vs|relation|to|between") || (other?.word.by && !first.word.by) || (charted && dimensions.length === 0);
  if (!other || !(chart.kind || (paired && !time && !first.field.discrete && !other.field.discrete))) return undefined;
  if (quantities.some(({ field }) => field.role === "metric")) return undefined;
  clause.take("distribution|change|distinct|all|by:by");
  const { label } = clause.context.vocabulary;
  const splits = [...(third ? [third] : []), ...dimensions]
    .filter((one) => one !== other && one.field !== label)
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
  const identified = clause.tokens.some(
    (word) => is(word, "filter") && word.filters[0]?.op === "eq" && word.fields[0]?.unique,
  );
  const grouped = [...dimensions, ...quantities].some(
    ({ word, field }) => word.by && word.by !== "implied" && !field.unique,
  );
  if (quantities.some(({ field }) => field.role === "metric") || clause.has("share|show|having|bins")) return true;
  if (clause.has("sort|order") && !charted)
    return (
      dimensions.some(({ field }) => !field.unique) &&
      quantities.some(({ field }) => field.additive) &&
      !clause.has("rows")
    );
  if (grouped || (charted && quantities.length + dimensions.length > 0)) return true;
  const summed = quantities.length > 0 && quantities.every(({ field, word }) => field.additive || word.arg === "asked");
  const listed =
    clause.has("which|distinct|limit") ||
    clause.peek("rows").some((word) => word.by) ||
    dimensions.some(({ word }) => !word.by);
  return summed && !identified && !listed;
}

/** Fills in the measure that a question leaves unsaid, and says which of its number columns are groups instead. */
function withDefaults(draft: Draft, clause: Clause): { measures: Measure[]; binned: Mention[] } {
  const { quantities, dimensions, measures, charted } = draft;
  const onlyCounted =
    quantities.length === 1 &&
    (clause.has("chart:histogram|bins") || (clause.has("distribution") && dimensions.length === 0));
  const asGroup = (one: Mention): boolean => {
    if (one.field.role === "metric") return false;
    if (measures.length > 0) return one.word.by !== undefined || (charted && !one.field.additive) || one.field.discrete;
    if (quantities.length > 1)
      return (
        (one.word.by !== undefined && !clause.has("sort")) ||
        (one.field.discrete && charted && quantities.some(({ field }) => !field.discrete))
      );
    return (
      onlyCounted ||
      (one.word.by !== undefined && !clause.has("sort")) ||
      (one.field.discrete && charted && !one.field.additive && !dimensions.some(({ field }) => isTime(field))) ||
      (charted && dimensions.length === 0 && !clause.has("show"))
    );
  };
  const binned = quantities.filter(asGroup);
  const measured = quantities.filter((one) => !binned.includes(one));
  const asked = ({ field, word }: Mention): Measure =>
    defaultMeasure({ ...field, additive: field.additive || word.arg === "asked" });
  const all = [...measures, ...measured.map(asked)];
  if (all.length > 0) return { measures: all, binned };
  // "Attrition by department" asks how common it is.
  const [flag] = clause.tokens.filter((word) => is(word, "filter:flag") && !clause.has("rows"));
  if (flag) draft.filters = draft.filters.filter((filter) => !flag.filters.includes(filter));
  return { measures: [flag ? { fn: "rate", filters: flag.filters } : COUNT], binned };
}

/** Shares, running totals and changes on earlier periods. The last two add a group for time where there is none. */
function takeShow({ dimensions, quantities }: Draft, clause: Clause): Pick<Measure, "show" | "window"> {
  if (dimensions.length + quantities.length > 0 && clause.take("share").length > 0) return { show: "share" };
  const word = clause.takeOne("show") ?? (clause.has("filter:time") ? clause.takeOne("change|moved") : undefined);
  if (!word) return {};
  const [show = "", named] = is(word, "show") ? word.arg.split(":") : ["change_pct"];
  if (!dimensions.some(({ field }) => isTime(field))) {
    const field = timeField(clause.context, clause.tokens, word);
    const period = clause.tokens.find((other) => is(other, "filter:time"))?.grain;
    const usual = show === "yoy_pct" || field.role === "year" ? "year" : "month";
    const grain = (named as Group["grain"]) ?? word.grain ?? (show.endsWith("pct") ? period : undefined) ?? usual;
    dimensions.unshift({ field, word: { ...word, by: "by" }, grain });
  }
  return compact({ show: show as Measure["show"], window: word.number });
}

function aggregatePlan(draft: Draft, clause: Clause): Plan {
  const shown = takeShow(draft, clause);
  const { measures, binned } = withDefaults(draft, clause);
  const { label } = clause.context.vocabulary;
  const bins = clause.takeOne("bins");
  const bound = clause.takeOne("having");
  clause.take("distribution|distinct");
  // "For individual models" adds nothing to a chart that has its groups.
  const dimensions = draft.dimensions.filter(
    ({ field, word }, _, all) => field !== label || word.by || all.length + binned.length === 1,
  );
  const order = (one: Mention): number =>
    isTime(one.field) ? 0 : 1 + Number(one.word.by === "color" || one.word.by === "facet");
  const mentions = [...dimensions, ...binned].sort((a, b) => order(a) - order(b) || a.word.start - b.word.start);
  if (mentions.some(({ field }) => isTime(field))) clause.take("change");
  const first = clause.tokens.find((word) => is(word, "measure"));
  const stray = mentions.filter(
    ({ word }) => !word.by && first && word.start > first.start && word.gap.match(/^(of|for|with|who|that)/),
  );
  if (stray.length > 0 && !draft.charted && !clause.has("distinct") && !mentions.some(({ word }) => word.by))
    misplaced(stray.map(({ word }) => word));
  // "Average sales per order" is one figure that a plan can't say, and not a figure for each order.
  const per = mentions.find(({ word, field }) => word.by === "per" && word.thing && field.column.profile.distinct > 50);
  if (per && measures[0]?.fn === "avg") misplaced([per.word]);

  const groupBy = mentions.map((one): Group => {
    if (!binned.includes(one) || (one.field.discrete && !bins?.number)) return groupOf(one);
    if (bins?.number) return { column: one.field.name, [bins.arg === "count" ? "bins" : "binWidth"]: bins.number };
    return measures[0]?.fn === "count" && !bound && one.field.column.profile.distinct > 12
      ? { column: one.field.name, bins: HISTOGRAM_BINS }
      : groupOf(one);
  });
  if (groupBy.length === 0 && (bound || shown.show)) misplaced(bound ? [bound] : []);
  const histogram = groupBy.some((group) => group.bins ?? group.binWidth);
  const facet =
    draft.chart.facet ??
    (clause.has("facet") && groupBy.length > 1 && !draft.chart.color ? groupBy.at(-1)?.column : undefined);
  const kind = draft.chart.kind === "histogram" && !histogram ? "bar" : draft.chart.kind;
  const [sort] = clause.take("sort|order");
  const byName =
    clause.tokens.some((word) => is(word, "order") && /alpha|字母/.test(word.text)) ||
    mentions.some(({ field }) => isTime(field));
  return {
    filters: draft.filters,
    groupBy,
    measures: measures.map((measure) => ({ ...measure, ...shown })),
    having: bound && [conditionFor(bound, measures[0])],
    sort: sort &&
      groupBy[0] && [
        byName
          ? { column: groupBy[0].column, desc: clause.has("order:desc") }
          : { measure: 0, desc: !clause.has("order:asc") },
      ],
    chart: compact({ ...draft.chart, kind, facet }),
  };
}

function listPlan({ filters, dimensions, quantities }: Draft, clause: Clause): Plan {
  const { label } = clause.context.vocabulary;
  const mentions = [...dimensions, ...quantities]
    .filter(({ word }) => word.by !== "implied")
    .sort((a, b) => a.word.start - b.word.start);
  const [sort] = clause.take("sort|order");
  const key = sort && (mentions.find(({ word }) => word.by) ?? mentions.at(-1) ?? misplaced([sort]));
  const limit = clause.takeOne("limit:first")?.number;
  const grained = mentions.find(({ grain, field }) => grain && field.role === "date");
  if (grained) return { filters, groupBy: mentions.map(groupOf), measures: [COUNT] };
  const asked = mentions.filter((one) => one !== key || !one.word.by);
  if (asked.length === 0 && filters.length === 0 && !sort && !clause.has("rows")) misplaced([]);
  const distinct =
    clause.take("distinct").length > 0 ||
    (asked.length === 1 && dimensions.length === 1 && !sort && !limit && !clause.peek("rows").some((word) => word.by));
  const labelled = label && !distinct && (clause.has("rows|which:who") || filters.length > 0 || asked.length === 0);
  const select =
    asked.length > 0
      ? unique([...(labelled ? [label] : []), ...mentions.map(({ field }) => field)].map(({ name }) => name))
      : [];
  if (sort) clause.take("by:by");
  return {
    filters,
    select,
    distinct: (distinct && select.length > 0) || undefined,
    limit,
    sort: key && [{ column: key.field.name, desc: clause.has("order:desc") || /rank|排[名行]/.test(sort.text) }],
  };
}

export function queryPlan(clause: Clause): Plan {
  const draft = draftOf(clause);
  const plan = rankingPlan(draft, clause) ?? scatterPlan(draft, clause);
  return (
    plan ??
    (draft.measures.length > 0 || wantsFigures(draft, clause) ? aggregatePlan(draft, clause) : listPlan(draft, clause))
  );
}
