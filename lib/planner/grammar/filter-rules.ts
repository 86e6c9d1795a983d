import { entries, isHan } from "@/lib/language/text";
import type { Filter } from "@/lib/plan/plan";
import { holdsFractions, isNumeric, means, type Scalar, takesPercent } from "../read/fields";
import type { Token } from "../read/token";
import { misplaced, pick } from "./halt";
import { implied } from "./name-rules";
import { ABSENT, as, is, type Place, present, type Rules } from "./rewrite";
import { type Condition, filter } from "./value-rules";

const OPPOSITES = entries("eq:ne gt:lte gte:lt in:not_in contains:not_contains blank:not_blank");
const HAS_ONE = /(with|ha\w+|got|used?) an?$/;
const SCALE = /thousand|[mb]illion|\d[kmb]$|[千万亿](?![克米瓦卡])/i;

/** How many seconds a number's unit has, or 0 if it is no length of time. */
const secondsOf = (arg: string): number => Number(/^(\d+)s$/.exec(arg)?.[1] ?? 0);

/** A condition that still lacks its column. */
const bound = (word: Token, condition: Condition): Token =>
  as("having", word, { filters: [{ column: "", ...condition }] });

/** The condition of a bound, with percentages as fractions where `fractions` says that figures are stored so. */
export function conditionOf({ filters, arg }: Token, fractions: boolean): Condition {
  const { column, value, values, ...condition } = filters[0] ?? misplaced([]);
  const scale = (figure: Scalar): Scalar => {
    if (secondsOf(arg)) return Number(figure) * secondsOf(arg);
    return arg === "%" && fractions ? Number(`${figure}e-2`) : figure;
  };
  return values ? { ...condition, values: values.map(scale) } : { ...condition, value: value && scale(value) };
}

function bounded(column: Token, limit: Token, unit: Token = ABSENT): Token | undefined {
  const field = pick(column, isNumeric);
  if (limit.arg === "%" && !takesPercent(field)) return undefined;
  if (present(unit) && !means(field.words, unit.arg === "year" ? "year age experience" : unit.arg.replace(/_.*/, "")))
    return undefined;
  // A duration is stored in seconds, which a bare "over 2" hardly means.
  const bare =
    !secondsOf(limit.arg) && Number(limit.number ?? limit.filters[0]?.value) !== 0 && !limit.filters[0]?.aggregate;
  if (field.column.format?.style === "duration" ? bare : secondsOf(limit.arg)) misplaced([limit]);
  // "5 million" is 5 in a column of millions.
  if (SCALE.test(field.name) && SCALE.test(limit.text)) misplaced([limit]);
  return filter(column, field, conditionOf(is(limit, "number") ? equalTo(limit) : limit, holdsFractions(field)));
}

export const equalTo = (figure: Token): Token => bound(figure, { op: "eq", value: figure.number });

/** In "1 to 2 million" and 1到2万 the scale is that of both ends. */
function range(low: Token, high: Token): Token {
  const units = secondsOf(low.arg) && secondsOf(high.arg) ? secondsOf(low.arg) / secondsOf(high.arg) : 1;
  const [from, to] = [Number(low.number) * units, Number(high.number)];
  const scaled = SCALE.test(low.text) ? from : (from * to) / Number.parseFloat(high.text.replaceAll(",", ""));
  return bound(high, { op: "between", values: [SCALE.test(high.text) && scaled < to ? scaled : from, to] });
}

/** "Above average". The average of IT, or that of another column, is not one that a plan can compare with. */
function againstAverage({ before, after }: Place, cmp: Token, fn: Token, of: Token): Token[] | undefined {
  const named = is(of, "quantity") ? { ...of, gap: "" } : ABSENT;
  const other = present(named) && is(before, "quantity") && before.fields[0] !== of.fields[0];
  if (other || (is(after, "column") && !after.gap.includes("的"))) return undefined;
  return [bound(cmp, { op: cmp.arg as "gt", aggregate: fn.arg as "avg" }), named];
}

