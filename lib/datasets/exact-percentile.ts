import type { Cell } from "@/lib/engines/engine";

type Run = (sql: string) => Promise<Cell[][]>;

/** Below this many rows, DuckDB's own percentile is as quick. */
export const PERCENTILE_SHORTCUT_ROWS = 1_000_000;
const SAMPLED_ROWS = 100_000;
/** With values in fewer of the table's rows, holding them costs less than scanning twice more. */
const LEAST_SHARE = 0.3;
const MOST_IN_BAND = 1_000_000;

/** `source` gives `from … where …` with any further conditions; `rowCount` is that of its whole table. */
type Percentile = { source(...conditions: string[]): string; rowCount: number; value: string; fraction: number };

/**
 * An exact percentile of a large DuckDB table, without holding its column in memory: a sample brackets the answer, one
 * scan counts the values below the bracket, and another sorts only those inside it. Gives nothing where the sample
 * misled, as it can on sorted data; the plain aggregate is then the way.
 */
export async function exactPercentile(
  run: Run,
  { source, rowCount, value, fraction }: Percentile,
): Promise<number | undefined> {
  const percent = Math.min(100, (100 * SAMPLED_ROWS) / rowCount).toFixed(4);
  // Four standard errors of a rank in the sample.
  const margin = 2 / Math.sqrt(SAMPLED_ROWS);
  const edges = [Math.max(0, fraction - margin), Math.min(1, fraction + margin)].map(
    (at) => `quantile_disc(${value}, ${at})`,
  );
  const [[sampled, low, high] = []] = await run(
    `select count(${value}), ${edges.join(", ")} ${source()} using sample ${percent}% (system, 1)`,
  );
  if (Number(sampled) < LEAST_SHARE * SAMPLED_ROWS || typeof low !== "number" || typeof high !== "number")
    return undefined;

  // With an exponent, a literal is the very double that was read.
  const [from, to] = [low, high].map((edge) => (Number.isSafeInteger(edge) ? edge : edge.toExponential()));
  const band = source(`${value} between ${from} and ${to}`);
  const [[count, below] = []] = await run(`select count(${value}), count_if(${value} < ${from}) ${source()}`);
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
