import type { ReactNode } from "react";
import { BarChart, ComposedChart, XAxis, YAxis } from "recharts";
import { useLocale } from "@/components/ui/locale";
import { isOpenBin } from "@/lib/present/format";
import type { Locale } from "@/lib/present/locale";
import { binLabelShifts, labelStep, widest } from "../labels";
import type { PanelProps, Plot } from "../plot";
import { extent, roundTicks, tickFormat } from "../scale";
import {
  AXIS_HEIGHT,
  BARE_AXIS,
  bottomLabel,
  Label,
  MARGIN,
  PositionAxis,
  rightMargin,
  type TickProps,
  ValueAxis,
  valueAxisWidth,
} from "./axes";
import { barsAcross } from "./bar-layout";
import { Overlays } from "./overlays";

// A frame draws the axes, then the layers that a kind gives it, then those that the chart lists.

const SLANT_ROOM = 90;
/** Slanted names need this much each. With less, the axis counts ranks. */
const LEAST_NAMED_BAND = 13;

/** A box leaves room for its median's figure. */
const mostThickness = ({ chart }: Plot): number => (chart.kind === "box" ? 32 : 56);

/** `band` is the room of a slot, and `thickness` that of one bar in it. */
export type Bands = { across: boolean; band: number; thickness: number };

export function bandsOf({ plot, panel, width, height }: PanelProps, locale: Locale): Bands {
  const across = barsAcross(plot, width);
  const length = across ? height - AXIS_HEIGHT : width - valueAxisWidth(panel, locale) - rightMargin(panel, locale);
  const band = length / plot.slots.length;
  const abreast = plot.chart.stacked ? 1 : panel.series.length;
  return { across, band, thickness: Math.min((band * 0.76) / abreast, mostThickness(plot)) };
}

/** The names under standing bars: level where they fit, thinned out along a scale, and otherwise slanted. */
function BottomAxis(props: PanelProps): ReactNode {
  const locale = useLocale();
  const { plot, panel, width } = props;
  const { slots, ordered, x: column } = plot;
  const { band } = bandsOf(props, locale);
  const edges = Boolean(column.binWidth) && ordered;
  const edgeFormat = tickFormat(extent(slots.map(({ position }) => position).filter(Number.isFinite)), column, locale);
  // An open-ended bin has no two edges to stand between, so its name goes under its middle.
  const onEdge = slots.map(({ cell }) => edges && cell !== null && !isOpenBin(Number(cell), column));
  const labels = slots.map(({ cell, label }, at) => (onEdge[at] ? edgeFormat(Number(cell)) : label));
  const step = ordered ? labelStep(labels, band) : 1;
  const shifts = edges ? binLabelShifts(labels, onEdge, band) : labels.map((_, at) => (at % step ? undefined : 0));
  const crowded = !ordered && widest(labels) + 2 > band;
  const ranks = crowded && band < LEAST_NAMED_BAND && [1, ...roundTicks(0, slots.length, width / 90, true)];
  const slant = crowded && !ranks ? Math.min(widest(labels), SLANT_ROOM) : 0;

  function tick({ x, y, payload: { value: at } }: TickProps): ReactNode {
    const [shift, text = ""] = [shifts[at], labels[at]];
    if (ranks) return ranks.includes(at + 1) && bottomLabel(x, y, String(at + 1), width);
    if (!slant) return shift !== undefined && bottomLabel(Number(x) + shift, y, text, width);
    const room = Math.min(slant, (valueAxisWidth(panel, locale) + band * (at + 0.5)) * 1.35);
    return (
      <g transform={`translate(${x} ${y}) rotate(-45)`}>
        <Label x={0} y={2} anchor="end" text={text} room={room} />
      </g>
    );
  }
  return <XAxis {...BARE_AXIS} dataKey="at" height={slant ? slant * 0.72 + 16 : AXIS_HEIGHT} tick={tick} />;
}

/** `figureWidth` is that of the figures at the bars' ends, if they have any. */
type BandFrameProps = PanelProps & { figureWidth?: number; children: ReactNode };

/** Slots in even bands, standing or lying. */
export function BandFrame({ figureWidth, children, ...props }: BandFrameProps): ReactNode {
  const locale = useLocale();
  const { plot, panel, width, height } = props;
  const { across, thickness } = bandsOf(props, locale);
  const touching = plot.chart.kind === "histogram" && panel.series.length === 1;
  const labels = plot.slots.map(({ label }) => label);
  const nameRoom = Math.min(widest(labels), width * 0.38);
  const margin = across
    ? { ...MARGIN, top: 0, right: figureWidth ? figureWidth + 8 : MARGIN.right }
    : { ...MARGIN, top: figureWidth ? 18 : MARGIN.top, right: rightMargin(panel, locale) };
  return (
    <BarChart
      width={width}
      height={height}
      data={labels.map((_, at) => ({ at }))}
      layout={across ? "vertical" : "horizontal"}
      margin={margin}
      stackOffset="sign"
      barCategoryGap={touching || thickness < 2 ? 0 : "12%"}
      barGap={thickness > 6 ? 1 : 0}
      maxBarSize={touching ? undefined : mostThickness(plot)}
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
        <BottomAxis {...props} />
      )}
      {children}
      <Overlays {...props} across={across} barWidth={thickness * (plot.chart.stacked ? 1 : panel.series.length)} />
    </BarChart>
  );
}

/** Slots spaced by their position. `data` stands in for them where they are too many to hand to Recharts. */
export function ScaleFrame({
  data,
  children,
  ...props
}: PanelProps & { data?: object[]; children: ReactNode }): ReactNode {
  const { plot, panel, width, height } = props;
  return (
    <ComposedChart
      width={width}
      height={height}
      data={data ?? plot.slots.map(({ position }, at) => ({ at, position }))}
      margin={{ ...MARGIN, right: rightMargin(panel, useLocale()) }}
      stackOffset="sign"
      accessibilityLayer={false}
    >
      <ValueAxis panel={panel} width={width} />
      <PositionAxis {...props} />
      {children}
      <Overlays {...props} across={false} />
    </ComposedChart>
  );
}
