import { unique } from "@/lib/base/lists";
import { remembered } from "@/lib/base/remembered";
import { type DatasetSchema, type StoredDataset, schemaOf, type Table } from "@/lib/datasets/dataset";
import { type RowFacts, rowFacts } from "@/lib/datasets/row-facts";
import { indexConcepts, type Name, nameOf, namesPerson } from "@/lib/language/names";
import { Phrases } from "@/lib/language/text";
import { ADDITIVE, NOT_ADDITIVE, PEOPLE, THINGS, VALUE_CONCEPTS } from "@/lib/language/thesaurus";
import type { Filter, Measure } from "@/lib/plan/plan";
import { namesSumOfMoney } from "@/lib/present/column-kind";
import { parentChains } from "@/lib/query/bind/links";
import { askingsFor } from "@/lib/tools/asking";
import type { Asking } from "@/lib/tools/asking/asking";
import { type Field, fieldOf, isTime, means, metricField, type Scalar } from "./fields";

/** `rank` is 2 for a value that a user tied to the word, 1 for the value as stored, and 0 for another word for it. */
export type StoredValue = { field: Field; value: Scalar; rank: number };

/** What the words of a question can refer to in one table, and in the tables that its keys lead to. */
export type Vocabulary = {
  schema: DatasetSchema;
  /** Those of the tools that fit the dataset. */
  askings: Asking[];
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
  /** The columns that name people who have several rows each, as on a payroll or in a list of orders. */
  people: Field[];
  /** The one or two totals that a question with no figure may be after. */
  amounts: Field[];
  /** The order, where several rows make one. */
  order?: Field;
  /** Whether every row is a sale, so that "bought" picks none out. */
  ofSales: boolean;
  /** The column that tells a reader which row this is. */
  label?: Field;
  /** The columns that "in 2024" or "by month" could mean. */
  times: Field[];
  /** When a row begins and ends, where some have not ended. */
  span?: { start: Field; end: Field };
  /** The status of those that have not ended. */
  active?: Filter;
};

export const VALUE_WORDS = indexConcepts(VALUE_CONCEPTS);
const TABLE_SUFFIX = /(?<=.)(信息|数据|记录|明细|列表|表|[ _-]?(data|info|list|\d))+$/i;
const LONGEST_VALUE = 120;

function addValues(values: Phrases<StoredValue>, field: Field): void {
  for (const value of field.items ?? field.column.profile.values.map((one) => one.value)) {
    if (typeof value !== "string" || value.length > LONGEST_VALUE || !Number.isNaN(Number(value))) continue;
    values.add(value, { field, value, rank: 1 });
    const short = value.replace(/(?<=..)[部省市]$|^已(?=..)/, "");
    const others = value.length > 1 || means(field.words, "gender") ? VALUE_WORDS.get(short).flat() : [];
    for (const word of new Set([short, ...others]))
      if (word !== value && !/^[a-z]$/.test(word)) values.add(word, { field, value, rank: 0 });
  }
}

/** The quantity whose whole name is a word for a concept: Revenue for "sales", but not Sales Target. */
export function quantityFor(fields: Field[], concept: string): Field | undefined {
  const isWhole = ({ parts }: Name): boolean => parts.every((part) => part.optional || part.concepts.includes(concept));
  return fields.find(({ role, words }) => role === "quantity" && isWhole(words));
}

/** The number columns that a word such as "oldest" could imply: the one that a user chose, or else the plainest. */
export function fieldsFor({ fields, synonyms, times }: Vocabulary, concept: string): Field[] {
  if (concept === "date") return times;
  const plainest = synonyms.get(concept)[0] ?? quantityFor(fields, concept);
  return plainest ? [plainest] : fields.filter((field) => field.role === "quantity" && means(field.words, concept));
}

