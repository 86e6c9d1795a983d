import { msg } from "@/lib/present/messages";
import type { Filter } from "@/lib/query/plan";
import { type Field, isNumeric, means, type Scalar } from "../read/fields";
import { isHan } from "../read/text";
import type { Token } from "../read/token";
import { ask, misplaced, pick } from "./halt";
import { implied } from "./name-rules";
import { ABSENT, as, is, type Place, present, type Rules } from "./rewrite";

type Condition = Omit<Filter, "column">;

const OPPOSITES = "eq:ne gt:lte gte:lt in:not_in contains:not_contains blank:not_blank"
  .split(" ")
  .map((pair) => pair.split(":"));

function opposite(op: string): Filter["op"] | undefined {
  return OPPOSITES.find((pair) => pair.includes(op))?.find((other) => other !== op) as Filter["op"] | undefined;
}

function filter(word: Token, field: Field, condition: Condition, arg = ""): Token {
  if (field.role === "metric") misplaced([word]);
  return as("filter", word, { arg, fields: [field], filters: [{ column: field.name, ...condition }] });
}

/** A condition that still lacks its column. */
function bound(word: Token, condition: Condition): Token {
  return as("having", word, { filters: [{ column: "", ...condition }] });
}

/** The condition of a bound, with percentages as fractions where `fractions` says that figures are stored so. */
export function conditionOf({ filters, arg }: Token, fractions: boolean): Condition {
  const { column, value, values, ...condition } = filters[0] ?? misplaced([]);
  const scale = (figure: Scalar): Scalar => (arg === "%" && fractions ? Number(`${figure}e-2`) : figure);
  return {
    ...condition,
    ...(value !== undefined && { value: scale(value) }),
    ...(values && { values: values.map(scale) }),
  };
}

function bounded(column: Token, limit: Token, unit: Token = ABSENT): Token | undefined {
  const field = pick(column, isNumeric);
  if (present(unit) && !means(field.words, unit.arg === "year" ? "year age experience" : unit.arg.replace(/_.*/, "")))
    return undefined;
  const fractions = field.column.format?.style === "percent" || Number(field.column.profile.max) <= 1;
  return filter(column, field, conditionOf(limit, fractions));
}

function valueFilter(word: Token): Token {
  const [first = misplaced([word]), ...others] = word.values;
  const values = [...new Set(word.values.map(({ value }) => value))];
  const isList = word.arg === "list" || word.arg === "either";
  if (others.some(({ field, value }) => field !== first.field || (!isList && value !== first.value))) {
    const options = word.values.map(({ field, value }) => ({
      label: msg("planner-option", { column: field.name, value: String(value) }),
      synonym: { word: word.text, table: field.table, column: field.column.name, value: String(value) },
    }));
    ask({ prompt: msg("planner-which-value", { word: word.text }), options });
  }
  return filter(
    word,
    first.field,
    values.length > 1 ? { op: "in", values } : { op: "eq", value: first.value },
    isList ? word.arg : "",
  );
}

function within(word: Token, other: Token): Token | undefined {
  const fields = [...other.fields, ...other.values.map(({ field }) => field)];
  const values = word.values.filter(({ field }) => fields.includes(field));
  return values.length > 0 ? { ...word, values } : undefined;
}

const equalTo = (column: Token, figure: Token): Token =>
  bounded(column, bound(figure, { op: "eq", value: figure.number })) ?? figure;

/** A yes/no column is a condition ("married employees"), unless it is what the question is about. */
function flagFilter({ before, clause, has }: Place, word: Token): Token | undefined {
  const named = is(before, "by|vs|color|facet|split|fn:sum") || (is(before, "which:which") && !word.gap);
  const alone = clause.find((other) => is(other, "column")) === word || has("tool:compare_groups|tool:key_drivers");
  if (named || (alone && has("tool|distinct|common|distribution|chart:pie"))) return undefined;
  const field = pick(word);
  return field.flag && filter(word, field, { op: "eq", value: field.flag.yes }, "flag");
}

function negated(not: Token, word: Token): Token {
  const [only = misplaced([not])] = word.filters;
  const no = word.arg === "flag" ? word.fields[0]?.flag?.no : undefined;
  const change = no === undefined ? { op: opposite(only.op) ?? misplaced([not]) } : { value: no };
  const lacks = /never|without|^no$|do|have|has|没|无|未/i.test(not.text);
  return { ...word, lacks, arg: word.arg === "flag" ? "flag" : "", filters: [{ ...only, ...change }] };
}

const EQUALS = /^(is|are|was|=|==|of|:|为|是|in|)$/;
/** Words after which a column is itself the subject, so that a value beside it doesn't use it up. */
const ASKS_FOR = "by|which|vs|count|distinct|color|facet|split";

