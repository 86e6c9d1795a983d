import type { ReactNode } from "react";
import { Area, type DotItemDotProps, Line } from "recharts";
import { asShares, colorSeries, isFarFromZero, type Span, withLegend, withTicks } from "../finish";
import { STILL } from "../layers/axes";
import { ScaleFrame } from "../layers/frames";
import { PRIMARY, SURFACE } from "../palette";
import { type Kind, markId, type PanelProps, type Series } from "../plot";
import { extent } from "../scale";

/** Below this many pixels a slot, dots would blur the line. */
const DOT_ROOM = 22;
const PLAIN = { ...STILL, dot: false, activeDot: false } as const;

type Datum = { at: number; position: number };

function Lines(props: PanelProps): ReactNode {
  const { plot, panel, index, width } = props;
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
  return <ScaleFrame {...props}>{panel.series.flatMap(draw)}</ScaleFrame>;
}

/** A line may leave zero out when it is far from it. */
const lineSpan: Span = (low, high) => (isFarFromZero(low, high) ? [low, high] : extent([0, low, high]));

export const line: Kind = {
  order: "continuous",
  finish: (plot, words) => withTicks(colorSeries(plot, words), lineSpan),
  draw: (props) => <Lines {...props} />,
};

export const area: Kind = { ...line, finish: (plot, words) => withTicks(asShares(colorSeries(plot, words))) };

export const forecast: Kind = {
  ...line,
  finish: (plot, words) =>
    withLegend(
      line.finish(plot, words),
      { label: words.t.actual, color: PRIMARY },
      { label: words.t.forecast, color: PRIMARY, shape: "dashes" },
      { label: words.t.interval, color: PRIMARY, shape: "band" },
    ),
};
