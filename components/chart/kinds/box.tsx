import type { ReactNode } from "react";
import { useLocale } from "@/components/ui/locale";
import { formatCell } from "@/lib/present/format";
import { heading } from "../../result/cells";
import { colorSeries, limitSlots, tight, withLegend, withTicks } from "../finish";
import { widest } from "../labels";
import { Label } from "../layers/axes";
import { acrossHeight, barsAcross } from "../layers/bar-layout";
import { BarRect, Bars, Whisker } from "../layers/bars";
import { BandFrame, bandsOf } from "../layers/frames";
import { INK, PRIMARY } from "../palette";
import { type Kind, type PanelProps, type Plot, type Point, pointsOf } from "../plot";
import { shortNumber } from "../scale";

const MEDIAN = 2;

/** A point is a median, whose row has the other four figures. */
function fiveOf({ chart, columns }: Plot, { row, value }: Point): number[] {
  return chart.y.map((name) => Number(row?.[columns.findIndex((column) => column.name === name)] ?? value));
}

function Boxes(props: PanelProps): ReactNode {
  const locale = useLocale();
  const { plot, panel } = props;
  const { across, band, thickness } = bandsOf(props, locale);
  const figure = ({ value }: Point): string => shortNumber(value, panel.measure, locale);
  const figureWidth = widest(pointsOf(panel.series).map(figure));
  const figured = panel.series.length === 1 && (across || figureWidth + 4 <= band - thickness);
  return (
    <BandFrame {...props} figureWidth={figured && across ? figureWidth : undefined}>
      <Bars {...props} across={across} span={(point) => fiveOf(plot, point).filter((_, at) => at % 2 === 1)}>
        {(bar) => {
          const { box, point, series, pixel } = bar;
          const [least = 0, lower = 0, middle = 0, upper = 0, most = 0] = fiveOf(plot, point).map(pixel);
          const whisker = (from: number, to: number): ReactNode => (
            <Whisker {...{ box, across, from, to }} stroke={series.color} />
          );
          const beside = across
            ? { x: props.width, y: box.y + box.height / 2 }
            : { x: box.x + box.width + 4, y: middle };
          return (
            <>
              {whisker(least, lower)}
              {whisker(upper, most)}
              <BarRect bar={bar} across={across} fillOpacity={0.25} stroke={series.color} strokeWidth={1.5} />
              <path
                d={across ? `M${middle},${box.y}v${box.height}` : `M${box.x},${middle}h${box.width}`}
                stroke={INK}
                strokeWidth={2}
                pointerEvents="none"
              />
              {figured && <Label {...beside} anchor={across ? "end" : "start"} text={figure(point)} fill={INK} />}
            </>
          );
        }}
      </Bars>
    </BandFrame>
  );
}

export const box: Kind = {
  order: "ranked",
  read: (data) => ({ ...data, chart: { ...data.chart, y: data.chart.y.slice(MEDIAN, MEDIAN + 1) } }),
  finish(raw, words) {
    const { t } = words;
    const panels = raw.panels.map((panel) => ({
      ...panel,
      measure: { ...panel.measure, label: panel.measure.source ?? panel.measure.label },
    }));
    const plot = colorSeries(limitSlots({ ...raw, panels }, words), words);
    const done = withTicks(plot, tight, ({ series }) => pointsOf(series).flatMap((point) => fiveOf(plot, point)));
    if (plot.color) return done;
    return withLegend(
      done,
      { label: t.middle, color: INK, shape: "line" },
      { label: t.middleHalf, color: PRIMARY, shape: "band" },
      { label: t.range, color: PRIMARY, shape: "line" },
    );
  },
  draw: (props) => <Boxes {...props} />,
  across: barsAcross,
  height: acrossHeight,
  details({ point, series }, _usual, plot, { locale }) {
    const lines = fiveOf(plot, point).map((value, at) => {
      const column = plot.columns.find(({ name }) => name === plot.chart.y[at]) ?? series.style;
      return { label: heading(column), text: formatCell(value, column, locale), strong: at === MEDIAN };
    });
    return [...(plot.color ? [{ label: series.label, text: "", color: series.color }] : []), ...lines.toReversed()];
  },
};