/** A yes/no column is a condition ("married employees"), unless it is what the question is about. */
function flagFilter({ before, clause, has }: Place, word: Token): Token | undefined {
  const alone = clause.find((other) => is(other, "column")) === word;
  if (is(before, "which:which") && !word.gap) return undefined;
  if (alone && has("correlation|distinct|common|distribution|chart:pie")) return undefined;
  const field = pick(word);
  return field.flag && filter(word, field, { op: "eq", value: field.flag.yes }, "flag");
}

function negated(not: Token, word: Token): Token {
  const [only = misplaced([not])] = word.filters[1] ? [] : word.filters;
  const no = word.arg === "flag" ? word.fields[0]?.flag?.no : undefined;
  const pair = OPPOSITES.map((ops) => ops.split(":")).find((ops) => ops.includes(only.op));
  const op = pair?.find((other) => other !== only.op) ?? misplaced([not]);
  const negation = /never|without|^no$|do|have|has|没|无|未/i.test(not.text) ? "lacks" : "differs";
  const filters = [{ ...only, ...(no === undefined ? { op: op as Filter["op"] } : { value: no }) }];
  return { ...word, negation, arg: /flag|%/.test(word.arg) ? word.arg : "", filters };
}

/** "Not A or B" and "A and B or C" can each be read in two ways. */
function either({ before, after }: Place, a: Token, or: Token, b: Token): Token {
  const mixed = a.fields[0] !== b.fields[0] && (is(before, "and") || is(after, "and") || is(after, "+filter"));
  if (mixed || (a.negation && !b.negation)) misplaced([or]);
  return { ...a, arg: "", filters: [...a.filters, ...b.filters].map((one) => ({ ...one, or: a.start })) };
}

