import { best } from "@/lib/base/lists";
import type { Column, Table } from "@/lib/datasets/dataset";
import { type Name, nameOf, namesThings } from "@/lib/language/names";
import { entries } from "@/lib/language/text";
import { ADDITIVE, AVERAGED, AVERAGED_NAMES, NOT_ADDITIVE, TOTALLED } from "@/lib/language/thesaurus";
import type { Measure } from "@/lib/plan/plan";
import { isNumeric as holdsNumbers, identifies, isTemporal, namesYear } from "@/lib/present/column-kind";
import { booleanOf } from "@/lib/query/bind/value-words";

export type Scalar = string | number | boolean;

/** A column, or a stored metric, with what the grammar needs to know of it. */
export type Field = {
  /** As a plan writes it. */
  name: string;
  table: string;
  column: Column;
  words: Name;
  /** A `quantity` can be aggregated, a `key` identifies something, a `year` is a number that serves as time. */
  role: "quantity" | "key" | "category" | "date" | "year" | "metric";
  /** Has a different value in every row. */
  unique: boolean;
  /** A quantity with so few values that they can serve as groups. */
  discrete: boolean;
  additive: boolean;
  /** Its name leaves open whether a total or an average is meant, as that of Hours does. */
  mayAdd?: boolean;
  /** The two values of a yes/no column. */
  flag?: { yes: Scalar; no: Scalar };
  /** For a name that two things may share, the column that tells them apart. */
  key?: string;
  /** The items seen in a column of lists. */
  items?: string[];
  /** How a metric is computed. */
  measure?: Measure;
};

const MOST_DISCRETE_VALUES = 15;

export const means = (name: Name, concepts: string): boolean => entries(concepts).some((one) => name.concepts.has(one));
export const isNumeric = ({ column }: Field): boolean => holdsNumbers(column);
export const isQuantity = ({ role }: Field): boolean => role === "quantity" || role === "metric";
export const isTime = ({ role }: Field): boolean => role === "date" || role === "year";
/** Whether a word names things such as customers, by their key or by a column that is called so. */
export const isThing = ({ thing, fields: [field] }: { thing?: boolean; fields: Field[] }): boolean =>
  !!thing || (field?.role === "category" && namesThings(field.name));
export const countsPeople = (field: Field): boolean =>
  isQuantity(field) && (means(field.words, "population") || /人数|head ?count/i.test(field.name));
export const isRank = ({ fields }: { fields: Field[] }): boolean => fields.every(({ words }) => means(words, "rank"));
/** Whether people mean a group's total when they speak of its sales, as they don't of its highest fare. */
export const isTotalled = ({ additive, words }: Field): boolean => additive && means(words, TOTALLED);

export const holdsFractions = ({ column }: Pick<Field, "column">): boolean =>
  column.format?.style === "percent" || Number(column.profile.max) <= 1;
/** "Sales over 10%" is about a share or a change, and never about sales over 10. */
export const takesPercent = (field: Field): boolean =>
  holdsFractions(field) ||
  means(field.words, "rate margin") ||
  /%/.test(field.name) ||
  (!field.additive && Number(field.column.profile.max) <= 100);

function flagOf({ type, profile }: Column): Field["flag"] {
  if (type === "boolean") return { yes: true, no: false };
  const values = profile.values.flatMap(({ value }) => value ?? []);
  const [yes, no] = [true, false].map((truth) => values.find((value) => booleanOf(String(value)) === truth));
  return profile.complete && values.length === 2 && yes !== undefined && no !== undefined ? { yes, no } : undefined;
}

function roleOf(column: Column, words: Name): Field["role"] {
  const { name, type, profile } = column;
  if (isTemporal(column)) return "date";
  if (words.parts.at(-1)?.concepts.includes("id")) return "key";
  if (type === "text" || type === "boolean") return "category";
  const calendarYears = Number(profile.min) >= 1000 && Number(profile.max) <= 2200;
  const shortYears = namesYear(name) && words.parts.length <= 2 && Number(profile.min) > 10;
  return shortYears || (calendarYears && means(words, "year date found")) ? "year" : "quantity";
}

export function fieldOf(table: Table, column: Column, words = nameOf(column.name), prefix = ""): Field {
  const { distinct, complete, blanks } = column.profile;
  const role = roleOf(column, words);
  // "Cost" is also a word for a price, but adds up unless it is that of a unit.
  const isCost =
    means(words, "cost") && !means(words, "quantity rate average") && !/price|per|[单价]/i.test(column.name);
  const additive = isCost || (means(words, ADDITIVE) && !means(words, NOT_ADDITIVE));
  // Beyond the profiled values, `distinct` is an estimate.
  const unique = distinct >= (table.rowCount - blanks) * (complete ? 1 : 0.97) && blanks * 2 < table.rowCount;
  const discrete = column.type === "integer" && distinct <= MOST_DISCRETE_VALUES && distinct * 2 <= table.rowCount;
  const keys = table.columns.filter(({ name }) => identifies(name, column.name));
  const id = best(keys, ({ profile }) => profile.distinct);
  const key = id && (!complete || id.profile.distinct > distinct) ? prefix + id.name : undefined;
  const name = prefix + column.name;
  const averaged =
    means(words, `${NOT_ADDITIVE} ${AVERAGED}`) || holdsFractions({ column }) || AVERAGED_NAMES.test(name);
  const [mayAdd, flag] = [role === "quantity" && !additive && !averaged && !flagOf(column), flagOf(column)];
  return { name, table: table.name, column, words, role, unique, discrete, additive, mayAdd, flag, key };
}

export function metricField(table: Table, name: string, measure: Measure = { fn: "metric", column: name }): Field {
  const profile = { blanks: 0, distinct: 0, min: null, max: null, values: [], complete: true };
  return { ...fieldOf(table, { name, type: "number", profile }), role: "metric", unique: false, measure };
}
