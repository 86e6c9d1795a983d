import type { Measure } from "@/lib/query/plan";
import { type Field, means } from "../read/fields";
import { isHan } from "../read/text";
import type { Token } from "../read/token";
import { misplaced, pick } from "./halt";
import { ABSENT, as, is, isQuantity, type Place, present, type Rules } from "./rewrite";

export const STATISTICS = ["avg", "median", "max", "min"] as const;
export const COUNT: Measure = { fn: "count" };
const MOST_GROUPS_PER = 50;

/** What a quantity means when no aggregate is named: its total if it adds up, and otherwise its average. */
export function defaultMeasure({ measure, additive, name }: Field): Measure {
  return measure ?? { fn: additive ? "sum" : "avg", column: name };
}

/** The aggregates that a word names. In "highest and lowest price" the last word carries those before it. */
export function aggregatesOf(fn: Token): Measure[] {
  if (is(fn, "most|many") && fn.number) misplaced([fn]);
  if (is(fn, "fn:stats")) return STATISTICS.map((fn) => ({ fn }));
  if (is(fn, "fn:percentile")) return [{ fn: "percentile", p: fn.number ?? misplaced([fn]) }];
  const extreme = fn.arg === "desc" ? "max" : "min";
  return [...fn.measures, { fn: is(fn, "fn") ? (fn.arg as "sum") : extreme }];
}

export function aggregate(fn: Token, field: Field): Measure[] {
  if (field.measure) return is(fn, "fn:sum|fn:avg") ? [field.measure] : misplaced([fn]);
  return aggregatesOf(fn).map((one) => ({ ...one, column: field.name }));
}

const measure = (word: Token, ...measures: Measure[]): Token => as("measure", word, { measures, arg: "" });
const limit = (count: Token, arg = ""): Token => as("limit", count, { arg });
const rank = (word: Token, of: Token): Token =>
  as("rank", of, {
    arg: word.arg,
    ranking: word.kind,
    number: is(word, "limit") ? undefined : word.number,
    text: word.text,
    start: Math.min(word.start, of.start),
  });

function applied(fn: Token, column: Token): Token {
  const field = pick(column, isQuantity);
  return measure({ ...column, fields: [field] }, ...aggregate(fn, field));
}

/** "The number of" a column: its distinct values, the rows for each of them, or the column itself if it holds numbers. */
function counted({ clause, vocabulary, has }: Place, count: Token, distinct: Token, column: Token): Token | Token[] {
  const others = clause.some((word) => word !== column && is(word, "column|grain|trend") && !word.thing);
  const tally = [measure(count, COUNT), { ...column, by: "by" }];
  // 多少个办公室 counts the offices, though they are numbered.
  const labels = /[个种间家]/.test(column.gap) && !column.fields.some(({ additive }) => additive);
  if (is(column, "quantity") && !present(distinct) && !labels) {
    if (means(vocabulary.rowName, "sales") && /^sales?$/i.test(column.text)) return measure(count, COUNT);
    return is(count, "count:tally") && (count.start < column.start || has("chart|plot"))
      ? tally
      : { ...column, arg: is(count, "count:tally") && isHan(count.text) ? misplaced([count]) : "asked" };
  }
  const field = pick(column);
  const isRow = field.unique || (field === vocabulary.label && field.role === "category" && others);
  if (isRow && !present(distinct) && field.column.profile.blanks === 0) return measure(count, COUNT);
  const tallied = !column.thing && !present(distinct) && !others && (has("chart|plot") || is(count, "count:tally"));
  if (tallied) return tally;
  // Where nearly every row has its own key, people often mean the rows, so both counts are given.
  const nearlyRows =
    column.thing &&
    !present(distinct) &&
    field.column.profile.distinct >= vocabulary.table.rowCount * 0.6 &&
    !has("most|many|having|limit|whether");
  return measure(count, { fn: "count_distinct", column: field.name }, ...(nearlyRows ? [COUNT] : []));
}

