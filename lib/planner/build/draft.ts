import { unique, uniqueByContent } from "@/lib/base/lists";
import { DAY } from "@/lib/plan/periods";
import type { Filter, Grain, Group, Measure, Plan } from "@/lib/plan/plan";
import { misplaced, pick } from "../grammar/halt";
import { aggregate, COUNT } from "../grammar/measure-rules";
import { CHARTED, is } from "../grammar/rewrite";
import { lastDay, timeField } from "../grammar/time-rules";
import { type Field, isQuantity, isTime } from "../read/fields";
import type { Token } from "../read/token";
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
  return { column: field.name, grain: mention.grain ?? (days > 15 * 365 ? "year" : natural) };
}

function takeTimes(clause: Clause): Mention[] {
  const [grains, trends] = [clause.take("grain|every"), clause.take("trend")];
  return (grains.length > 0 ? grains : trends.slice(0, 1)).map((word) => {
    const field = timeField(clause.context, clause.tokens, word);
    clause.take("time", ({ fields }) => fields.includes(field));
    return { ...word, field, by: is(word, "grain") ? word.by : "by", grain: (word.arg as Grain) || undefined };
  });
}

/** "Rate" and "percentage" turn one condition into the measure, and leave the others to say which rows count. */
function takeRate(clause: Clause): Measure[] {
  const [share] = clause.peek("share|fn:avg");
  const amounts = clause
    .peek("quantity|measure")
    .some((word) => (word.measures[0] ? word.measures[0].column : !word.by));
  if (!share || amounts) return [];
  const conditions = clause.peek("filter").filter((word) => word.arg !== "time");
  const beside = clause.around(share).filter((word) => is(word, "filter:flag"));
  const stated = conditions.filter((word) => /\b(are|is|was|were|have|has|work)\b|中/.test(word.gap));
  const [sure] = [beside, stated, conditions].find((words) => words.length === 1) ?? [];
  // Of two conditions, either may be the one that is counted.
  const open = !sure && conditions.length === 2 && is(share, "share:part");
  const condition = open ? conditions[clause.context.either() ? 1 : 0] : sure;
  if (!condition || (!is(share, "share:part") && condition.arg !== "flag")) return [];
  // 男女比例 names every value, and asks for the share of each.
  if (
    condition.filters[0]?.values?.length === condition.fields[0]?.column.profile.distinct &&
    is(condition, "filter:list")
  )
    return [];
  // "The percentage of customers" is no share of rows.
  const noun = clause.peek("category|key").find(({ by, start }) => !by && start > share.start);
  if (noun && !noun.fields[0]?.unique && is(share, "share:part") && !clause.has("rows")) misplaced([noun]);
  clause.take("*", (word) => word === share || word === condition || is(word, "measure|count:many|share:part"));
  return [{ fn: "rate", filters: condition.filters }];
}

function chartOf(clause: Clause, named: Mention[]): Chart {
  const kinds = clause.take("chart").map(({ arg }) => arg as Chart["kind"]);
  return compact({
    kind: kinds.includes("histogram") ? "histogram" : kinds[0],
    color: named.find(({ by }) => by === "color")?.field.name,
    facet: named.find(({ by }) => by === "facet")?.field.name,
    stacked: clause.has("style:stacked") || undefined,
    horizontal: clause.has("style:horizontal") || undefined,
  });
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
    const several = (op === "in" && !part) || (op === "between" && clause.has("change|moved|show"));
    return several && !(isTime(field) && clause.has("grain|every|trend")) ? { ...word, field, by: "implied" } : [];
  });
}

export function draftOf(clause: Clause): Draft {
  const charted = clause.has(CHARTED);
  clause.take(charted ? "vs|relation|between" : "");
  const ungroupable = "measure|rank|color|chart|plot|facet|split|style|sort|order|trend";
  clause.take("by:by", (by) => is(clause.around(by)[1], ungroupable));
  const measures = [...takeRate(clause), ...clause.take("measure").flatMap((word) => word.measures)];
  const times = takeTimes(clause);
  const named = clause.take("column").map(mentionOf);
  const mentions = [...times, ...named.toSorted((a, b) => Number(!a.by) - Number(!b.by)), ...comparedIn(clause)]
    .filter(
      (one, i, all) => all.findIndex(({ field, grain }) => field === one.field && (one.grain ?? grain) === grain) === i,
    )
    .filter(({ field, by }) => by || !measures.some(({ column }) => column === field.name))
    .sort((a, b) => a.start - b.start);
  // An aggregate may stand apart from its column: "which gender earns most on average".
  const [loose, another] = mentions.filter(({ field, by }) => isQuantity(field) && !by);
  const apart = loose && !another ? clause.take("fn").flatMap((fn) => aggregate(fn, loose.field)) : [];
  const quantities = mentions.filter((one) => isQuantity(one.field) && !(one === loose && apart.length > 0));
  const howMany = clause.take("count:many").length > 0;
  if (howMany && loose) loose.arg = "asked";
  else if (howMany && measures.length === 0 && !clause.has("rank")) measures.push(COUNT);
  const dimensions = mentions.filter(({ field }) => !isQuantity(field));
  const [filters, chart] = [clause.takeFilters(), chartOf(clause, named)];
  const figures = uniqueByContent([...measures, ...apart]);
  return { clause, filters, measures: figures, dimensions, quantities, chart, charted };
}
