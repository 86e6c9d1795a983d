import { namesPerson } from "@/lib/language/names";
import { isHan } from "@/lib/language/text";
import { UNITS } from "@/lib/language/thesaurus";
import { countsPeople, isThing, means } from "../read/fields";
import type { Token } from "../read/token";
import { fieldsFor } from "../read/vocabulary";
import { misplaced } from "./halt";
import { ABSENT, as, is, type Place, type Rules } from "./rewrite";

const OF = /^(of( the| a| our)?|的|'s)?$/;

const isBuyer = ({ fields }: Token): boolean => fields.some(({ words }) => means(words, "customer member user"));
const isValueOf = (word: Token, { fields }: Token): boolean => word.values.some(({ field }) => fields.includes(field));

/** The column for a concept that a word only implies, as 多大 does age. */
export function implied({ vocabulary }: Place, word: Token, concept = ""): Token | undefined {
  const fields = fieldsFor(vocabulary, concept);
  return fields.length > 0 ? as("column", word, { fields, concept, implied: true, arg: "", gap: "" }) : undefined;
}

/** "Type" and "name" add nothing to the column beside them, but a month that is stored as 7 has no name to give. */
const qualified = (name: Token, generic: Token): Token =>
  /^names?$/i.test(generic.text) && is(name, "quantity") ? misplaced([generic]) : name;

/** "Customer segment" and "quantity of the order" name one column each, but "customer sales" names two. */
function oneColumn({ vocabulary, before }: Place, a: Token, b: Token): Token | Token[] | undefined {
  // "Average order amount" is per order, where an order has several rows.
  const averaged = is(before, "fn:avg|fn:median|cue:avg|cue:median") && b.fields[0]?.additive;
  if (averaged && a.thing && is(a, "key") && !b.gap) return [as("column", b, { arg: "" }), { ...a, by: "per" }];
  const fields = a.fields.filter((field) => b.fields.includes(field));
  if (fields[0] && OF.test(b.gap)) return { ...b, fields, thing: a.thing && b.thing, implied: a.implied, arg: "" };
  const ownName = b.gap === "的" && is(a, "category") && /^名[称字]$/.test(b.text) && !a.implied;
  if (is(b, "+column:generic") || ownName) return qualified(a, b);
  if (is(a, "column:generic")) return /^(of|$)/.test(b.gap) && !b.thing ? qualified(b, a) : undefined;
  if ((a.thing || a.fields[0] === vocabulary.label) && !b.gap && (is(a, "key") || !is(b, "quantity"))) return b;
  return b.thing && b.gap.startsWith("of") ? a : undefined;
}

/** A word for several columns means the one that the question also names in full. */
function narrowed({ clause, has }: Place, word: Token): Token | undefined {
  const named = word.fields.filter((field) => clause.some(({ fields }) => fields.length === 1 && fields[0] === field));
  // "How many did we sell" is a quantity, and "how much" an amount.
  const sold = /^(sell|sold|卖)/i.test(word.text) ? word.fields : [];
  const counted = sold.filter(({ words }) => means(words, has("count:many") ? "quantity" : "sales"));
  const fields = [named, counted].find(({ length }) => length === 1);
  return fields && { ...word, fields };
}

/** A unit says nothing new, unless a column's name gives another one. */
function inUnit({ clause }: Place, number: Token, unit: Token): Token {
  const others = UNITS.replace(unit.arg, "");
  const differs = clause.some(({ fields }) => fields.some(({ words }) => means(words, others)));
  return unit.arg && differs ? misplaced([unit]) : number;
}

/** Settles which column or value each word names, and drops the words that only qualify a name. */
export const NAME_RULES: Rules = {
  "greeting: greeting": () => [],
  "totals: !fn|most and|follow:add|match:contains? fn:sum !*": ({ before }, joint, word) =>
    (/with|includ/.test(word.gap) || joint !== ABSENT || before === ABSENT) && as("totals", word),
  "graded word: most|more": (_, word) =>
    word.fields.length > 0 && [{ ...word, fields: [] }, as("column", word, { implied: true, arg: "", gap: "" })],
  // The fastest delivery takes the fewest days.
  "fastest is fewest: most quantity": (_, most, name) => {
    const lasts = most.concept === "speed" && name.fields.every(({ words }) => means(words, "day hour minute date"));
    return lasts && [{ ...most, arg: most.arg === "desc" ? "asc" : "desc" }, name];
  },
  "best by sales: most +grain|category|time": (place, most, name) =>
    /^(best|worst)$/i.test(most.text) && (is(name, "time") || implied(place, most, "sales")) && [as("top", most), name],
  "across all: by:by all|setting": ({ after }, by, word) => (/^across$/i.test(by.text) || after.thing) && word,
  "where the data is: setting": ({ before }, word) =>
    (!is(before, "count|by|which|distinct|most|many|common|top|number") || /\b(in|of|the)\b|[中里在]/.test(word.gap)) &&
    [],
  // "Annual" may be a kind of billing.
  "word as value: every|grain|change|moved|loss": ({ after, either }, word) =>
    word.values[0] && (isValueOf(word, after) || either()) && as("value", word),
  "column then value: column *": (_, column, word) =>
    !is(word, "value") && isValueOf(word, column) && [column, as("value", word)],
  "value then column: column|rows +column": (_, word, column) => isValueOf(word, column) && [as("value", word), column],
  // "Level 3" is L3, and "fiscal year 2025" FY2025.
  "numbered label: category +number|period": (_, column, figure) => {
    const label = figure.text.replace(/年$/, "");
    const values = column.fields.flatMap((field) =>
      field.column.profile.values.map(({ value }) => ({ field, value: String(value), rank: 1 })),
    );
    const named = values.filter(({ value }) => value.replace(/^\D+|\D+$/g, "") === label);
    return named.length === 1 && [column, as("value", figure, { values: named })];
  },
  // Where an order has several lines, its figures are never those of the rows, whatever the table is called.
  "rows of several lines: rows": ({ has }, word) =>
    word.fields.some(({ role, unique }) => role === "key" && !unique) &&
    has("count|share|cmp|post|between|most|many|top|fn|loss") &&
    as("column", word, { thing: true }),
  "people of several rows: rows:people|rows:guessed|rows:|count:people": ({ vocabulary, has }, word) => {
    const { people: fields, fields: all } = vocabulary;
    if (!fields[0] || !(is(word, "rows:people|count") || namesPerson(word.text)) || word.fields[0]) return undefined;
    if (all.some(countsPeople) || (is(word, "rows:") && !has("count|share|most|many|top"))) return undefined;
    const column = as("column", word, { fields, thing: true, arg: "", concept: "people" });
    return is(word, "count") ? [as("count", word, { arg: "many" }), column] : column;
  },
  // In "customers who ordered twice" the word is a verb, and names no order.
  "ordering: key !count|many": ({ clause }, word) =>
    /^(ordered|下单)$/.test(word.text) && clause.some((one) => one !== word && isThing(one)) && [],
  "one column in two words: column column": oneColumn,
  "that thing: !value category|key !value": ({ previous }, column) =>
    previous !== undefined && /(^| )(that|this|该|[这那] 个)$/.test(column.gap) && as("that", column),
  "rows then column: !count|many|by rows +column !cmp|between|number|than": (_, __, name) =>
    !is(name, "flag") && !isHan(name.text) && name,
  // In a table of expenses, "most expenses" may be the most rows or the largest amount.
  "expenses as rows: spend": ({ vocabulary, has, either }, word) =>
    /s$/.test(word.text) && means(vocabulary.rowName, "cost") && has("share|many") && either() && as("rows", word),
  "spending: spend": (place, word) => {
    if (place.has("quantity") && ![place.before, place.after].some((one) => is(one, "and|vs|cue"))) return [];
    const amount = implied(place, word, "amount");
    // On a bank statement, an amount is money in as well as out.
    const signed = Number(amount?.fields[0]?.column.profile.min) < 0 && !means(place.vocabulary.rowName, "cost");
    const bought = place.clause.some(isBuyer) && implied(place, word, "sales");
    return bought || (implied(place, word, "cost") ?? (!signed && amount));
  },
  "payroll: payroll": (place, word) => {
    const pay = implied(place, word, "salary") ?? misplaced([word]);
    return place.has("fn") ? pay : [as("fn", word, { arg: "sum" }), { ...pay, implied: false }];
  },
  "attribute after: quantity attribute": 0,
  "generic after: column|value|grain generic": (_, name, generic) => OF.test(generic.gap) && qualified(name, generic),
  "generic before: generic column|value|grain": (_, generic, name) =>
    !(is(generic, "generic:id") && is(name, "category")) && qualified(name, generic),
  "narrowed: column": (place, word) => word.fields.length > 1 && narrowed(place, word),

  // What "we" pay is a total, whatever each one is paid.
  "how much: much": (place, word) => {
    const total = /\bwe\b/.test(place.after.gap) && !place.has("fn|by:per") ? as("altogether", word) : [];
    if (place.has("quantity|spend|payroll")) return total;
    const fields = /much|钱/i.test(word.text) ? place.vocabulary.amounts : [];
    const unsaid = implied(place, word, { 多大: "age", 多少钱: "price" }[word.text]);
    if (unsaid || !fields[0]) return unsaid;
    return as("column", word, { fields: [fields.find(place.either) ?? fields[0]], arg: "asked" });
  },
  // "The largest order" and "the biggest client" leave their column unsaid.
  "unsaid size: !column|count most number? rows|column !by": (place, most, count, noun) => {
    const sized = /^(larg|big|small|最[大小])/i.test(most.text) && (is(noun, "rows") || isThing(noun));
    const concepts = place.vocabulary.ofPeople && isHan(most.text) ? ["age"] : ["sales", "amount"];
    const [column] = sized && !place.has("quantity") ? concepts.flatMap((one) => implied(place, most, one) ?? []) : [];
    return column && [most, column, count, noun];
  },
  // Where people have several rows each, "who" and "how many people" are about the column that names them.
  "who: !column|rows which:who": ({ vocabulary: { people: fields }, has }, who) =>
    fields[0] && !has("category") && [as("which", who, { arg: "which" }), as("column", who, { fields, arg: "" })],
  // 人均 divides by people.
  "per head: fn:avg": ({ vocabulary }, word) => word.text === "人均" && !vocabulary.ofPeople && misplaced([word]),
  "when: when": ({ clause, vocabulary, before }, word) => {
    if (/when/.test(word.text) && before !== ABSENT) return [];
    const fields = clause.find((other) => is(other, "event|time"))?.fields ?? vocabulary.times;
    return as("column", word, { concept: "date", fields });
  },
  "highest period: most every quantity": (_, most, every, name) => [as("grain", every), most, name],
  "nth more: nth more": (_, nth, more) => [nth, as("most", more, { arg: more.arg === "gt" ? "desc" : "asc" })],
  "loss: loss": (place, word) => [implied(place, word, "profit") ?? misplaced([word]), as("sign", word, { arg: "lt" })],
  "more than: more than": (_, more) => as("cmp", more),
  "more column than: more numeric than": (_, more, column) => !is(column, "flag") && [column, as("cmp", more)],
  "aggregate over rows: fn|most rows quantity": (_, fn, rows, name) =>
    (is(fn, "fn") || !(name.gap || rows.gap)) && [fn, name],
  "or more: or|and more|cmp:gt|cmp:lt !number|unit|period|fn": ({ before }, _, more) =>
    is(before, "number|column|rows|unit") && as("post", more, { arg: `${more.arg}e` }),
  "unit after: number unit": inUnit,
  "unit before: unit number": (place, unit, number) => inUnit(place, number, unit),
  // "Over" compares with a number, and otherwise means "across".
  "over as across: cmp:gt period|grain|time|category|distinct|order": (_, over, word) =>
    /^over$/i.test(over.text) && [is(word, "period") ? ABSENT : as("by", over, { arg: "by" }), word],
  "wise: column|grain wise": (_, name, wise) => [as("by", wise, { arg: "by" }), name],
  "each chart: by:each chart|plot|by:each|count:many": 1,
  "by all: by:by all|any? rows|any": (_, __, all, word) => [all, word],
};
