import { unique } from "@/lib/base/lists";
import { type Unit, unitIn } from "@/lib/language/units";
import { msg } from "@/lib/present/messages";
import { quoteName } from "@/lib/sql/quote";
import type { PieceColumn } from "../load/load-sheet";
import { isFigure, namesCodes, wordsOf } from "../types/reading";
import type { ReadPiece } from "./read-alike";

const MONEY =
  /额|价|费|款|金|收入|营收|支出|成本|利润|毛利|净利|销售$|业绩|产值|工资|税|资产|负债|\b(amount|sales|revenue|income|costs?|profit|spend\w*|expenses?|price|value|turnover|gmv)\b/;
const PLANNED =
  /目标|预算|计划|任务|实际|完成|同期|去年|上年|累计|[合总小]计|\b(target|budget|plan|forecast|goal|quota|actual|total)s?\b/;
const RATE = /率|比|%|排名|名次|\b(rate|ratio|share|percent|pct|growth|rank)\b/;
const COUNT =
  /(?<!完成|计划|实际|预算|目标|同期|累计|年)数$|量$|[单人台件户笔次]$|\b(count|qty|quantity|units|volume|orders|customers|headcount|visits)\b/;
const CALENDAR = /^(年份?|年度|月份?|季度|year|month|quarter|week)$/;
/** Figures of which a sum means nothing. */
const LEVEL = /单价|均|价格|年龄|[经纬]度|\b(price|average|avg|mean|age|lat\w*|lon|long|longitude|lng)\b/;

const bareName = (name: string): string => wordsOf(name.replace(/\s*[(（].*[)）]$/, ""));

/** Whether a column holds figures, and not numbers that name something. */
function isQuantity(column: PieceColumn): boolean {
  return isFigure(column) && !namesCodes(column.name) && !CALENDAR.test(bareName(column.name));
}

function isRate({ name, format }: PieceColumn): boolean {
  return (format !== undefined && format.style !== "currency") || RATE.test(wordsOf(name));
}

/** Whether people add a column up. `byPlace` says that it stands where a report has its figures. */
export function isAmount(column: PieceColumn, byPlace: boolean): boolean {
  const name = bareName(column.name);
  const named = [MONEY, PLANNED, COUNT].some((words) => words.test(name)) || column.format !== undefined;
  return isQuantity(column) && !isRate(column) && !LEVEL.test(name) && (named || byPlace);
}

/** Those of a sheet's quantities that are in the unit of its title: not rates, nor counts beside the money. */
export function inTitleUnit<C extends PieceColumn>(quantities: C[], unit: Unit | undefined): C[] {
  const named = (words: RegExp, { name }: C): boolean => words.test(bareName(name));
  const isMoney = (column: C): boolean =>
    column.format?.style === "currency" || (named(MONEY, column) && !named(COUNT, column));
  // A name such as 单价(元) states a unit of its own.
  const open = quantities.filter(
    (column) => !isRate(column) && !/[(（].{0,3}[元台件个吨人][)）]$/.test(column.name) && !unitIn(column.name),
  );
  if (unit && /[人吨件台个户]$/.test(unit.written)) return open.filter((column) => !isMoney(column));
  if (!quantities.some(isMoney)) return unit?.symbol ? open.filter((column) => !named(COUNT, column)) : open;
  // Beside money, whole numbers under a name that says nothing of money count something.
  return open.filter(
    (column) => isMoney(column) || (!named(COUNT, column) && (named(PLANNED, column) || column.type === "number")),
  );
}

export function scaledSql(value: string, factor: number): string {
  return factor === 1 ? value : `round(${value} * ${factor}, 6)`;
}

/** Sheets or files whose titles state different units, all in the smallest. */
export function inOneUnit<P extends ReadPiece>(pieces: P[]): P[] {
  const units = pieces.flatMap(({ found }) => found.unit ?? []);
  const [least] = units.toSorted((a, b) => a.factor - b.factor);
  if (!least || unique(units.map(({ factor }) => factor)).length < 2) return pieces;
  return pieces.map((piece) => {
    const { unit } = piece.found;
    if (!unit || unit.factor === least.factor) return piece;
    const factor = unit.factor / least.factor;
    const scaled = inTitleUnit(piece.columns.filter(isQuantity), unit);
    const cells = piece.columns.map((column) => {
      const cell = quoteName(column.name);
      return `${scaledSql(cell, scaled.includes(column) ? factor : 1)} as ${cell}`;
    });
    const note = msg("unit-converted", {
      from: unit.written,
      to: least.written,
      factor,
      columns: scaled.map(({ name }) => name),
    });
    const notes = [...piece.notes.filter(({ code }) => code !== "title-unit"), note];
    return { ...piece, table: `(select ${cells} from ${piece.table})`, notes };
  });
}
