import { badInput } from "@/lib/base/errors";
import { uniqueNamer } from "@/lib/base/free-name";
import { groupBy, sumOf, unique } from "@/lib/base/lists";
import { STORED_AS } from "@/lib/engines/duckdb/types";
import { unitIn } from "@/lib/language/units";
import { type Message, msg } from "@/lib/present/messages";
import { quoteName, quoteText } from "@/lib/sql/quote";
import type { PieceColumn, SheetPiece } from "../load/load-sheet";
import type { ReadOptions } from "../recipe";
import { tempTable, type Workshop } from "../workshop";
import { castSql } from "./combine";
import { holdsFigures, type PeriodColumn, periodColumns, statedYear } from "./period-columns";
import { periodOf, totalMeasure } from "./periods";
import { inTitleUnit, isAmount, scaledSql } from "./units";

/** For a measure that the sheet does not name, by whether its title says that it is money. */
export const MEASURE_NAMES = { en: { plain: "Value", money: "Amount" }, zh: { plain: "数值", money: "金额" } };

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

/** `correctedYear` holds whatever the title says, and `year` where it names none. */
type Answers = NonNullable<ReadOptions["unpivot"]> & { fileName: string; correctedYear?: number };
/** A column of the result, and the sheet's column that it takes each period's figure from. */
type Quantity = PieceColumn & { sources: (PieceColumn | undefined)[] };

/** Turns periods that run across the columns into rows, with a date and a column for each measure. */
export async function unpivot(shop: Workshop, piece: SheetPiece, answers: Answers): Promise<SheetPiece> {
  const dated = periodColumns(piece.columns);
  if (dated.length === 0) throw badInput(msg("no-periods"));
  const year = answers.correctedYear ?? statedYear(piece, answers.fileName) ?? answers.year;
  const dates = datesOf(dated, year);
  const days = unique([...dates.values()]);
  const unit = unitIn(piece.title);
  const factor = answers.unit ?? unit?.factor ?? 1;

  const kept: PieceColumn[] = [];
  const totals: string[] = [];
  for (const column of piece.columns.filter(({ name }) => !dated.some((each) => each.name === name))) {
    if (await isTotalColumn(shop, piece.table, column, dated)) totals.push(column.name);
    else kept.push(column);
  }
  const firstPeriod = piece.columns.findIndex(({ name }) => name === dated[0]?.name);
  // A yearly target on each month's row would count twelve times.
  const once = kept.filter((column) => isAmount(column, piece.columns.indexOf(column) > firstPeriod));

  const chinese = isChinese(piece.columns);
  const claim = uniqueNamer(kept.map(({ name }) => name));
  const dateColumn: PieceColumn = { name: claim(chinese ? "日期" : "Date"), type: "date" };
  const { plain, money } = MEASURE_NAMES[chinese ? "zh" : "en"];
  const measures = groupBy(dated, ({ period }) => period.measure).map((series): Quantity => {
    const format = series.find((column) => column.format)?.format;
    return {
      name: claim(series[0]?.period.measure || (unit?.symbol && format?.style !== "percent" ? money : plain)),
      type: series.some(({ type }) => type === "number") ? "number" : "integer",
      unread: sumOf(series, ({ unread = 0 }) => unread),
      format,
      sources: days.map((day) => series.find((column) => dates.get(column) === day)),
    };
  });
  const quantities = [...measures, ...once];
  const { scaled: chosen } = answers;
  const scaled = chosen ? quantities.filter(({ name }) => chosen.includes(name)) : inTitleUnit(quantities, unit);
  function finished(column: PieceColumn, value: string): { column: PieceColumn; sql: string } {
    const { name, unread, empty } = column;
    const [times, symbol] = scaled.includes(column) ? [factor, unit?.symbol] : [1, undefined];
    const type = Number.isInteger(times) ? column.type : "number";
    const format = column.format ?? (symbol ? { style: "currency" as const, symbol } : undefined);
    return { column: { name, type, format, unread, empty }, sql: `${scaledSql(value, times)} as ${quoteName(name)}` };
  }

  const cellsOf = ({ sources, type }: Quantity): string[] =>
    sources.map((source) => (source ? castSql(source, type) : `null::${STORED_AS[type]}`));
  const cells = measures.map(cellsOf);
  const filled = days.map((_, at) => cells.map((each) => `${each[at]} is not null`).join(" or "));
  // The row that holds the figures which count once: the first that has any other, or else the first of all.
  const opens = `unnest(range(1, ${days.length + 1})) = coalesce(list_position([${filled}], true), 1)`;
  const selected = [
    ...kept.map((column) => {
      const cell = quoteName(column.name);
      return finished(column, once.includes(column) ? `case when "\u0001opens" then ${cell} end` : cell);
    }),
    finished(dateColumn, quoteName(dateColumn.name)),
    ...measures.map((measure, at) => finished(measure, `"\u0001${at}"`)),
  ];
  const spread = [
    ...kept.map(({ name }) => quoteName(name)),
    `unnest([${days.map(quoteText)}]::date[]) as ${quoteName(dateColumn.name)}`,
    ...cells.map((each, at) => `unnest([${each}]) as "\u0001${at}"`),
    `${once.length > 0 ? opens : "false"} as "\u0001opens"`,
  ];
  const table = tempTable();
  await shop.run(`create temp table ${table} as
    from (select ${selected.map(({ sql }) => sql)} from (select ${spread} from ${piece.table}))
    where ${quantities.map(({ name }) => `${quoteName(name)} is not null`).join(" or ")}`);

  const namesOf = (columns: PieceColumn[]): string[] => columns.map(({ name }) => name);
  const needsYear = dated.some(({ period }) => period.year === undefined);
  const notes: Message[] = [
    msg("unpivoted", { columns: namesOf(dated), year: needsYear ? year : undefined, factor, scaled: namesOf(scaled) }),
    ...(totals.length > 0 ? [msg("total-columns", { columns: totals })] : []),
    ...(once.length > 0 ? [msg("figures-once", { columns: namesOf(once) })] : []),
  ];
  const found = {
    ...piece.found,
    derived: namesOf([dateColumn, ...measures]),
    unpivoted: {
      needsYear,
      year,
      unit: unit?.factor,
      quantities: quantities.map((column) => ({ name: column.name, scaled: scaled.includes(column) })),
    },
  };
  return { ...piece, table, columns: selected.map(({ column }) => column), found, notes: [...piece.notes, ...notes] };
}
