import type { ReactNode } from "react";
import { useLocale } from "@/components/ui/locale";
import { formatCell } from "@/lib/present/format";
import { isFarFromZero, type Span, withCaption, withTicks } from "../finish";
import { widest } from "../labels";
import { acrossHeight, barsAcross } from "../layers/bar-layout";
import { BarRect, Bars, EndFigure } from "../layers/bars";
import { BandFrame, bandsOf } from "../layers/frames";
import { BASELINE, NEUTRAL, OPPOSITE, PRIMARY } from "../palette";
import { type Kind, type PanelProps, type Plot, type Point, pointsOf, type Slot, type Words } from "../plot";
import { ends, extent, roundedLike, shortNumber } from "../scale";
import { restOf } from "../series";
import { asSteps } from "./steps";

type Step = { slot: Slot; point?: Point; isLevel?: boolean };

/** The shorter level still needs a visible bar. */
const span: Span = (low, high) => {
  const margin = (high - low) * 0.3;
  if (!isFarFromZero(low, high)) return extent([0, low, high]);
  return low > 0 ? [low - margin, high] : [low, high + margin];
};

/** Each change floats from where the last one ended, and levels stand on the axis. */
function finish(plot: Plot, { t }: Words): Plot {
  const [panel] = plot.panels;
  const [series] = panel?.series ?? [];
  if (!panel || !series) return plot;
  const { totals, levels } = plot.chart;
  const added = (label: string, value: number, isLevel: boolean): Step => ({
    slot: { cell: null, label, position: 0 },
    point: { value, column: -1 },
    isLevel,
  });
  const rest = restOf(series);
  const steps: Step[] = [
    ...(totals ? [added(totals.start.label, totals.start.value, true)] : []),
    ...plot.slots.map((slot, at) => ({ slot, point: series.points[at], isLevel: levels?.includes(at) })),
    ...(rest ? [added(t.other, rest.value, false)] : []),
  ];
  let level = 0;
  const points = steps.map(({ point, isLevel }): Point | undefined => {
    if (!point) return undefined;
    const from = level;
    level = isLevel ? point.value : level + point.value;
    return isLevel
      ? { ...point, color: NEUTRAL }
      : { ...point, range: [from, level], color: point.value < 0 ? OPPOSITE : PRIMARY };
  });
  const slots = steps.map(({ slot }) => slot);
  const end = totals?.end ?? (levels ? undefined : { label: t.total, value: level });
  if (end) {
    slots.push({ cell: null, label: end.label, position: 0 });
    points.push({ value: end.value, column: -1, color: NEUTRAL });
  }
  const legend = [
    { label: t.increase, color: PRIMARY },
    { label: t.decrease, color: OPPOSITE },
  ].filter(() => points.some((point) => point?.color === OPPOSITE));
  // Between two totals, the axis carries them, and not the changes that the rows hold.
  const measure = totals ? { ...panel.measure, label: "" } : panel.measure;
  const bridged = { ...plot, slots, legend, panels: [{ ...panel, measure, series: [{ ...series, points }] }] };
  const done = withTicks(bridged, span, (each) =>
    pointsOf(each.series).flatMap(({ value, range }) => range ?? [value]),
  );
  return done.panels[0]?.ticks.includes(0) ? done : withCaption(done, t.cutAxis);
}

function Bridge(props: PanelProps): ReactNode {
  const locale = useLocale();
  const { plot, panel } = props;
  const { across, band, thickness } = bandsOf(props, locale);
  const points = pointsOf(panel.series);
  const [, largest] = extent(points.map(({ value }) => Math.abs(value)));
  function figure({ value, range }: Point): string {
    const shown = panel.measure.format?.style === "percent" ? roundedLike(value, largest) : value;
    return `${range && value > 0 ? "+" : ""}${shortNumber(shown, panel.measure, locale)}`;
  }
  const figureWidth = widest(points.map(figure));
  const figured = across ? thickness >= 11 : figureWidth <= band - 4;
  const [floor, ceiling] = ends(panel.ticks);
  const base = Math.min(Math.max(0, floor), ceiling);
  return (
    <BandFrame {...props} figureWidth={figured ? figureWidth : undefined}>
      <Bars {...props} across={across} span={({ value, range }) => extent(range ?? [base, value])}>
        {(bar) => {
          const { box, point, at, pixel } = bar;
          const end = pixel(point.range?.[1] ?? point.value);
          const thread = across
            ? `M${end},${box.y + box.height}v${band - box.height}`
            : `M${box.x + box.width},${end}h${band - box.width}`;
          return (
            <>
              <BarRect bar={bar} across={across} />
              {at < plot.slots.length - 1 && <path d={thread} stroke={BASELINE} />}
              {figured && <EndFigure box={box} across={across} text={figure(point)} />}
            </>
          );
        }}
      </Bars>
    </BandFrame>
  );
}

export const waterfall: Kind = {
  order: "rows",
  read: asSteps,
  finish,
  draw: (props) => <Bridge {...props} />,
  across: barsAcross,
  height: acrossHeight,
  details({ point: { value, range }, series }, usual, _plot, { t, locale }) {
    const write = (figure: number): string => formatCell(figure, series.style, locale);
    return range
      ? [...usual, { label: t.runningTotal, text: write(range[1]) }]
      : [{ label: t.total, text: write(value), strong: true }];
  },
};
