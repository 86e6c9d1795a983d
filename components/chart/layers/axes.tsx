import type { ReactNode } from "react";
import { CartesianGrid, ReferenceLine, XAxis, YAxis } from "recharts";
import { useLocale } from "@/components/ui/locale";
import type { Locale } from "@/lib/present/locale";
import { isQuantity } from "../../result/cells";
import { FONT_SIZE, fitText, labelledSlots, textWidth, widest } from "../labels";
import { BASELINE, GRID, MUTED } from "../palette";
import type { Axis, Panel, PanelProps } from "../plot";
import { ends, extent, roundTicks, tickFormat } from "../scale";

export const AXIS_HEIGHT = 22;
export const MARGIN = { top: 8, right: 12, bottom: 0, left: 0 };
export const BARE_AXIS = { axisLine: false, tickLine: false, tickSize: 0, tickMargin: 6, interval: 0 } as const;
/** The frame around the panels handles the pointer and the keyboard, for every kind alike. */
export const STILL = { isAnimationActive: false } as const;

type LabelProps = {
  x: number;
  y: number;
  text: string;
  room?: number;
  anchor?: "start" | "middle" | "end";
  fill?: string;
  /** A colour that clears the marks behind it. */
  halo?: string;
};

/** Text centred on `y`, cut to its `room`. */
export function Label({ x, y, text, room = 10_000, anchor = "middle", fill = MUTED, halo }: LabelProps): ReactNode {
  const clearing = halo
    ? ({ stroke: halo, strokeWidth: 3, strokeLinejoin: "round", paintOrder: "stroke" } as const)
    : {};
  return (
    <text
      x={x}
      y={y}
      dy="0.35em"
      textAnchor={anchor}
      fontSize={FONT_SIZE}
      fill={fill}
      pointerEvents="none"
      {...clearing}
    >
      {fitText(text, room)}
    </text>
  );
}

export type TickProps = { x: number | string; y: number | string; payload: { value: number } };

/** A label under the x axis, moved inwards where it would leave the chart. */
export function bottomLabel(x: number | string, y: number | string, text: string, width: number): ReactNode {
  const half = Math.min(textWidth(text), width) / 2;
  return <Label x={Math.min(Math.max(Number(x), half), width - half)} y={Number(y) + 6} text={text} room={width} />;
}

export function valueAxisWidth({ ticks, measure }: Axis, locale: Locale): number {
  return widest(ticks.map(tickFormat(ticks, measure, locale))) + 10;
}

export function rightMargin({ right }: Panel, locale: Locale): number {
  return right ? valueAxisWidth(right, locale) : MARGIN.right;
}

export function ValueAxis({ panel, width, across }: { panel: Panel; width: number; across?: boolean }): ReactNode {
  const locale = useLocale();
  const { ticks, measure } = panel;
  const format = tickFormat(ticks, measure, locale);
  const scale = { ...BARE_AXIS, type: "number", domain: ends(ticks), ticks, allowDataOverflow: false } as const;
  const step = across && widest(ticks.map(format)) * ticks.length > width * 0.5 ? 2 : 1;
  const zeroAt = Math.max(0, ticks.indexOf(0));
  return (
    <>
      <CartesianGrid stroke={GRID} horizontal={!across} vertical={Boolean(across)} syncWithTicks />
      {across ? (
        <XAxis
          {...scale}
          height={AXIS_HEIGHT}
          tick={({ x, y, payload: { value } }: TickProps) =>
            (ticks.indexOf(value) - zeroAt) % step === 0 && bottomLabel(x, y, format(value), width)
          }
        />
      ) : (
        <YAxis
          {...scale}
          width={valueAxisWidth(panel, locale)}
          tick={({ x, y, payload }: TickProps) => (
            <Label x={Number(x)} y={Number(y)} anchor="end" text={format(payload.value)} />
          )}
        />
      )}
      {ticks.includes(0) && <ReferenceLine {...(across ? { x: 0 } : { y: 0 })} stroke={BASELINE} />}
    </>
  );
}

/** An x axis that spaces slots by their position: round numbers for amounts, else as many slots' labels as fit. */
export function PositionAxis({ plot, panel, width }: PanelProps): ReactNode {
  const locale = useLocale();
  const { slots, x: column, chart } = plot;
  const room = width - valueAxisWidth(panel, locale) - rightMargin(panel, locale) - 16;
  const [low, high] = extent(slots.map(({ position }) => position));
  let labels = new Map<number, string>();
  let domain = low === high ? [low - 1, high + 1] : [low, high];
  if (plot.ordered && isQuantity(column) && low < high) {
    const ticks = roundTicks(
      low,
      high,
      Math.max(2, Math.floor(room / 80)),
      column.type === "integer",
      column.format?.style === "duration",
    );
    const format = tickFormat(ticks, column, locale);
    if (chart.kind === "scatter") domain = ends(ticks);
    const inside = ticks.filter((tick) => chart.kind === "scatter" || (tick >= low && tick <= high));
    labels = new Map(inside.map((tick) => [tick, format(tick)]));
  } else {
    const short = slots.map((slot) => ({ ...slot, label: fitText(slot.label, 130) }));
    labels = new Map(labelledSlots(short, room).map(({ position, label }) => [position, label]));
  }
  return (
    <XAxis
      {...BARE_AXIS}
      type="number"
      dataKey="position"
      domain={domain}
      ticks={[...labels.keys()]}
      height={AXIS_HEIGHT}
      padding={{ left: 8, right: 8 }}
      tick={({ x, y, payload }: TickProps) => bottomLabel(x, y, labels.get(payload.value) ?? "", width)}
    />
  );
}
