import { appError, badInput } from "@/lib/base/errors";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import type { Cell, Engine } from "@/lib/engines/engine";
import { withFlags } from "@/lib/engines/to-cell";
import { isNumeric } from "@/lib/present/column-kind";
import type { Locale } from "@/lib/present/locale";
import { msg } from "@/lib/present/messages";
import { placeAmong, type Sort, sortRows } from "@/lib/present/sort-rows";
import { inLabelOrder } from "@/lib/query/lower/selection";
import { sandboxEngine } from "@/lib/sandbox/engine";
import { dialectOf } from "@/lib/sql/dialects";
import { printSql } from "@/lib/sql/print";
import { column } from "@/lib/tree/expr";
import { limit as first, type Rel, sort as sorted } from "@/lib/tree/rel";
import { exactRows, type StoredResult } from "./result";

export type PageRequest = { offset: number; limit: number; sort?: string; desc?: boolean };

/** The engine that gives the result's rows again, as long as they would be the same rows. */
function engineOf({ call, sandboxed, dataVersion, ownerId }: StoredResult, dataset: StoredDataset): Engine {
  if (dataVersion !== dataset.version) throw appError(409, msg("result-outdated"));
  return sandboxed || call.tool === "run_sql" ? sandboxEngine(dataset, ownerId) : engineFor(dataset);
}

function isWhole(result: StoredResult): boolean {
  return exactRows(result).length >= result.rowCount;
}

function placeOf({ columns }: StoredResult, name?: string): number {
  const names = columns.map((column) => column.name);
  const at = name === undefined ? -1 : names.indexOf(name);
  if (name !== undefined && at < 0) throw badInput(msg("no-such-column", { name, nearest: names.slice(0, 20) }));
  return at;
}

/** Every row of a result, in batches: in its own order, or as the page shows it when it is sorted. */
export async function* allRows(
  result: StoredResult,
  dataset: StoredDataset,
  signal?: AbortSignal,
  sort?: Sort & { locale: Locale },
): AsyncIterable<Cell[][]> {
  const at = placeOf(result, sort?.column);
  if (isWhole(result)) {
    yield sort ? sortRows(result.rows, result.columns, sort, sort.locale) : result.rows;
    return;
  }
  const engine = engineOf(result, dataset);
  const sql = sort ? sortedSql(result, dataset, at, { desc: sort.desc }) : result.sql;
  for await (const rows of engine.stream(sql, signal)) yield withFlags(rows, result.columns);
}

/** As the engines sort: text by code point, and blanks last either way. */
function sortedRows({ rows, columns }: StoredResult, at: number, desc: boolean): Cell[][] {
  const numeric = isNumeric(columns[at] ?? { type: "text" });
  const labels = columns[at]?.labels;
  // An integer past 2^53 is a string.
  const keyOf = (cell: Cell): Cell | bigint => (numeric && typeof cell === "string" ? BigInt(cell) : cell);
  return rows.toSorted((first, second) => {
    const [a = null, b = null] = [first, second].map((row) => keyOf(row[at] ?? null));
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const byLabel = labels ? placeAmong(labels, String(a)) - placeAmong(labels, String(b)) : 0;
    return (byLabel || Number(a > b) - Number(a < b)) * (desc ? -1 : 1);
  });
}

function sortedSql(
  { sql, columns }: StoredResult,
  dataset: StoredDataset,
  at: number,
  { desc, limit, offset }: Partial<PageRequest>,
): string {
  const rows: Rel = { kind: "sql", text: sql, tables: [], columns: columns.map((one) => column(one.name, one)) };
  // The other columns break ties, so that no row is on two pages.
  const terms = rows.columns.map((by, place) => ({ by, desc: place === at && desc }));
  return printSql(
    first(
      sorted(rows, [...terms.splice(at, 1).flatMap((term) => inLabelOrder(term, columns[at]?.labels)), ...terms]),
      limit,
      offset,
    ),
    dialectOf(dataset.source.kind),
    dataset.tables,
  );
}

function pageSql(result: StoredResult, dataset: StoredDataset, at: number, request: PageRequest): string {
  if (at >= 0) return sortedSql(result, dataset, at, request);
  const [{ sql }, dialect] = [result, dialectOf(dataset.source.kind)];
  const cut = dialect.limit(request.limit, request.offset);
  return dialect.dropsInnerOrder && !/\blimit \d+$/.test(sql)
    ? `${sql}\n${cut}`
    : `select * from (\n${sql}\n) as whole ${cut}`;
}

/** Some rows of a result, in its own order or sorted by one of its columns. */
export async function pageOfRows(
  result: StoredResult,
  dataset: StoredDataset,
  request: PageRequest,
  signal?: AbortSignal,
): Promise<Cell[][]> {
  const { offset, limit, sort, desc = false } = request;
  const at = placeOf(result, sort);
  if (offset >= result.rowCount) return [];
  if (isWhole(result) || (at < 0 && offset + limit <= exactRows(result).length)) {
    return (at < 0 ? result.rows : sortedRows(result, at, desc)).slice(offset, offset + limit);
  }
  const engine = engineOf(result, dataset);
  return withFlags((await engine.run(pageSql(result, dataset, at, request), signal)).rows, result.columns);
}
