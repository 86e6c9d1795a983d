import type { ReactNode } from "react";
import { ComposedChart, Line, ReferenceLine, useXAxisScale, useYAxisScale } from "recharts";
import { OPPOSITE } from "../palette";
import { markId, type PanelProps, pointsOf } from "../plot";
import { ends, extent } from "../scale";
import { MARGIN, PositionAxis, STILL, ValueAxis } from "./axes";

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

export function ScatterPanel(props: PanelProps): ReactNode {
  const { plot, panel, width, height } = props;
  const segment = fittedSegment(props);
  const corners = extent(plot.slots.map(({ position }) => position)).map((position) => ({
    position,
    value: panel.ticks[0],
  }));
  return (
    <ComposedChart width={width} height={height} data={corners} margin={MARGIN} accessibilityLayer={false}>
      <ValueAxis panel={panel} width={width} />
      <PositionAxis {...props} />
      {/* Recharts builds its scales only for a series of its own. */}
      <Line {...STILL} dataKey="value" stroke="none" dot={false} activeDot={false} />
      <Dots {...props} />
      {segment && (
        <ReferenceLine segment={segment} stroke={OPPOSITE} strokeWidth={2} strokeDasharray="5 4" zIndex={1000} />
      )}
    </ComposedChart>
  );
}
