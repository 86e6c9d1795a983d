import type { ReactNode } from "react";
import { usePlotArea, useXAxisScale, ZIndexLayer } from "recharts";
import { useLocale } from "@/components/ui/locale";
import { widest } from "../labels";
import { INK, MUTED, SURFACE } from "../palette";
import { type Axis, markId, type Overlay, type PanelProps, pointsOf, type Rule } from "../plot";
import { ends, extent, roundedLike, shortNumber, tickFormat } from "../scale";
import { Label } from "./axes";

const ABOVE_MARKS = 1100;
const DOT_ROOM = 14;

type Area = { x: number; y: number; width: number; height: number };

/** Where a value lies on its axis, in pixels. */
export function pixelOf(value: number, { ticks }: Axis, area: Area, across: boolean): number {
  const [low, high] = ends(ticks);
  const part = (value - low) / (high - low);
  return across ? area.x + part * area.width : area.y + (1 - part) * area.height;
}

/** `barWidth` is the room that a slot's bars take, where there are bars. */
type OverlaysProps = PanelProps & { across: boolean; barWidth?: number };

/** A chart's `layers`: lines, targets and level lines, and the second axis. */
export function Overlays({ plot, panel, index, across, barWidth }: OverlaysProps): ReactNode {
  const locale = useLocale();
  const area = usePlotArea();
  const position = useXAxisScale();
  const { overlays, rules, right } = panel;
  if (!area || overlays.length + rules.length === 0) return null;
  const { x: left, y: top, width, height } = area;
  const band = (across ? height : width) / plot.slots.length;
  const along = (at: number): number =>
    barWidth ? (across ? top : left) + (at + 0.5) * band : (position?.(plot.slots[at]?.position) ?? 0);
  const axisOf = (layer: Overlay | Rule): Axis => (layer.right && right) || panel;
  const level = (value: number, layer: Overlay | Rule): number => pixelOf(value, axisOf(layer), area, across);

  function strokes(overlay: Overlay, series: number, length: number): ReactNode {
    return overlay.points.map((point, at) => {
      if (!point) return null;
      const id = markId(index, series, at);
      const [start, end] = [along(at) - length / 2, level(point.value, overlay) - 1.5];
      const box = across
        ? { x: end, y: start, width: 3, height: length }
        : { x: start, y: end, width: length, height: 3 };
      return <rect key={id} data-mark={id} {...box} rx={1} fill={overlay.color} stroke={SURFACE} strokeWidth={0.5} />;
    });
  }

  function line(overlay: Overlay, series: number): ReactNode {
    const { points, color, style, mark } = overlay;
    const spots = points.map(
      (point, at) => point && { x: along(at), y: level(point.value, overlay), value: point.value },
    );
    const path = spots.map((spot, at) => (spot ? `${spots[at - 1] ? "L" : "M"}${spot.x},${spot.y}` : "")).join("");
    const [, largest] = extent(pointsOf([overlay]).map(({ value }) => Math.abs(value)));
    const figure = (value: number): string =>
      shortNumber(style.format?.style === "percent" ? roundedLike(value, largest) : value, style, locale);
    const figured = mark === "line" && widest(pointsOf([overlay]).map(({ value }) => figure(value))) + 6 <= band;
    return (
      <>
        <path
          d={path}
          fill="none"
          stroke={color}
          strokeWidth={mark === "line" ? 2 : 1.5}
          strokeDasharray={mark === "line" ? undefined : "5 4"}
          pointerEvents="none"
        />
        {spots.map((spot, at) => {
          const id = markId(index, series, at);
          const dotted = (mark === "line" && band >= DOT_ROOM) || !(spots[at - 1] || spots[at + 1]);
          return (
            spot && (
              <g key={id}>
                <circle
                  data-mark={id}
                  cx={spot.x}
                  cy={spot.y}
                  r={3.5}
                  fill={color}
                  stroke={SURFACE}
                  opacity={Number(dotted)}
                />
                {figured && <Label x={spot.x} y={Math.max(6, spot.y - 12)} text={figure(spot.value)} fill={INK} />}
              </g>
            )
          );
        })}
      </>
    );
  }

  function rule(each: Rule): ReactNode {
    const at = level(each.value, each);
    const d = across ? `M${at},${top}v${height}` : `M${left},${at}h${width}`;
    return (
      <path key={each.label + d} d={d} stroke={each.right ? MUTED : INK} strokeDasharray="4 3" pointerEvents="none" />
    );
  }

  return (
    <ZIndexLayer zIndex={ABOVE_MARKS}>
      {right?.ticks.map((tick) => (
        <Label
          key={tick}
          x={left + width + 6}
          y={pixelOf(tick, right, area, false)}
          anchor="start"
          text={tickFormat(right.ticks, right.measure, locale)(tick)}
        />
      ))}
      {rules.map(rule)}
      {overlays.map((overlay, at) => (
        <g key={overlay.label}>
          {overlay.mark === "target" && barWidth
            ? strokes(overlay, panel.series.length + at, Math.min(barWidth + 8, band * 0.92))
            : line(overlay, panel.series.length + at)}
        </g>
      ))}
    </ZIndexLayer>
  );
}
