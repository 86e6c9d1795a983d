import { badInput, needsChoice } from "@/lib/base/errors";
import type { ColumnSchema, DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { spacedName } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { fold, nearestFirst } from "./text-match";

export type Located = { table: TableSchema; column: ColumnSchema };

const MOST_SUGGESTED = 8;

function squeezed(name: string): string {
  return spacedName(name).replaceAll(" ", "") || name;
}

/** The items whose name is `wanted`: as it is spelled, or else but for case, or else but for spaces and punctuation. */
export function named<T>(items: T[], wanted: string, nameOf: (item: T) => string): T[] {
  for (const normalise of [String, fold, squeezed]) {
    const key = normalise(wanted);
    const found = items.filter((item) => normalise(nameOf(item)) === key);
    if (found.length > 0) return found;
  }
  return [];
}

export function findTable({ tables }: DatasetSchema, name: string): TableSchema {
  const [table] = named(tables, name, (candidate) => candidate.name);
  if (table) return table;
  throw badInput(msg("no-such-table", { name, known: tables.map((known) => known.name) }));
}

function columnsOf(tables: TableSchema[]): Located[] {
  return tables.flatMap((table) => table.columns.map((column) => ({ table, column })));
}

function fullName({ table, column }: Located): string {
  return `${table.name}.${column.name}`;
}

/** The columns of `tables` that a name can mean: by their own name, by `table.column`, or by a synonym. */
export function columnsNamed({ meanings }: DatasetSchema, tables: TableSchema[], name: string): Located[] {
  const all = columnsOf(tables);
  const direct = named(all, name, ({ column }) => column.name);
  if (direct.length === 1) return direct;
  const qualified = name.includes(".") ? named(all, name, fullName) : [];
  if (qualified.length > 0) return qualified;
  const synonyms = meanings.synonyms.filter(({ word, value }) => value === undefined && fold(word) === fold(name));
  const meant = all.filter(({ table, column }) =>
    synonyms.some((synonym) => synonym.table === table.name && synonym.column === column.name),
  );
  return meant.length > 0 ? meant : direct;
}

function holdsWord(columnName: string, word: string): boolean {
  const edge = /\p{Script=Han}/u.test(word) ? "" : " ";
  return ` ${spacedName(columnName)} `.includes(edge + spacedName(word) + edge);
}

/** Looks in each tier of tables in turn. Where a word fits several columns the user is asked, and the answer is kept. */
export function findColumn(schema: DatasetSchema, tiers: TableSchema[][], name: string): Located {
  let fitting: Located[] = [];
  for (const tables of tiers) {
    if (fitting.length === 0) fitting = columnsNamed(schema, tables, name);
  }
  const [only] = fitting;
  if (only && fitting.length === 1) return only;

  const reachable = columnsOf(tiers.flat());
  const shown = (found: Located): string => (schema.tables.length > 1 ? fullName(found) : found.column.name);
  const [elsewhere] = only ? [] : columnsNamed(schema, schema.tables, name);
  if (elsewhere) {
    const base = tiers.flat()[0]?.name ?? "";
    throw badInput(msg("table-not-related", { column: elsewhere.column.name, table: elsewhere.table.name, base }));
  }
  if (!only) fitting = reachable.filter(({ column }) => holdsWord(column.name, name));
  if (fitting.length > 1 && fitting.length <= MOST_SUGGESTED) {
    throw needsChoice({
      prompt: msg("word-fits-columns", { word: name, columns: fitting.map(shown) }),
      options: fitting.map((found) => ({
        label: msg("verbatim", { text: shown(found) }),
        synonym: { word: name, table: found.table.name, column: found.column.name },
      })),
    });
  }
  const nearest = nearestFirst(name, reachable.map(shown)).slice(0, MOST_SUGGESTED);
  throw badInput(msg("no-such-column", { name, nearest }));
}
