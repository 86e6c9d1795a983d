import type { ReactNode } from "react";
import { Line, ReferenceLine, useXAxisScale, useYAxisScale } from "recharts";
import { colorSeries, tight, withLegend, withTicks } from "../finish";
import { STILL } from "../layers/axes";
import { ScaleFrame } from "../layers/frames";
import { OPPOSITE } from "../palette";
import { type Kind, markId, type PanelProps, pointsOf } from "../plot";
import { ends, extent } from "../scale";
import { rowDetails } from "../tooltip";

/** Plain circles on Recharts' scales: its own scatter spends several components on each of thousands of points. */
function Dots({ plot, panel, index }: PanelProps): ReactNode {
  const x = useXAxisScale();
  const y = useYAxisScale();
  if (!x || !y) return null;
  const crowded = pointsOf(panel.series).length > 300;
  return panel.series.map(({ label, color, points }, series) => (
    <g key={label + color} fill={color} fillOpacity={crowded ? 0.45 : 0.75}>
      {points.map((point, at) => {
        const id = markId(index, series, at);
        const position = plot.slots[at]?.position;
        return point && <circle key={id} data-mark={id} cx={x(position)} cy={y(point.value)} r={crowded ? 2.5 : 4} />;
      })}
    </g>
  ));
}

/** The stretch of the fitted line that lies over the data and inside the value axis. */
function fittedSegment({ plot, panel }: PanelProps): [Spot, Spot] | undefined {
  if (!plot.chart.fit) return undefined;
  const { slope, intercept } = plot.chart.fit;
  const [floor, ceiling] = ends(panel.ticks);
  const spot = (x: number): Spot => {
    const y = Math.min(Math.max(slope * x + intercept, floor), ceiling);
    return { x: slope && y !== slope * x + intercept ? (y - intercept) / slope : x, y };
  };
  const [low, high] = extent(plot.slots.map(({ position }) => position));
  return [spot(low), spot(high)];
}
type Spot = { x: number; y: number };

function Scatter(props: PanelProps): ReactNode {
  const { plot, panel } = props;
  const segment = fittedSegment(props);
  const corners = extent(plot.slots.map(({ position }) => position)).map((position) => ({
    position,
    value: panel.ticks[0],
  }));
  return (
    <ScaleFrame {...props} data={corners}>
      {/* Recharts builds its scales only for a series of its own. */}
      <Line {...STILL} dataKey="value" stroke="none" dot={false} activeDot={false} />
      <Dots {...props} />
      {segment && (
        <ReferenceLine segment={segment} stroke={OPPOSITE} strokeWidth={2} strokeDasharray="5 4" zIndex={1000} />
      )}
    </ScaleFrame>
  );
}

export const scatter: Kind = {
  order: "continuous",
  finish(plot, words) {
    const done = withTicks(colorSeries(plot, words), tight);
    return plot.chart.fit ? withLegend(done, { label: words.t.fitted, color: OPPOSITE, shape: "dashes" }) : done;
  },
  draw: (props) => <Scatter {...props} />,
  details: rowDetails,
};
