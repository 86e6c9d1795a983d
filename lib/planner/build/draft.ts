import { unique, uniqueByContent } from "@/lib/base/lists";
import { isHan } from "@/lib/language/text";
import { DAY } from "@/lib/plan/periods";
import type { Filter, Grain, Group, Measure, Plan } from "@/lib/plan/plan";
import { misplaced, pick } from "../grammar/halt";
import { aggregate, COUNT } from "../grammar/measure-rules";
import { CHARTED, is } from "../grammar/rewrite";
import { lastDay, timeField } from "../grammar/time-rules";
import { type Field, isQuantity, isThing, isTime } from "../read/fields";
import type { Token } from "../read/token";
import { quantityFor } from "../read/vocabulary";
import { type Clause, compact } from "./clause";

/** A column that the question names outside any filter or measure. */
export type Mention = Token & { field: Field };
type Chart = NonNullable<Plan["chart"]>;

/** What a clause says, before any default is filled in. */
export type Draft = {
  clause: Clause;
  filters: Filter[];
  measures: Measure[];
  /** Columns that can only be groups or be listed. */
  dimensions: Mention[];
  /** Number columns with no aggregate. */
  quantities: Mention[];
  chart: Chart;
  charted: boolean;
};

export const namesOf = (mentions: { field: Field }[]): string[] => unique(mentions.map(({ field }) => field.name));

/** A date with no grain gets the one at which its whole span makes a readable line. */
export function groupOf(mention: Mention): Group {
  const { field, grain = "year" } = mention;
  if (field.role !== "date")
    return field.role === "metric" || grain !== "year" ? misplaced([mention]) : { column: field.name };
  const days = (+lastDay(field) - Date.parse(String(field.column.profile.min))) / DAY;
  const natural = days > 92 ? "month" : "day";
  const called = /^(day|week|month|quarter)$/.exec(field.name.toLowerCase())?.[0] as Grain | undefined;
  return { column: field.name, grain: mention.grain ?? called ?? (days > 15 * 365 ? "year" : natural) };
}

function takeTimes(clause: Clause): Mention[] {
  const [grains, trends] = [clause.take("grain|every"), clause.take("trend")];
  return (grains.length > 0 ? grains : trends.slice(0, 1)).map((word) => {
    // 天数 counts days.
    if (!word.by && clause.around(word)[1].text === "数") misplaced([word]);
    const field = timeField(clause.context, clause.tokens, word);
    clause.take("time", ({ fields }) => fields.includes(field));
    return { ...word, field, by: is(word, "grain") ? word.by : "by", grain: (word.arg as Grain) || undefined };
  });
}

/** "Rate" and "percentage" turn one condition into the measure, and leave the others to say which rows count. */
function takeRate(clause: Clause, filters: Filter[]): Measure[] {
  const [share] = clause.peek("share|fn:avg");
  const amounts = clause
    .peek("quantity|measure")
    .some((word) => (word.measures[0] ? word.measures[0].column : !word.by));
  if (!share || amounts) return [];
  const conditions = clause.peek("filter").filter((word) => word.arg !== "time");
  const rated = is(share, "+share:rate");
  const beside = clause
    .around(share)
    .filter((word, at) => is(word, at || !rated ? "filter:flag" : "filter:flag|filter:"));
  const stated = conditions.filter((word) => /\b(are|is|was|were|have|has|work)\b|中/.test(word.gap));
  const [sure] =
    [is(share, "share:part") ? stated : [], beside, stated, conditions].find((words) => words.length === 1) ?? [];
  // Of two conditions, either may be the one that is counted.
  const open =
    !sure &&
    conditions.length === 2 &&
    conditions[0]?.fields[0] !== conditions[1]?.fields[0] &&
    is(share, "share:part");
  const condition = open ? conditions[clause.context.either() ? 1 : 0] : sure;
  if (!condition || (!is(share, "share:part") && condition.arg !== "flag" && !beside.includes(condition))) return [];
  // 男女比例 names every value, and asks for the share of each.
  const [field] = condition.fields;
  if (is(condition, "filter:list") && condition.filters[0]?.values?.length === field?.column.profile.distinct)
    return [];
  // "The percentage of customers" is no share of rows.
  const noun = clause.peek("category|key").find((word) => !word.by && (isThing(word) || word.start > share.start));
  if (noun && !noun.fields[0]?.unique && is(share, "share:part") && !clause.has("rows")) misplaced([noun]);
  clause.take("*", (word) => word === share || word === condition || is(word, "measure|count:many|share:part"));
  // Those who gave no score may or may not be part of the whole.
  const gaps = field?.role === "quantity" && field.column.profile.blanks > 0 && condition.filters[0]?.op !== "blank";
  if (gaps && clause.context.either()) filters.push({ column: field.name, op: "not_blank" });
  return [{ fn: "rate", filters: condition.filters }];
}

