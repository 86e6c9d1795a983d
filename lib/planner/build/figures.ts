import type { Group, Measure, Plan } from "@/lib/query/plan";
import { conditionOf } from "../grammar/filter-rules";
import { misplaced } from "../grammar/halt";
import { COUNT, defaultMeasure } from "../grammar/measure-rules";
import { is, isQuantity } from "../grammar/rewrite";
import { timeField } from "../grammar/time-rules";
import { isTime, isTotalled } from "../read/fields";
import type { Token } from "../read/token";
import { type Clause, compact } from "./clause";
import { type Draft, groupOf, type Mention } from "./draft";

const HISTOGRAM = { bins: 20, fromDistinct: 13 };
const BANDS = { bins: 10, fromDistinct: 31 };

export function conditionFor(bound: Token, measure: Measure | undefined): NonNullable<Plan["having"]>[number] {
  const { op, value } = conditionOf(
    bound,
    measure?.fn === "rate" || measure?.fn === "metric" || measure?.per !== undefined,
  );
  return value === undefined ? misplaced([bound]) : { op: op as "eq", value };
}

/** Whether a number column with no aggregate makes groups, as in "by cylinders" and "histogram of weight". */
function makesGroups(
  { field, word }: Mention,
  { quantities, dimensions, measures, charted }: Draft,
  clause: Clause,
): boolean {
  if (field.role === "metric") return false;
  if (word.by && (measures.length > 0 || !clause.has("sort"))) return true;
  if (measures.length > 0) return charted && (!field.additive || field.discrete || measures[0]?.fn === "count");
  if (quantities.length > 1) return field.discrete && charted && quantities.some((other) => !other.field.discrete);
  if (clause.has("chart:histogram|bins")) return true;
  return (
    charted &&
    !clause.has("show") &&
    (dimensions.length === 0 || (field.discrete && !field.additive && !dimensions.some((one) => isTime(one.field))))
  );
}

/** Fills in the measure that a question leaves unsaid. */
function withDefaults(draft: Draft, measured: Mention[], clause: Clause): Measure[] {
  const perRow = clause.peek("rows").some(({ by }) => by);
  const defaults = measured.map(({ field, word }) =>
    defaultMeasure({ ...field, additive: !perRow && (field.additive || word.arg === "asked") }),
  );
  if (draft.measures.length + defaults.length > 0) return [...draft.measures, ...defaults];
  // "Attrition by department" asks how common it is.
  const [flag] = clause.tokens.filter((word) => is(word, "filter:flag") && !clause.has("rows"));
  if (flag) draft.filters = draft.filters.filter((filter) => !flag.filters.includes(filter));
  return [flag ? { fn: "rate", filters: flag.filters } : COUNT];
}

/** Shares, running totals and changes on earlier periods. The last two add a group for time where there is none. */
export function takeShow(dimensions: Mention[], clause: Clause, timed: boolean): Pick<Measure, "show" | "window"> {
  if (clause.take("share:part").length > 0) return { show: "share" };
  const word = clause.takeOne("show") ?? (clause.has("filter:time") ? clause.takeOne("change|moved") : undefined);
  if (!word) return {};
  const [show = "", named] = is(word, "show") ? word.arg.split(":") : ["change_pct"];
  if (!timed) {
    const field = timeField(clause.context, clause.tokens, word);
    const period = clause.tokens.find((other) => is(other, "filter:time") && show.endsWith("pct"))?.grain;
    const grain =
      (named as Group["grain"]) ??
      word.grain ??
      period ??
      (show === "yoy_pct" || field.role === "year" ? "year" : "month");
    dimensions.unshift({ field, word: { ...word, by: "by" }, grain });
  }
  return compact({ show: show as Measure["show"], window: word.number });
}

/** A column with no "by" beside a measure is a group only where the wording leaves no other place for it. */
function isStray({ word, field }: Mention, isGroup: boolean, { charted, measures }: Draft, clause: Clause): boolean {
  if (word.by || charted || clause.has("sort|order") || measures.length === 0) return false;
  const [before, after] = [clause.beside(word, -1), clause.beside(word, 1)];
  if (is(before, "and|distinct|which:which") || is(after, "and") || word.gap === "," || after.gap === ",") return false;
  if (!isGroup) return field.role !== "metric";
  const leads = clause.tokens.every((other) => !is(other, "measure|count") || other.start > word.start);
  return (
    !leads ||
    (is(before, "all") && !clause.has("respectively")) ||
    /有|with|has|have/.test(word.gap) ||
    (field.unique && !clause.has("having"))
  );
}