/** In a table of orders with no column called sales, they are its only amount. */
function salesOf(fields: Field[]): Field | undefined {
  const amounts = fields.filter(({ role, words }) => role === "quantity" && means(words, "amount sales"));
  const [amount, another] = amounts.filter(({ words }) => !means(words, "discount tax cost return profit balance"));
  const total = fields.find(({ role, name }) => role === "quantity" && /^(line.)?total$/i.test(name));
  const ofOrders = fields.some(({ role, words }) => role === "key" && means(words, "order"));
  return quantityFor(fields, "sales") ?? (ofOrders && !another ? (amount ?? total) : undefined);
}

/** The ratios that every shop has a word for, unless the dataset has its own. */
function usualMetrics(table: Table, fields: Field[]): Field[] {
  const [sales, profit] = [salesOf(fields)?.name, quantityFor(fields, "profit")?.name];
  const order = fields.find(({ role, words }) => role === "key" && means(words, "order"))?.name;
  const margin: Measure = { fn: "sum", column: profit, per: sales };
  const aov: Measure = { fn: "sum", column: sales, per: order, perFn: "count_distinct" };
  return Object.entries({ margin, aov })
    .filter(([name, { column, per }]) => column && per && !fields.some(({ words }) => means(words, name)))
    .map(([name, measure]) => metricField(table, name, measure));
}

function relatedFields(dataset: StoredDataset, table: Table): Field[] {
  const chains = parentChains(schemaOf(dataset), table.name);
  return dataset.tables.flatMap((parent) => {
    const key = chains.get(parent.name)?.at(-1)?.to.column;
    return parent.columns.flatMap((column) => {
      if (key === undefined || column.name === key) return [];
      const shadowed =
        /^(name|名称|姓名)$/i.test(column.name) || table.columns.some(({ name }) => name === column.name);
      const words = nameOf(shadowed ? `${parent.name} ${column.name}` : column.name);
      return { ...fieldOf(parent, column, words, `${parent.name}.`), unique: false };
    });
  });
}

function labelOf(columns: Field[], keys: Field[], rowCount: number): Field | undefined {
  const texts = columns.filter(({ role, column }) => role === "category" && column.profile.distinct >= rowCount * 0.6);
  const first = texts[0] === columns[0] ? texts[0] : undefined;
  return texts.find((field) => means(field.words, "name")) ?? first ?? keys[0] ?? texts[0];
}

function peopleIn(columns: Field[], rowCount: number): Field[] {
  const repeated = columns.filter(({ column }) => column.profile.distinct * 2 <= rowCount);
  const named = repeated.filter(({ role, name }) => role === "category" && namesPerson(name));
  return named[0] ? named : repeated.filter(({ role, words }) => role === "key" && means(words, PEOPLE));
}

const isMoney = ({ name, role, additive, mayAdd }: Field): boolean =>
  role === "quantity" && !!(additive || mayAdd) && (namesSumOfMoney(name) || /^actuals?$|^实际|value$/i.test(name));

function activeIn({ name: column, words, column: { profile } }: Field): Filter[] {
  const { value } = profile.values.find((one) => /^(active|current|employed|在职)$/i.test(String(one.value))) ?? {};
  return value && means(words, "status") && profile.distinct > 1 ? [{ column, op: "eq", value }] : [];
}

function timesOf(columns: Field[], synonyms: Phrases<Field>): Field[] {
  const dates = columns.filter((field) => field.role === "date");
  const isPlain = ({ words }: Field): boolean => words.parts.every((part) => part.concepts.includes("date"));
  const main = dates.filter((field) => means(field.words, "order transaction sales") || isPlain(field));
  const choices = [synonyms.get("date"), main.slice(0, 1), dates, columns].map((list) => list.filter(isTime));
  return choices.find((list) => list.length > 0) ?? [];
}