function chartOf(clause: Clause, named: Mention[]): Chart {
  const kinds = clause.take("chart").map(({ arg }) => arg as Chart["kind"]);
  const [color, facet] = ["color", "facet"].map((mark) => named.find(({ by }) => by === mark)?.field.name);
  const [stacked, horizontal] = ["stacked", "horizontal"].map((style) => clause.has(`style:${style}`) || undefined);
  return compact({ kind: kinds.includes("histogram") ? "histogram" : kinds[0], color, facet, stacked, horizontal });
}

/** After "by", a word for several columns means the one that is not a number. */
function mentionOf(word: Token): Mention {
  const narrowed = word.by !== undefined && !word.fields.every(isQuantity);
  return { ...word, field: pick(word, (field) => !narrowed || !isQuantity(field)) };
}

/** "East vs West" and "2023 vs 2024" ask for a figure for each. */
function comparedIn(clause: Clause): Mention[] {
  return clause.peek("filter:list|filter:time").flatMap((word) => {
    const [field, { op, part } = {}] = [pick(word), word.filters[0]];
    // Growth over a range is that from its first period to its last, which a reading has.
    if (op === "between" && clause.has("show:change_pct") && !clause.has("grain|every|trend")) misplaced([]);
    const several = (op === "in" && !part) || (op === "between" && clause.has("change|moved|show"));
    return several && !(isTime(field) && clause.has("grain|every|trend")) ? { ...word, field, by: "implied" } : [];
  });
}

/** "How many chairs" names no rows, and may ask for the quantity on them, or for the orders that they are lines of. */
function unnamedCount(howMany: Token, clause: Clause): Measure {
  const { vocabulary, either } = clause.context;
  const [units, { order }] = [quantityFor(vocabulary.fields, "quantity"), vocabulary];
  if (clause.has("rows") || !clause.has("filter")) return COUNT;
  const goods = is(clause.around(howMany)[1], "+filter") || isHan(howMany.text);
  if (units && goods && either()) return { fn: "sum", column: units.name };
  return order && either() ? { fn: "count_distinct", column: order.name } : COUNT;
}

export function draftOf(clause: Clause): Draft {
  const charted = clause.has(CHARTED);
  clause.take(charted ? "vs|relation|between" : "");
  const ungroupable = "measure|rank|color|chart|plot|facet|split|style|sort|order|trend";
  clause.take("by:by", (by) => is(clause.around(by)[1], ungroupable));
  const filters: Filter[] = [];
  const measures = [...takeRate(clause, filters), ...clause.take("measure").flatMap((word) => word.measures)];
  const times = takeTimes(clause);
  const named = clause.take("column").map(mentionOf);
  const isSame = (a: Mention, b: Mention): boolean => a.field === b.field && (a.grain ?? b.grain) === b.grain;
  const mentions = [...times, ...named.toSorted((a, b) => Number(!a.by) - Number(!b.by)), ...comparedIn(clause)]
    .filter((one, i, all) => all.findIndex((other) => isSame(one, other)) === i)
    .filter(({ field, by }) => by || !measures.some(({ column }) => column === field.name))
    .sort((a, b) => a.start - b.start);
  // An aggregate may stand apart from its column: "which gender earns most on average".
  const [loose, another] = mentions.filter(({ field, by }) => isQuantity(field) && !by);
  const apart = loose && !another ? clause.take("fn").flatMap((fn) => aggregate(fn, loose.field)) : [];
  const quantities = mentions.filter((one) => isQuantity(one.field) && !(one === loose && apart.length > 0));
  const [howMany] = clause.take("count:many");
  if (howMany && loose) loose.arg = "asked";
  else if (howMany && measures.length === 0 && !clause.has("rank")) measures.push(unnamedCount(howMany, clause));
  const dimensions = mentions.filter(({ field }) => !isQuantity(field));
  filters.push(...clause.takeFilters());
  const [figures, chart] = [uniqueByContent([...measures, ...apart]), chartOf(clause, named)];
  return { clause, filters, measures: figures, dimensions, quantities, chart, charted };
}
