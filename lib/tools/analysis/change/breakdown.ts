import { sumOf } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import type { Field } from "@/lib/query/bind/field";
import { isAdditive } from "@/lib/query/bind/measure";
import type { ResolvedMeasure } from "@/lib/query/resolve/measure";
import { type Segment, type Split, splitRatio, surprise, totalOf } from "../stats/contributions";
import type { KeyedSegment } from "./segments";

export type Line = Split & { key: Cell; rows: number };
/** A change cut by one column, its largest contributions first. */
export type Breakdown = { by?: Field; before: number; after: number; change: number; lines: Line[]; surprise: number };

/** Sums of money are whole cents, which adding them as doubles would blur. */
function exactly(measure: ResolvedMeasure, value: number): number {
  const scale = measure.field?.scale;
  return isAdditive(measure) && scale !== undefined ? Number(value.toFixed(scale)) + 0 : value;
}

function splitSum(measure: ResolvedMeasure, { before, after }: Segment): Split {
  const contribution = exactly(measure, after.amount - before.amount);
  return { before: before.amount, after: after.amount, contribution, mix: 0, rate: contribution };
}

export function breakdownOf(measure: ResolvedMeasure, segments: KeyedSegment[], by?: Field): Breakdown {
  const total = totalOf(segments);
  const [before = 0, after = 0] = [total.before, total.after].map(({ amount, base }) =>
    isAdditive(measure) ? exactly(measure, amount) : amount / base,
  );
  const lines = segments.map((segment) => ({
    ...(isAdditive(measure) ? splitSum(measure, segment) : splitRatio(segment, total)),
    key: segment.key,
    rows: Math.min(segment.rows.before, segment.rows.after),
    size: Math.abs(isAdditive(measure) ? segment.before.amount : segment.before.base),
  }));
  lines.sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
  return { by, before, after, change: exactly(measure, after - before), lines, surprise: surprise(lines) };
}

/** At most `most` lines, of which the last holds all the smaller ones, so that they still add up. */
export function folded(measure: ResolvedMeasure, lines: Line[], most: number): Line[] {
  if (lines.length <= most) return lines;
  const rest = lines.slice(most - 1);
  const sum = (part: keyof Split | "rows"): number =>
    exactly(
      measure,
      sumOf(rest, (line) => line[part] ?? 0),
    );
  const level = (part: "before" | "after"): number | null => (isAdditive(measure) ? sum(part) : null);
  const others = {
    key: `… +${rest.length}`,
    before: level("before"),
    after: level("after"),
    contribution: sum("contribution"),
    mix: sum("mix"),
    rate: sum("rate"),
    rows: sum("rows"),
  };
  return [...lines.slice(0, most - 1), others];
}
