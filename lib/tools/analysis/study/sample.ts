import type { Cell } from "@/lib/engines/engine";
import { quoteName } from "@/lib/engines/sql-text";
import type { Study } from "./study";

/** Rows often repeat in a cycle, which a prime step is unlikely to share. */
function primeFrom(least: number): number {
  for (let divisor = 2; divisor * divisor <= least; divisor++) if (least % divisor === 0) return primeFrom(least + 1);
  return least;
}

/** A row's place in its file, unless it has none or a column of the user's hides it. */
export function positionSql({ dialect: { rowPosition }, table }: Study["scope"]): string | undefined {
  const hidden = table.columns.some(({ name }) => name.toLowerCase() === rowPosition);
  return rowPosition && !hidden ? `${quoteName(table.name)}.${rowPosition}` : undefined;
}

/** About `wanted` evenly spaced rows of the `rows` that meet the conditions, or all of them if they are no more. */
export async function sampleRows(
  { scope, population, context }: Study,
  { values, where = [], rows, wanted }: { values: string[]; where?: string[]; rows: number; wanted: number },
): Promise<Cell[][]> {
  const step = primeFrom(Math.max(1, Math.ceil(rows / wanted)));
  const position = positionSql(scope) ?? "row_number() over ()";
  const named = values.map((value, at) => `${value} as v${at}`);
  const numbered = `select ${named.join(", ")}, ${position} as place ${population.source(...where)}`;
  const list = values.map((_, at) => `v${at}`).join(", ");
  const sql = `select ${list} from (${numbered}) numbered where place % ${step} = 0 limit ${2 * wanted}`;
  return (await context.engine.run(sql, context.signal)).rows;
}
