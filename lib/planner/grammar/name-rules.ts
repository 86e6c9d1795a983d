import { isNumeric, isTime, means } from "../read/fields";
import { isHan } from "../read/text";
import type { Token } from "../read/token";
import { fieldsFor } from "../read/vocabulary";
import { misplaced } from "./halt";
import { ABSENT, as, is, type Place, type Rules } from "./rewrite";

const OF = /^(of( the| a| our)?|的|'s)?$/;

const isValueOf = (word: Token, column: Token): boolean =>
  word.values.some(({ field }) => column.fields.includes(field));

export const isRank = ({ fields }: Pick<Token, "fields">): boolean => fields.every(({ words }) => means(words, "rank"));

/** A month that is stored as 7 has no name to give. */
const namesNumber = (generic: Token, column: Token): boolean =>
  /^names?$/i.test(generic.text) && is(column, "quantity");

/** The column for a concept that a word only implies, as 多大 does age. */
export function implied({ vocabulary }: Place, word: Token, concept: string): Token | undefined {
  const fields = fieldsFor(vocabulary, concept);
  return fields.length > 0 ? as("column", word, { fields, concept, implied: true, arg: "" }) : undefined;
}

/** "Customer segment" and "quantity of the order" name one column each, but "customer sales" names two. */
function withoutOwner({ vocabulary }: Place, a: Token, b: Token): Token | undefined {
  const owns = a.thing || a.fields[0] === vocabulary.label;
  if (owns && !b.gap && !is(b, "event") && (is(a, "key") || !is(b, "quantity"))) return b;
  return b.thing && b.gap.startsWith("of") && !is(a, "column:generic") ? a : undefined;
}

/** A word for several columns means the one that the question also names in full, and "id" the row's own. */
function narrowed({ clause, vocabulary, has }: Place, word: Token): Token | undefined {
  const named = word.fields.filter((field) => clause.some(({ fields }) => fields.length === 1 && fields[0] === field));
  const own = word.fields.filter((field) => field === vocabulary.label || field === vocabulary.fields[0]);
  // "How many did we sell" is a quantity, and "how much" an amount.
  const counted = word.fields.filter(({ words }) => means(words, has("count:many") ? "quantity" : "sales"));
  const fields = [named, is(word, "column:generic") ? own : [], /^(sell|sold|卖)/i.test(word.text) ? counted : []].find(
    ({ length }) => length === 1,
  );
  return fields && { ...word, fields };
}

/** Settles which column or value each word names, and drops the words that only qualify a name. */
export const NAME_RULES: Rules = {
  "most|more": (_, word) =>
    word.fields.length > 0 && [{ ...word, fields: [] }, as("column", word, { implied: true, arg: "", gap: "" })],
  "by:by setting": (_, by) => /^across$/i.test(by.text) && [],
  setting: ({ before }, word) =>
    (!is(before, "count|by|which|distinct|most|many|common|top|number") ||
      /\b(in|of|the|this|our)\b|[中里在]/.test(word.gap)) &&
    [],
  "column *": (_, column, word) => !is(word, "value") && isValueOf(word, column) && [column, as("value", word)],
  "column|rows column": (_, word, column) => isValueOf(word, column) && !column.gap && [as("value", word), column],
  "column column": (_, a, b) => {
    const fields = a.fields.filter((field) => b.fields.includes(field));
    return (
      fields.length > 0 && OF.test(b.gap) && { ...b, fields, thing: a.thing && b.thing, implied: a.implied, arg: "" }
    );
  },
  "column column:generic": (_, name, generic) => !generic.gap && !namesNumber(generic, name) && name,
  "column:generic column|value": (_, generic, name) =>
    OF.test(name.gap) && name.gap !== "的" && !name.thing && !namesNumber(generic, name) && name,
  "column column|event": withoutOwner,

  "rows column": ({ before, after }, _, name) =>
    !name.gap &&
    !is(after, "cmp|between|number|than") &&
    !is(name, "flag") &&
    !is(before, "count|many|by") &&
    !isHan(name.text) &&
    name,
  "quantity attribute": (_, name) => name,
  "attribute|share:part quantity": ({ before }, word, name) => (is(word, "attribute") || is(before, "fn|most")) && name,

  "column|value|grain generic": (_, name, generic) => OF.test(generic.gap) && !namesNumber(generic, name) && name,
  "generic column|value|grain": (_, generic, name) =>
    !namesNumber(generic, name) && !(is(generic, "generic:id") && is(name, "category")) && name,
  "generic:name|column:generic": ({ vocabulary: { label }, before, after }, word) => {
    if ((namesNumber(word, after) && OF.test(after.gap)) || (namesNumber(word, before) && OF.test(word.gap)))
      misplaced([word]);
    return is(word, "generic") && label && as("column", word, { fields: [label] });
  },
  column: (place, word) => word.fields.length > 1 && narrowed(place, word),
  much: (place, word) =>
    place.has("quantity") ? [] : implied(place, word, { 多大: "age", 多高: "height", 多重: "weight" }[word.text] ?? ""),
  "most rows": (place, most, rows) => {
    const { ofPeople, rowName } = place.vocabulary;
    const ofSales =
      /^(largest|biggest|smallest|最[大小])$/i.test(most.text) && means(rowName, "sales order") ? "sales" : "";
    const concept = /^最[大小]/.test(most.text) && ofPeople ? "age" : ofSales;
    const column =
      !is(place.before, "column|count") &&
      !is(place.after, "by") &&
      !(is(place.after, "quantity") && !place.after.gap && !rows.gap) &&
      implied(place, most, most.text === "最高" ? "height" : concept);
    return column && [most, { ...column, gap: "" }, rows];
  },
  when: ({ clause, vocabulary, before }, word) => {
    if (/when/.test(word.text) && before !== ABSENT) return [];
    return as("column", word, {
      concept: "date",
      fields: clause.find((other) => is(other, "event|time"))?.fields.filter(isTime) ?? vocabulary.times,
    });
  },
  "quantity first": ({ after }, column, first) =>
    isRank(column) && !is(after, "number") && [column, as("number", first, { number: 1, gap: "" })],
  "most every quantity": (_, most, every, name) => [as("grain", every), most, name],
  "nth more": (_, nth, more) => [nth, as("most", more, { arg: more.arg === "gt" ? "desc" : "asc" })],
  loss: (place, word) => [
    implied(place, word, "profit") ?? misplaced([word]),
    as("sign", word, { arg: "lt", gap: "" }),
  ],
  "more than": (_, more) => as("cmp", more),
  "more column than": (_, more, column) =>
    column.fields.some(isNumeric) && !is(column, "flag") && [column, as("cmp", more)],
  "fn|most rows quantity": (_, fn, rows, name) => (is(fn, "fn") || !(name.gap || rows.gap)) && [fn, name],
  "or|and more|cmp:gt|cmp:lt": ({ before, after }, _, more) =>
    is(before, "number|column|rows|unit") &&
    !is(after, "number|unit|period|fn") &&
    as("post", more, { arg: `${more.arg}e` }),
  "number unit": (_, number) => number,
  "unit number": (_, __, number) => number,
  // "Over" compares with a number, and otherwise means "across".
  "cmp:gt period": (_, over, period) => /^over$/i.test(over.text) && period,
  "cmp:gt": ({ after }, over) =>
    /^over$/i.test(over.text) && is(after, "grain|time|category|distinct|order") && as("by", over, { arg: "by" }),
  "column|grain wise": (_, name, wise) => [as("by", wise, { arg: "by" }), name],
  "number chart|plot|facet|by:each": ({ before }, count, word) =>
    Number(count.number) <= 9 && !is(before, "cmp|top") && word,
  "by:each chart|plot|by:each|count:many": (_, __, word) => word,
  "by:by all|any? rows|any": (_, __, all, word) => [all, word],
  "by:by all": ({ after }, by, all) => (/^across$/i.test(by.text) || after.thing) && all,
};
