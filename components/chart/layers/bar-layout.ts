import { widest } from "../labels";
import type { Plot } from "../plot";

const AXES_ROOM = 64;

/** Bars lie down when asked to, or when their names would not fit under them. Under a line they stand. */
export function barsAcross({ chart, slots, ordered, panels }: Plot, width: number): boolean {
  if (chart.kind === "histogram" || panels.some(({ overlays }) => overlays.some(({ mark }) => mark === "line")))
    return false;
  if (ordered) return Boolean(chart.horizontal) && slots.length <= 40;
  const fits = widest(slots.map(({ label }) => label)) + 6 <= (width - AXES_ROOM) / slots.length;
  return chart.horizontal || !fits;
}

/** The height that bars need, if they lie down. */
export function acrossHeight(plot: Plot, width: number): number | undefined {
  const { chart, slots, panels } = plot;
  if (!barsAcross(plot, width)) return undefined;
  const perSlot = chart.stacked ? 1 : Math.max(...panels.map(({ series }) => series.length));
  const roomy = slots.length <= 6 ? 30 : 22;
  return slots.length * Math.max(roomy, perSlot * 9 + 8) + 30;
}