/** In a table of counties, 多少人 asks for the population and not for the rows. */
function headcount({ vocabulary, has }: Place, word: Token): Token | Token[] | undefined {
  const fields = vocabulary.fields.filter(
    (field) => isQuantity(field) && (means(field.words, "population") || /人数/.test(field.name)),
  );
  if (vocabulary.ofPeople || fields.length === 0) return undefined;
  return has("quantity") && is(word, "count") ? [] : as("column", word, { fields, arg: "asked" });
}

/** "Profit per unit sold" and "average sales per customer" are ratios, but "per region" makes groups. */
function ratio(a: Token, b: Token): Token | undefined {
  if (b.by !== "per" || a.by || !is(a, "quantity|measure") || a.fields.length === 0) return undefined;
  const [top, bottom] = [pick(a, isQuantity), pick(b)];
  const fn = a.measures[0]?.fn;
  if (top.measure || bottom.measure || (fn && fn !== "avg" && fn !== "sum")) return undefined;
  if (isQuantity(bottom))
    return bottom.discrete && !bottom.additive
      ? undefined
      : measure(a, { fn: "sum", column: top.name, per: bottom.name });
  const many =
    fn === "avg" && top.additive && bottom.role !== "date" && bottom.column.profile.distinct > MOST_GROUPS_PER;
  return many ? measure(a, { fn: "sum", column: top.name, per: bottom.name, perFn: "count_distinct" }) : undefined;
}

