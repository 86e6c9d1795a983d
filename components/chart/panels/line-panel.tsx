import type { ReactNode } from "react";
import { Area, ComposedChart, type DotItemDotProps, Line } from "recharts";
import { SURFACE } from "../palette";
import { markId, type PanelProps, type Series } from "../plot";
import { MARGIN, PositionAxis, STILL, ValueAxis } from "./axes";

/** Below this many pixels a slot, dots would blur the line. */
const DOT_ROOM = 22;
const PLAIN = { ...STILL, dot: false, activeDot: false } as const;

type Datum = { at: number; position: number };

/** Lines, areas and forecasts. */
export function LinePanel(props: PanelProps): ReactNode {
  const { plot, panel, index, width, height } = props;
  const { slots, chart } = plot;
  const roomy = width / slots.length >= DOT_ROOM && panel.series.length <= 4;

  function draw({ color, points }: Series, series: number): ReactNode[] {
    const value = ({ at }: Datum): number | null => points[at]?.value ?? null;
    const predicted = (at: number): boolean => chart.kind === "forecast" && Boolean(points[at]?.range);
    function dot({ cx, cy, payload: { at } }: DotItemDotProps): ReactNode {
      if (!points[at]) return null;
      // With no neighbour there is no line to show the point.
      const visible = roomy || !(points[at - 1] || points[at + 1]);
      const paint = { fill: color, stroke: SURFACE, opacity: Number(visible) };
      return <circle key={at} data-mark={markId(index, series, at)} cx={cx} cy={cy} r={3.5} {...paint} />;
    }
    const stroke = { stroke: color, strokeWidth: slots.length > width / 3 ? 1.25 : 2 };
    if (chart.kind === "area") {
      const fill = { fill: color, fillOpacity: chart.stacked && panel.series.length > 1 ? 0.55 : 0.16 };
      const stackId = chart.stacked ? "stack" : undefined;
      return [<Area key={series} {...PLAIN} {...stroke} {...fill} dataKey={value} stackId={stackId} dot={dot} />];
    }
    // A forecast and its band start from the last actual value.
    const joins = (at: number): boolean => predicted(at) || predicted(at + 1);
    function band({ at }: Datum): number[] | null {
      const point = points[at];
      return point?.range ?? (point && joins(at) ? [point.value, point.value] : null);
    }
    const gapped = points.includes(undefined);
    return [
      chart.band && (
        <Area key={`band${series}`} {...PLAIN} dataKey={band} stroke="none" fill={color} fillOpacity={0.16} />
      ),
      // Dashes carry the eye over periods that have no value, and over those that are only expected.
      <Line
        key={`dashes${series}`}
        {...PLAIN}
        dataKey={value}
        connectNulls
        stroke={gapped || chart.kind === "forecast" ? color : "none"}
        strokeWidth={chart.kind === "forecast" ? stroke.strokeWidth : 1}
        strokeDasharray={chart.kind === "forecast" ? "5 4" : "2 3"}
        dot={dot}
      />,
      <Line
        key={series}
        {...PLAIN}
        {...stroke}
        dataKey={(datum: Datum) => (predicted(datum.at) ? null : value(datum))}
      />,
    ];
  }
  return (
    <ComposedChart
      width={width}
      height={height}
      data={slots.map(({ position }, at) => ({ at, position }))}
      margin={MARGIN}
      stackOffset="sign"
      accessibilityLayer={false}
    >
      <ValueAxis panel={panel} width={width} />
      <PositionAxis {...props} />
      {panel.series.flatMap(draw)}
    </ComposedChart>
  );
}
