import { badInput } from "@/lib/base/errors";
import { uniqueNamer } from "@/lib/base/free-name";
import { groupBy, sumOf, unique } from "@/lib/base/lists";
import { quoteName, quoteText } from "@/lib/engines/sql-text";
import { type Message, msg } from "@/lib/present/messages";
import { mentionsTotal } from "../layout/words";
import type { PieceColumn, SheetPiece } from "../load/load-sheet";
import type { ReadOptions } from "../recipe";
import { tempTable, type Workshop } from "../workshop";
import { holdsFigures, type PeriodColumn, periodColumns, statedYear } from "./period-columns";
import { periodOf, totalMeasure, unitIn } from "./periods";

const figure = ({ name }: PieceColumn): string => `${quoteName(name)}::double`;

export function isChinese(columns: PieceColumn[]): boolean {
  return columns.some(({ name }) => /\p{Script=Han}/u.test(name));
}

/** The columns that `column` would be the sum of: those in its quarter or year, or all of its measure. */
function partsOf(column: PieceColumn, dated: PeriodColumn[]): PeriodColumn[][] {
  const span = periodOf(column.name);
  const measure = totalMeasure(span?.measure ?? column.name) ?? span?.measure;
  if (measure === undefined || !holdsFigures(column)) return [];
  const within = dated.filter(
    ({ period }) =>
      !span ||
      ((span.year ?? period.year) === (period.year ?? span.year) &&
        period.month >= span.month &&
        period.month < span.month + span.months),
  );
  const byMeasure = groupBy(within, ({ period }) => period.measure);
  return [...byMeasure, ...(byMeasure.length > 1 ? [within] : [])];
}

async function isTotalColumn(
  shop: Workshop,
  table: string,
  column: PieceColumn,
  dated: PeriodColumn[],
): Promise<boolean> {
  const tests = partsOf(column, dated).map((parts) => {
    const gap = `abs(${figure(column)} - coalesce(list_sum([${parts.map(figure)}]), 0))`;
    // Room for each part having been rounded.
    return `bool_and(${gap} <= least(${parts.length} / 2, abs(${figure(column)}) / 200) + 1e-9)`;
  });
  return tests.length > 0 && (await shop.row(`select ${tests} from ${table}`)).includes(true);
}

/** Each column's date. Months that start again, as in a financial year, have moved on to the next year. */
function datesOf(dated: PeriodColumn[], firstYear: number | undefined): Map<PeriodColumn, string> {
  const dates = new Map<PeriodColumn, string>();
  for (const series of groupBy(dated, ({ period }) => period.measure)) {
    const months = series.map(({ period }) => period.month);
    const descending = months.length > 2 && months.every((month, at) => at === 0 || month < (months[at - 1] ?? 0));
    let year = firstYear;
    for (const [at, column] of series.entries()) {
      const { month, day } = column.period;
      if (year !== undefined && !descending && month < (months[at - 1] ?? 0)) year++;
      year = column.period.year ?? year;
      if (year === undefined) throw badInput(msg("year-needed"));
      dates.set(column, new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10));
    }
  }
  return dates;
}

/** Turns periods that run across the columns into rows, with a date and a column for each measure. */
export async function unpivot(
  shop: Workshop,
  piece: SheetPiece,
  fileName: string,
  answers: NonNullable<ReadOptions["unpivot"]>,
): Promise<SheetPiece> {
  const dated = periodColumns(piece.columns);
  if (dated.length === 0) throw badInput(msg("no-periods"));
  const year = statedYear(piece, fileName) ?? answers.year;
  const dates = datesOf(dated, year);
  const unit = unitIn(piece.title);
  const factor = answers.unit ?? unit?.factor ?? 1;

  const kept: PieceColumn[] = [];
  const totals: string[] = [];
  for (const column of piece.columns.filter(({ name }) => !dated.some((each) => each.name === name))) {
    if (await isTotalColumn(shop, piece.table, column, dated)) totals.push(column.name);
    else kept.push(column);
  }

  const chinese = isChinese(piece.columns);
  const claim = uniqueNamer(kept.map(({ name }) => name));
  const dateColumn: PieceColumn = { name: claim(chinese ? "日期" : "Date"), type: "date" };
  const days = unique([...dates.values()]);
  const [plain, money] = chinese ? ["数值", "金额"] : ["Value", "Amount"];
  const measures = groupBy(dated, ({ period }) => period.measure).map((series) => {
    const measure = series[0]?.period.measure;
    const format = series.find((column) => column.format)?.format;
    // A title's unit is not for rates, nor for counts beside the money.
    const scaled =
      format?.style !== "percent" &&
      !/率|比|%|[数量]$|\b(rate|share|count|qty|quantity|units)\b/i.test(unit?.symbol ? (measure ?? "") : "");
    const symbol = scaled ? unit?.symbol : undefined;
    const type = series.every((column) => column.type !== "number") && Number.isInteger(factor) ? "integer" : "number";
    const cells = days
      .map((day) => series.find((column) => dates.get(column) === day))
      .map((column) => `${column ? quoteName(column.name) : "null"}::${type === "integer" ? "bigint" : "double"}`);
    const column: PieceColumn = {
      name: claim(measure || (symbol ? money : plain)),
      type,
      unread: sumOf(series, ({ unread = 0 }) => unread),
      format: format ?? (symbol ? { style: "currency", symbol } : undefined),
    };
    const value = `unnest([${cells}])`;
    return { column, sql: scaled && factor !== 1 ? `round(${value} * ${factor}, 6)` : value };
  });

  const table = tempTable();
  const selected = [
    ...kept.map(({ name }) => quoteName(name)),
    `unnest([${days.map(quoteText)}]::date[]) as ${quoteName(dateColumn.name)}`,
    ...measures.map(({ column, sql }) => `${sql} as ${quoteName(column.name)}`),
  ];
  const filled = measures.map(({ column }) => `${quoteName(column.name)} is not null`);
  await shop.run(
    `create temp table ${table} as from (select ${selected} from ${piece.table}) where ${filled.join(" or ")}`,
  );

  const made = [dateColumn, ...measures.map(({ column }) => column)];
  const doubtful = kept.filter((column) => holdsFigures(column) && mentionsTotal(column.name)).map(({ name }) => name);
  const usedYear = dated.some(({ period }) => period.year === undefined) ? year : undefined;
  const notes: Message[] = [
    msg("unpivoted", { columns: dated.map(({ name }) => name), year: usedYear, factor }),
    ...(totals.length > 0 ? [msg("total-columns", { columns: totals })] : []),
    ...(doubtful.length > 0 ? [msg("total-columns-kept", { columns: doubtful })] : []),
  ];
  const found = { ...piece.found, derived: made.map(({ name }) => name) };
  return { ...piece, table, columns: [...kept, ...made], found, notes: [...piece.notes, ...notes] };
}
