import { DAY } from "@/lib/query/filters/periods";
import type { Filter, Grain, Group, Measure, Plan } from "@/lib/query/plan";
import { misplaced, pick } from "../grammar/halt";
import { aggregate, COUNT } from "../grammar/measure-rules";
import { is, isQuantity } from "../grammar/rewrite";
import { lastDay, timeField } from "../grammar/time-rules";
import { type Field, isTime } from "../read/fields";
import type { Token } from "../read/token";
import { type Clause, compact, unique } from "./clause";

/** A column that the question names outside any filter or measure. */
export type Mention = { field: Field; word: Token; grain?: Grain };
type Chart = NonNullable<Plan["chart"]>;

/** What a clause says, before any default is filled in. */
export type Draft = {
  filters: Filter[];
  measures: Measure[];
  /** Columns that can only be groups or be listed. */
  dimensions: Mention[];
  /** Number columns with no aggregate. */
  quantities: Mention[];
  chart: Chart;
  /** Whether it asks for a chart, or pairs columns as a chart would. */
  charted: boolean;
};

/** A date with no grain gets the one at which its whole span makes a readable line. */
export function groupOf({ field, grain, word }: Mention): Group {
  if (field.role === "metric" || (field.role !== "date" && grain && grain !== "year")) misplaced([word]);
  if (field.role !== "date") return { column: field.name };
  const days = (lastDay(field).getTime() - Date.parse(String(field.column.profile.min))) / DAY;
  const natural = days > 92 ? "month" : "day";
  return { column: field.name, grain: grain ?? (days > 15 * 365 ? "year" : natural) };
}

function takeTimes(clause: Clause): Mention[] {
  const [grains, trends] = [clause.take("grain|every"), clause.take("trend")];
  const words = grains.length > 0 ? grains : trends.slice(0, 1);
  return words.map((word) => {
    const field = timeField(clause.context, clause.tokens, word);
    clause.take("time", ({ fields }) => fields.includes(field));
    return {
      field,
      word: { ...word, by: is(word, "grain") ? word.by : "by" },
      grain: is(word, "trend") ? undefined : (word.arg as Grain),
    };
  });
}

/** "Rate" and "percentage" turn one condition into the measure, and leave the others to say which rows count. */
function takeRate(clause: Clause): Measure[] {
  const [share] = clause.peek("share|fn:avg");
  const conditions = clause.peek("filter").filter((word) => word.arg !== "time");
  if (!share || clause.peek("measure").some((word) => word.measures[0]?.column)) return [];
  const beside = conditions.filter(
    (word) => word.arg === "flag" && [clause.beside(word, 1), clause.beside(word, -1)].includes(share),
  );
  const stated = conditions.filter((word) => /\b(are|is|was|were|have|has|work)\b|中/.test(word.gap));
  const [condition] = [beside, stated, conditions].find((words) => words.length === 1) ?? [];
  const amounts = clause.peek("quantity").some((word) => !word.by);
  if (!condition || amounts || (!is(share, "share:part") && condition.arg !== "flag")) return [];
  clause.take("*", (word) => word === share || word === condition || is(word, "measure|count:many"));
  return [{ fn: "rate", filters: condition.filters }];
}

function takeChart(clause: Clause): Chart {
  const kinds = clause.take("chart").map(({ arg }) => arg as Chart["kind"]);
  const marked = (by: string): string | undefined =>
    clause
      .peek("column")
      .filter((word) => word.by === by)
      .map((word) => mentionOf(word).field.name)[0];
  return compact({
    kind: kinds.includes("histogram") ? "histogram" : kinds[0],
    color: marked("color"),
    facet: marked("facet"),
    stacked: clause.has("style:stacked") || undefined,
    horizontal: (clause.has("style:horizontal") && !kinds.includes("scatter")) || undefined,
  });
}

/** After "by", a word for several columns means the one that is not a number. */
function mentionOf(word: Token): Mention {
  const narrowed = word.by !== undefined && !word.fields.every(isQuantity);
  return { field: pick(word, (field) => !narrowed || !isQuantity(field)), word, grain: word.grain };
}

/** "East vs West" and "2023 vs 2024" ask for a figure for each. */
function comparedIn(clause: Clause): Mention[] {
  return clause.peek("filter:list|filter:time").flatMap((word) => {
    const [[field], [filter]] = [word.fields, word.filters];
    const several =
      (filter?.op === "in" && !filter.part) || (filter?.op === "between" && clause.has("change|moved|show"));
    const timed = field && isTime(field) && clause.has("grain|every|trend");
    return field && several && !timed ? { field, word: { ...word, by: "implied" }, grain: word.grain } : [];
  });
}

export function draftOf(clause: Clause): Draft {
  const charted = clause.has("chart|plot|vs|relation|color|facet|style|trend|split|distribution|change");
  clause.take("vs|relation");
  if (charted) clause.take("between");
  clause.take("by:by", (by) =>
    is(clause.beside(by, 1), "measure|rank|color|chart|plot|facet|split|style|sort|order|trend"),
  );
  const chart = takeChart(clause);
  const measures = [...takeRate(clause), ...clause.take("measure").flatMap((word) => word.measures)];
  const times = takeTimes(clause);
  const named = clause
    .take("column")
    .map(mentionOf)
    .sort((a, b) => Number(!a.word.by) - Number(!b.word.by));
  const mentions = [...times, ...named, ...comparedIn(clause)]
    .filter(
      (one, i, all) =>
        all.findIndex(({ field, grain }) => field === one.field && (grain === one.grain || !one.grain)) === i,
    )
    .filter(({ field, word }) => word.by || !measures.some(({ column }) => column === field.name))
    .sort((a, b) => a.word.start - b.word.start);
  // An aggregate may stand apart from its column: "which gender earns most on average".
  const [loose, another] = mentions.filter(({ field, word }) => isQuantity(field) && !word.by);
  const apart = loose && !another ? clause.take("fn").flatMap((fn) => aggregate(fn, loose.field)) : [];
  measures.push(...apart);
  const quantities = mentions.filter((one) => isQuantity(one.field) && !(one === loose && apart.length > 0));
  const howMany = clause.take("count:many").length > 0;
  if (howMany && loose) loose.word.arg = "asked";
  else if (howMany && measures.length === 0 && !clause.has("rank")) measures.push(COUNT);
  const dimensions = mentions.filter(({ field }) => !isQuantity(field));
  return { filters: clause.takeFilters(), measures: unique(measures), dimensions, quantities, chart, charted };
}