/** Whether a column only names the rows, as in "the average of all cities" and "for individual models". */
function namesRows({ field, word }: Mention, alone: boolean, draft: Draft, clause: Clause): boolean {
  if (word.by || clause.has("having")) return false;
  const isLabel = field === clause.context.vocabulary.label;
  if (draft.charted) return !alone && (isLabel || (word.thing === true && field.role === "key"));
  if (isQuantity(field) || clause.has("and|respectively|which:which|sort") || draft.measures[0]?.fn === "count")
    return false;
  return is(clause.beside(word, -1), "all") || (/^(of|for|among)/.test(word.gap) && (isLabel || word.thing === true));
}

/** "The share of sales from Online" is shown among the shares of all channels. */
function widenToShares(draft: Draft, clause: Clause): void {
  const [part, another] = clause.tokens.filter((word) => is(word, "filter:") && word.filters[0]?.op === "eq");
  if (draft.dimensions.length > 0 || !part?.fields[0] || another) return;
  draft.filters = draft.filters.filter((filter) => filter !== part.filters[0]);
  draft.dimensions.push({ field: part.fields[0], word: { ...part, by: "by" } });
}

function binsOf(mention: Mention, bins: Token | undefined, counts: boolean, charted: boolean): Group {
  const { field, word } = mention;
  if (bins?.number) return { column: field.name, [bins.arg === "count" ? "bins" : "binWidth"]: bins.number };
  const cut = counts ? HISTOGRAM : BANDS;
  const continuous = (charted || word.by === "by") && field.column.profile.distinct >= cut.fromDistinct;
  return continuous ? { column: field.name, bins: cut.bins } : groupOf(mention);
}

function takeSort(clause: Clause, [first]: Mention[]): Plan["sort"] {
  const words = clause.take("sort|order");
  if (words.length === 0 || !first) return undefined;
  const byName = isTime(first.field) || words.some(({ text }) => /alpha|字母/.test(text));
  return [
    byName
      ? { column: first.field.name, desc: clause.has("order:desc") }
      : { measure: 0, desc: !clause.has("order:asc") },
  ];
}

function chartOf({ chart }: Draft, groups: Group[], clause: Clause): Plan["chart"] {
  const lastIsFacet = clause.has("facet") && groups.length > 1 && !chart.color;
  const kind = chart.kind === "histogram" && !groups.some((group) => group.bins ?? group.binWidth) ? "bar" : chart.kind;
  return compact({ ...chart, kind, facet: chart.facet ?? (lastIsFacet ? groups.at(-1)?.column : undefined) });
}

/** Time goes across, and a colour or a facet comes last. */
const placeOf = ({ field, word }: Mention): number =>
  isTime(field) ? 0 : 1 + Number(/color|facet/.test(word.by ?? ""));

/** A plan that aggregates. */
export function figuresPlan(draft: Draft, clause: Clause): Plan {
  const timed = draft.dimensions.some(({ field }) => isTime(field));
  const shown = takeShow(draft.dimensions, clause, timed);
  if (shown.show === "share") widenToShares(draft, clause);
  const binned = draft.quantities.filter((one) => makesGroups(one, draft, clause));
  const measured = draft.quantities.filter((one) => !binned.includes(one));
  const measures = withDefaults(draft, measured, clause).map((measure) => ({ ...measure, ...shown }));
  const [bins, bound] = [clause.takeOne("bins"), clause.takeOne("having")];
  const mentions = [...draft.dimensions, ...binned]
    .filter((one, _, all) => !namesRows(one, all.length === 1, draft, clause))
    .sort((a, b) => placeOf(a) - placeOf(b) || a.word.start - b.word.start);

  const stray = [...mentions, ...measured].filter((one) => isStray(one, mentions.includes(one), draft, clause));
  if (stray.length > 0) misplaced(stray.map(({ word }) => word));
  const fn = measures[0]?.fn;
  // "Average monthly sales" is the average of the months' totals, which takes two steps.
  const periodic = mentions.find(
    ({ field, word }) => field.role === "date" && (is(word, "every") || word.by === "per"),
  );
  const totalled = clause.tokens.some((word) => is(word, "measure") && word.fields.some(isTotalled));
  if (periodic && fn === "avg" && totalled && !draft.charted) misplaced([periodic.word]);
  const needsGroups =
    shown.show || clause.has("having|chart|plot") || (fn !== "avg" && clause.peek("rows").some(({ by }) => by));
  if (needsGroups && mentions.length === 0) misplaced(bound ? [bound] : []);
  if (bound && fn === "count" && !clause.has("measure") && !is(clause.beside(bound, 1), "rows")) misplaced([bound]);
  if (mentions.length > 0) clause.take("distribution|distinct");
  if (mentions.some(({ field }) => isTime(field))) clause.take("change");

  const groupBy = mentions.map((one) =>
    binned.includes(one) ? binsOf(one, bins, fn === "count", draft.charted) : groupOf(one),
  );
  const having = bound && [conditionFor(bound, measures[0])];
  return {
    filters: draft.filters,
    groupBy,
    measures,
    having,
    sort: takeSort(clause, mentions),
    chart: chartOf(draft, groupBy, clause),
  };
}
