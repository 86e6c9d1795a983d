import { bytesOf } from "@/lib/base/json-size";
import { unique } from "@/lib/base/lists";
import type { ColumnSchema, StoredDataset, TableSchema } from "@/lib/datasets/dataset";
import { type ColumnRef, keyColumns } from "@/lib/datasets/meanings";
import { stepsOn } from "@/lib/plan/clean";
import { fitting } from "./budget";
import { columnFacts, scaledTables } from "./column-facts";
import { byRelevance } from "./relevance";
import { labelsText, sameColumn } from "./shared";

const PAGE_BYTES = 3000;
const TABLE_OVERHEAD_BYTES = 70;

/** `detail` is what the user wrote of the column, or chose to share. */
type Entry = { table: TableSchema; column: ColumnSchema; detail: string };
type Selection = { named: Entry[]; detailed?: Entry[]; meanings?: string[] };
type Limit = { topic: string; room: number };

function shown(name: string): string {
  return /^[\p{L}\p{N}_]+( [\p{L}\p{N}_]+)*$/u.test(name) ? name : JSON.stringify(name);
}

function entriesOf(dataset: StoredDataset): Entry[] {
  const { tables, meanings } = dataset;
  return tables.flatMap((table) => {
    const factsOf = columnFacts(dataset, table);
    return table.columns.map((column) => {
      const isHere = (ref: ColumnRef): boolean => sameColumn(ref, { table: table.name, column: column.name });
      // A synonym with a value records a pick, so only those of columns are told.
      const words = meanings.synonyms.filter((synonym) => isHere(synonym) && synonym.value === undefined);
      const details = [
        meanings.descriptions.find(isHere)?.text,
        ...factsOf(column),
        words.length > 0 && `also called ${words.map(({ word }) => word).join(", ")}`,
        meanings.sharedLabels.some(isHere) && labelsText(column),
      ];
      return { table, column, detail: details.filter(Boolean).join("; ") };
    });
  });
}

/**
 * Names only: the values in a metric's or a default filter may have been picked from the data. And only today's names:
 * a correction or a reshaping can turn a header or a sheet's name into a cell.
 */
function meaningLines(dataset: StoredDataset): string[] {
  const { tables, meanings } = dataset;
  const { metrics, relations, defaultFilters, fiscalYearStart } = meanings;
  const exists = ({ table, column }: { table: string; column?: string }): boolean =>
    tables.some(({ name, columns }) => name === table && (!column || columns.some((one) => one.name === column)));
  const path = ({ table, column }: ColumnRef): string => `${shown(table)}.${shown(column)}`;
  return [
    ...relations
      .filter(({ from, to }) => exists(from) && exists(to))
      .map((relation) => {
        const others = keyColumns(relation)
          .slice(1)
          .filter((pair) => pair.every(exists));
        const more = others.map(([from, to]) => `, with ${shown(from.column)} = ${shown(to.column)}`).join("");
        return `${path(relation.from)} refers to ${path(relation.to)}${more}; query joins them by itself.`;
      }),
    ...meanings.sideBySide.flatMap(({ left, right, on }) => {
      const pairs = on.map((pair) => [
        { table: left, column: pair.left },
        { table: right, column: pair.right },
      ]);
      if (!pairs.flat().every(exists)) return [];
      const shared = pairs.map((pair) => pair.map(path).join(" = ")).join(", ");
      return `One plan can take measures of both ${shown(left)} and ${shown(right)}, by ${shared}.`;
    }),
    ...scaledTables(dataset)
      .filter(exists)
      .map(({ table, factor }) => `Amounts in ${shown(table)} are in units of ${factor}.`),
    ...tables.flatMap(({ name, cleaning }) => {
      const kinds = unique(stepsOn(cleaning?.steps).map(({ op }) => op));
      return kinds[0] ? `${shown(name)} is already cleaned by: ${kinds.join(", ")}.` : [];
    }),
    ...(fiscalYearStart > 1 ? [`The fiscal year starts in month ${fiscalYearStart}.`] : []),
    ...metrics
      .filter(exists)
      .map(({ name, table }) => `Metric of ${shown(table)}: ${JSON.stringify({ fn: "metric", column: name })}`),
    ...defaultFilters.filter(exists).map(({ table, filters }) => {
      const columns = filters.flatMap(({ column }) => (exists({ table, column }) ? shown(column) : [])).join(", ");
      return `${shown(table)} has a default filter on ${columns || "other columns"}; allRows drops it.`;
    }),
  ];
}

