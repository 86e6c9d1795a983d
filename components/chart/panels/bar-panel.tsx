import type { ReactNode } from "react";
import { Bar, BarChart, type BarShapeProps, XAxis, YAxis } from "recharts";
import { useLocale } from "@/components/ui/locale";
import { isOpenBin } from "@/lib/present/format";
import { binLabelShifts, labelStep, widest } from "../labels";
import { BASELINE, INK, SURFACE } from "../palette";
import { markId, type PanelProps, type Point, pointsOf } from "../plot";
import { ends, extent, roundedLike, shortNumber, tickFormat } from "../scale";
import {
  AXIS_HEIGHT,
  BARE_AXIS,
  bottomLabel,
  Label,
  MARGIN,
  STILL,
  type TickProps,
  ValueAxis,
  valueAxisWidth,
} from "./axes";
import { barsAcross } from "./bar-layout";

type Box = { x: number; y: number; width: number; height: number };

/** Recharts gives a bar below zero a negative size. */
function boxOf({ x, y, width, height }: Box): Box {
  return { x: Math.min(x, x + width), y: Math.min(y, y + height), width: Math.abs(width), height: Math.abs(height) };
}

/** A negative bar's figure goes on the free side of its start, where it can't run into the axis's labels. */
function valueLabel({ x, y, width, height }: Box, text: string, across: boolean): ReactNode {
  if (across) return <Label x={x + width + 5} y={y + height / 2} anchor="start" text={text} fill={INK} />;
  return <Label x={x + width / 2} y={y - 8} text={text} fill={INK} />;
}

/** A waterfall's thread from the end of one bar to the next. */
function connector(box: Box, point: Point, band: number, across: boolean): ReactNode {
  const { x, y, width, height } = box;
  const rises = point.value >= 0;
  const path = across
    ? `M${rises ? x + width : x},${y + height}v${band - height}`
    : `M${x + width},${rises ? y : y + height}h${band - width}`;
  return <path d={path} stroke={BASELINE} />;
}

function whisker({ x, y, width, height }: Box, { value, range }: Point, across: boolean): ReactNode {
  if (!range || !value) return null;
  const [from = 0, to = 0] = range.map((end) => (end - Math.min(0, value)) / Math.abs(value));
  const path = across
    ? `M${x + from * width},${y + height / 2 - 4}v8m0,-4H${x + to * width}m0,-4v8`
    : `M${x + width / 2 - 4},${y + height - from * height}h8m-4,0V${y + height - to * height}m-4,0h8`;
  return <path d={path} stroke={INK} strokeWidth={1.5} strokeLinecap="round" pointerEvents="none" />;
}

/** Bars, histograms and waterfalls. */
export function BarPanel({ plot, panel, index, width, height }: PanelProps): ReactNode {
  const locale = useLocale();
  const { slots, chart, ordered, x: xColumn } = plot;
  const across = barsAcross(plot, width);
  const waterfall = chart.kind === "waterfall";
  const touching = chart.kind === "histogram" && panel.series.length === 1;
  const edges = Boolean(xColumn.binWidth) && ordered && !across;

  const [, largest] = extent(pointsOf(panel.series).map(({ value }) => Math.abs(value)));
  function figure({ value, range }: Point): string {
    const shown = panel.measure.format?.style === "percent" ? roundedLike(value, largest) : value;
    return `${waterfall && range && value > 0 ? "+" : ""}${shortNumber(shown, panel.measure, locale)}`;
  }
  const figureWidth = widest(pointsOf(panel.series).map(figure));
  const length = across ? height - AXIS_HEIGHT : width - valueAxisWidth(panel, locale) - MARGIN.right;
  const band = length / slots.length;
  const thickness = Math.min(band * 0.76, 56 * panel.series.length) / panel.series.length;
  const fits = across ? thickness >= 11 : (panel.series.length > 1 ? thickness : band - 4) >= figureWidth;
  const showFigures = fits && !chart.band && !(chart.stacked && panel.series.length > 1);

  const edgeFormat = tickFormat(extent(slots.map(({ position }) => position).filter(Number.isFinite)), xColumn, locale);
  // An open-ended bin has no two edges to stand between, so its name goes under its middle.
  const onEdge = slots.map(({ cell }) => edges && cell !== null && !isOpenBin(Number(cell), xColumn));
  const labels = slots.map(({ cell, label }, at) => (onEdge[at] ? edgeFormat(Number(cell)) : label));
  const step = ordered ? labelStep(labels, band) : 1;
  const shifts = edges ? binLabelShifts(labels, onEdge, band) : labels.map((_, at) => (at % step ? undefined : 0));
  const nameRoom = Math.min(widest(labels), width * 0.38);
  const margin = across
    ? { ...MARGIN, top: 0, right: showFigures ? figureWidth + 8 : MARGIN.right }
    : { ...MARGIN, top: showFigures ? 18 : MARGIN.top };

  const [floor, ceiling] = ends(panel.ticks);
  function barValue(point?: Point): number | number[] | null {
    if (!point || !waterfall) return point?.value ?? null;
    return extent(point.range ?? [Math.min(Math.max(0, floor), ceiling), point.value]);
  }
  function bottomTick({ x, y, payload: { value: at } }: TickProps): ReactNode {
    const shift = shifts[at];
    return shift !== undefined && bottomLabel(Number(x) + shift, y, labels[at] ?? "", width);
  }
  return (
    <BarChart
      width={width}
      height={height}
      data={slots.map((_, at) => ({ at }))}
      layout={across ? "vertical" : "horizontal"}
      margin={margin}
      stackOffset="sign"
      barCategoryGap={touching ? 0 : "12%"}
      barGap={thickness > 6 ? 1 : 0}
      maxBarSize={touching ? undefined : 56}
      accessibilityLayer={false}
    >
      <ValueAxis panel={panel} width={width} across={across} />
      {across ? (
        <YAxis
          {...BARE_AXIS}
          type="category"
          dataKey="at"
          width={nameRoom + 10}
          tick={({ x, y, payload }: TickProps) => (
            <Label x={Number(x)} y={Number(y)} anchor="end" text={labels[payload.value] ?? ""} room={nameRoom} />
          )}
        />
      ) : (
        <XAxis {...BARE_AXIS} dataKey="at" height={AXIS_HEIGHT} tick={bottomTick} />
      )}
      {panel.series.map(({ label, color, points }, series) => (
        <Bar
          {...STILL}
          key={label + color}
          dataKey={({ at }: { at: number }) => barValue(points[at])}
          stackId={chart.stacked ? "stack" : undefined}
          shape={(bar: BarShapeProps) => {
            const { at } = bar.payload;
            const point = points[at];
            if (!point) return <g />;
            const box = boxOf(bar);
            const parted = (touching || chart.stacked) && band > 6;
            // The gap is drawn over a bar's edge, and would hide a thin bar.
            const thin = (across ? box.width : box.height) < 3;
            return (
              <g>
                <rect
                  {...box}
                  {...(across ? { width: Math.max(1, box.width) } : { height: Math.max(1, box.height) })}
                  data-mark={markId(index, series, at)}
                  rx={parted || thickness < 8 ? 0 : 2}
                  fill={point.color ?? color}
                  stroke={parted && !thin ? SURFACE : undefined}
                  strokeWidth={0.75}
                />
                {waterfall && at < slots.length - 1 && connector(box, point, band, across)}
                {!waterfall && whisker(box, point, across)}
                {showFigures && valueLabel(box, figure(point), across)}
              </g>
            );
          }}
        />
      ))}
    </BarChart>
  );
}
