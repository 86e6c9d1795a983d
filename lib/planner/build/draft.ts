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

/** What a clause says, before any default is filled in. */
export type Draft = {
  filters: Filter[];
  measures: Measure[];
  /** Columns that can only be groups or be listed. */
  dimensions: Mention[];
  /** Number columns with no aggregate. */
  quantities: Mention[];
  chart: NonNullable<Plan["chart"]>;
  /** Whether it asks for a chart, or pairs columns as a chart would. */
  charted: boolean;
};

const DAY = 86_400_000;

/** The grain at which a column's whole span makes a readable line. */
export function naturalGrain(field: Field): Grain {
  const days = (lastDay(field).getTime() - Date.parse(String(field.column.profile.min))) / DAY;
  if (days > 15 * 365) return "year";
  return days > 92 ? "month" : "day";
}

export function groupOf({ field, grain, word }: Mention): Group {
  if (field.role === "date") return { column: field.name, grain: grain ?? naturalGrain(field) };
  if (field.role === "metric" || (grain && grain !== "year")) misplaced([word]);
  const continuous = field.role === "quantity" && field.column.profile.distinct > 30;
  return compact({ column: field.name, bins: continuous ? 10 : undefined });
}

function takeTimes(clause: Clause): Mention[] {
  const grains = clause.take("grain|every");
  const trends = clause.take("trend");
  const [first = trends[0]] = grains;
  if (!first) return [];
  const field = timeField(clause.context, clause.tokens, first);
  clause.take("time", (word) => word.fields.includes(field));
  const words = grains.length > 0 ? grains : [first];
  return words.map((word) => ({
    field,
    word: { ...word, by: is(word, "grain") ? word.by : "by" },
    grain: is(word, "trend") ? undefined : (word.arg as Grain),
  }));
}

/** "Rate" and "percentage" turn one filter into the measure: the one beside the word, or the one that ends the clause. */
function takeRate(clause: Clause): Measure[] {
  const [share] = clause.peek("share|fn:avg");
  const conditions = clause.peek("filter").filter((word) => word.arg !== "time");
  if (
    !share ||
    clause.peek("quantity").some((word) => !word.by) ||
    clause.peek("measure").some((word) => word.measures[0]?.column)
  )
    return [];
  const beside = conditions.filter(
    (word) => word.arg === "flag" && Math.abs(clause.tokens.indexOf(word) - clause.tokens.indexOf(share)) === 1,
  );
  const stated = conditions.filter((word) => /\b(are|is|was|were|have|has|work)\b|中/.test(word.gap));
  const [condition] = [beside, stated, conditions].find((words) => words.length === 1) ?? [];
  if (!condition || (is(share, "fn") && condition.arg !== "flag"))
    return conditions.length > 1 && is(share, "share") ? misplaced([share]) : [];
  clause.take("*", (word) => word === share || word === condition);
  clause.take("measure");
  return [{ fn: "rate", filters: condition.filters }];
}

function takeChart(clause: Clause): Draft["chart"] {
  const kinds = clause.take("chart").map(({ arg }) => arg as NonNullable<Plan["chart"]>["kind"]);
  const marked = (by: string): string | undefined => {
    const word = clause.peek("column").find((word) => word.by === by);
    return word && pick(word).name;
  };
  return compact({
    kind: kinds.includes("histogram") ? "histogram" : kinds[0],
    color: marked("color"),
    facet: marked("facet"),
    stacked: clause.has("style:stacked") || undefined,
    horizontal: (clause.has("style:horizontal") && !kinds.includes("scatter")) || undefined,
  });
}

function mentionOf(word: Token, measured: boolean): Mention {
  // A word for several columns is a category after "by", and a number where a number is still wanted.
  const suits = (field: Field): boolean => isQuantity(field) !== (measured && word.by !== undefined);
  const narrowed = word.fields.some(suits) && (word.by !== undefined || !measured);
  return {
    field: pick(
      word,
      narrowed && word.by
        ? (field) => !isQuantity(field) || !word.fields.some((other) => !isQuantity(other))
        : undefined,
    ),
    word,
    grain: word.grain,
  };
}

export function draftOf(clause: Clause): Draft {
  const charted = clause.has("chart|plot|vs|relation|color|facet|style|trend|split|distribution|change");
  clause.take("vs|relation");
  if (charted || clause.has("measure")) clause.take("to|between|by:by");
  const chart = takeChart(clause);
  const measures = [...takeRate(clause), ...clause.take("measure").flatMap((word) => word.measures)];
  const times = takeTimes(clause);
  const named = clause.take("column").map((word) => mentionOf(word, measures.length > 0));
  // "East vs West" and "2023 vs 2024" ask for each of them.
  const compared = clause.peek("filter:list|filter:time").flatMap((word) => {
    const [field] = word.fields;
    const several =
      word.filters[0]?.op === "in" || (word.filters[0]?.op === "between" && clause.has("change|moved|show"));
    const timed = field && isTime(field) && times.length > 0;
    return field && several && !timed ? { field, word: { ...word, by: "implied" }, grain: word.grain } : [];
  });
  const mentions = [...times, ...named.sort((a, b) => Number(!a.word.by) - Number(!b.word.by)), ...compared]
    .filter(
      (one, i, all) =>
        all.findIndex(({ field, grain }) => field === one.field && (grain === one.grain || !one.grain)) === i,
    )
    .filter(({ field, word }) => word.by || !measures.some(({ column }) => column === field.name))
    .sort((a, b) => a.word.start - b.word.start);
  let quantities = mentions.filter(({ field }) => isQuantity(field));
  // An aggregate that stands apart from its column: "which gender earns most on average".
  const loose = quantities.filter(({ word }) => !word.by);
  if (loose.length === 1 && loose[0]) {
    const { field } = loose[0];
    const apart = clause
      .take("fn")
      .flatMap((fn) => [...fn.measures.map((one) => ({ ...one, column: field.name })), ...aggregate(fn, field)]);
    measures.push(...apart);
    if (apart.length > 0) quantities = quantities.filter((one) => one.field !== field);
  }
  if (measures.length === 0 && quantities.length === 0 && clause.has("count:many")) measures.push(COUNT);
  if (measures.length > 0) clause.take("fn:sum", (word) => /共|in total/.test(word.text));
  const dimensions = mentions.filter(({ field }) => !isQuantity(field));
  return { filters: clause.takeFilters(), measures: unique(measures), dimensions, quantities, chart, charted };
}
