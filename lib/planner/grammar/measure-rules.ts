import type { Measure } from "@/lib/query/plan";
import { type Field, isNumeric, means } from "../read/fields";
import type { Token } from "../read/token";
import { misplaced, pick } from "./halt";
import { ABSENT, as, is, isQuantity, type Place, present, type Rule } from "./rewrite";

const STATISTICS = ["avg", "median", "max", "min"] as const;
export const COUNT: Measure = { fn: "count" };

/** What a quantity means when no aggregate is named: its total if it adds up, and otherwise its average. */
export function defaultMeasure({ role, additive, name }: Field): Measure {
  if (role === "metric") return { fn: "metric", column: name };
  return { fn: additive ? "sum" : "avg", column: name };
}

export function aggregate(fn: Token, field: Field): Measure[] {
  if (field.role === "metric") return is(fn, "fn:sum|fn:avg") ? [defaultMeasure(field)] : misplaced([fn]);
  const column = field.name;
  if (is(fn, "fn:stats")) return STATISTICS.map((fn) => ({ fn, column }));
  if (is(fn, "fn:percentile")) return [{ fn: "percentile", column, p: fn.number ?? misplaced([fn]) }];
  if (is(fn, "most|many")) return [{ fn: fn.arg === "desc" ? "max" : "min", column }];
  return [{ fn: fn.arg as Measure["fn"], column }];
}

const measure = (word: Token, ...measures: Measure[]): Token => as("measure", word, { measures });

/** Several aggregates before one column, as in "highest and lowest price", travel in `measures` with no column yet. */
function applied(fn: Token, column: Token): Token {
  const field = pick(column, is(column, "quantity") ? isQuantity : isNumeric);
  const listed = fn.measures.map((one) => ({ ...one, column: field.name }));
  return measure({ ...column, fields: [field] }, ...listed, ...aggregate(fn, field));
}

function counted({ clause, vocabulary }: Place, count: Token, distinct: Token, column: Token): Token | Token[] {
  const others = clause.some((word) => word !== column && is(word, "column|grain|trend") && !word.thing);
  const charted = clause.some((word) => is(word, "chart|plot"));
  if (is(column, "quantity") && !present(distinct)) {
    const field = pick(column, isQuantity);
    const namesRows =
      means(vocabulary.rowName, "sales") && means(field.words, "sales") && field.words.parts.length === 1;
    if (namesRows) return measure(count, COUNT);
    if (is(count, "count:tally")) return [measure(count, COUNT), { ...column, by: "by" }];
    return is(count, "count:many") ? { ...column, arg: "asked" } : column;
  }
  const field = pick(column);
  const isRow = field.unique || (field === vocabulary.label && field.role === "category" && others);
  if (isRow && !present(distinct) && field.column.profile.blanks === 0) return measure(count, COUNT);
  const tallied = !column.thing && !present(distinct) && !others && (charted || is(count, "count:tally"));
  return tallied
    ? [measure(count, COUNT), { ...column, by: "by" }]
    : measure(count, { fn: "count_distinct", column: field.name });
}

const limit = (count: Token, arg = ""): Token => as("limit", count, { arg });
const rank = (word: Token, of: Token, arg = word.arg): Token =>
  as("rank", of, { arg, by: word.kind, text: word.text, start: Math.min(word.start, of.start) });

