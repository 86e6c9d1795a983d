import type { Cell, ColumnType, Rows } from "@/lib/engines/engine";
import { quoteName } from "@/lib/engines/sql-text";
import type { Column } from "./dataset";

const BINS = 20;
/** A histogram is only looked at, so past this many rows a sample of them draws it. */
const MOST_ROWS = 20_000;
const MOST_SCANNED = 500_000;

/** A value's place on a line. */
function positionSql(type: ColumnType, value: string): string {
  // Halved, so that the span of any two doubles is a double.
  return type.startsWith("date") ? `epoch(${value}::timestamp)` : `${value}::double / 2`;
}

function countsSql({ name, type, profile }: Column): string {
  const at = (cell: Cell): string => positionSql(type, `'${cell}'`);
  const [value, low, high] = [positionSql(type, quoteName(name)), at(profile.min), at(profile.max)];
  const bin = `least(${BINS - 1}, floor((${value} - ${low}) / (${high} - ${low}) * ${BINS}))::utinyint`;
  return `to_json(histogram(${bin}) filter (${quoteName(name)} is not null))`;
}

/** Gives each column of numbers or dates its `histogram`. */
export async function addHistograms(
  run: (sql: string) => Promise<Rows>,
  table: string,
  columns: Column[],
  rowCount: number,
): Promise<void> {
  const binned = columns.filter(
    ({ type, profile }) => type !== "text" && type !== "boolean" && profile.min !== profile.max,
  );
  if (binned.length === 0) return;
  // Blocks of rows are cheap to skip, and single rows spread the sample evenly.
  const blocks =
    rowCount > MOST_SCANNED
      ? `tablesample system (${((100 * MOST_SCANNED) / rowCount).toFixed(4)}%) repeatable (1)`
      : "";
  const step = Math.ceil(Math.min(rowCount, MOST_SCANNED) / MOST_ROWS);
  const sample = `${blocks} ${step > 1 ? `where hash(rowid) % ${step} = 0` : ""}`;
  const [[seen, ...histograms] = []] = (await run(`select count(*), ${binned.map(countsSql)} from ${table} ${sample}`))
    .rows;
  for (const [index, { profile }] of binned.entries()) {
    const counts: Record<number, number> = JSON.parse(String(histograms[index])) ?? {};
    profile.histogram = Array.from({ length: BINS }, (_, bin) =>
      Math.round(((counts[bin] ?? 0) * rowCount) / (Number(seen) || 1)),
    );
  }
}