export const FILTER_RULES: Rules = {
  "value and|or|vs? value": (_, a, joint, b) => {
    const [left, right] = [within(a, b), within(b, a)];
    return (
      left && right && { ...a, arg: is(joint, "or") ? "either" : "list", values: [...left.values, ...right.values] }
    );
  },
  "column not|cmp:eq|cmp:ne? value": ({ before }, column, op, word) => {
    const value = within(word, column);
    const asked = is(before, ASKS_FOR) && !is(before, "which:who");
    return value && [asked ? column : ABSENT, is(op, "not|cmp:ne") ? as("not", op) : ABSENT, value];
  },
  "value column": (_, word, column) => /^(这个|(as )?(an?|the)|in the)?$/.test(column.gap) && within(word, column),
  value: (_, word) => valueFilter(word),
  "column not? match text|filter": (_, column, not, { arg }, word) => [
    not,
    filter(word, pick(column), { op: arg as "contains", value: is(word, "text") ? word.arg : word.text }),
  ],
  // A quoted text that is not among the known values is left to the tool, which offers the nearest ones.
  "category|key not? text": (_, column, not, word) => [not, filter(word, pick(column), { op: "eq", value: word.arg })],
  "not? blank generic:value? column": (_, not, blank, __, column) => [
    not,
    filter(blank, pick(column), { op: "blank" }),
  ],
  "column not? blank": (_, column, not, blank) => [not, filter(blank, pick(column), { op: "blank" })],

  "than all|whole? rows? number|fn column? more": (_, __, ___, ____, figure, column, more) => [
    as("cmp", more),
    figure,
    column,
  ],
  "number column|rows|grain? post": (_, figure, noun, post) => [as("cmp", post), figure, noun],
  "between number and number": (_, __, low, and, high) => [low, as("to", and), high],
  "number and number between": (_, low, and, high) => [low, as("to", and), high],
  "between? number column? to number column? between?": (_, __, low, ___, ____, high, noun) => [
    bound(high, { op: "between", values: [Number(low.number), Number(high.number)] }),
    noun,
  ],
  "cmp number": (_, { arg }, figure) => bound(figure, { op: arg as "gt", value: figure.number }),
  "sign|several": (_, word) =>
    bound(word, is(word, "sign") ? { op: word.arg as "gt", value: 0 } : { op: "gt", value: 1 }),
  "cmp all|whole? rows? fn:avg|fn:median quantity|generic:value?": ({ before, after }, cmp, _, __, fn, column) => {
    const same =
      !is(column, "quantity") ||
      !is(before, "quantity") ||
      column.fields.some((field) => before.fields.includes(field));
    const limit = bound(cmp, { op: cmp.arg as "gt", aggregate: fn.arg as "avg" });
    // "Above the average of IT" is another average than a plan's.
    return (
      same && !is(after, "filter|they|column") && [limit, is(column, "quantity") ? { ...column, gap: "" } : ABSENT]
    );
  },
  "not having": (_, not, limit) => ({ ...negated(not, limit), arg: limit.arg }),
  // "More than 10 reviews", unless that column has a condition of its own.
  "numeric? having numeric": ({ after, clause }, earlier, limit, column) => {
    const aggregated = clause.some(
      (word, i) => is(word, "fn|most") && clause[i + 1]?.fields[0] === column.fields[0] && word.start < limit.start,
    );
    if (aggregated && !column.gap) return [earlier, limit];
    const made = !column.gap && !column.thing && !is(after, "having") && bounded(column, limit);
    return made && [earlier.fields.some((field) => column.fields.includes(field)) ? ABSENT : earlier, made];
  },
  "numeric having grain?": ({ before, after }, column, limit, unit) =>
    !is(before, "fn|most") &&
    !(column.thing && is(after, "column")) &&
    !(is(after, "rows") && /^[^的,]?$/.test(after.gap)) &&
    pick(column, isNumeric).role !== "metric" &&
    bounded(column, limit, unit),
  "filter and|or? having": ({ after }, first, joint, limit) =>
    !(is(after, "rows|column") && !after.gap) &&
    first.fields.every(isNumeric) && [first, joint, bounded(first, limit) ?? limit],
  "rows|filter having": (place, people, limit) => {
    const bare =
      place.vocabulary.ofPeople &&
      !limit.gap &&
      Number(limit.number) < 100 &&
      !(is(place.after, "rows|column|grain|distinct") && !place.after.gap);
    const age = bare && !is(place.before, "count:number") && !isHan(people.text) && implied(place, limit, "age");
    return age && [people, bounded(age, limit) ?? limit];
  },
  "quantity cmp they? quantity": ({ before, after }, column, cmp, _, other) =>
    !is(before, "fn|most|filter") &&
    !is(after, "filter") &&
    filter(column, pick(column, isNumeric), { op: cmp.arg as "gt", otherColumn: pick(other, isNumeric).name }),
  "column not? number": ({ before, after }, column, not, figure) => {
    if (
      !EQUALS.test(figure.gap) ||
      is(before, "fn|most|bins") ||
      (is(after, "most|many|common|bins") && !after.gap.includes("的"))
    )
      return undefined;
    const field = pick(column);
    if (isNumeric(field)) return [not, equalTo(column, figure)];
    return !is(after, "rows") && [not, filter(column, field, { op: "eq", value: figure.text })];
  },
  "number to:dash? numeric": ({ before, has }, figure, _, column) =>
    /^[个间名位]?$/.test(column.gap) &&
    !is(before, "top|most|many|first|common|bins|which") &&
    !(column.thing && has("most|many")) &&
    equalTo(column, figure),
  "filter numeric|fn:range": ({ after }, word, unit) =>
    !unit.gap &&
    (is(unit, "fn")
      ? word.filters[0]?.op === "between" && !is(after, "quantity")
      : unit.fields[0] === word.fields[0]) &&
    word,
  flag: flagFilter,
  "not any? column": ({ has }, not, _, column) => {
    const field = pick(column);
    const none: Condition =
      field.role === "quantity" && field.column.profile.blanks === 0 ? { op: "eq", value: 0 } : { op: "blank" };
    const says = none.op === "blank" ? field.column.profile.blanks > 0 : field.column.profile.min === 0;
    return says && has("rows|count") && filter(not, field, none);
  },
  "not any? filter": (_, not, __, word) => negated(not, word),
  "filter others column?": (_, word) => /^(ne|not_in)$/.test(word.filters[0]?.op ?? "") && word,
  "filter or filter": (_, a, __, b) => ({
    ...a,
    arg: "",
    filters: [...a.filters, ...b.filters].map((one) => ({ ...one, or: a.start })),
  }),
  "by:by filter": (_, __, word) => word,
};