function detailLine({ column, detail }: Entry): string {
  return `- ${shown(column.name)}: ${detail}`;
}

/** In the table's own order, so that the text is the same from question to question. */
function tableLines(table: TableSchema, { named, detailed = [] }: Selection): string[] {
  const kept = new Set(named.map(({ column }) => column));
  const columns = table.columns.filter((column) => kept.has(column));
  if (columns.length === 0) return [];
  const details = new Map(detailed.map((entry) => [entry.column, detailLine(entry)]));
  const missing = table.columns.length - columns.length;
  const ofType = (type: string): string[] =>
    columns.flatMap((column) => (column.type === type ? shown(column.name) : []));
  return [
    `Table ${shown(table.name)}, ${table.saved ? "a saved result" : `${table.rowCount} rows`}${missing ? `, ${missing} columns not listed` : ""}`,
    ...unique(columns.map(({ type }) => type)).map((type) => `${type}: ${ofType(type).join(", ")}`),
    ...columns.flatMap((column) => details.get(column) ?? []),
  ];
}

function textOf({ tables }: StoredDataset, selected: Selection): string {
  return [...tables.flatMap((table) => tableLines(table, selected)), ...(selected.meanings ?? []).toSorted()].join(
    "\n",
  );
}

function ranked(dataset: StoredDataset, topic: string): Entry[] {
  const wordsOf = ({ table, column, detail }: Entry): string => `${table.name} ${column.name} ${detail}`;
  const entries = byRelevance(entriesOf(dataset), wordsOf, topic);
  const lowered = topic.toLowerCase();
  const isNamed = ({ column }: Entry): boolean => lowered.includes(column.name.toLowerCase());
  return [...entries.filter(isNamed), ...entries.filter((entry) => !isNamed(entry))];
}

function namesFitting(entries: Entry[], room: number): Entry[] {
  const tables = new Set<TableSchema>();
  return fitting(entries, room, ({ table, column }) => {
    const heading = tables.has(table) ? 0 : bytesOf(table.name) + TABLE_OVERHEAD_BYTES;
    tables.add(table);
    return heading + bytesOf(shown(column.name));
  });
}

/** Names come before details, and what is nearest to `topic` before the rest. */
function selection(dataset: StoredDataset, { topic, room }: Limit): Selection {
  const entries = ranked(dataset, topic);
  const names = bytesOfNames(dataset);
  // Where names must go anyway, the details of the nearest columns are worth more than the farthest names.
  const forNames = room - Math.min(room * 0.2, bytesOf(schemaText(dataset)) - names);
  const named = names <= room ? entries : namesFitting(entries, forNames);
  const left = room - bytesOf(textOf(dataset, { named }));
  const meanings = fitting(byRelevance(meaningLines(dataset), String, topic), left / 2);
  const described = named.filter(({ detail }) => detail);
  const detailed = fitting(described, left - bytesOf(meanings), (entry) => bytesOf(detailLine(entry)));
  return { named, detailed, meanings };
}

export function columnCount({ tables }: StoredDataset): number {
  return tables.reduce((sum, { columns }) => sum + columns.length, 0);
}

export function bytesOfNames(dataset: StoredDataset): number {
  return bytesOf(textOf(dataset, { named: entriesOf(dataset) }));
}

/** The whole schema, or as much of it as keeps to `limit`. */
export function schemaText(dataset: StoredDataset, limit?: Limit): string {
  if (limit) return textOf(dataset, selection(dataset, limit));
  const named = entriesOf(dataset);
  return textOf(dataset, { named, detailed: named.filter(({ detail }) => detail), meanings: meaningLines(dataset) });
}

/** A page of the whole schema, for a model that was shown only part of it. */
export function findColumns(
  dataset: StoredDataset,
  { search = "", page = 1 }: { search?: string; page?: number },
): string {
  const lineOf = ({ table, column, detail }: Entry): string =>
    `${shown(table.name)}.${shown(column.name)} (${column.type}) ${detail}`.trim();
  let rest = [...ranked(dataset, search).map(lineOf), ...meaningLines(dataset)];
  let lines: string[] = [];
  for (let count = 0; count < page && lines.length + rest.length > 0; count++) {
    lines = rest.slice(0, Math.max(1, fitting(rest, PAGE_BYTES).length));
    rest = rest.slice(lines.length);
  }
  return [...lines, rest.length > 0 ? `${rest.length} more from page ${page + 1}.` : "No more."].join("\n");
}
