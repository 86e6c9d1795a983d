import type { Cell } from "@/lib/engines/engine";
import type { Message } from "@/lib/present/messages";
import { type Field, mayBeBlank } from "@/lib/query/bind/field";
import type { ResolvedMeasure } from "@/lib/query/resolve/measure";
import { call, countRows, type Expr, isBlank, keyOf, notBlank } from "@/lib/tree/expr";
import { limit, type Rel, summarise } from "@/lib/tree/rel";
import type { Moments } from "../stats/moments";
import { blankNotes } from "./present";
import type { Study } from "./study";

/** Reads one figure from a row; a blank is 0. */
export type Reader = (row: Cell[]) => number;
export type Select = { items: Expr[]; cell(aggregate: Expr): (row: Cell[]) => Cell; number(aggregate: Expr): Reader };

/** A select list in which each expression is computed once, however many figures need it. */
export function newSelect(): Select {
  const places = new Map<string, number>();
  const items: Expr[] = [];
  function cell(aggregate: Expr): (row: Cell[]) => Cell {
    const place = places.get(keyOf(aggregate)) ?? items.push(aggregate) - 1;
    places.set(keyOf(aggregate), place);
    return (row) => row[place] ?? null;
  }
  function number(aggregate: Expr): Reader {
    const read = cell(aggregate);
    return (row) => Number(read(row));
  }
  return { items, cell, number };
}

/** PostgreSQL takes at most 1,664 items in a select list. */
const MOST_ITEMS = 1500;

/** The one row of a list of aggregates. */
export async function aggregateRow({ ask }: Study, { items }: Select, rows: Rel): Promise<Cell[]> {
  const row: Cell[] = [];
  for (let from = 0; from < items.length; from += MOST_ITEMS) {
    const [part = []] = await ask(summarise(rows, [], items.slice(from, from + MOST_ITEMS)));
    row.push(...part);
  }
  return row;
}

/** Some aggregates of the study's rows, or of those among them that meet `where`. */
export async function figuresOf(study: Study, aggregates: Expr[], ...where: Expr[]): Promise<number[]> {
  const select = newSelect();
  const readers = aggregates.map(select.number);
  const row = await aggregateRow(study, select, study.population.rows(...where));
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
    { field: time, test: isBlank(time) },
    ...(field ? [{ field, test: call("and", isBlank(field), during) }] : []),
  ].filter((one) => mayBeBlank(study.context.dataset, study.scope.table, one.field));
  const counts = await figuresOf(
    study,
    tests.map(({ test }) => countRows(test)),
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
  { keys, select, where = [], most }: { keys: Expr[]; select: Select; where?: Expr[]; most: number },
): Promise<{ key: Cell[]; row: Cell[] }[]> {
  const rows = await ask(
    limit(summarise(population.rows(...where), keys, select.items), keys.length > 0 ? most + 1 : undefined),
  );
  return rows
    .map((row) => ({ key: row.slice(0, keys.length), row: row.slice(keys.length) }))
    .sort((a, b) => compareKeys(a.key, b.key));
}

/** A spread this small beside the mean is rounding, in a column that never varies. */
const ROUNDING = 1e-13;

/** Adds the moments of some doubles, which must be blank in the same rows. */
export function selectMoments(select: Select, variables: Expr[]): (row: Cell[]) => Moments {
  const count = select.number(call("count", ...variables.slice(0, 1)));
  const readMeans = variables.map((variable) => select.number(call("avg", variable)));
  const covariance = (a: Expr, b: Expr): Expr =>
    a === b ? call("var_pop", a) : call("covar_pop", ...variables.filter((one) => one === a || one === b));
  const covariances = variables.map((a) => variables.map((b) => select.number(covariance(a, b))));
  return (row) => {
    const n = count(row);
    const means = readMeans.map((read) => read(row));
    const varies = means.map((mean, at) => (covariances[at]?.[at]?.(row) ?? 0) > (ROUNDING * mean) ** 2);
    const products = covariances.map((line, a) => line.map((read, b) => (varies[a] && varies[b] ? n * read(row) : 0)));
    return { n, means, products };
  };
}
