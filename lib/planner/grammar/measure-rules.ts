import { isHan } from "@/lib/language/text";
import type { Measure } from "@/lib/plan/plan";
import { STATISTICS } from "@/lib/tools/employees";
import { countsPeople, type Field, holdsFractions, isQuantity, isThing, means } from "../read/fields";
import type { Token } from "../read/token";
import { misplaced, pick } from "./halt";
import { as, is, joins, type Place, present, type Rules } from "./rewrite";

export const COUNT: Measure = { fn: "count" };

/** What a quantity means when no aggregate is named: its total if it adds up, and otherwise its average. */
export const defaultMeasure = ({ measure, additive, name }: Field): Measure =>
  measure ?? { fn: additive ? "sum" : "avg", column: name };

/** The aggregates that a word names. In "highest and lowest price" the last word carries those before it. */
export function aggregatesOf(fn: Token): Measure[] {
  if (is(fn, "fn:stats")) return [...fn.measures, ...STATISTICS.map((fn) => ({ fn }))];
  if (is(fn, "fn:percentile")) return [...fn.measures, { fn: "percentile", p: fn.number ?? misplaced([fn]) }];
  if (is(fn, "fn")) return [...fn.measures, { fn: fn.arg as "sum" }];
  return fn.number ? misplaced([fn]) : [...fn.measures, { fn: fn.arg === "desc" ? "max" : "min" }];
}

export function aggregate(fn: Token, field: Field): Measure[] {
  if (field.measure) return is(fn, "fn:sum|fn:avg") ? [field.measure] : misplaced([fn]);
  if (is(fn, "fn:sum") && holdsFractions(field) && !field.additive && !field.flag) misplaced([fn]);
  return aggregatesOf(fn).map((one) => ({ ...one, column: field.name }));
}

/** Whatever a table is called, its "orders" are not its rows if several rows share an order's key. */
export function countOf(noun: Token): Measure {
  if (is(noun, "rows") && noun.fields.every(({ unique, role }) => unique || role !== "key")) return COUNT;
  return { fn: "count_distinct", column: (noun.thing && pick(noun).key) || pick(noun).name };
}

const measure = (word: Token, ...measures: Measure[]): Token => as("measure", word, { measures, arg: "" });

function rank({ kind, arg, number, text, start }: Token, of: Token): Token {
  const nth = kind === "limit" ? undefined : number;
  const concept = of.concept ?? of.text;
  return as("rank", of, { arg, ranking: kind, number: nth, text, concept, start: Math.min(start, of.start) });
}

function applied(fn: Token, column: Token): Token {
  const field = pick(column, isQuantity);
  return measure({ ...column, fields: [field] }, ...aggregate(fn, field));
}

/** "The number of" a column: its distinct values, the rows for each of them, or the column itself if it holds numbers. */
function counted({ clause, vocabulary, has }: Place, count: Token, distinct: Token, column: Token): Token | Token[] {
  if (present(distinct)) return measure(count, countOf(as("column", column)));
  const tally = [measure(count, COUNT), { ...column, by: "by" }];
  // 多少个办公室 counts the offices, though they are numbered.
  const labels = /[个种间家]/.test(column.gap) && !column.fields.some(({ additive }) => additive);
  if (is(column, "quantity") && !labels) {
    if (means(vocabulary.rowName, "sales") && /^sales?$/i.test(column.text)) return measure(count, COUNT);
    if (is(count, "count:tally") && (count.start < column.start || has("chart|plot"))) return tally;
    return is(count, "count:tally") && isHan(count.text) ? misplaced([count]) : { ...column, arg: "asked" };
  }
  const field = pick(column);
  const { blanks } = field.column.profile;
  const alone = !clause.some((word) => word !== column && is(word, "column|grain|trend") && !word.thing);
  if ((field.unique || (field === vocabulary.label && !alone)) && blanks === 0) return measure(count, COUNT);
  if (alone && !column.thing && (has("chart|plot") || is(count, "count:tally"))) return tally;
  return measure(count, countOf(column));
}

/** In a table of counties, 多少人 asks for the population and not for the rows. */
function headcount({ vocabulary, has }: Place, _: Token, word: Token): Token | Token[] | undefined {
  const fields = vocabulary.fields.filter(countsPeople);
  if (vocabulary.ofPeople || !fields[0]) return undefined;
  return has("quantity") && is(word, "count") ? [] : as("column", word, { fields, arg: "asked" });
}

/** "Profit per unit sold" is a ratio, but "per floor" makes groups. */
function ratio(_: Place, a: Token, b: Token): Token | Token[] | undefined {
  if (b.by !== "per" || a.by || a.fields.length === 0 || !/sum|avg/.test(a.measures[0]?.fn ?? "sum")) return undefined;
  const [top, bottom] = [pick(a, isQuantity), pick(b)];
  if (top === bottom) return [a, as("rows", b, { fields: [] })];
  if (top.measure || !isQuantity(bottom) || bottom.measure || (bottom.discrete && !bottom.additive)) return undefined;
  return measure(a, { fn: "sum", column: top.name, per: bottom.name });
}