/** These run once the filters are set aside, so "how many married employees" is "how many employees" to them. */
export const MEASURE_RULES: Rules = {
  "count:number bins number": (_, __, bins, count) => ({ ...bins, arg: "count", number: count.number }),
  "bins:width attribute|generic? number": (_, bins, __, width) => ({ ...bins, number: width.number }),
  "number column|rows? bins:width": (_, { number = 0 }, __, bins) => ({
    ...bins,
    number,
    arg: number <= 50 && /s$/.test(bins.text) ? "count" : "width",
  }),
  "number fn:percentile": (_, { number }, fn) => ({ ...fn, number }),
  "number grain? show:moving_avg": (_, { number }, unit, show) => ({
    ...show,
    number,
    grain: present(unit) ? (unit.arg as "year") : undefined,
  }),
  "nth most|many|common": (_, nth, most) => ({ ...most, number: Number(nth.arg) }),
  "top|first number": (_, top, count) => limit(count, top.arg || "first"),
  "most|many|common number": ({ before }, most, count) => {
    if (count.gap.includes("的")) return [most, limit(count)];
    return !(is(before, "column") && /^(is|是|为)$/.test(count.gap)) && [limit(count), most];
  },
  number: ({ before, after, has }, count) =>
    (is(before, "which") ||
      (is(after, "most|many|common|rows|column|distinct|generic") && !after.gap.includes("的"))) &&
    has("most|many|common|limit") &&
    limit(count),

  "column count:tally": (place, column, count) =>
    column.thing && !count.gap && /^[a-z]/i.test(count.text) && counted(place, count, ABSENT, column),
  "fn:sum count|distinct": (_, __, word) => word,
  "fn:sum rows": ({ after }, sum, rows) => !is(after, "column|count") && [as("count", sum, { arg: "number" }), rows],
  "count count": (_, a, b) => (is(a, "count:many") && !is(b, "count:many") ? b : a),
  "count:many? rows:people|count:people": (place, _, people) =>
    is(place.before, "by") ? undefined : headcount(place, people),
  "count all? distinct? all? rows": (place, count, _, distinct, __, rows) =>
    present(distinct) && rows.fields.length > 0 ? counted(place, count, distinct, rows) : measure(count, COUNT),
  "count all? distinct? generic:value? column": (place, count, _, distinct, __, column) =>
    !/,|是|为/.test(column.gap) &&
    (is(count, "count:many") || !isHan(count.text)) &&
    counted(place, count, distinct, column),

  "color|facet|style|split by? all|distinct? column": (_, mark, __, ___, column) => [
    is(mark, "split") ? ABSENT : mark,
    { ...column, by: is(mark, "color|facet") ? mark.kind : "by" },
  ],
  // Where rows share a key, "each order" means the key.
  "by:each|by:per all|distinct? rows": (_, by, __, rows) =>
    as(rows.fields.some(({ unique }) => !unique) ? "column" : "rows", rows, { by: by.arg }),
  "by? by all|distinct|they? column|grain": (_, __, by, ___, column) => ({ ...column, by: by.arg, implied: false }),
  "column|grain and? column|grain": ({ after }, a, and, b) =>
    a.by !== undefined &&
    !b.by &&
    (present(and) || b.gap === ",") &&
    !is(after, "most|many|fn") && [a, { ...b, by: a.by }],

  "distinct? column count": (place, distinct, column, count) =>
    !column.by &&
    (!is(count, "count:many") || (column.thing === true && place.after === ABSENT)) &&
    counted(place, count, distinct, column),
  "rows count": (_, rows, count) => !is(count, "count:many") && [rows.by ? rows : ABSENT, measure(count, COUNT)],
  "count:tally|count:number|count:people": (_, count) => measure(count, COUNT),

  "distinct column": ({ has }, _, column) =>
    has("fn|measure") && !has("most|many|common|limit") && { ...column, by: "each" },
  "fn|most and? fn|most": (_, a, and, b) => (present(and) || b.gap === ",") && { ...b, measures: aggregatesOf(a) },

  "fn all? rows? every? quantity": (_, fn, __, ___, every, column) => !column.by && [every, applied(fn, column)],
  "most quantity": (_, fn, column) => fn.measures.length > 0 && applied(fn, column),
  "change between measure": (_, __, ___, word) =>
    word.measures
      .map(({ fn }) => fn)
      .sort()
      .join() === "max,min" && measure(word, { fn: "range", column: pick(word).name }),
  "measure and? quantity": ({ after, has }, first, and, column) => {
    const [only, second] = first.measures;
    const joined = (present(and) || column.gap === ",") && !column.by && !is(after, "fn") && !has("relation|vs");
    return (
      joined &&
      only?.column !== undefined &&
      !second &&
      !/count|metric/.test(only.fn) && [first, applied(as("fn", and, { arg: only.fn }), column)]
    );
  },
  "quantity fn|most": (_, column, fn) =>
    (is(fn, "fn") || fn.measures.length > 0) && column.by !== "each" && applied(fn, column),
  "quantity|measure column": (_, a, b) => ratio(a, b),

  common: (_, common) => rank(common, measure(common, COUNT)),
  "limit:desc|limit:asc|top quantity": ({ clause, has }, top, of) =>
    !has("most|many|measure") && !clause.some((word) => word.by && is(word, "quantity")) && [top, rank(top, of)],
  "most|many limit|distinct? measure|numeric|time": ({ before }, most, count, of) => {
    // In 工资最高的年龄, what is highest stands before the word.
    const follows = of.gap.includes("的") && (is(before, "measure|quantity|time") || is(most, "many"));
    return !follows && !of.thing && !is(of, "key") && [count, rank(most, { ...of, by: undefined })];
  },
  "many rows|column": ({ before }, many, noun) =>
    !isHan(many.text) || !is(before, "measure|quantity|rows|column")
      ? rank(many, measure(many, is(noun, "rows") ? COUNT : { fn: "count_distinct", column: pick(noun).name }))
      : undefined,
  "measure|numeric|time most|many": ({ after }, of, most) =>
    !of.thing &&
    !(is(most, "many") && is(of, "time|key")) &&
    rank(most, { ...of, implied: of.implied || is(after, "rows|column|limit") }),
  "rows|column many": ({ clause }, noun, many) =>
    (is(noun, "rows") || clause.some((word) => word !== noun && is(word, "column"))) &&
    /最/.test(many.text) &&
    rank(many, measure(many, is(noun, "rows") ? COUNT : { fn: "count_distinct", column: pick(noun).name })),
};
