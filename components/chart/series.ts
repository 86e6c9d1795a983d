import { sum } from "@/lib/base/lists";
import type { ResultColumn } from "@/lib/results/result";
import { NEUTRAL } from "./palette";
import { type Point, pointsOf, type Series } from "./plot";

/** Measures that differ by more than this would leave the smaller one flat. */
const MOST_SCALE_RATIO = 6;

type Measured = { column: ResultColumn; size: number };

/** Measures share an axis only where they have one unit and a like size. Each group gets a panel. */
export function groupByScale<T extends Measured>(measures: T[]): T[][] {
  const unit = ({ format, fn }: ResultColumn): string => JSON.stringify([format, fn?.startsWith("count") ?? false]);
  const alike = (a: T, b: T): boolean =>
    unit(a.column) === unit(b.column) && Math.max(a.size, b.size) <= Math.min(a.size, b.size) * MOST_SCALE_RATIO;
  const groups: T[][] = [];
  for (const measure of measures) {
    const group = groups.find((members) => members.every((member) => alike(member, measure)));
    if (group) group.push(measure);
    else groups.push([measure]);
  }
  return groups;
}

export function weightOf(series: Series[]): number {
  return sum(pointsOf(series).map(({ value }) => Math.abs(value)));
}

export function mergePoints(points: (Point | undefined)[]): Point | undefined {
  const present = points.filter((point) => point !== undefined);
  return present[0] && { column: present[0].column, value: sum(present.map(({ value }) => value)) };
}

/** What the groups that a limit has left out come to. */
export function restOf({ style: { whole }, points }: Series): Point | undefined {
  const shown = mergePoints(points);
  if (!shown || whole === undefined || Math.abs(whole - shown.value) <= Math.abs(whole) * 1e-9) return undefined;
  return { column: shown.column, value: whole - shown.value };
}

/** Several series as one grey one, so that a stack keeps its height. */
export function mergeSeries(rest: Series[], label: string): Series[] {
  return rest.slice(0, 1).map((first) => ({
    ...first,
    label,
    color: NEUTRAL,
    points: first.points.map((_, at) => mergePoints(rest.map(({ points }) => points[at]))),
  }));
}
