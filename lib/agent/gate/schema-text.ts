import type { ColumnSchema, StoredDataset, TableSchema } from "@/lib/datasets/dataset";
import type { ColumnRef } from "@/lib/datasets/meanings";
import { bytesOf, fitting } from "./budget";
import { byRelevance } from "./relevance";
import { labelsText, sameColumn } from "./shared";

const PAGE_BYTES = 3000;
const TABLE_OVERHEAD_BYTES = 70;

/** `detail` is what the user wrote of the column, or chose to share. */
type Entry = { table: TableSchema; column: ColumnSchema; detail: string };
type SchemaText = { text: string; trimmed: boolean };

function shown(name: string): string {
  return /^[\p{L}\p{N}_]+( [\p{L}\p{N}_]+)*$/u.test(name) ? name : JSON.stringify(name);
}

function entriesOf({ tables, meanings }: StoredDataset): Entry[] {
  return tables.flatMap((table) =>
    table.columns.map((column) => {
      const isHere = (ref: ColumnRef): boolean => sameColumn(ref, { table: table.name, column: column.name });
      // A synonym with a value records a pick, so only those of columns are told.
      const words = meanings.synonyms.filter((synonym) => isHere(synonym) && synonym.value === undefined);
      const details = [
        meanings.descriptions.find(isHere)?.text,
        words.length > 0 && `also called ${words.map(({ word }) => word).join(", ")}`,
        meanings.sharedLabels.some(isHere) && labelsText(column),
      ];
      return { table, column, detail: details.filter(Boolean).join("; ") };
    }),
  );
}

/** Names only: the values in a metric's or a default filter may have been picked from the data. */
function meaningLines({ meanings: { metrics, relations, defaultFilters } }: StoredDataset): string[] {
  const path = ({ table, column }: ColumnRef): string => `${shown(table)}.${shown(column)}`;
  return [
    ...relations.map(({ from, to }) => `${path(from)} refers to ${path(to)}; query joins them by itself.`),
    ...metrics.map(({ name, table }) => `Metric of ${shown(table)}: ${JSON.stringify({ fn: "metric", column: name })}`),
    ...defaultFilters.map(({ table, filters }) => {
      const columns = filters.map(({ column }) => shown(column)).join(", ");
      return `${shown(table)} has a default filter on ${columns}; allRows drops it.`;
    }),
  ];
}

function detailLine({ column, detail }: Entry): string {
  return `- ${shown(column.name)}: ${detail}`;
}

function tableText(table: TableSchema, named: Entry[], detailed: Entry[]): string {
  const kept = new Set(named.map(({ column }) => column));
  const columns = table.columns.filter((column) => kept.has(column));
  const missing = table.columns.length - columns.length;
  const ofType = (type: string): string[] =>
    columns.flatMap((column) => (column.type === type ? shown(column.name) : []));
  return [
    `Table ${shown(table.name)}, ${table.rowCount} rows${missing ? `, ${missing} columns not listed` : ""}`,
    ...[...new Set(columns.map(({ type }) => type))].map((type) => `${type}: ${ofType(type).join(", ")}`),
    ...detailed.filter((entry) => entry.table === table).map(detailLine),
  ].join("\n");
}

function tablesText(named: Entry[], detailed: Entry[], tables: TableSchema[]): string[] {
  const used = new Set(named.map(({ table }) => table));
  return tables.filter((table) => used.has(table)).map((table) => tableText(table, named, detailed));
}

function ranked(dataset: StoredDataset, topic: string): Entry[] {
  const textOf = ({ table, column, detail }: Entry): string => `${table.name} ${column.name} ${detail}`;
  const entries = byRelevance(entriesOf(dataset), textOf, topic);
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

/** The schema in about `room` bytes. Names come before details, and what is nearest to `topic` before the rest. */
export function schemaText(dataset: StoredDataset, topic: string, room: number): SchemaText {
  const entries = ranked(dataset, topic);
  const allNamed = namesFitting(entries, room).length === entries.length;
  // Where names must go anyway, the details of the nearest columns are worth more than the farthest names.
  const named = allNamed ? entries : namesFitting(entries, room * 0.8);
  const allMeanings = byRelevance(meaningLines(dataset), String, topic);
  const left = room - bytesOf(tablesText(named, [], dataset.tables));
  const meanings = fitting(allMeanings, left / 2);
  const described = named.filter(({ detail }) => detail);
  const detailed = fitting(described, left - bytesOf(meanings), (entry) => bytesOf(detailLine(entry)));
  // In the table's own order, so that the text is the same from question to question.
  detailed.sort((a, b) => a.table.columns.indexOf(a.column) - b.table.columns.indexOf(b.column));
  return {
    text: [...tablesText(named, detailed, dataset.tables), ...meanings.sort()].join("\n"),
    trimmed: !allNamed || detailed.length < described.length || meanings.length < allMeanings.length,
  };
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