/** A column with what is known of its table's rows. Numbers that name things are never added up. */
function informed(field: Field, { key, lists }: RowFacts): Field {
  const separator = lists.find(({ column }) => column === field.name)?.separator;
  const cells = separator ? field.column.profile.values.map(({ value }) => String(value).split(separator)) : [];
  const numbers = key?.join() === field.name && !means(field.words, `rank ${ADDITIVE} ${NOT_ADDITIVE}`);
  const isKey = field.role === "quantity" && numbers;
  return {
    ...field,
    ...(isKey && { role: "key" }),
    ...(separator && { items: unique(cells.flat().map((item) => item.trim())) }),
  };
}

function build(dataset: StoredDataset, table: Table, askings: Asking[]): Vocabulary {
  const facts = rowFacts(dataset, table.name);
  const columns = table.columns.map((column) => informed(fieldOf(table, column), facts));
  const [span] = facts.spans;
  const [start, end] = [span?.start, span?.end].map((one) => columns.find(({ name }) => name === one));
  const metrics = dataset.meanings.metrics.filter((metric) => metric.table === table.name);
  const stored = [...columns, ...metrics.map(({ name }) => metricField(table, name))];
  const own = [...stored, ...usualMetrics(table, stored)];
  const fields = [...own, ...relatedFields(dataset, table)];
  const [names, synonyms] = [new Phrases<Field>(true), new Phrases<Field>(true)];
  const values = new Phrases<StoredValue>(true);
  for (const field of own) for (const spelling of [field.name, field.name.toLowerCase()]) names.add(spelling, field);
  for (const field of fields) addValues(values, field);
  for (const { table: owner, column, word, value } of dataset.meanings.synonyms) {
    const field = fields.find((field) => field.table === owner && field.column.name === column);
    if (field && value === undefined) synonyms.add(word, field);
    else if (field && value !== undefined) values.add(word, { field, value, rank: 2 });
  }
  const sales = salesOf(columns);
  for (const word of sales && !means(sales.words, "sales") ? ["sales", "revenue", "销售额", "营收"] : [])
    if (sales && !synonyms.get(word)[0] && !values.get(word)[0] && !names.get(word)[0]) synonyms.add(word, sales);
  const called = dataset.meanings.rows.find((said) => said.table === table.name)?.noun;
  const rowName = nameOf(called || table.name.replace(TABLE_SUFFIX, ""));
  const keys = columns.filter(({ role, unique }) => role === "key" && unique);
  const rowsAre = (concepts: string): boolean =>
    means(rowName, concepts) || keys.some(({ words }) => means(words, concepts));
  const ofPeople =
    rowsAre(PEOPLE) || columns.some((field) => means(field.words, "gender salary") || quantityFor([field], "age"));
  // A manager is not one of those whom the rows of a staff list are about.
  const listed = ofPeople && columns.some((one) => one.unique && (namesPerson(one.name) || means(one.words, PEOPLE)));
  const people = listed || (rowsAre(PEOPLE) && keys[0]) ? [] : peopleIn(columns, table.rowCount);
  for (const field of people[0] ? columns : [])
    field.mayAdd ||= field.role === "quantity" && means(field.words, "salary");
  return {
    ...{ schema: schemaOf(dataset), askings, table, fields, names, synonyms, values, rowName, ofPeople, people },
    amounts: ofPeople && !people[0] ? [] : unique([sales ?? [], columns.filter(isMoney)].flat()).slice(0, 2),
    order: columns.find((one) => one.role === "key" && !one.unique && means(one.words, "order transaction")),
    knowsRows: rowsAre(`${PEOPLE} ${THINGS}`),
    ofSales:
      columns.some(({ words }) => means(words, "order sales product")) &&
      !values.get("purchase")[0] &&
      !values.get("购买")[0],
    label: labelOf(columns, keys, table.rowCount),
    span: start && end?.column.profile.blanks ? { start, end } : undefined,
    active: columns.flatMap(activeIn)[0],
    times: timesOf(columns, synonyms),
  };
}

export const vocabulariesOf = remembered((dataset: StoredDataset): Vocabulary[] => {
  const askings = askingsFor(schemaOf(dataset));
  return dataset.tables.map((table) => build(dataset, table, askings));
});
