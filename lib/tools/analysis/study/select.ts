import type { Cell } from "@/lib/engines/engine";
import type { Message } from "@/lib/present/messages";
import { countSql } from "@/lib/query/grouping/aggregates";
import type { ResolvedMeasure } from "@/lib/query/grouping/measures";
import { type Field, mayBeBlank } from "@/lib/query/scope/field";
import type { Moments } from "../stats/moments";
import { blankNotes } from "./present";
import { notBlank, type Study } from "./study";

/** Reads one figure from a row; a blank is 0. */
export type Reader = (row: Cell[]) => number;
export type Select = { items: string[]; cell(sql: string): (row: Cell[]) => Cell; number(sql: string): Reader };

/** A select list in which each expression is computed once, however many figures need it. */
export function newSelect(): Select {
  const places = new Map<string, number>();
  const items: string[] = [];
  function cell(sql: string): (row: Cell[]) => Cell {
    const place = places.get(sql) ?? items.push(sql) - 1;
    places.set(sql, place);
    return (row) => row[place] ?? null;
  }
  function number(sql: string): Reader {
    const read = cell(sql);
    return (row) => Number(read(row));
  }
  return { items, cell, number };
}

/** PostgreSQL takes at most 1,664 items in a select list. */
const MOST_ITEMS = 1500;

/** The one row of a list of aggregates. */
export async function aggregateRow({ ask }: Study, { items }: Select, source: string): Promise<Cell[]> {
  const row: Cell[] = [];
  for (let from = 0; from < items.length; from += MOST_ITEMS) {
    const [part = []] = await ask(`select ${items.slice(from, from + MOST_ITEMS).join(",\n  ")}\n${source}`);
    row.push(...part);
  }
  return row;
}

/** Some aggregates of the study's rows, or of those among them that meet `where`. */
export async function figuresOf(study: Study, aggregates: string[], ...where: string[]): Promise<number[]> {
  const select = newSelect();
  const readers = aggregates.map(select.number);
  const row = await aggregateRow(study, select, study.population.source(...where));
  return readers.map((read) => read(row));
}

/** Counts the rows that a figure over time leaves out: those with no date, and those in `during` with no value. */
export async function blankNotesOver(
  study: Study,
  time: Field,
  { field }: ResolvedMeasure,
  during = notBlank(time),
): Promise<Message[]> {
  const tests = [
    { field: time, test: `${time.sql} is null` },
    ...(field ? [{ field, test: `${field.sql} is null and ${during}` }] : []),
  ].filter((one) => mayBeBlank(study.context.dataset, study.scope.table, one.field));
  const counts = await figuresOf(
    study,
    tests.map(({ test }) => countSql(test)),
  );
  return tests.flatMap((one, at) => blankNotes(one.field.name, counts[at] ?? 0));
}

/** Blanks last. Sorted here, since each engine would follow its own collation. */
function compareKeys(a: Cell[], b: Cell[]): number {
  const at = a.findIndex((cell, index) => cell !== b[index]);
  const [left = null, right = null] = [a[at], b[at]];
  if (left === null || right === null) return Number(left === null) - Number(right === null);
  return left < right ? -1 : 1;
}

/** A row for each group, in the order of its keys, and one more than `most` if there are too many. */
export async function groupedRows(
  { ask, population }: Study,
  { keys, select, where = [], most }: { keys: string[]; select: Select; where?: string[]; most: number },
): Promise<{ key: Cell[]; row: Cell[] }[]> {
  const list = [...keys, ...select.items].join(",\n  ");
  const tail = keys.length > 0 ? `\ngroup by ${keys.map((_, at) => at + 1).join(", ")}\nlimit ${most + 1}` : "";
  const rows = await ask(`select ${list}\n${population.source(...where)}${tail}`);
  return rows
    .map((row) => ({ key: row.slice(0, keys.length), row: row.slice(keys.length) }))
    .sort((a, b) => compareKeys(a.key, b.key));
}

/** A spread this small beside the mean is rounding, in a column that never varies. */
const ROUNDING = 1e-13;

/** Adds the moments of some doubles, which must be blank in the same rows. */
export function selectMoments(select: Select, variables: string[]): (row: Cell[]) => Moments {
  const count = select.number(`count(${variables[0]})`);
  const readMeans = variables.map((variable) => select.number(`avg(${variable})`));
  const covariance = (a: string, b: string): string =>
    a === b ? `var_pop(${a})` : `covar_pop(${[a, b].sort().join(", ")})`;
  const covariances = variables.map((a) => variables.map((b) => select.number(covariance(a, b))));
  return (row) => {
    const n = count(row);
    const means = readMeans.map((read) => read(row));
    const varies = means.map((mean, at) => (covariances[at]?.[at]?.(row) ?? 0) > (ROUNDING * mean) ** 2);
    const products = covariances.map((line, a) => line.map((read, b) => (varies[a] && varies[b] ? n * read(row) : 0)));
    return { n, means, products };
  };
}
