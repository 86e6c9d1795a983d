import { badInput } from "@/lib/base/errors";
import type { ColumnSchema, Table } from "@/lib/datasets/dataset";
import type { ColumnType } from "@/lib/engines/engine";
import { msg } from "@/lib/present/messages";
import { quoteName } from "@/lib/sql/quote";
import type { Piece } from "../load/load-sheet";
import type { Overlap } from "../recipe";
import { castSql, columnIn, commonType } from "../reshape/combine";
import { isFigure, namesCodes } from "../types/reading";
import type { Workshop } from "../workshop";

const MOST_TRIED = 6;

/** A column that both have, as SQL of one type for the `old` rows and for the file's `own`. */
type Shared = { name: string; type: ColumnType; old: string; own: string };

function sharedColumns(earlier: Piece, later: Piece): Shared[] {
  return earlier.columns.flatMap((old) => {
    const own = columnIn(later.columns, old.name);
    const type = commonType([old, own ?? old]);
    return own ? { name: old.name, type, old: castSql(old, type), own: castSql(own, type) } : [];
  });
}

const isLabel = (column: Shared): boolean => !isFigure(column) || namesCodes(column.name);

/** SQL that holds for the earlier rows which the later ones cover. */
export function overlapSql(earlier: Piece, later: Piece, { column }: Overlap): string {
  const shared = sharedColumns(earlier, later).filter(({ name }) => (column ?? name) === name);
  const [key] = shared;
  if (!key) throw badInput(msg("overlap-column", { column: column ?? "" }));
  if (column === undefined) {
    const row = (side: "old" | "own"): string =>
      `md5_number(to_json([${shared.map((each) => `${each[side]}::varchar`)}]))`;
    return `${row("old")} in (select ${row("own")} from ${later.table})`;
  }
  if (!key.type.startsWith("date")) return `${key.old} in (select ${key.own} from ${later.table})`;
  // The whole span, so that a row which the new export has dropped goes too.
  return `${key.old} between (select min(${key.own}) from ${later.table}) and (select max(${key.own}) from ${later.table})`;
}

export function withoutOverlap(earlier: Piece, later: Piece, overlap: Overlap): Piece {
  // The look-up is a join, which keeps no order of its own.
  const numbered = `(select *, row_number() over () as "\u0001place" from ${earlier.table})`;
  const columns = earlier.columns.map(({ name }) => quoteName(name));
  const kept = `(${overlapSql(earlier, later, overlap)}) is not true`;
  return { ...earlier, table: `(select ${columns} from ${numbered} where ${kept} order by "\u0001place")` };
}

/** The earlier rows that an overlap covers, and how many of them the new file has nothing in place of. */
export type Coverage = { rows: number; lacking: number };

/** Columns that can say which rows overlap: keys first, then dates. */
export function overlapColumns({ columns, rowCount }: Table, later: Piece): ColumnSchema[] {
  const shared = columns.filter(({ name }) => columnIn(later.columns, name));
  const dates = shared.filter(({ type }) => type.startsWith("date"));
  const keys = shared.filter(
    ({ name, type, profile }) =>
      !type.startsWith("date") && (namesCodes(name) || (type === "text" && profile.distinct >= rowCount * 0.95)),
  );
  return [...keys, ...dates].map(({ name, type }) => ({ name, type }));
}

/**
 * Whether a column names each row, and the same row in both. A serial number that starts again in each file does not,
 * nor does an employee's number in monthly lists: the rows that it pairs differ in their dates, or else their labels.
 */
async function isKey(shop: Workshop, earlier: Piece, later: Piece, name: string): Promise<boolean> {
  const shared = sharedColumns(earlier, later);
  const key = shared.find((each) => each.name === name);
  if (!key || key.type.startsWith("date")) return false;
  const [named] = await shop.row(`select (select count(distinct ${key.old}) = count(*) from ${earlier.table})
    and (select count(distinct ${key.own}) = count(*) from ${later.table})`);
  if (!named) return false;
  const dates = shared.filter(({ type }) => type.startsWith("date"));
  const witnesses = (dates.length > 0 ? dates : shared.filter(isLabel).filter((each) => each !== key)).slice(
    0,
    MOST_TRIED,
  );
  if (witnesses.length === 0) return true;
  const side = (which: "old" | "own", { table }: Piece): string =>
    `(select ${key[which]} as k, ${witnesses.map((each, at) => `${each[which]} as w${at}`)} from ${table})`;
  const shares =
    await shop.row(`select ${witnesses.map((_, at) => `avg((a.w${at} is not distinct from b.w${at})::int)`)}
    from ${side("old", earlier)} a join ${side("own", later)} b using (k)`);
  const agree = shares.map((share) => share === null || Number(share) >= 0.5);
  // A date of birth is the same in every list, whereas the month that a list is of holds for all its rows.
  const [restated] = await shop.row(
    `select ${["false", ...witnesses.flatMap(({ own }, at) => (agree[at] ? [] : `count(distinct ${own}) = 1 and count(*) > 1`))].join(" or ")} from ${later.table} limit 1`,
  );
  return !restated && (dates.length > 0 ? agree.includes(true) : !agree.includes(false));
}

/** Measures overlaps, and proposes one of `columns`, or else equal rows: the first that drops no row for good. */
export async function overlapsOf(
  shop: Workshop,
  earlier: Piece,
  later: Piece,
  columns: ColumnSchema[],
): Promise<{ coverage(overlap: Overlap): Promise<Coverage>; proposal(): Promise<Overlap> }> {
  const shared = sharedColumns(earlier, later);
  let key: string | undefined;
  for (const { name } of columns.slice(0, MOST_TRIED))
    if (!key && (await isKey(shop, earlier, later, name))) key = name;
  // A row whose figures were restated is still the same row.
  const labels = key === undefined ? shared.filter(isLabel) : shared.filter(({ name }) => name === key);
  const identity = labels.length > 0 ? labels : shared;

  async function coverage(overlap: Overlap): Promise<Coverage> {
    if (shared.length === 0) return { rows: 0, lacking: 0 };
    const covered = `select ${identity.map(({ old }) => old)} from ${earlier.table} where ${overlapSql(earlier, later, overlap)}`;
    const [rows, lacking] = await shop.row(`with covered as (${covered}) select (select count(*) from covered),
      count(*) from (from covered except all select ${identity.map(({ own }) => own)} from ${later.table})`);
    return { rows: Number(rows), lacking: Number(lacking) };
  }
  async function proposal(): Promise<Overlap> {
    if (key !== undefined) return { column: key };
    const isDate = ({ type }: ColumnSchema): boolean => type.startsWith("date");
    for (const { name } of [...columns.filter(isDate), ...columns.filter((each) => !isDate(each))].slice(0, MOST_TRIED))
      if ((await coverage({ column: name })).lacking === 0) return { column: name };
    return {};
  }
  return { coverage, proposal };
}
