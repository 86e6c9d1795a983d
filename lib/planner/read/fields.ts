import type { Column, Table } from "@/lib/datasets/dataset";
import { ADDITIVE, NO_WORDS, NOT_ADDITIVE, YES_WORDS } from "../words/thesaurus";
import { type Name, nameOf } from "./names";
import { entries } from "./text";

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
  /** The two values of a yes/no column. */
  flag?: { yes: Scalar; no: Scalar };
};

const MOST_DISCRETE_VALUES = 15;

export function means(name: Name, concepts: string): boolean {
  return entries(concepts).some((concept) => name.concepts.has(concept));
}

export function isNumeric({ column }: Field): boolean {
  return column.type === "integer" || column.type === "number";
}

export function isTime({ role }: Field): boolean {
  return role === "date" || role === "year";
}

function flagOf({ type, profile }: Column): Field["flag"] {
  if (type === "boolean") return { yes: true, no: false };
  const values = profile.values.flatMap(({ value }) => value ?? []);
  const among = (words: string): Scalar | undefined =>
    values.find((v) => entries(words).includes(String(v).toLowerCase()));
  const [yes, no] = [among(YES_WORDS), among(NO_WORDS)];
  return profile.complete && values.length === 2 && yes !== undefined && no !== undefined ? { yes, no } : undefined;
}

function roleOf({ name, type, profile }: Column, words: Name): Field["role"] {
  if (type === "date" || type === "datetime") return "date";
  if (words.parts.at(-1)?.concepts.includes("id")) return "key";
  if (type === "text" || type === "boolean") return "category";
  const calendarYears = Number(profile.min) >= 1000 && Number(profile.max) <= 2200;
  const namedAsYear = calendarYears ? means(words, "year date found") : /^(year|年份)$/i.test(name);
  return namedAsYear ? "year" : "quantity";
}

export function fieldOf(table: Table, column: Column): Field {
  const words = nameOf(column.name);
  const { distinct, complete, blanks } = column.profile;
  const role = roleOf(column, words);
  const additive = means(words, ADDITIVE) && !means(words, NOT_ADDITIVE);
  // Beyond the profiled values, `distinct` is an estimate.
  const unique = distinct >= (table.rowCount - blanks) * (complete ? 1 : 0.97) && blanks * 2 < table.rowCount;
  const discrete = column.type === "integer" && distinct <= MOST_DISCRETE_VALUES && distinct * 2 <= table.rowCount;
  return {
    name: column.name,
    table: table.name,
    column,
    words,
    role,
    unique,
    discrete,
    additive,
    flag: flagOf(column),
  };
}

export function metricField(table: Table, name: string): Field {
  const profile = { blanks: 0, distinct: 0, min: null, max: null, values: [], complete: true };
  return { ...fieldOf(table, { name, type: "number", profile }), role: "metric", unique: false };
}
