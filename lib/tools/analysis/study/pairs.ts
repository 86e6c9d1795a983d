import { unique } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { exactProfileOf, type Field, mayBeBlank } from "@/lib/query/scope/field";
import type { Moments } from "../stats/moments";
import { aggregateRow, newSelect, type Reader, type Select, selectMoments } from "./select";
import { asDouble, notBlank, type Study } from "./study";

export type Pair = readonly [x: Field, y: Field];

/** Plain sums keep about ten digits while the spread is at least this share of the sum of squares. */
const LEAST_SPREAD = 1e-4;

/** Each of two columns, blank where the other is. */
function together(study: Study, [x, y]: Pair): [string, string] {
  const beside = (field: Field, other: Field): string =>
    mayBeBlank(study.context.dataset, study.scope.table, other)
      ? `case when ${notBlank(other)} then ${asDouble(field)} end`
      : asDouble(field);
  return [beside(x, y), beside(y, x)];
}

/** The sums over a whole table that its profiles already hold, by the term that is added. */
function profiledSums({ scope, population, context }: Study, fields: Field[]): Map<string, number> {
  const known = new Map<string, number>();
  const own = population.where ? [] : fields.filter(({ table }) => table === scope.table.name);
  const terms = new Map<string, string>();
  for (const field of own) {
    const profile = exactProfileOf(context.dataset, field);
    if (!profile) continue;
    terms.set(field.name, asDouble(field));
    if (profile.sum !== undefined) known.set(asDouble(field), profile.sum);
  }
  for (const { x, y, sum } of context.dataset.tables.find(({ name }) => name === scope.table.name)?.products ?? []) {
    const [first, second] = [terms.get(x), terms.get(y)];
    if (first && second) known.set(`${first} * ${second}`, sum).set(`${second} * ${first}`, sum);
  }
  return known;
}

/** Moments from plain sums, which are quicker than an engine's own. It backs out where they would lose digits. */
function selectSums(
  select: Select,
  [x, y]: [string, string],
  known: Map<string, number>,
): (row: Cell[]) => Moments | undefined {
  const sum = (term: string): Reader => {
    const value = known.get(term);
    return value === undefined ? select.number(`sum(${term})`) : () => value;
  };
  const readers = [select.number(`count(${x})`), ...[x, y, `${x} * ${x}`, `${y} * ${y}`, `${x} * ${y}`].map(sum)];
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
  const source = study.population.source();
  const variables = pairs.map((pair) => together(study, pair));
  const known = profiledSums(study, unique(pairs.flat()));
  const sums = newSelect();
  const count = sums.number("count(*)");
  const quick = variables.map((pair) => ({ pair, read: selectSums(sums, pair, known) }));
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
  const ranks = fields.map(({ sql }, at) => {
    const twice = `rank() over (order by ${sql}) + count(*) over (order by ${sql})`;
    return `${asDouble({ sql: twice, type: "integer" })} as r${at}`;
  });
  const source = `from (select ${ranks.join(",\n  ")}\n${study.population.source(...fields.map(notBlank))}) ranks`;
  const select = newSelect();
  const readers = pairs.map((pair) =>
    selectMoments(
      select,
      pair.map((field) => `r${fields.indexOf(field)}`),
    ),
  );
  const row = await aggregateRow(study, select, source);
  return readers.map((read) => read(row));
}

export function pairsOf(fields: Field[]): Pair[] {
  return fields.flatMap((x, at) => fields.slice(at + 1).map((y) => [x, y] as const));
}
