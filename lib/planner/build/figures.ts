import { isHan } from "@/lib/language/text";
import type { Grain, Group, Measure, Plan } from "@/lib/plan/plan";
import { MOST_GROUPS } from "../grammar/average-per";
import { conditionOf } from "../grammar/filter-rules";
import { misplaced, pick } from "../grammar/halt";
import { COUNT, countOf, defaultMeasure } from "../grammar/measure-rules";
import { is } from "../grammar/rewrite";
import { timeField } from "../grammar/time-rules";
import { holdsFractions, isQuantity, isThing, isTime, takesPercent } from "../read/fields";
import type { Token } from "../read/token";
import { type Clause, compact } from "./clause";
import { type Draft, groupOf, type Mention } from "./draft";

const HISTOGRAM = { bins: 20, fromDistinct: 13 };
const BANDS = { bins: 10, fromDistinct: 31 };

type Having = NonNullable<Plan["having"]>[number];

export function conditionFor(bound: Token, measure: Measure | undefined, { context }: Clause): Having {
  const isRatio = /rate|metric/.test(measure?.fn ?? "") || measure?.per !== undefined;
  const field = context.vocabulary.fields.find(({ name }) => name === measure?.column);
  if (bound.arg === "%" && (measure?.show || !(isRatio || (field && takesPercent(field))))) misplaced([bound]);
  const { op, value } = conditionOf(bound, isRatio || (!!field && holdsFractions(field)));
  return value === undefined ? misplaced([bound]) : { op: op as "eq", value };
}

/** Whether a number column with no aggregate makes groups, as in "by floor" and "histogram of weight". */
function makesGroups({ field, by }: Mention, { clause, quantities, dimensions, measures, charted }: Draft): boolean {
  if (field.role === "metric") return false;
  // "Compare the departments by salary" has its groups already.
  const compared = clause.has("vs") && !measures[0] && !quantities[1] && dimensions.some((one) => !one.by);
  if (by) return measures.length > 0 || !(clause.has("sort") || compared);
  if (measures.length > 0) return charted && (!field.additive || field.discrete || measures[0]?.fn === "count");
  if (quantities.length > 1) return field.discrete && charted && quantities.some((other) => !other.field.discrete);
  const isScale = field.discrete && !field.additive && !dimensions.some((one) => isTime(one.field));
  if (clause.has("chart:histogram|bins")) return true;
  return charted && !clause.has("show") && (dimensions[0] ? isScale : !clause.has("vs"));
}

/** Moves a filter out of the draft, to serve as a measure or a group. */
function lift(draft: Draft, word: Token): Token {
  draft.filters = draft.filters.filter((filter) => !word.filters.includes(filter));
  return word;
}

/** Fills in the measure that a question leaves unsaid. */
function withDefaults(draft: Draft, measured: Mention[]): Measure[] {
  const { clause, measures } = draft;
  const adds = ({ field, arg }: Mention): boolean => !clause.perRow() && (field.additive || arg === "asked");
  const all = [...measures, ...measured.map((one) => defaultMeasure({ ...one.field, additive: adds(one) }))];
  if (all.length > 0) return all;
  // "Attrition by department" asks how common it is, and "escalations by month" how many there were.
  const [flag] = clause.has("rows") ? [] : clause.all("filter:flag").filter(({ text }) => !/[^s]s$/.test(text));
  if (flag) return [{ fn: "rate", filters: lift(draft, flag).filters }];
  const [noun] = clause.all("rows");
  return [noun ? countOf(noun) : COUNT];
}

