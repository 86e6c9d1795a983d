import { quoteText } from "@/lib/engines/sql-text";
import { isYear } from "../layout/cell-kind";
import { findTotals, type Sums, type Suspect } from "../layout/totals";
import { TOTAL_LABEL } from "../layout/words";
import { isFigure, namesCodes } from "../types/reading";
import { parseOdd } from "./odd-cells";
import { type Loaded, type LoadedColumn, ODD } from "./typed-table";

const MOST_FIGURES = 16;
const MOST_LABELS = 6;
const MOST_SUSPECTS = 500_000;

/** SQL for a row's label if it speaks of a total, '' if it has figures and nothing else, and otherwise null. */
function suspicionSql(columns: LoadedColumn[]): string {
  const texts = columns.filter(({ reading }) => reading.type === "text" && reading.infallible).slice(0, MOST_LABELS);
  const labelled = [...texts.map(({ sql }) => sql), ODD].map(
    (cell) => `when regexp_matches(${cell}, ${quoteText(TOTAL_LABEL)}, 'i') then ${cell}`,
  );
  const others = columns.filter((column) => !isFigure(column.reading)).map(({ sql }) => `${sql} is null`);
  const named = texts.length > 0 || columns.some(({ reading }) => reading.type.startsWith("date"));
  return `case ${labelled.join(" ")} ${named ? `when ${others.join(" and ")} then ''` : ""} end`;
}

/** The rowids of total rows, and of rows that only say that they are. A table with no suspect among its `telltale` rows has none. */
export async function totalRows(
  { shop, table, columns }: Loaded,
  telltale: string,
): Promise<{ totals: number[]; doubtful: number[] }> {
  const none = { totals: [], doubtful: [] };
  const numeric = columns
    .filter((column) => isFigure(column.reading) && !namesCodes(column.sql))
    .slice(0, MOST_FIGURES);
  if (numeric.length === 0) return none;
  const suspicion = suspicionSql(columns);
  const [any] = await shop.row(`select count(${suspicion}) from ${table} where ${telltale}`);
  if (!any) return none;
  // A year, or a figure that never changes, agrees with its neighbours whatever the row is.
  const varies = await shop.row(`select ${numeric.map(({ sql }) => `min(${sql}) < max(${sql})`)} from ${table}`);
  const telling = numeric.filter(({ evidence }, index) => varies[index] && !evidence.every(isYear));
  const figures = telling.length > 0 ? telling : numeric;

  // Each suspect opens a segment, which holds it and the plain rows after it.
  const own = figures.map((_, index) => `max(f${index}) filter (label is not null)::double`);
  const sums = figures.map((_, index) => `coalesce(fsum(f${index}) filter (label is null), 0)`);
  const { rows } = await shop.run(`
    select min(id), max(label), count(*) filter (label is null), ${own}, ${sums} from (
      select *, count(label) over (rows unbounded preceding) as segment
      from (select rowid as id, ${suspicion} as label, ${figures.map(({ sql }, index) => `${sql} as f${index}`)} from ${table}))
    group by segment order by segment limit ${MOST_SUSPECTS + 1}`);
  if (rows.length > MOST_SUSPECTS) return none;
  let leading: Sums = { rows: 0, sums: figures.map(() => 0) };
  const suspects: Suspect[] = [];
  for (const [rowid, label, count, ...numbers] of rows) {
    const following = { rows: Number(count), sums: numbers.slice(figures.length) as number[] };
    const text = /^\d+:".*\n$/s.test(String(label)) ? parseOdd(label)[0]?.text : String(label);
    if (label === null) leading = following;
    else
      suspects.push({
        rowid: Number(rowid),
        label: text || undefined,
        figures: numbers.slice(0, figures.length) as number[],
        following,
      });
  }
  return findTotals(leading, suspects);
}
