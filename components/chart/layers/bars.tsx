import type { ComponentProps, ReactNode } from "react";
import { Bar, type BarShapeProps, usePlotArea } from "recharts";
import { INK, SURFACE } from "../palette";
import { markId, type PanelProps, type Point, type Series } from "../plot";
import { Label, STILL } from "./axes";
import { pixelOf } from "./overlays";

export type Box = { x: number; y: number; width: number; height: number };

/** One bar. `pixel` says where a value lies along it. */
export type BarParts = { box: Box; point: Point; series: Series; at: number; id: string; pixel(value: number): number };

type BarsProps = PanelProps & {
  across: boolean;
  /** The two ends of a bar that does not stand on zero. */
  span?(point: Point): number[];
  children(bar: BarParts): ReactNode;
};

/** Recharts gives a bar below zero a negative size. */
function boxOf({ x, y, width, height }: Box): Box {
  return { x: Math.min(x, x + width), y: Math.min(y, y + height), width: Math.abs(width), height: Math.abs(height) };
}

/** Lays out a bar for each point, side by side or stacked, and leaves its look to the kind. */
export function Bars({ plot, panel, index, across, span, children }: BarsProps): ReactNode {
  const area = usePlotArea();
  const pixel = (value: number): number => (area ? pixelOf(value, panel, area, across) : 0);
  return panel.series.map((series, place) => (
    <Bar
      {...STILL}
      key={series.label + series.color}
      dataKey={({ at }: { at: number }) => {
        const point = series.points[at];
        return point ? (span?.(point) ?? point.value) : null;
      }}
      stackId={plot.chart.stacked ? "stack" : undefined}
      shape={(bar: BarShapeProps) => {
        const { at } = bar.payload;
        const point = series.points[at];
        return <g>{point && children({ box: boxOf(bar), point, series, at, id: markId(index, place, at), pixel })}</g>;
      }}
    />
  ));
}

/** A bar's mark, never too thin to see. */
export function BarRect({
  bar,
  across,
  ...paint
}: { bar: BarParts; across: boolean } & ComponentProps<"rect">): ReactNode {
  const { box, point, series, id } = bar;
  const least = across ? { width: Math.max(1, box.width) } : { height: Math.max(1, box.height) };
  const rx = (across ? box.height : box.width) < 8 ? 0 : 2;
  return <rect {...box} {...least} data-mark={id} rx={rx} fill={point.color ?? series.color} {...paint} />;
}

/** A figure past `end`, the side of a bar that is away from the names. */
export function EndFigure({
  box,
  across,
  text,
  end,
}: {
  box: Box;
  across: boolean;
  text: string;
  end?: number;
}): ReactNode {
  const { x, y, width, height } = box;
  if (across)
    return <Label halo={SURFACE} x={(end ?? x + width) + 5} y={y + height / 2} anchor="start" text={text} fill={INK} />;
  return <Label halo={SURFACE} x={x + width / 2} y={(end ?? y) - 8} text={text} fill={INK} />;
}

/** A stroke along a bar's middle between two pixels, with a cap at each end. */
export function Whisker({
  box,
  across,
  from,
  to,
  stroke = INK,
}: {
  box: Box;
  across: boolean;
  from: number;
  to: number;
  stroke?: string;
}): ReactNode {
  const path = across
    ? `M${from},${box.y + box.height / 2 - 4}v8m0,-4H${to}m0,-4v8`
    : `M${box.x + box.width / 2 - 4},${from}h8m-4,0V${to}m-4,0h8`;
  return <path d={path} fill="none" stroke={stroke} strokeWidth={1.5} strokeLinecap="round" pointerEvents="none" />;
}
