import type { ReactNode } from "react";
import { Pie, PieChart, type PieSectorShapeProps, Sector } from "recharts";
import { useLocale } from "@/components/ui/locale";
import { sum } from "@/lib/base/lists";
import { addsUp } from "@/lib/present/column-kind";
import { formatCell } from "@/lib/present/format";
import { heading } from "../../result/cells";
import { mapSeries } from "../finish";
import { widest } from "../labels";
import { Label, STILL } from "../layers/axes";
import { INK, MOST_SERIES, NEUTRAL, SURFACE, seriesColor } from "../palette";
import { type Kind, markId, type PanelProps, type Plot, type Words } from "../plot";
import { SHARE, shortNumber } from "../scale";
import { mergePoints, restOf } from "../series";

const SHARE_WIDTH = 52;
const LINE_HEIGHT = 20;
const GAP = 20;

/** Slices past the palette become one with the groups that a limit left out, so that the circle is the whole. */
function withOther(plot: Plot, { t }: Words): Plot {
  const kept = plot.slots.slice(0, MOST_SERIES);
  const done = mapSeries(plot, (all) =>
    all.map((series) => {
      const rest = mergePoints([...series.points.slice(kept.length), plot.chart.facet ? undefined : restOf(series)]);
      const slices = kept.map((_, at) => series.points[at] && { ...series.points[at], color: seriesColor(at) });
      return { ...series, points: [...slices, rest && { ...rest, color: NEUTRAL }] };
    }),
  );
  return { ...done, slots: [...kept, { cell: null, label: t.other, position: kept.length }] };
}

/** A ring with its key beside it, since labels around small slices collide. */
function Ring({ plot, panel, index, width, height }: PanelProps): ReactNode {
  const locale = useLocale();
  const slices = plot.slots.flatMap(({ label }, at) => {
    const point = panel.series[0]?.points[at];
    return point ? [{ at, name: label, value: point.value, size: Math.max(0, point.value), paint: point.color }] : [];
  });
  const total = sum(slices.map(({ size }) => size)) || 1;
  const { measure } = panel;
  // Where the circle is no whole, a share of it would be a wrong figure.
  const isWhole = addsUp(measure) && (measure.whole === undefined ? !plot.partial : !plot.chart.facet);
  const figure = (value: number): string =>
    isWhole ? formatCell(value / total, SHARE, locale) : shortNumber(value, measure, locale);
  const keyWidth = Math.min(widest(slices.map(({ name }) => name)) + 16 + SHARE_WIDTH, width * 0.52);
  const radius = Math.min(height - 12, width - keyWidth - GAP) / 2;
  const left = (width - 2 * radius - GAP - keyWidth) / 2;
  const keyLeft = left + 2 * radius + GAP;
  const lineHeight = Math.min(LINE_HEIGHT, height / slices.length);
  return (
    <PieChart
      width={width}
      height={height}
      margin={{ top: 0, right: 0, bottom: 0, left: 0 }}
      accessibilityLayer={false}
    >
      <Pie
        {...STILL}
        data={slices}
        dataKey="size"
        cx={left + radius}
        outerRadius={radius}
        innerRadius={radius * 0.58}
        startAngle={90}
        endAngle={-270}
        rootTabIndex={-1}
        shape={({ cx, cy, innerRadius, outerRadius, startAngle, endAngle, payload }: PieSectorShapeProps) => (
          <g data-mark={markId(index, 0, payload.at)}>
            <Sector
              {...{ cx, cy, innerRadius, outerRadius, startAngle, endAngle }}
              fill={payload.paint}
              stroke={SURFACE}
              strokeWidth={2}
            />
          </g>
        )}
      />
      {slices.map(({ at, name, size, paint }, line) => {
        const y = height / 2 + (line - (slices.length - 1) / 2) * lineHeight;
        return (
          <g key={at}>
            <rect x={keyLeft} y={y - 5} width={10} height={10} rx={2} fill={paint} />
            <Label x={keyLeft + 16} y={y} anchor="start" text={name} room={keyWidth - 16 - SHARE_WIDTH} fill={INK} />
            <Label x={keyLeft + keyWidth} y={y} anchor="end" text={figure(size)} />
          </g>
        );
      })}
    </PieChart>
  );
}

export const pie: Kind = {
  order: "rows",
  finish: withOther,
  draw: (props) => <Ring {...props} />,
  titles: ({ x }, { measure }) => [`${heading(measure)} · ${heading(x)}`, ""],
};
