import { freeName } from "@/lib/base/free-name";
import { best, count, sum } from "@/lib/base/lists";
import { msg } from "@/lib/present/messages";
import { quoteName, quoteText } from "@/lib/sql/quote";
import { addsUp } from "../layout/totals";
import type { Piece, SheetPiece } from "../load/load-sheet";
import { placed } from "../notes";
import { isFigure, namesCodes } from "../types/reading";
import type { Workshop } from "../workshop";
import { union } from "./combine";
import { periodOf } from "./periods";
import type { ReadPiece } from "./read-alike";
import { isChinese } from "./unpivot";

const PERIODS = "\0periods";

/** The names that make a sheet's layout, whichever periods it has. */
function layoutNames(names: string[]): Set<string> {
  return new Set(names.filter(Boolean).map((name) => (periodOf(name) ? PERIODS : name.toLowerCase())));
}

/** One branch may add a column of remarks, or in a wide table swap a few. */
function shareLayout(a: Set<string>, b: Set<string>): boolean {
  const common = count([...a], (name) => b.has(name));
  const least = common === Math.min(a.size, b.size) ? 0.6 : 0.75;
  return a.has(PERIODS) === b.has(PERIODS) && common >= least * Math.max(a.size, b.size);
}

/** Sheets in groups that share a layout, each in the workbook's order. */
export function byLayout<T>(sheets: T[], namesOf: (sheet: T) => string[]): T[][] {
  let groups: { layouts: Set<string>[]; places: number[] }[] = [];
  for (const [place, sheet] of sheets.entries()) {
    const layout = layoutNames(namesOf(sheet));
    const alike = groups.filter(({ layouts }) => layouts.some((other) => shareLayout(layout, other)));
    const joined = {
      layouts: [...alike.flatMap(({ layouts }) => layouts), layout],
      places: [...alike.flatMap(({ places }) => places), place],
    };
    groups = [...groups.filter((group) => !alike.includes(group)), joined];
  }
  return groups.map(({ places }) => sheets.filter((_, place) => places.includes(place)));
}

export function namesSummary(sheet: string): boolean {
  return /total|\bsum|\ball\b|overview|consolidat|[汇总全]|合[计并]/i.test(sheet);
}

/** The sum of each column of figures, by its name. */
export async function columnSums(
  shop: Workshop,
  { table, columns }: Pick<Piece, "table" | "columns">,
): Promise<Map<string, number>> {
  const figures = columns.filter((column) => isFigure(column) && !namesCodes(column.name));
  if (figures.length === 0) return new Map();
  const sums = await shop.row(`select ${figures.map(({ name }) => `fsum(${quoteName(name)})`)} from ${table}`);
  return new Map(figures.map(({ name }, index) => [name, Number(sums[index])]));
}

/** Whether one sheet's figures are those of the others, added up. */
export function summarises(summary: Map<string, number>, sheets: Map<string, number>[]): boolean {
  const totalOf = (name: string): number => sum(sheets.map((sheet) => sheet.get(name) ?? 0));
  const names = [...(sheets[0]?.keys() ?? [])];
  const stated = [...summary].filter(([, total]) => total !== 0);
  // A summary may call its columns something else.
  const agrees = ([name, total]: [string, number]): boolean =>
    (names.includes(name) ? [name] : names).some((each) => addsUp(total, totalOf(each), sheets.length));
  return sheets.length > 1 && stated.length > 0 && count(stated, agrees) * 2 >= stated.length;
}

/** The sheets one below the other, with a column that names each, and without one that only adds up the others. */
export async function stack(shop: Workshop, sheets: SheetPiece[], name?: string): Promise<ReadPiece> {
  const sums: Map<string, number>[] = [];
  for (const sheet of sheets) sums.push(await columnSums(shop, sheet));
  // One branch can equal two others in one small column, so a sheet must say that it sums up or agree throughout.
  const summary = sheets.find(({ sheet }, at) => {
    const [own = new Map(), others] = [sums[at], sums.toSpliced(at, 1)];
    const throughout =
      own.size > 1 && [...own].every((entry) => entry[1] === 0 || summarises(new Map([entry]), others));
    return summarises(own, others) && (throughout || namesSummary(sheet));
  });
  const parts = sheets.filter((sheet) => sheet !== summary);
  const columns = parts.flatMap((sheet) => sheet.columns);
  const column = freeName(
    name ?? (isChinese(columns) ? "工作表" : "Sheet"),
    columns.map(({ name }) => name),
  );
  const stacked = union(
    parts.map(({ sheet, table, columns: own, notes }) => ({
      table: `(select ${quoteText(sheet)} as ${quoteName(column)}, * from ${table})`,
      columns: [{ name: column, type: "text" }, ...own],
      notes: notes.map((note) => placed(note, sheet)),
    })),
  );
  const notes = [
    msg("stacked", { sheets: parts.map(({ sheet }) => sheet), column }),
    ...(summary ? [msg("summary-sheet", { sheet: summary.sheet })] : []),
  ];
  const founds = parts.map(({ found }) => found);
  const found = {
    habits: {},
    ...founds[0],
    proved: Object.assign({}, ...founds.map(({ proved }) => proved)),
    unit: best(
      founds.flatMap(({ unit }) => unit ?? []),
      ({ factor }) => -factor,
    ),
    aside: founds.flatMap(({ aside }) => aside),
    derived: [column, ...(founds[0]?.derived ?? [])],
  };
  return { ...stacked, found, notes: [...notes, ...stacked.notes] };
}
