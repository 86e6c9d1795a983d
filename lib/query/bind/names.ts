import { badInput, needsChoice } from "@/lib/base/errors";
import { fold, nearestFirst } from "@/lib/base/text-match";
import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { spacedName } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";

/** A table as names see it. `alias` tells apart one that is there twice, and `joined` marks one that a plan brought. */
type Nameable = { name: string; alias?: string; joined?: boolean; columns: { name: string }[] };
export type Located<Table extends Nameable = TableSchema> = { table: Table; column: Table["columns"][number] };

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

function columnsOf<Table extends Nameable>(tables: Table[]): Located<Table>[] {
  return tables.flatMap((table) => table.columns.map((column) => ({ table, column })));
}

export function fullName({ table, column }: Located<Nameable>): string {
  return `${table.alias ?? table.name}.${column.name}`;
}

/** The columns of `tables` that a name can mean: by their own name, by `table.column`, or by a synonym. */
export function columnsNamed<Table extends Nameable>(
  { meanings }: DatasetSchema,
  tables: Table[],
  name: string,
): Located<Table>[] {
  const all = columnsOf(tables);
  const direct = named(all, name, ({ column }) => column.name);
  if (direct.length === 1) return direct;
  for (const spell of name.includes(".")
    ? [fullName, ({ table, column }: Located<Table>) => `${table.name}.${column.name}`]
    : []) {
    const qualified = named(all, name, spell);
    if (qualified.length > 0) return qualified;
  }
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

/** Why a name fits no column, or the several that are `fitting`. Where the user can settle it, they are asked. */
export function nameFailure(
  schema: DatasetSchema,
  reached: Nameable[],
  name: string,
  fitting: Located<Nameable>[],
): Error {
  const reachable = columnsOf(reached);
  const several = schema.tables.length > 1 || reached.length > 1;
  const shown = (found: Located<Nameable>): string => (several ? fullName(found) : found.column.name);
  const unreached = schema.tables.filter((table) => !reached.some((one) => one.name === table.name));
  const [elsewhere] = fitting.length > 0 || reached[0]?.joined ? [] : columnsNamed(schema, unreached, name);
  if (elsewhere) {
    const base = reached[0]?.name ?? "";
    return badInput(msg("table-not-related", { column: elsewhere.column.name, table: elsewhere.table.name, base }));
  }
  const likely = fitting.length > 0 ? fitting : reachable.filter(({ column }) => holdsWord(column.name, name));
  if (likely.length < 2 || likely.length > MOST_SUGGESTED) {
    const nearest = nearestFirst(name, reachable.map(shown)).slice(0, MOST_SUGGESTED);
    return badInput(msg("no-such-column", { name, nearest }));
  }
  const prompt = msg("word-fits-columns", { word: name, columns: likely.map(shown) });
  // Whoever wrote the steps and joins knows which was meant.
  if (likely.some(({ table }) => table.joined)) return badInput(prompt);
  // Which key is meant differs from question to question, so that answer is not kept.
  const byKey = likely.some(({ table }) => table.alias);
  return needsChoice({
    prompt,
    options: likely.map((found) => ({
      label: msg("verbatim", { text: shown(found) }),
      ...(byKey
        ? { rename: { from: name, to: fullName(found) } }
        : { synonym: { word: name, table: found.table.name, column: found.column.name } }),
    })),
  });
}
