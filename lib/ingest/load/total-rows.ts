import { groupBy } from "@/lib/base/lists";
import { isYear } from "../layout/cell-kind";
import { bearsOut, closesRun, findTotals, type Sums, type Suspect } from "../layout/totals";
import { mentionsTotal, saysOnlyTotal } from "../layout/words";
import { isFigure, namesCodes } from "../types/reading";
import { parseOdd } from "./odd-cells";
import { isDate, isPivoted, type Marks, marksOf } from "./row-marks";
import { among, type Loaded, type LoadedColumn, ODD, rowidsWhere } from "./typed-table";

const MOST_FIGURES = 16;
const MOST_CLOSING_LINES = 30;
const MOST_SUSPECTS = 500_000;
/** With more rows than this that lack their labels, lacking them is how the table writes some records. */
const MOST_BARE = 20_000;
/** A table that has totals shows some near its start or its end, so a long clean one is not searched. */
const TELLTALE_ROWS = 20_000;
/** So many rows without a label are each tried against so many rows above them. */
const RUNS = { most: 50, longest: 500 };
const NO_TOTALS: ReturnType<typeof findTotals> = { totals: [], doubtful: [], unlabelled: [] };

/** A year, or a figure that never changes, agrees with its neighbours whatever the row is. */
async function tellingFigures({ shop, table }: Loaded, numeric: LoadedColumn[]): Promise<string[]> {
  const varies = await shop.row(`select ${numeric.map(({ sql }) => `min(${sql}) < max(${sql})`)} from ${table}`);
  const telling = numeric.filter(({ evidence }, index) => varies[index] && !evidence.every(isYear));
  return (telling.length > 0 ? telling : numeric).map(({ sql }) => sql);
}

