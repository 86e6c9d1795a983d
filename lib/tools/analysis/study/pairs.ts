import type { Cell } from "@/lib/engines/engine";
import { type Field, mayBeBlank } from "@/lib/query/bind/field";
import { call, countRows, type Expr, notBlank, onlyIf, windowed } from "@/lib/tree/expr";
import { define, derive } from "@/lib/tree/rel";
import type { Moments } from "../stats/moments";
import { aggregateRow, newSelect, type Select, selectMoments } from "./select";
import { asDouble, type Study } from "./study";

export type Pair = readonly [x: Field, y: Field];

/** Plain sums keep about ten digits while the spread is at least this share of the sum of squares. */
const LEAST_SPREAD = 1e-4;

/** Each of two columns, blank where the other is. */
function together(study: Study, [x, y]: Pair): [Expr, Expr] {
  const beside = (field: Field, other: Field): Expr =>
    onlyIf(mayBeBlank(study.context.dataset, study.scope.table, other) ? notBlank(other) : undefined, asDouble(field));
  return [beside(x, y), beside(y, x)];
}

/** Moments from plain sums, which are quicker than an engine's own. It backs out where they would lose digits. */
function selectSums(select: Select, [x, y]: [Expr, Expr]): (row: Cell[]) => Moments | undefined {
  const terms = [x, y, call("multiply", x, x), call("multiply", y, y), call("multiply", x, y)];
  const readers = [call("count", x), ...terms.map((term) => call("sum", term))].map(select.number);
  return (row) => {
    const [n = 0, sumX = 0, sumY = 0, xx = 0, yy = 0, xy = 0] = readers.map((read) => read(row));
    const [ofX, ofY, ofBoth] = [xx - (sumX * sumX) / n, yy - (sumY * sumY) / n, xy - (sumX * sumY) / n];
    if (!(ofX > LEAST_SPREAD * xx && ofY > LEAST_SPREAD * yy)) return undefined;
    return {
      n,
      means: [sumX / n, sumY / n],
      products: [
        [ofX, ofBoth],
        [ofBoth, ofY],
      ],
    };
  };
}

/** The moments of each pair over the rows where both are filled, and the number of rows in all. */
export async function pairMoments(study: Study, pairs: Pair[]): Promise<{ rows: number; moments: Moments[] }> {
  const source = study.population.rows();
  const variables = pairs.map((pair) => together(study, pair));
  const sums = newSelect();
  const count = sums.number(countRows());
  const quick = variables.map((pair) => ({ pair, read: selectSums(sums, pair) }));
  const row = await aggregateRow(study, sums, source);

  const careful = newSelect();
  const readers = quick.map(({ pair, read }) => {
    const moments = read(row);
    return moments ? () => moments : selectMoments(careful, pair);
  });
  const carefulRow = await aggregateRow(study, careful, source);
  return { rows: count(row), moments: readers.map((read) => read(carefulRow)) };
}

/** The moments of each pair's ranks, over the rows where all of `fields` are filled. Ties share their mean rank. */
export async function rankMoments(study: Study, fields: Field[], pairs: Pair[]): Promise<Moments[]> {
  // Twice the mean rank, from one sort: the first place of the ties plus their last.
  const ranks = fields.map((by) => {
    const over = { order: [{ by }] };
    return define(asDouble(call("add", windowed(call("rank"), over), windowed(countRows(), over))), "rank");
  });
  const source = derive(study.population.rows(...fields.map(notBlank)), ranks);
  const select = newSelect();
  const readers = pairs.map((pair) =>
    selectMoments(
      select,
      pair.flatMap((field) => ranks[fields.indexOf(field)]?.column ?? []),
    ),
  );
  const row = await aggregateRow(study, select, source);
  return readers.map((read) => read(row));
}

export function pairsOf(fields: Field[]): Pair[] {
  return fields.flatMap((x, at) => fields.slice(at + 1).map((y) => [x, y] as const));
}