/** These run once the filters are set aside, so "how many married employees" is "how many employees" to them. */
export const MEASURE_RULES: Rules = {
  "bin width: count:number? bins attribute|generic? number": (_, count, bins, __, { number }) =>
    as("bins", bins, { number, arg: present(count) ? "count" : "width" }),
  "bin count: number column|rows? bins": (_, { number = 0 }, __, bins) =>
    as("bins", bins, { number, arg: number <= 50 && /s$/.test(bins.text) ? "count" : "width" }),
  "numbered aggregate: number grain? fn:percentile|show:moving_avg": (_, { number }, unit, word) =>
    as(word.kind, word, { number, grain: (unit.arg as "year") || undefined }),
  "nth: nth most|many|common": (_, nth, most) => ({ ...most, number: Number(nth.arg) }),
  "top n: top|first number": (_, top, count) =>
    !is(count, "number:%") && as("limit", count, { arg: top.arg || "first" }),
  "n of a ranking: number": ({ before, after, has }, count) => {
    const ofNoun = is(after, "most|many|common|rows|column|distinct|generic") && !after.gap.includes("的");
    const ranked = is(before, "which|most|many|common") && !/^(is|是|为)$/.test(count.gap);
    return (ofNoun || ranked) && !is(count, "number:%") && has("most|many|common|limit") && as("limit", count);
  },

  "total number: fn:sum count|distinct": 1,
  "total rows: fn:sum rows !column|count": (_, sum, rows) => [as("count", sum, { arg: "number" }), rows],
  "population: !by count:many? rows:people|count:people": headcount,
  "count of rows: count all? distinct? all? rows": (place, count, _, distinct, __, rows) =>
    present(distinct) && rows.fields.length > 0 ? counted(place, count, distinct, rows) : measure(count, countOf(rows)),
  "count of a column: count all? distinct? generic:value? column": (place, count, _, distinct, __, column) =>
    !/,|是|为/.test(column.gap) &&
    (is(count, "count:many") || !isHan(count.text)) &&
    counted(place, count, distinct, column),

  "drawn by: color|facet|style|split by? all|distinct? column": (_, mark, __, ___, column) =>
    is(mark, "split") ? { ...column, by: "by" } : [mark, { ...column, by: is(mark, "style") ? "by" : mark.kind }],
  // Where rows share a key, "each order" means the key.
  "each row: by:each|by:per all|distinct? rows": (_, by, __, rows) =>
    as(rows.fields.some(({ unique }) => !unique) ? "column" : "rows", rows, { by: by.arg }),
  "group: by? by all|distinct|they? column|grain": (_, __, by, ___, name) => ({ ...name, by: by.arg, implied: false }),
  "several groups: column|grain and? column|grain !most|many|fn": (_, a, and, b) =>
    a.by !== undefined && !b.by && joins(and, b) && [a, { ...b, by: a.by }],

  "count after: distinct? column count": (place, distinct, column, count) =>
    !column.by &&
    (!is(count, "count:many") ||
      ((isThing(column) || (is(column, "category") && column.gap === "的")) && !present(place.after))) &&
    counted(place, count, distinct, column),
  "rows counted: rows? count:tally|count:number|count:people": (_, rows, count) =>
    rows.by ? [rows, measure(count, COUNT)] : measure(count, present(rows) ? countOf(rows) : COUNT),

  "average per period: grain +fn:avg": (_, unit, fn) => isHan(fn.text) && !unit.by && [fn, as("every", unit)],
  "several aggregates: fn|most and? fn|most": (_, a, and, b) => joins(and, b) && { ...b, measures: aggregatesOf(a) },
  "aggregate: fn all? rows? every? quantity": (_, fn, __, ___, every, column) =>
    !column.by && [every, applied(fn, column)],
  "extremes: most quantity": (_, fn, column) => fn.measures.length > 0 && applied(fn, column),
  "shared aggregate: measure and? quantity !fn": ({ has }, first, and, column) => {
    const fn = first.measures.map((one) => one.fn).join();
    const shared = /^(sum|avg|median|stddev)$/.test(fn) && joins(and, column) && !column.by && !has("relation|vs");
    return shared && [first, applied(as("fn", and, { arg: fn }), column)];
  },
  "aggregate after: quantity fn|most": (_, column, fn) =>
    (is(fn, "fn") || fn.measures[0]) && column.by !== "each" && applied(fn, column),
  "ratio: quantity|measure quantity": ratio,

  "commonest: common": (_, common) => rank(common, measure(common, COUNT)),
  "top by: limit:desc|limit:asc|top quantity": ({ clause, has }, top, of) =>
    !has("most|many|measure") && !clause.some((word) => word.by && is(word, "quantity")) && [top, rank(top, of)],
  "rank before: most|many limit|distinct? measure|numeric|time": ({ before }, most, count, of) => {
    // In 工资最高的年龄, what is highest stands before the word.
    const follows = /的/.test(count.gap + of.gap) && (is(before, "measure|quantity|time") || is(most, "many"));
    return !follows && !of.thing && !is(of, "key") && [count, rank(most, { ...of, by: undefined })];
  },
  "most of a thing: many rows|column": ({ before, clause }, many, noun) =>
    !(isHan(many.text) && (is(before, "measure|quantity|rows|column") || clause.length === 2)) &&
    rank(many, measure(many, countOf(noun))),
  "rank after: measure|numeric|time most|many": ({ after }, of, most) =>
    !of.thing &&
    !(is(most, "many") && is(of, "time|key")) &&
    rank(most, { ...of, implied: of.implied || is(after, "rows|column|limit") }),
  "most after: rows|column many": ({ clause }, noun, many) => {
    const hasSubject = is(noun, "rows") || clause.some((word) => word !== noun && is(word, "column"));
    return hasSubject && isHan(many.text) && rank(many, measure(many, countOf(noun)));
  },
};
