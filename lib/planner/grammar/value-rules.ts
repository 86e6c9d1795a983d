import { unique } from "@/lib/base/lists";
import type { Filter } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { type Field, means, type Scalar } from "../read/fields";
import type { Token } from "../read/token";
import { ask, misplaced, optionFor, pick } from "./halt";
import { ABSENT, as, is, type Place, present, type Rules } from "./rewrite";

export type Condition = Omit<Filter, "column">;

export function filter(word: Token, field: Field, condition: Condition, arg = ""): Token {
  if (field.role === "metric") misplaced([word]);
  return as("filter", word, { arg, fields: [field], filters: [{ column: field.name, ...condition }] });
}

/** A list in a cell has an item among others, and can have several at once. */
function itemFilter({ has }: Place, word: Token, field: Field, values: Scalar[]): Token {
  const isPart = (value: Scalar): unknown => field.items?.some((item) => item !== value && item.includes(`${value}`));
  if (has("only") || values.some(isPart)) misplaced([word]);
  const or = is(word, "value:either") ? { or: word.start } : {};
  const filters = values.map((value): Filter => ({ column: field.name, op: "contains", value, ...or }));
  return as("filter", word, { arg: "", fields: [field], filters });
}

function valueFilter(place: Place, word: Token): Token {
  const [first = misplaced([word])] = word.values;
  const values = unique(word.values.map(({ value }) => value));
  const list = is(word, "value:list|value:either") ? word.arg : "";
  if (word.values.some(({ field }) => field !== first.field) || (!list && values.length > 1)) {
    const options = word.values.map(({ field, value }) => optionFor(word.text, field, String(value)));
    ask(word, { prompt: msg("planner-which-value", { word: word.text }), options });
  }
  if (first.field.items) return itemFilter(place, word, first.field, values);
  return filter(word, first.field, values.length > 1 ? { op: "in", values } : { op: "eq", value: first.value }, list);
}

/** A value, with only its readings in the columns of another word. */
function within(word: Token, other: Token): Token | undefined {
  const fields = [...other.fields, ...other.values.map(({ field }) => field)];
  const values = word.values.filter(({ field }) => fields.includes(field));
  return values.length > 0 ? { ...word, values } : undefined;
}

/** Where rows have a destination, "from Rome" is never it, and "to Rome" is never their origin. */
function directed({ vocabulary }: Place, to: Token, word: Token): Token[] | undefined {
  const routes = vocabulary.fields.some(({ words }) => means(words, "destination"));
  if (!routes || !(present(to) || /from|从|来自/.test(word.gap))) return undefined;
  const opposite = present(to) ? "origin source start" : "destination";
  return [{ ...word, values: word.values.filter(({ field }) => !means(field.words, opposite)) }];
}

/** Makes filters of stored values, quoted texts and blanks. */
export const VALUE_RULES: Rules = {
  "direction: to:word? value": directed,
  "several values: value and|or|vs? value": (_, a, joint, b) => {
    const values = [within(a, b), within(b, a)].flatMap((word) => word?.values ?? []);
    return values.length > 0 && { ...a, arg: is(joint, "or") ? "either" : "list", values };
  },
  "column is value: column not|cmp:eq|cmp:ne? value": ({ before }, column, op, word) => {
    const value = within(word, column);
    // After these words the column is itself the subject, so the value doesn't use it up.
    const asked = is(before, "by|which:which|vs|count|distinct|color|facet|split");
    return value && [asked ? column : ABSENT, is(op, "not|cmp:ne") ? as("not", op) : ABSENT, value];
  },
  "value names column: value column": (_, word, column) =>
    /^(这个|(as )?(an?|the)|in the)?$/.test(column.gap) && within(word, column),
  "value: value": valueFilter,
  "text match: column not? match text|filter": (_, column, not, { arg }, word) => {
    const value = is(word, "text") ? word.arg : word.text.replace(/^["“]|["”]$/g, "");
    return [not, filter(word, pick(column), { op: arg as "contains", value })];
  },
  // A quoted text that is not among the known values is left to the tool, which offers the nearest ones.
  "quoted text: category|key not? text": (_, column, not, word) =>
    [not].concat(filter(word, pick(column), { op: "eq", value: word.arg })),
  "blank before: blank generic:value? column": (_, blank, __, column) => filter(blank, pick(column), { op: "blank" }),
  "blank after: column not? blank": (_, column, not, blank) => [not, filter(blank, pick(column), { op: "blank" })],
};
