import { briefly, moveBetween, topicOf } from "@/lib/answer/sentences/wording";
import { sumOf } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { type Message, msg } from "@/lib/present/messages";
import { briefWording, keyWording, periodWording } from "@/lib/present/result-roles";
import { isAdditive } from "@/lib/query/bind/measure";
import type { ResolvedMeasure } from "@/lib/query/resolve/measure";
import { type ComputedColumn, PAGE_ROWS } from "@/lib/results/result";
import { difference, fieldColumn, figure, smallGroupNotes, statColumn, uniquelyNamed } from "../study/present";
import type { Findings } from "../study/study";
import { type Breakdown, folded, type Line } from "./breakdown";

const BARS = 12;
const WRITTEN_UP = 3;

/** `from` is only as much of the period `partOf` as `to` has. */
type Report = {
  measure: ResolvedMeasure;
  breakdown: Breakdown;
  from: string;
  partOf?: string;
  to: string;
  rows: Message;
};

function signed(value: number, { column }: ResolvedMeasure): Message {
  const size = column.format?.style === "percent" ? difference(value, column) : briefWording(value, column);
  return msg("stat-signed", { positive: value > 0, size });
}

function summaryOf({ measure, breakdown, from, partOf, to }: Report): Message[] {
  const { by, before, after, change, lines } = breakdown;
  const { column } = measure;
  const key = by ? [fieldColumn(by)] : [];
  const named = (line: Line): Message =>
    msg("change-part", { name: keyWording(key, key, [line.key]), amount: signed(line.contribution, measure) });
  const along = (line: Line): boolean => line.contribution * (change || 1) > 0;
  const [against] = lines.filter((line) => !along(line) && line.contribution !== 0);
  const leading = lines.filter(along).slice(0, WRITTEN_UP).map(named);
  const part = (name: "mix" | "rate"): Message =>
    signed(
      sumOf(lines, (line) => line[name]),
      measure,
    );
  const since = partOf ? msg("change-same-part", { of: periodWording(partOf) }) : periodWording(from);
  const say = briefly(column, [before, after]);
  const move = { ...moveBetween(before, after, column), since, was: before === after ? undefined : say(before) };
  const total = msg("says-latest", { ...topicOf(column), last: { when: periodWording(to), value: say(after) }, move });
  if (!by || leading.length === 0) return [total];
  return [
    total,
    msg("change-parts", { by: by.name, leading, against: against && named(against) }),
    ...(isAdditive(measure) ? [] : [msg("change-mix-rate", { by: by.name, mix: part("mix"), rate: part("rate") })]),
  ];
}

export function reportChange(report: Report): Findings {
  const { measure, breakdown, from, to } = report;
  const { by, lines } = breakdown;
  const parts = [
    "before",
    "after",
    "contribution",
    ...(isAdditive(measure) ? [] : (["mix", "rate"] as const)),
  ] as const;
  const periods = new Map([
    ["before", from],
    ["after", to],
  ]);
  const figures = parts.map((name) => {
    const text = periods.get(name);
    return { ...statColumn(name, measure.column), ...(text && { label: periodWording(text) }) };
  });
  function table(most: number): { columns: ComputedColumn[]; rows: Cell[][] } {
    const shown = folded(measure, lines, most);
    // The line for the others has a name, which only a text column can hold.
    const asText = !by || (shown !== lines && by.type !== "text");
    const key = asText ? { name: by?.name ?? "segment", type: "text" as const } : fieldColumn(by);
    const cell = ({ key }: Line): Cell => (asText && key !== null ? String(key) : key);
    return {
      columns: uniquelyNamed([key, ...figures]),
      rows: shown.map((line) => [by ? cell(line) : `${from} → ${to}`, ...parts.map((name) => line[name])]),
    };
  }
  const { columns, rows } = table(PAGE_ROWS);
  const [x, , , y = ""] = columns.map(({ name }) => name);
  const thin = isAdditive(measure) ? [] : lines.slice(0, WRITTEN_UP).filter((line) => line.rows > 0);
  return {
    columns,
    rows,
    summary: summaryOf(report),
    population: report.rows,
    notes: [
      ...smallGroupNotes(thin.map((line) => ({ name: figure(line.key, by), n: line.rows }))),
      ...(lines.length > BARS ? [msg("change-folded", { bars: BARS - 1, segments: lines.length })] : []),
    ],
    chart: {
      kind: "waterfall",
      x,
      y: [y],
      totals: { start: { label: from, value: breakdown.before }, end: { label: to, value: breakdown.after } },
    },
    chartData: lines.length > BARS ? table(BARS) : undefined,
  };
}
