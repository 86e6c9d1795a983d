import { chunks, sum } from "@/lib/base/lists";
import type { Cell, ColumnType, RunSql } from "@/lib/engines/engine";
import { quoteName } from "@/lib/sql/quote";
import type { Column } from "./dataset";

/** Unnesting more columns in one query costs more for each. */
export const UNNESTED_COLUMNS = 32;
const BINS = 20;
/** A histogram is only looked at, so past this many rows a sample of them draws it. */
const MOST_ROWS = 20_000;
const MOST_ROWS_IF_WIDE = 4000;
const MOST_SCANNED = 500_000;

/** A value's place on a line. */
function positionSql(type: ColumnType, value: string): string {
  // Halved, so that the span of any two doubles is a double.
  return type.startsWith("date") ? `epoch(${value}::timestamp)` : `${value}::double / 2`;
}

function boundSql({ type }: Column, cell: Cell): string {
  return positionSql(type, `'${cell}'`);
}

/** The clauses that follow a table's name to read about so many of its rows. */
function sampleSql(rowCount: number, wanted: number): string {
  // Blocks of rows are cheap to skip, and single rows spread the sample evenly.
  const blocks =
    rowCount > MOST_SCANNED
      ? `tablesample system (${((100 * MOST_SCANNED) / rowCount).toFixed(4)}%) repeatable (1)`
      : "";
  const step = Math.ceil(Math.min(rowCount, MOST_SCANNED) / wanted);
  return `${blocks} ${step > 1 ? `where hash(rowid) % ${step} = 0` : ""}`;
}

async function countBins(run: RunSql, sample: string, binned: Column[], rowCount: number): Promise<void> {
  const each = (sql: (column: Column) => string): string => `unnest([${binned.map(sql)}])`;
  const { rows } = await run(`
    select place, least(${BINS - 1}, floor((position - low) / (high - low) * ${BINS}))::integer, count(*) from (
      select unnest(range(${binned.length})) as place, ${each(({ name, type }) => positionSql(type, quoteName(name)))} as position,
        ${each((column) => boundSql(column, column.profile.min))} as low, ${each((column) => boundSql(column, column.profile.max))} as high
      from ${sample})
    where position is not null group by all`);
  const histograms = binned.map(() => Array.from({ length: BINS }, () => 0));
  for (const [place, bin, count] of rows) histograms[Number(place)]?.splice(Number(bin), 1, Number(count));
  for (const [place, { profile }] of binned.entries()) {
    const counts = histograms[place] ?? [];
    const scale = (rowCount - profile.blanks) / (sum(counts) || 1);
    profile.histogram = counts.map((count) => Math.round(count * scale));
  }
}

/** Gives each column of numbers or dates its `histogram`. */
export async function addHistograms(run: RunSql, table: string, columns: Column[], rowCount: number): Promise<void> {
  const binned = columns.filter(
    ({ type, profile }) => type !== "text" && type !== "boolean" && profile.min !== profile.max,
  );
  const sample = sampleSql(rowCount, binned.length > UNNESTED_COLUMNS ? MOST_ROWS_IF_WIDE : MOST_ROWS);
  for (const some of chunks(binned, UNNESTED_COLUMNS)) await countBins(run, `${table} ${sample}`, some, rowCount);
}
