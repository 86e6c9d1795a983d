import { unique } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { isTimeGrain } from "@/lib/plan/periods";
import { countedBy } from "@/lib/plan/words";
import { addsUp } from "@/lib/present/column-kind";
import { formatBrief } from "@/lib/present/format";
import { type Message, msg } from "@/lib/present/messages";
import type { MeasureLabel } from "@/lib/present/messages/query/phrases";
import type { Setting } from "@/lib/present/messages/results/claim";
import type { Move, Topic } from "@/lib/present/messages/results/trends";
import { briefWording, cellsIn, cellWording, comparesPeriods, labelOf, type Shape } from "@/lib/present/result-roles";
import type { Things } from "@/lib/present/things";
import type { ComputedColumn } from "@/lib/results/result";

/** What is known of a result besides its rows: what they were computed from, and the filters that a sentence can name. */
export type Telling = { things?: Things; setting?: Setting };

export function measureBehind({ label }: ComputedColumn): MeasureLabel | undefined {
  return label?.code === "measure-label" ? (label.params as MeasureLabel) : undefined;
}

/** A column's name in a sentence: "Sales" for their total, and "net revenue" for net_revenue. */
export function topicOf(column: ComputedColumn): Topic {
  const measure = measureBehind(column);
  const total = (column.fn === "sum" && addsUp(column)) || (!measure && /^count/.test(column.fn ?? ""));
  if (measure?.where || measure?.per) return { of: labelOf(column), total };
  if (measure && !total) return { of: labelOf(column), counts: countedBy(measure) };
  const isOwn = measure || !column.label || column.label.code === "verbatim";
  const own = measure?.column ?? (column.label?.params as { text?: string } | undefined)?.text ?? column.name;
  return { of: isOwn ? msg("figure-name", { name: own }) : labelOf(column), total };
}

/** The setting without its rows, where the figure's own name says what they are. */
export function settingFor({ counts }: Topic, { setting }: Telling): Setting | undefined {
  return counts?.state ? { ...setting, among: undefined } : setting;
}

/** A period of a result. Where it is the only one and a filter takes part of it, the figure is of the filter's period. */
export function periodSaid(shape: Shape, time: ComputedColumn, period: Cell, { setting }: Telling): Message {
  const isCut = (shape.begunLate || shape.unfinished) && cellsIn(shape, time).every((cell) => cell === period);
  return (isCut && setting?.when) || cellWording(period, time);
}

/** Figures that are said together. They are short, unless two would then read alike. */
export function briefly(column: ComputedColumn, cells: Cell[]): (cell: Cell) => Message {
  const distinct = unique(cells);
  const tells = (locale: "en" | "zh"): boolean =>
    unique(distinct.map((cell) => formatBrief(cell, column, locale))).length === distinct.length;
  const wording = tells("en") && tells("zh") ? briefWording : cellWording;
  return (cell) => wording(cell, column);
}

/** The only figure of a result is said in full. */
export function spoken({ rowCount }: Shape, column: ComputedColumn, cells: Cell[]): (cell: Cell) => Message {
  return rowCount > 1 ? briefly(column, cells) : (cell) => cellWording(cell, column);
}

/** From one value of a column to another: in percent, in points of a percentage, or as an amount if it `swings` across zero. */
export function moveBetween(from: number, to: number, column: ComputedColumn, swings = false): Move {
  const sign = Math.sign(to - from);
  if (column.format?.style === "percent") return { sign, points: to - from };
  return from > 0 && to >= 0 && !swings
    ? { sign, relative: to / from - 1 }
    : { sign, amount: briefWording(Math.abs(to - from), column) };
}

/** The change that the result holds beside a figure, if one was asked for. */
export function askedMove(shape: Shape, column: ComputedColumn, row: Cell[]): Move | undefined {
  const { columns } = shape;
  const at = columns.findIndex(({ measure, derived }) => measure === column.measure && comparesPeriods(derived));
  const [shown, change] = [columns[at], row[at]];
  if (!shown || column.derived || typeof change !== "number") return undefined;
  const { cell = null, part } = shape.baseOf?.(row, column.measure) ?? {};
  const base = {
    sign: Math.sign(change),
    grain: columns.find(({ grain }) => isTimeGrain(grain))?.grain,
    previous: !shown.derived?.startsWith("yoy") && !columns.some(({ grain }) => grain === "year" && part),
    ...(cell !== null && { part, was: spoken(shape, column, [cell, row[columns.indexOf(column)] ?? null])(cell) }),
  };
  if (shown.derived?.endsWith("_pct")) return { ...base, relative: change };
  return column.format?.style === "percent"
    ? { ...base, points: change }
    : { ...base, amount: briefWording(Math.abs(change), column) };
}
