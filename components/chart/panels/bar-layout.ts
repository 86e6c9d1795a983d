import { widest } from "../labels";
import type { Plot } from "../plot";

const AXES_ROOM = 64;

/** Bars lie down when asked to, or when their names would not fit under them. */
export function barsAcross({ chart, slots, ordered }: Plot, width: number): boolean {
  if (chart.kind !== "bar" && chart.kind !== "waterfall") return false;
  if (ordered) return Boolean(chart.horizontal) && slots.length <= 40;
  const fits = widest(slots.map(({ label }) => label)) + 6 <= (width - AXES_ROOM) / slots.length;
  return chart.horizontal || !fits;
}

/** The height that lying bars need. */
export function acrossHeight({ chart, slots, panels }: Plot): number {
  const perSlot = chart.stacked ? 1 : Math.max(...panels.map(({ series }) => series.length));
  const roomy = slots.length <= 6 ? 30 : 22;
  return slots.length * Math.max(roomy, perSlot * 9 + 8) + 30;
}