/** These run once the filters are set aside, so "how many married employees" is "how many employees" to them. */
export const MEASURE_RULES: Rule[] = [
  ["count:number bins number", (_, __, bins, count) => ({ ...bins, arg: "count", number: count.number })],
  ["bins:width generic? number", (_, bins, __, width) => ({ ...bins, number: width.number })],
  [
    "number column|rows? bins:width",
    (_, count, __, bins) => ({
      ...bins,
      number: count.number,
      arg: Number(count.number) <= 50 && /s$/.test(bins.text) ? "count" : "width",
    }),
  ],
  ["number fn:percentile", (_, p, fn) => ({ ...fn, number: p.number })],
  [
    "number grain? show:moving_avg",
    (_, count, unit, show) => ({
      ...show,
      number: count.number,
      grain: present(unit) ? (unit.arg as Token["grain"]) : undefined,
    }),
  ],
  ["top|first number", (_, top, count) => limit(count, top.arg || "first")],
  ["number top", (_, count, top) => limit(count, top.arg)],
  [
    "most|many|common number",
    ({ before }, most, count) => !(is(before, "column") && count.gap === "is") && [limit(count), most],
  ],
  [
    "number",
    ({ after, clause }, count) =>
      is(after, "most|many|common|rows|column|distinct") &&
      !after.gap.includes("的") &&
      clause.some((word) => is(word, "most|many|common|limit")) &&
      limit(count),
  ],
  ["which number", (_, which, count) => [which, limit(count)]],

  ["count fn:sum", (_, count) => count],
  ["fn:sum count|distinct", (_, __, word) => word],
  ["fn:sum rows", ({ after }, sum, rows) => !is(after, "column|count") && [as("count", sum, { arg: "number" }), rows]],
  ["count count", (_, a, b) => (is(a, "count:many") && !is(b, "count:many") ? b : a)],
  [
    // In a table of counties, 多少人 asks for the population.
    "count rows:people? quantity?",
    ({ vocabulary }, count, people, column) => {
      if (vocabulary.ofPeople || !(present(people) || is(count, "count:people"))) return undefined;
      if (present(column) && !column.gap) return { ...column, arg: "asked" };
      const fields = vocabulary.fields.filter(
        (field) => isQuantity(field) && (means(field.words, "population") || /人数/.test(field.name)),
      );
      return fields.length > 0 && present(people) && [as("column", people, { fields, arg: "asked" }), column];
    },
  ],
  [
    "count all? distinct? all? rows",
    (place, count, _, distinct, __, rows) =>
      present(distinct) && rows.fields.length > 0 ? counted(place, count, distinct, rows) : measure(count, COUNT),
  ],
  ["distinct count:number column", (_, distinct, count, column) => [count, distinct, column]],
  [
    "count all? distinct? generic:value? column",
    (place, count, _, distinct, __, column) =>
      (column.gap === "" || /^[^,]*$/.test(column.gap)) &&
      !(is(count, "count:people") || /^[数个总条次]/.test(count.text)) &&
      counted(place, count, distinct, column),
  ],

  [
    "color|facet|style|split|sort by? all|distinct? column",
    (_, mark, __, ___, column) =>
      !is(mark, "sort") && [
        is(mark, "split") ? ABSENT : mark,
        { ...column, by: is(mark, "color|facet") ? mark.kind : "by" },
      ],
  ],
  ["by? by all|distinct? column|grain", (_, __, by, ___, column) => ({ ...column, by: by.arg, implied: false })],
  [
    "column|grain and? column|grain",
    ({ after }, a, and, b) =>
      a.by !== undefined &&
      !b.by &&
      (present(and) || b.gap === ",") &&
      !is(after, "most|many|fn") && [a, { ...b, by: a.by }],
  ],
  ["by:each|by:per all|distinct? rows", (_, __, ___, rows) => ({ ...rows, by: "each" })],

  [
    "distinct? column count",
    (place, distinct, column, count) =>
      !column.by && !is(count, "count:many") && counted(place, count, distinct, column),
  ],
  ["rows count", (_, rows, count) => !is(count, "count:many") && [rows.by ? rows : ABSENT, measure(count, COUNT)]],
  ["count:tally|count:number|count:people", (_, count) => measure(count, COUNT)],

  [
    "fn|most and? fn|most",
    (_, a, and, b) =>
      (present(and) || b.gap === ",") && {
        ...b,
        arg: b.arg,
        measures: [...a.measures, ...aggregate(a, { name: "" } as Field)],
      },
  ],
  ["fn:sum fn|most", (_, __, fn) => fn],
  [
    "fn all? rows? every? numeric",
    (_, fn, __, ___, every, column) =>
      !(column.by && is(fn, "fn:sum") && /共/.test(fn.text)) && column.by !== "each" && [every, applied(fn, column)],
  ],
  ["most numeric", (_, fn, column) => fn.measures.length > 0 && applied(fn, column)],
  [
    "measure and? quantity",
    ({ after }, first, and, column) =>
      (present(and) || column.gap === ",") &&
      !column.by &&
      !first.by &&
      !is(after, "fn") &&
      first.measures.length === 1 &&
      !first.measures[0]?.fn.startsWith("count") && [
        first,
        measure(column, {
          ...first.measures[0],
          ...(pick(column, isQuantity).role === "metric" && { fn: "metric" }),
          column: pick(column, isQuantity).name,
        } as Measure),
      ],
  ],
  [
    "quantity fn|most",
    (_, column, fn) => (is(fn, "fn") || fn.measures.length > 0) && column.by !== "each" && applied(fn, column),
  ],
  [
    "quantity|measure quantity",
    (_, a, b) =>
      b.by === "per" &&
      !a.by &&
      !pick(b, isQuantity).discrete &&
      measure(a, { fn: "sum", column: pick(a, isQuantity).name, per: pick(b, isQuantity).name }),
  ],

  ["common generic|rows? column", (_, common, __, column) => [rank(common, measure(common, COUNT)), column]],
  ["common", (_, common) => rank(common, measure(common, COUNT))],
  [
    "most|many limit? measure|numeric|time",
    (_, most, count, of) =>
      !(of.gap.startsWith("的") && /[多少]$/.test(most.text) && !is(of, "quantity")) &&
      !(of.gap.startsWith("的") && _.before.kind !== "absent" && is(_.before, "measure|quantity")) && [
        count,
        rank(most, { ...of, by: undefined }),
      ],
  ],
  [
    "many rows|column",
    ({ before }, many, noun) =>
      !is(before, "measure|quantity|rows") &&
      rank(many, measure(many, is(noun, "rows") ? COUNT : { fn: "count_distinct", column: pick(noun).name })),
  ],
  [
    "measure|numeric|time most|many",
    (_, of, most) => rank(most, { ...of, implied: of.implied || is(_.after, "rows|column|limit") }),
  ],
  ["rows many", (_, __, many) => rank(many, measure(many, COUNT))],
];
