import type { Cell } from "@/lib/engines/engine";

type Run = (sql: string) => Promise<Cell[][]>;

/** Below this many rows, DuckDB's own percentile is as quick. */
export const PERCENTILE_SHORTCUT_ROWS = 1_000_000;
const SAMPLED_ROWS = 100_000;
const MOST_IN_BAND = 1_000_000;

/**
 * An exact percentile of a large DuckDB table, without holding its column in memory: a sample brackets the answer, one
 * scan counts the values below the bracket, and another sorts only those inside it. Gives nothing where the sample
 * misled, as it can on sorted data; the plain aggregate is then the way.
 */
export async function exactPercentile(
  run: Run,
  { table, rowCount, value, fraction }: { table: string; rowCount: number; value: string; fraction: number },
): Promise<number | undefined> {
  const percent = Math.min(100, (100 * SAMPLED_ROWS) / rowCount).toFixed(4);
  // Four standard errors of a rank in the sample.
  const margin = 2 / Math.sqrt(SAMPLED_ROWS);
  const edges = [Math.max(0, fraction - margin), Math.min(1, fraction + margin)].map(
    (at) => `quantile_disc(${value}, ${at})`,
  );
  const [[low, high] = []] = await run(
    `select ${edges.join(", ")} from ${table} tablesample system (${percent}%) repeatable (1)`,
  );
  if (typeof low !== "number" || typeof high !== "number") return undefined;

  // With an exponent, a literal is the very double that was read.
  const [from, to] = [low, high].map((edge) => (Number.isSafeInteger(edge) ? edge : edge.toExponential()));
  const band = `from ${table} where ${value} between ${from} and ${to}`;
  const [[count, below] = []] = await run(`select count(${value}), count_if(${value} < ${from}) from ${table}`);
  const rank = fraction * (Number(count) - 1) - Number(below);
  if (rank < 0 || rank > MOST_IN_BAND) return undefined;
  const [[lower] = [], [upper] = []] = await run(
    `select ${value} ${band} order by 1 offset ${Math.floor(rank)} limit 2`,
  );
  const part = rank - Math.floor(rank);
  if (typeof lower !== "number") return undefined;
  if (part === 0) return lower;
  return typeof upper === "number" ? lower * (1 - part) + upper * part : undefined;
}