/** Makes filters of numbers and yes/no columns, and then negates and joins all filters. */
export const FILTER_RULES: Rules = {
  "than first: than all|whole|rows? number|fn column? more": (_, __, ___, figure, noun, more) =>
    [as("cmp", more)].concat(figure, noun),
  "bound after number: number column|rows|grain|cue:times? post": (_, n, noun, post) => [as("cmp", post), n, noun],
  "range: between? number column? to|and number column? between?": (_, opening, low, __, joint, high, noun, closing) =>
    [opening, joint, closing].some((word) => is(word, "between|to")) && [range(low, high), noun],
  "bound: cmp number": (_, { arg }, figure) => bound(figure, { op: arg as "gt", value: figure.number }),
  "within or reaching: number": (_, n) =>
    /(within|reach\w*|达到)$/.test(n.gap) &&
    bound(n, { op: n.gap.endsWith("within") ? "lte" : "gte", value: n.number }),
  "sign: sign": (_, word) => bound(word, { op: word.arg as "gt", value: 0 }),
  "several: several": (_, word) => bound(word, { op: "gt", value: 1 }),
  "average of all: all|whole rows? fn:avg|fn:median": ({ before }, _, __, fn) => is(before, "cmp") && fn,
  "against the average: cmp fn:avg|fn:median quantity|generic:value? !filter|they": againstAverage,
  "negated bound: not having": (_, not, limit) => ({ ...negated(not, limit), negation: undefined }),
  // "More than 10 reviews", unless that column is aggregated or has a condition of its own.
  "bound then column: numeric? having +numeric !having": ({ clause }, earlier, limit, column) => {
    if (clause.some((word, i) => is(word, "fn|most") && clause[i + 1]?.fields[0] === column.fields[0]))
      return [earlier, limit];
    const made = !column.thing && bounded(column, limit);
    return made && [earlier.fields.some((field) => column.fields.includes(field)) ? ABSENT : earlier, made];
  },
  "column then bound: !fn|most numeric having grain?": ({ after }, column, limit, unit) => {
    const countsNoun = is(after, column.thing ? "rows|column" : "rows") && /^[^的,]?$/.test(after.gap);
    return !countsNoun && pick(column, isNumeric).role !== "metric" && bounded(column, limit, unit);
  },
  "unsaid age: !count:number rows|filter +having !+rows|column|grain|distinct": (place, people, limit) => {
    const age = place.vocabulary.ofPeople && Number(limit.number) < 100 && implied(place, limit, "age");
    return age && !isHan(people.text) && [people, bounded(age, limit) ?? limit];
  },
  "unsaid amount: rows|single having !+rows|column|grain|distinct": (place, rows, limit) => {
    const amount = !place.has("quantity|fn|cue") && (implied(place, limit, "sales") ?? implied(place, limit, "amount"));
    const sized = is(rows, "single") || (/^(are|were)?$/.test(limit.gap) && !/ed$|下单/.test(rows.text));
    return amount && sized && [rows, bounded(amount, limit) ?? limit];
  },
  "two columns: !fn|most|filter quantity cmp they? quantity !filter": (_, column, cmp, __, other) =>
    filter(column, pick(column, isNumeric), { op: cmp.arg as "gt", otherColumn: pick(other, isNumeric).name }),
  "numbered row: rows +number !column|rows|grain": (_, rows, figure) =>
    /[a-rt-z]$/.test(rows.text) && rows.fields[0]?.role === "key" && [as("column", rows), figure],
  "column equals: !fn|most|bins column not? number": ({ after }, column, not, figure) => {
    const counts = is(after, "most|many|common|bins") && !after.gap.includes("的");
    if (counts || !/^(is|are|was|=|==|of|:|为|是|in|)$/.test(figure.gap)) return undefined;
    if (is(column, "numeric")) return [not, bounded(column, figure) ?? figure];
    return !is(after, "rows") && [not, filter(column, pick(column), { op: "eq", value: figure.text })];
  },
  "number then column: !top|most|many|first|common|bins|which number to:dash? numeric": (_, figure, __, column) =>
    /^[个间名位]?$/.test(column.gap) && !column.thing && bounded(column, figure),
  // A second bound, or the 5 of "4 or 5", is on the same column.
  "second bound: filter and|or? having|number !+rows|column": (_, first, joint, limit) => {
    const continues = is(limit, "having") || (is(joint, "or") && first.filters[0]?.op === "eq");
    return continues && first.fields.every(isNumeric) && [first, joint, bounded(first, limit) ?? limit];
  },
  "yes and no: flag and|vs|or not flag": (_, flag, __, ___, again) =>
    again.fields[0] === flag.fields[0] && { ...flag, by: "each" },
  "yes or no column: !by|vs|color|facet|split|fn:sum flag": (place, word) => !word.by && flagFilter(place, word),
  // "No reviews" is zero, and "no email" a blank.
  "lacking: not any? column": ({ has }, not, _, column) => {
    const field = pick(column);
    const { blanks, min } = field.column.profile;
    const zero = field.role === "quantity" && min === 0 && (blanks === 0 || field.column.type === "integer");
    const lacking: Condition = zero ? { op: "eq", value: 0 } : { op: "blank" };
    const clear = has("rows|count|which:who") && zero !== blanks > 0;
    return clear && { ...filter(not, field, lacking), negation: zero ? "lacks" : undefined };
  },
  "having some: !fn|most|many column": ({ after, has }, column) => {
    const describes = column.gap === "有" ? after.gap === "的" : /ed$/.test(column.text) && !after.gap;
    const some = (describes && is(after, "rows")) || HAS_ONE.test(column.gap);
    if (!some || has("having|number|cmp")) return undefined;
    if (is(column, "quantity")) return bounded(column, bound(column, { op: "gt", value: 0 }));
    return pick(column).column.profile.blanks > 0 && filter(column, pick(column), { op: "not_blank" });
  },
  "besides: not? filter besides": (_, __, word, besides) => negated(besides, word),
  "negation: not any? filter": (_, not, __, word) => negated(not, word),
  "the others: filter others column?": (_, word) => word.negation && word,
  "alternatives: filter or filter": either,
  "by a condition: by:by filter": 1,
};
