import { isTime } from "../read/fields";
import type { Token } from "../read/token";
import { as, is, present, type Rule } from "./rewrite";

const OF = /^(of( the| a| our)?|的|'s)?$/;

const valuesIn = (word: Token, column: Token): Token["values"] =>
  word.values.filter(({ field }) => column.fields.includes(field));

/** Two words for one column: "field of education", "hottest temperature". */
function sameColumn(a: Token, b: Token): Token | undefined {
  const fields = a.fields.filter((field) => b.fields.includes(field));
  return fields.length > 0 && OF.test(b.gap) ? { ...b, fields, thing: a.thing && b.thing, arg: "" } : undefined;
}

/** Settles which column or value each word names, and drops the words that only qualify a name. */
export const NAME_RULES: Rule[] = [
  [
    "most|more",
    (_, word) =>
      word.fields.length > 0 && [{ ...word, fields: [] }, as("column", word, { implied: true, arg: "", gap: "" })],
  ],
  [
    "column *",
    (_, column, word) => !is(word, "value") && valuesIn(word, column).length > 0 && [column, as("value", word)],
  ],
  [
    "column|rows column",
    (_, word, column) => valuesIn(word, column).length > 0 && !column.gap && [as("value", word), column],
  ],
  ["column column", (_, a, b) => sameColumn(a, b)],
  ["column:generic column|value", (_, __, name) => OF.test(name.gap) && name],
  ["column column:generic", (_, name, generic) => OF.test(generic.gap) && generic.gap !== "的" && name],
  [
    // "Customer segment" and "model year" name one column each, but "customer sales" names two.
    "column column",
    ({ vocabulary }, owner, name) => {
      const owns = owner.thing || owner.fields[0] === vocabulary.label;
      if (owns && !name.gap && (is(owner, "key") || !is(name, "quantity"))) return name;
      return name.thing && name.gap.startsWith("of") && !is(owner, "column:generic") ? owner : undefined;
    },
  ],
  ["rows column", ({ before }, _, name) => !name.gap && !is(before, "count|many") && !/[^ -~]/.test(name.text) && name],
  ["column grain", (_, column, grain) => !grain.gap && column.fields.some((field) => field.role === "year") && column],
  ["event grain", (_, event, grain) => !grain.gap && as("column", event, { grain: grain.arg as Token["grain"] })],
  ["event generic:value", (_, event) => as("column", event)],
  ["column|value|grain generic", (_, name, generic) => OF.test(generic.gap) && name],
  ["generic column|value|grain", (_, __, name) => name],
  ["generic:name", ({ vocabulary: { label } }, word) => label && as("column", word, { fields: [label] })],
  [
    // A short word for a column that the question also names in full, or "id" for the row's own.
    "column",
    ({ clause, vocabulary }, word) => {
      if (word.fields.length < 2) return undefined;
      const named = word.fields.filter((field) =>
        clause.some((other) => is(other, "column") && other.fields.length === 1 && other.fields[0] === field),
      );
      const own = word.fields.filter((field) => field === vocabulary.label || (field.role === "key" && field.unique));
      const fields = named.length === 1 || !is(word, "column:generic") ? named : own.slice(0, 1);
      return fields.length === 1 && { ...word, fields };
    },
  ],
  [
    "when",
    ({ clause, vocabulary }, word) => {
      const fields = clause.find((other) => is(other, "event|time"))?.fields.filter(isTime) ?? vocabulary.times;
      return as("column", word, { fields });
    },
  ],
  ["more than", (_, more) => as("cmp", more)],
  ["more column than", (_, more, column) => [column, as("cmp", more)]],
  [
    "or|and more",
    ({ before }, _, more) => is(before, "number|column|rows|unit") && as("post", more, { arg: `${more.arg}e` }),
  ],
  ["number unit", (_, number) => number],
  ["unit number", (_, __, number) => number],
  // "Over" and "to" compare with a number, and otherwise pair two columns.
  [
    "cmp:gt",
    ({ before, after }, over) =>
      /^over$/i.test(over.text) &&
      is(after, "grain|time|category|distinct|order") &&
      present(before) &&
      as("by", over, { arg: "by" }),
  ],
  ["column|grain wise", (_, name, wise) => [as("by", wise, { arg: "by" }), name]],
  [
    "number chart|plot|facet|by:each",
    ({ before }, count, word) => Number(count.number) <= 9 && !is(before, "cmp|top") && word,
  ],
  ["by chart|plot", (_, by, word) => is(by, "by:each") && word],
];
