import type { ReactNode } from "react";
import { useLocale } from "@/components/ui/locale";
import { sum } from "@/lib/base/lists";
import { addsUp } from "@/lib/present/column-kind";
import { asShares, colorSeries, limitSlots, withTicks } from "../finish";
import { textWidth, widest } from "../labels";
import { Label } from "../layers/axes";
import { acrossHeight, barsAcross } from "../layers/bar-layout";
import { type BarParts, BarRect, Bars, EndFigure, Whisker } from "../layers/bars";
import { BandFrame, bandsOf } from "../layers/frames";
import { INK, inkOn, SURFACE } from "../palette";
import { type Kind, type PanelProps, pointsOf } from "../plot";
import { extent, roundedLike, shortNumber, shortShare } from "../scale";

function BarPanel(props: PanelProps): ReactNode {
  const locale = useLocale();
  const { plot, panel } = props;
  const { chart, slots } = plot;
  const { across, band, thickness } = bandsOf(props, locale);
  const stacked = chart.stacked && panel.series.length > 1;
  const parted = (stacked || (chart.kind === "histogram" && panel.series.length === 1)) && band > 6;
  const underLine = panel.overlays.some(({ mark }) => mark === "line");
  const goals = panel.overlays.find(({ mark }) => mark === "target")?.points;
  const room = panel.series.length > 1 && !stacked ? thickness : band - 4;

  const [, largest] = extent(pointsOf(panel.series).map(({ value }) => Math.abs(value)));
  function figure(value: number): string {
    if (chart.percent) return shortShare(value, locale);
    return shortNumber(
      panel.measure.format?.style === "percent" ? roundedLike(value, largest) : value,
      panel.measure,
      locale,
    );
  }
  const partsAt = (at: number): number[] => panel.series.flatMap(({ points }) => points[at]?.value ?? []);
  function againstGoal(value: number, at: number): string {
    const goal = goals?.[at]?.value ?? 0;
    return goal > 0 ? `${figure(value)} · ${shortShare(value / goal, locale)}` : figure(value);
  }
  // The fullest wording for which every bar has room. A stack's figure is its total.
  const totalled = !chart.percent && addsUp(panel.measure);
  const wordings = stacked
    ? totalled
      ? [(_: number, at: number) => figure(sum(partsAt(at)))]
      : []
    : [againstGoal, figure];
  const widthOf = (write: (value: number, at: number) => string): number =>
    widest(slots.flatMap((_, at) => partsAt(at).map((value) => write(value, at))));
  const write = chart.band ? undefined : wordings.find((each) => (across ? thickness >= 11 : widthOf(each) <= room));

  const underRule = panel.rules.length > 0 && !goals && (across || widthOf(figure) <= thickness);

  function inside({ box, point, series }: BarParts, atBase: boolean): ReactNode {
    const text = figure(point.value);
    if (box.height < 14 || textWidth(text) + (atBase && !across ? 0 : 6) > box.width) return undefined;
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const base = across ? { x: box.x + 6, y, anchor: "start" as const } : { x, y: box.y + box.height - 9 };
    return <Label {...(atBase ? base : { x, y })} text={text} fill={inkOn(point.color ?? series.color)} />;
  }
  function figuresOf(bar: BarParts): ReactNode {
    const { box, point, series, at, pixel } = bar;
    // A negative bar's figure goes on the free side of its start, where it can't run into the axis's labels.
    const own = stacked ? sum(partsAt(at).filter((value) => value > 0)) : Math.max(0, point.value);
    const far = stacked ? own : Math.max(own, goals?.[at]?.value ?? 0);
    const text = write?.(point.value, at) ?? "";
    // Beyond a distant target the figure would read as the target's, so it goes there only for want of room.
    const tip = Math.abs(pixel(far) - pixel(own)) > (across ? textWidth(text) + 12 : 20) ? own : far;
    const atEnd = write && <EndFigure box={box} across={across} text={text} end={pixel(tip)} />;
    // At the bars' ends, a line would run through their figures.
    if (write && underLine && !stacked)
      return (
        <Label
          x={box.x + box.width / 2}
          y={box.height < 16 ? box.y - 8 : box.y + box.height - 9}
          text={figure(point.value)}
          fill={INK}
        />
      );
    if (!stacked) return (write && underRule && inside(bar, true)) || atEnd;
    return (
      <>
        {inside(bar, false)}
        {series === panel.series.findLast(({ points }) => points[at]?.value) && atEnd}
      </>
    );
  }
  return (
    <BandFrame {...props} figureWidth={write && widthOf(write)}>
      <Bars {...props} across={across}>
        {(bar) => {
          const { box, point, pixel } = bar;
          // The gap is drawn over a bar's edge, and would hide a thin bar.
          const thin = (across ? box.width : box.height) < 3;
          return (
            <>
              <BarRect
                bar={bar}
                across={across}
                {...(parted && { rx: 0, stroke: thin ? undefined : SURFACE })}
                strokeWidth={0.75}
              />
              {point.range && (
                <Whisker box={box} across={across} from={pixel(point.range[0])} to={pixel(point.range[1])} />
              )}
              {figuresOf(bar)}
            </>
          );
        }}
      </Bars>
    </BandFrame>
  );
}

export const bar: Kind = {
  order: "ranked",
  finish: (plot, words) => withTicks(asShares(colorSeries(limitSlots(plot, words), words))),
  draw: (props) => <BarPanel {...props} />,
  across: barsAcross,
  height: acrossHeight,
};

export const histogram: Kind = { ...bar, order: "scale" };