/** Shares, running totals and changes on earlier periods. The last two add a group for time where there is none. */
export function takeShow(groups: Mention[], clause: Clause, timed: boolean): Pick<Measure, "show" | "window"> {
  if (clause.take("share:part").length > 0) return { show: "share" };
  const [during] = clause.all("filter:time");
  const word = clause.takeOne("show") ?? (during && clause.takeOne("change|moved"));
  if (!word) return {};
  const [show = "", named = word.grain] = is(word, "show") ? word.arg.split(":") : ["change_pct"];
  if (!timed) {
    const field = timeField(clause.context, clause.tokens, word);
    const usual = show === "yoy_pct" || field.role === "year" ? "year" : "month";
    const grain = named ?? (show.endsWith("pct") ? during?.grain : undefined) ?? usual;
    groups.unshift({ ...word, field, by: "by", grain: grain as Grain });
  }
  return compact({ show: show as Measure["show"], window: word.number });
}

/** A column with no "by" beside a measure is a group only where the wording leaves no other place for it. */
function isStray(word: Mention, isGroup: boolean, { clause, charted, measures }: Draft): boolean {
  if (word.by || charted || clause.has("sort|order") || measures.length === 0) return false;
  const [before, after] = clause.around(word);
  if (is(before, "and|distinct|which:which") || is(after, "and") || word.gap === "," || after.gap === ",") return false;
  if (!isGroup) return word.field.role !== "metric";
  const leads = clause.all("measure|count").every(({ start }) => start > word.start);
  return !leads || /有|with|has|have/.test(word.gap) || (word.field.unique && !clause.has("having"));
}

/** Whether a column only names the rows, as in "the average of all cities" and "for individual models". */
function namesRows(word: Mention, alone: boolean, { clause, charted, measures }: Draft): boolean {
  const isLabel = word.field === clause.context.vocabulary.label;
  if (word.by || isQuantity(word.field) || clause.has("having")) return false;
  if (charted) return !alone && (isLabel || (word.thing === true && word.field.role === "key"));
  if (clause.has("and|respectively|which:which|sort") || measures[0]?.fn === "count") return false;
  // 会员平均年龄 averages a column of the members' own table, in which each has one row.
  if (word.thing && measures[0]?.column?.startsWith(`${word.field.table}.`)) return true;
  return is(clause.around(word)[0], "all") || (/^(of|for|among)/.test(word.gap) && (isLabel || word.thing === true));
}

function binsOf(mention: Mention, bins: Token | undefined, counts: boolean, charted: boolean): Group {
  const { name: column, column: stored } = mention.field;
  if (bins?.number) return { column, [bins.arg === "count" ? "bins" : "binWidth"]: bins.number };
  const cut = counts ? HISTOGRAM : BANDS;
  const continuous = (charted || mention.by === "by") && stored.profile.distinct >= cut.fromDistinct;
  return continuous ? { column, bins: cut.bins } : groupOf(mention);
}

function takeSort(clause: Clause, [first]: Mention[]): Plan["sort"] {
  const words = clause.take("sort|order");
  if (words.length === 0 || !first) return undefined;
  const byName = isTime(first.field) || words.some(({ text }) => /alpha|字母/.test(text));
  if (byName) return [{ column: first.field.name, desc: clause.has("order:desc") }];
  return [{ measure: 0, desc: !clause.has("order:asc") }];
}

function chartOf({ chart, clause }: Draft, groups: Group[]): Plan["chart"] {
  const lastIsFacet = clause.has("facet") && groups.length > 1 && !chart.color;
  const kind = chart.kind === "histogram" && !groups.some((group) => group.bins ?? group.binWidth) ? "bar" : chart.kind;
  return compact({ ...chart, kind, facet: chart.facet ?? (lastIsFacet ? groups.at(-1)?.column : undefined) });
}

/** "Per customer", and 每个客户 where there are too many for a list of them to be meant. */
const isUnit = ({ thing, fields, by, text, field }: Mention): boolean =>
  isThing({ thing, fields }) &&
  (by === "per" || (by === "each" && isHan(text) && field.column.profile.distinct > MOST_GROUPS));

/** Time goes across, and a colour or a facet comes last. */
const placeOf = ({ field, by = "" }: Mention): number => (isTime(field) ? 0 : 1 + Number(/color|facet/.test(by)));

