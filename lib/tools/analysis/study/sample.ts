import type { Cell } from "@/lib/engines/engine";
import { primeFrom } from "@/lib/query/run/drawing";
import type { Field } from "@/lib/query/scope/field";
import { positionSql } from "@/lib/query/scope/scope";
import type { Study } from "./study";

const MOST_LISTED = 10_000;

/** About `wanted` evenly spaced rows of the `rows` that meet the conditions, or all of them if they are no more. */
export async function sampleRows(
  { scope, population, context }: Study,
  { values, where = [], rows, wanted }: { values: string[]; where?: string[]; rows: number; wanted: number },
): Promise<Cell[][]> {
  const step = primeFrom(Math.max(1, Math.ceil(rows / wanted)));
  const position = positionSql(scope);
  const numbered = values
    .map((value, at) => `${value} as v${at}`)
    .concat(`${position ?? "row_number() over ()"} as place`);
  const places = Math.ceil(scope.table.rowCount / step);
  // DuckDB finds a short list of places about three times as fast as it divides them all. Places may have
  // gaps, so the list runs past the row count.
  const listed = position && step > 1 && places <= MOST_LISTED;
  const picked = listed ? `place in (select range * ${step} from range(${2 * places}))` : `place % ${step} = 0`;
  const sql = `select ${values.map((_, at) => `v${at}`).join(", ")}
from (select ${numbered.join(", ")} ${population.source(...where)}) numbered
where ${picked} order by place limit ${2 * wanted}`;
  return (await context.engine.run(sql, context.signal)).rows;
}

/** The points that the import kept, where the study is of all rows and they hold these fields. */
export function keptPoints({ scope, population, context }: Study, fields: Field[]): Cell[][] | undefined {
  const { name } = scope.table;
  const points = context.dataset.tables.find((table) => table.name === name)?.points;
  if (!points || population.where) return undefined;
  const places = fields.map(({ origin }) => (origin?.table === name ? points.of.indexOf(origin.column) : -1));
  return places.includes(-1) ? undefined : points.rows.map((row) => places.map((at) => row[at] ?? null));
}
