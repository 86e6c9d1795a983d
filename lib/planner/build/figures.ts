import type { Group, Measure, Plan } from "@/lib/query/plan";
import { conditionOf } from "../grammar/filter-rules";
import { misplaced } from "../grammar/halt";
import { COUNT, defaultMeasure } from "../grammar/measure-rules";
import { is, isQuantity } from "../grammar/rewrite";
import { timeField } from "../grammar/time-rules";
import { isTime } from "../read/fields";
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

/** A plan that aggregates. */
export function figuresPlan(draft: Draft, clause: Clause): Plan {
  const { label } = clause.context.vocabulary;
  const shown = takeShow(
    draft.dimensions,
    clause,
    draft.dimensions.some(({ field }) => isTime(field)),
  );
  // "The share of sales from Online" is shown among the shares of all channels.
  const [part, another] = clause.tokens.filter((word) => is(word, "filter:") && word.filters[0]?.op === "eq");
  if (shown.show === "share" && draft.dimensions.length === 0 && part?.fields[0] && !another) {
    draft.filters = draft.filters.filter((filter) => filter !== part.filters[0]);
    draft.dimensions.push({ field: part.fields[0], word: { ...part, by: "by" } });
  }
  const binned = draft.quantities.filter((one) => makesGroups(one, draft, clause));
  const measured = draft.quantities.filter((one) => !binned.includes(one));
  const measures = withDefaults(draft, measured, clause);
  const [bins, bound] = [clause.takeOne("bins"), clause.takeOne("having")];
  // "For individual models" and "of all cities" only name the rows.
  const namesRows = ({ field, word }: Mention): boolean =>
    !word.by && !bound && draft.charted && (field === label || (word.thing === true && field.role === "key"));
  const overall = ({ word, field }: Mention): boolean =>
    !word.by &&
    !bound &&
    !draft.charted &&
    !isQuantity(field) &&
    !clause.has("and|respectively|which:which|sort") &&
    measures[0]?.fn !== "count" &&
    (is(clause.beside(word, -1), "all") ||
      (/^(of|for|among)/.test(word.gap) && (field === label || word.thing === true)));
  const order = ({ field, word }: Mention): number =>
    isTime(field) ? 0 : 1 + Number(word.by === "color" || word.by === "facet");
  const mentions = [...draft.dimensions, ...binned]
    .filter((one, _, all) => (all.length === 1 || !namesRows(one)) && !overall(one))
    .sort((a, b) => order(a) - order(b) || a.word.start - b.word.start);
  const stray = [...mentions, ...measured].filter((one) => isStray(one, mentions.includes(one), draft, clause));
  if (stray.length > 0) misplaced(stray.map(({ word }) => word));
  if (mentions.length === 0 && (bound || shown.show || clause.has("chart|plot"))) misplaced(bound ? [bound] : []);
  if (bound && measures[0] === COUNT && !clause.has("measure") && !is(clause.beside(bound, 1), "rows"))
    misplaced([bound]);
  if (measures[0]?.fn !== "avg" && mentions.length === 0 && clause.peek("rows").some(({ by }) => by)) misplaced([]);
  if (mentions.length > 0)
    clause.take(mentions.some(({ field }) => isTime(field)) ? "change|distribution|distinct" : "distribution|distinct");

  const cut = measures[0]?.fn === "count" ? HISTOGRAM : BANDS;
  const groupBy = mentions.map((one): Group => {
    const {
      name: column,
      column: { profile },
    } = one.field;
    if (binned.includes(one) && bins?.number)
      return { column, [bins.arg === "count" ? "bins" : "binWidth"]: bins.number };
    const pictured = draft.charted || one.word.by === "by";
    return binned.includes(one) && pictured && profile.distinct >= cut.fromDistinct
      ? { column, bins: cut.bins }
      : groupOf(one);
  });
  const { chart } = draft;
  const facet =
    chart.facet ?? (clause.has("facet") && groupBy.length > 1 && !chart.color ? groupBy.at(-1)?.column : undefined);
  const kind =
    chart.kind === "histogram" && !groupBy.some((group) => group.bins ?? group.binWidth) ? "bar" : chart.kind;
  const [sort] = clause.take("sort|order");
  const byName =
    clause.tokens.some((word) => is(word, "order") && /alpha|字母/.test(word.text)) ||
    mentions.some(({ field }) => isTime(field));
  const key = byName
    ? { column: groupBy[0]?.column, desc: clause.has("order:desc") }
    : { measure: 0, desc: !clause.has("order:asc") };
  return {
    filters: draft.filters,
    groupBy,
    measures: measures.map((measure) => ({ ...measure, ...shown })),
    having: bound && [conditionFor(bound, measures[0])],
    sort: sort && groupBy[0] && [key],
    chart: compact({ ...chart, kind, facet }),
  };
}
