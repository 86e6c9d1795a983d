import { count, groupBy } from "@/lib/base/lists";
import { unitIn } from "@/lib/language/units";
import { mentionsTotal } from "../layout/words";
import type { PieceColumn, SheetPiece } from "../load/load-sheet";
import type { PeriodOffer } from "../recipe";
import { isFigure } from "../types/reading";
import { type Period, periodOf, yearIn } from "./periods";

export type PeriodColumn = PieceColumn & { period: Period };

export function holdsFigures(column: PieceColumn): boolean {
  return isFigure(column) || column.empty === true;
}

function withPeriods(columns: PieceColumn[]): PeriodColumn[] {
  return columns.flatMap((column) => {
    const period = holdsFigures(column) && periodOf(column.name);
    return period ? { ...column, period } : [];
  });
}

/** The columns of the shortest periods that run across the table, if any do. */
export function periodColumns(columns: PieceColumn[]): PeriodColumn[] {
  const dated = withPeriods(columns).filter(({ period }) => !mentionsTotal(period.measure));
  const series = groupBy(dated, ({ period }) => `${period.months} ${period.measure}`).filter(
    (group) =>
      groupBy(group, ({ period }) => `${period.year} ${period.month} ${period.day}`).length === group.length &&
      group.length > 1,
  );
  const shortest = Math.min(...series.flat().map(({ period }) => period.months));
  const chosen = new Set(series.flat().filter(({ period }) => period.months === shortest));
  return count([...chosen], ({ empty }) => !empty) > 0 ? dated.filter((column) => chosen.has(column)) : [];
}

/** The year that the title, the sheet's name or the file's name gives. */
export function statedYear({ title, sheet }: SheetPiece, fileName: string): number | undefined {
  return yearIn(title) ?? yearIn(sheet) ?? yearIn(fileName.replace(/\.\w+$/, ""));
}

export function periodOffer(piece: SheetPiece, fileName: string): PeriodOffer | undefined {
  const columns = periodColumns(piece.columns);
  if (columns.length === 0) return undefined;
  return {
    columns: columns.map(({ name }) => name),
    needsYear: columns.some(({ period }) => period.year === undefined),
    year: statedYear(piece, fileName),
    unit: unitIn(piece.title)?.factor,
  };
}