const labelOf = (cell: unknown): string | undefined =>
  (/^-?\d+:".*\n$/s.test(String(cell)) ? parseOdd(cell)[0]?.text : String(cell)) || undefined;

async function judgeSuspects(
  { shop, table }: Loaded,
  figures: string[],
  label: string,
): Promise<ReturnType<typeof findTotals>> {
  // Each suspect opens a segment, which holds it and the plain rows after it.
  const own = figures.map((_, index) => `max(f${index}) filter (label is not null)::double`);
  const sums = figures.map((_, index) => `coalesce(fsum(f${index}) filter (label is null), 0)`);
  const { rows } = await shop.run(`
    select min(id), max(label), count(*) filter (label is null), ${own}, ${sums} from (
      select *, count(label) over (rows unbounded preceding) as segment
      from (select rowid as id, ${label} as label, ${figures.map((sql, index) => `${sql} as f${index}`)} from ${table}))
    group by segment order by segment limit ${MOST_SUSPECTS + 1}`);
  if (rows.length > MOST_SUSPECTS) return NO_TOTALS;
  let leading: Sums = { rows: 0, sums: figures.map(() => 0) };
  const suspects: Suspect[] = [];
  for (const [rowid, cell, count, ...numbers] of rows) {
    const following = { rows: Number(count), sums: numbers.slice(figures.length) as number[] };
    const text = labelOf(cell);
    const stated = numbers.slice(0, figures.length) as number[];
    if (cell === null) leading = following;
    else
      suspects.push({
        rowid: Number(rowid),
        label: text,
        bare: !!text && !mentionsTotal(text),
        figures: stated,
        following,
      });
  }
  return findTotals(leading, suspects);
}

/** Sparse rows with an identifier of their own, which are records even if their figures happen to add up. */
async function sparseRecords(loaded: Loaded, { key, lacking, label }: Marks): Promise<string> {
  const { table } = loaded;
  const others = `select ${key} from ${table} where ${key} is not null and not ${lacking}`;
  // A total may count the identifiers, or add them up with all else. That 3 is 1 + 2 says nothing.
  const number = `try_cast(${key} as double)`;
  const tallies = `select unnest([sum(${number}) / 2, count(*) - 1]) from ${table}`;
  const isTally = `coalesce(${label} = '' and ${number} > 3 and ${number} in (${tallies}), false)`;
  const own = `${key} is not null and ${key} not in (${others}) and not ${isTally}`;
  return among(await rowidsWhere(loaded, `${lacking} and coalesce(${label}, '') = '' and ${own}`));
}

/** Subtotals without a label, of sections that no other total opens. */
async function runTotals(
  { shop, table }: Loaded,
  figures: string[],
  { totals, unlabelled }: ReturnType<typeof findTotals>,
): Promise<number[]> {
  if (unlabelled.length > RUNS.most) return [];
  const found: number[] = [];
  for (const { rowid, figures: stated } of unlabelled) {
    const opening = Math.max(
      rowid - RUNS.longest,
      totals.reduce((last, one) => (one < rowid ? Math.max(last, one) : last), -1),
      ...found,
    );
    const { rows } = await shop.run(`select ${figures.map((sql) => `coalesce(${sql}, 0)::double`)} from ${table}
      where rowid > ${opening} and rowid < ${rowid} order by rowid desc`);
    if (closesRun(stated, rows as number[][])) found.push(rowid);
  }
  return found;
}

/** The first or the last row, if it is the sum of all others. There, figures alone can prove it. */
async function totalAtAnEnd(
  { shop, table, columns }: Loaded,
  figures: string[],
  marks: Marks,
  totals: number[],
  records: string,
): Promise<number[]> {
  const rest = `${table} where not ${among(totals)}`;
  const [first, last, count] = await shop.row(`select min(rowid), max(rowid), count(*) from ${rest}`);
  const dated = columns.filter(isDate).map(({ sql }) => `${sql} is not null`);
  const { rows } =
    await shop.run(`select rowid, ${marks.bare} and not ${records}, ${figures.map((sql) => `${sql}::double`)} from ${table}
    where rowid in (${first}, ${last}) and not (${dated.join(" or ") || "false"}) order by rowid desc`);
  if (rows.length === 0) return [];
  const all = await shop.row(`select ${figures.map((sql) => `fsum(${sql})`)} from ${rest}`);
  const found = rows.find(([, bare, ...own]) => {
    const others = { rows: Number(count) - 1, sums: all.map((sum, at) => Number(sum) - Number(own[at])) };
    return others.rows > 1 && bearsOut({ figures: own as number[], bare: true, described: !bare }, others);
  });
  return found ? [Number(found[0])] : [];
}

/** Rows that are called a total and do not add up are totals all the same, if they are not described as records are. */
async function statedTotals(loaded: Loaded, doubtful: Suspect[], marks: Marks, borne: number[]): Promise<number[]> {
  const { table } = loaded;
  const plain = doubtful.filter(({ label = "" }) => saysOnlyTotal(label));
  const rowids = (suspects: Suspect[]): string => among(suspects.map(({ rowid }) => rowid));
  // "Total Gas Ltd" may just lack its date. A total ends its rows, or stands where a date should, or has others like it.
  const alike = borne.length > 0 || groupBy(doubtful, ({ label }) => label).length > 1;
  const closes = `(${alike} or ${ODD} is not null or rowid + 1 not in (select rowid from ${table}))`;
  // An advertising report ends in several totals, of this table and of the whole account.
  const lastRecord = `(select max(rowid) from ${table} where not ${rowids(doubtful)} and not ${among(borne)})`;
  const announced = rowids(doubtful.filter(({ label = "" }) => saysOnlyTotal(/^(.+?)[:：]/.exec(label)?.[1] ?? "")));
  const further = `rowid > ${lastRecord} and (${announced} or ${borne.length > 0 && `rowid > ${borne.reduce((a, b) => Math.max(a, b))}`})`;
  return rowidsWhere(
    loaded,
    `(${rowids(doubtful)} and ${further}) or (${rowids(plain)} and (${isPivoted(loaded)} or ${marks.undated} or ${marks.bare})) or (${rowids(doubtful)} and ${marks.undated} and ${marks.bare} and ${closes})`,
  );
}

/** Tax, balances and the like: rows without a key after the last record, where the records have one. */
async function closingLines(
  loaded: Loaded,
  { keyless, key, sparse, balance }: Marks,
  totals: number[],
  rowCount: number,
): Promise<number[]> {
  const { shop, table } = loaded;
  const [last, firstKeyless] =
    await shop.row(`select max(rowid) filter (not (${keyless})), min(rowid) filter (${keyless})
    from ${table} where not ${among(totals)} and rowid >= ${rowCount - TELLTALE_ROWS}`);
  if (last === null || firstKeyless === null || rowCount - Number(last) > MOST_CLOSING_LINES) return [];
  // A statement's opening balance has no date either.
  if (Number(firstKeyless) < Number(last))
    return rowidsWhere(loaded, `rowid > ${last} and not ${among(totals)} and ${balance}`);
  const total = totals.filter((rowid) => rowid > Number(last)).reduce((a, b) => Math.min(a, b), rowCount);
  // Payments that are still pending lack their date too, but nothing else.
  const apart = `${last} + 1 not in (select rowid from ${table}) and ${sparse}`;
  return rowidsWhere(
    loaded,
    `rowid > ${last} and not ${among(totals)} and (${balance} or (${key} is null and (rowid > ${total} or (${apart}))))`,
  );
}

/** Rowids: `differing` are the `totals` that do not add up, and `kept` only have the word for a label. */
export type TotalRows = { totals: number[]; differing: number[]; kept: number[] };

export async function totalRows(loaded: Loaded, rowCount: number): Promise<TotalRows> {
  const { shop, table, columns } = loaded;
  const numeric = columns
    .filter((column) => isFigure(column.reading) && !namesCodes(column.sql))
    .slice(0, MOST_FIGURES);
  if (numeric.length === 0) return { totals: [], differing: [], kept: [] };
  const marks = marksOf(loaded);
  const figures = await tellingFigures(loaded, numeric);
  const telltale = `${table} where rowid < ${TELLTALE_ROWS} or rowid >= ${rowCount - TELLTALE_ROWS}`;
  const [labelled, bare, seen] = await shop.row(
    `select count(${marks.label}), count(*) filter (${marks.lacking}), count(*) from ${telltale}`,
  );
  const fewBare = Number(bare) > 0 && (Number(bare) / Number(seen)) * rowCount <= MOST_BARE;
  const label = fewBare ? `coalesce(${marks.label}, case when ${marks.lacking} then ${marks.words} end)` : marks.label;
  const records = fewBare ? await sparseRecords(loaded, marks) : "false";
  const judged =
    labelled || fewBare
      ? await judgeSuspects(loaded, figures, `case when not ${records} then ${label} end`)
      : NO_TOTALS;
  const { doubtful } = judged;
  const totals = [...judged.totals, ...(await runTotals(loaded, figures, judged))];
  const stated = doubtful.length > 0 ? await statedTotals(loaded, doubtful, marks, totals) : [];
  const atAnEnd = await totalAtAnEnd(loaded, figures, marks, [...totals, ...stated], records);
  const closing = await closingLines(loaded, marks, [...totals, ...stated, ...atAnEnd], rowCount);
  const gone = new Set([...stated, ...atAnEnd, ...closing]);
  const kept = doubtful.filter(({ rowid, label = "" }) => saysOnlyTotal(label) && !gone.has(rowid));
  // A pivot table's totals may be averages or maxima, and are no sums gone wrong.
  return {
    totals: [...totals, ...gone],
    differing: isPivoted(loaded) ? [] : stated,
    kept: kept.map(({ rowid }) => rowid),
  };
}
