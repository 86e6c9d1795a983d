import type { StoredDataset, Table } from "@/lib/datasets/dataset";
import { PEOPLE, THINGS, VALUE_CONCEPTS } from "../words/thesaurus";
import { type Field, fieldOf, isTime, means, metricField, type Scalar } from "./fields";
import { indexConcepts, type Name, nameOf } from "./names";
import { entries, Phrases } from "./text";

/** `rank` is 2 for a value that a user tied to the word, 1 for the value as stored, and 0 for another word for it. */
export type StoredValue = { field: Field; value: Scalar; rank: number };

/** What the words of a question can refer to in one table. */
export type Vocabulary = {
  table: Table;
  fields: Field[];
  /** Whole names, and users' synonyms. */
  names: Phrases<Field>;
  synonyms: Phrases<Field>;
  values: Phrases<StoredValue>;
  /** What a row is called, by the table's name. */
  rowName: Name;
  /** Whether the table says what its rows are, and whether they are people. */
  knowsRows: boolean;
  ofPeople: boolean;
  /** The column that tells a reader which row this is. */
  label?: Field;
  /** The columns that "in 2024" or "by month" could mean. */
  times: Field[];
};

export const VALUE_WORDS = indexConcepts(VALUE_CONCEPTS);
const VALUE_GROUPS = new Map(VALUE_CONCEPTS.split("|").map((group) => [entries(group)[0], entries(group)]));
const LONGEST_VALUE = 120;

function addValues(values: Phrases<StoredValue>, field: Field): void {
  for (const { value } of field.column.profile.values) {
    if (typeof value !== "string" || value.length > LONGEST_VALUE || !/\p{L}/u.test(value)) continue;
    values.add(value, { field, value, rank: 1 });
    const short = value.replace(/(?<=..)[部省市]$/, "");
    const concepts = value.length > 1 || means(field.words, "gender") ? VALUE_WORDS.get(short) : [];
    const others = concepts
      .flatMap((concept) => VALUE_GROUPS.get(concept) ?? [])
      .filter((word) => !/^[a-z]$/.test(word));
    for (const word of new Set([short, ...others])) if (word !== value) values.add(word, { field, value, rank: 0 });
  }
}

function labelOf(fields: Field[], rowCount: number): Field | undefined {
  const texts = fields.filter(({ role, column }) => role === "category" && column.profile.distinct >= rowCount * 0.6);
  const named = texts.find((field) => means(field.words, "name"));
  const key = fields.find((field) => field.role === "key" && field.unique);
  return named ?? (texts[0] === fields[0] ? texts[0] : undefined) ?? key ?? texts[0];
}

function timesOf(fields: Field[], synonyms: Phrases<Field>): Field[] {
  const dates = fields.filter((field) => field.role === "date");
  const main = dates.filter(
    ({ words }) =>
      means(words, "order transaction sales") || words.parts.every((part) => part.concepts.includes("date")),
  );
  return (
    [synonyms.get("date"), main.slice(0, 1), dates, fields]
      .map((list) => list.filter(isTime))
      .find((list) => list.length > 0) ?? []
  );
}

function build({ meanings }: StoredDataset, table: Table): Vocabulary {
  const metrics = meanings.metrics.filter((metric) => metric.table === table.name);
  const columns = table.columns.map((column) => fieldOf(table, column));
  const fields = [...columns, ...metrics.map(({ name }) => metricField(table, name))];
  const names = new Phrases<Field>(true);
  const synonyms = new Phrases<Field>(true);
  const values = new Phrases<StoredValue>(true);
  for (const field of fields) {
    for (const spelling of new Set([field.column.name, field.column.name.toLowerCase()])) names.add(spelling, field);
    if (field.column.type === "text") addValues(values, field);
  }
  for (const { table: owner, column, word, value } of meanings.synonyms) {
    const field = fields.find((field) => field.table === owner && field.column.name === column);
    if (field && value === undefined) synonyms.add(word, field);
    else if (field && value !== undefined) values.add(word, { field, value, rank: 2 });
  }
  const rowName = nameOf(table.name.replace(/(?<=.)(信息|数据|记录|明细|列表|表|[ _-]?(data|info|list|\d+))+$/i, ""));
  const rowWords = [
    rowName,
    ...columns.filter(({ role, unique }) => role === "key" && unique).map(({ words }) => words),
  ];
  return {
    ...{ table, fields, names, synonyms, values, rowName },
    knowsRows: rowWords.some((name) => means(name, `${PEOPLE} ${THINGS}`)),
    ofPeople:
      rowWords.some((name) => means(name, PEOPLE)) || columns.some(({ words }) => means(words, "gender age salary")),
    label: labelOf(columns, table.rowCount),
    times: timesOf(columns, synonyms),
  };
}

// A stored dataset is never changed in place, so its vocabulary lives exactly as long as it does.
const built = new WeakMap<StoredDataset, Vocabulary[]>();

export function vocabulariesOf(dataset: StoredDataset): Vocabulary[] {
  const vocabularies = built.get(dataset) ?? dataset.tables.map((table) => build(dataset, table));
  built.set(dataset, vocabularies);
  return vocabularies;
}