/** A plan that aggregates. */
export function figuresPlan(draft: Draft): Plan {
  const { clause, dimensions, quantities, charted } = draft;
  const timed = dimensions.some(({ field }) => isTime(field));
  const shown = takeShow(dimensions, clause, timed);
  // "The share of sales from Online" filters the part and not the whole. A chart has it among all channels.
  const [part, another] = clause.all("filter:|filter:flag").filter(({ filters }) => filters[0]?.op === "eq");
  const shared = shown.show === "share" && !dimensions[0] && part && !another && lift(draft, part);
  if (shared && charted) dimensions.push({ ...shared, field: pick(shared), by: "by" });
  else if (shared) Object.assign(shown, { filters: shared.filters });
  const binned = quantities.filter((one) => makesGroups(one, draft));
  const measured = quantities.filter((one) => !binned.includes(one));
  const measures = withDefaults(draft, measured).map((measure) => ({ ...measure, ...shown }));
  const [fn, bins, bound] = [measures[0]?.fn, clause.takeOne("bins"), clause.takeOne("having")];
  const groups = [...dimensions, ...binned]
    .filter((one, _, all) => !namesRows(one, all.length === 1, draft))
    .sort((a, b) => placeOf(a) - placeOf(b) || a.start - b.start);

  const stray = [...groups, ...measured].filter((one) => isStray(one, groups.includes(one), draft));
  // "Median monthly sales" is the median of the months' totals, which takes two steps.
  const ofTotals = !charted && clause.all("measure|quantity").some(({ fields }) => fields[0]?.additive);
  const isOrder = ({ by, field }: Mention): boolean => by === "per" && field.role === "key";
  const isEach = (one: Mention): boolean =>
    one.grain
      ? is(one, "every") || /per|each/.test(one.by ?? "")
      : isUnit(one) && (fn !== "avg" || isOrder(one) || clause.context.either());
  if (ofTotals && /avg|median|stddev|percentile/.test(fn ?? "")) stray.push(...groups.filter(isEach));
  // "Profit as a percentage of sales" divides one by the other, and "how many have over 3" counts the groups.
  const [share] = clause.all("share:part");
  const amounts = clause.all("quantity|measure");
  if (share && measures[1] && amounts.filter(({ start }) => start < share.start).length === 1) misplaced([share]);
  // With a condition or a second category, there is more than one whole to take a share of.
  const wholes = (part && !another && !shared && groups[0]) || (groups[1] && !timed);
  if (share && wholes && !charted && shown.show && /^(sum|count)$/.test(`${fn}`)) misplaced([share]);
  if (bound && clause.all("measure").some(({ text }) => /how many|多少|几/i.test(text))) misplaced([bound]);
  // "Lead cost" is one figure, and not the two that its words name.
  stray.push(...measured.filter((one) => !one.gap && !one.by && !charted && is(clause.around(one)[0], "quantity")));
  if (stray.length > 0) misplaced(stray);
  const needsGroups =
    (shown.show && !shared) ||
    clause.has(measures[1] ? "having|chart|plot" : "having|chart|plot|vs") ||
    (fn !== "avg" && clause.perRow());
  if (!groups[0] && needsGroups) misplaced([]);
  if (bound && !clause.has("measure") && fn === "count" && !is(clause.around(bound)[1], "rows")) misplaced([bound]);
  if (groups[0]) clause.take(isTime(groups[0].field) ? "distribution|distinct|change" : "distribution|distinct");

  const cut = (one: Mention): Group => binsOf(one, bins, fn === "count", charted);
  const groupBy = groups.map((one) => (binned.includes(one) ? cut(one) : groupOf(one)));
  const [having, sort] = [bound && [conditionFor(bound, measures[0], clause)], takeSort(clause, groups)];
  return { filters: draft.filters, groupBy, measures, having, sort, chart: chartOf(draft, groupBy) };
}
