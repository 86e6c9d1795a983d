import type { ReactNode } from "react";
import { Surface } from "recharts";
import { useLocale } from "@/components/ui/locale";
import { heading } from "../../result/cells";
import { colorSeries, limitSlots } from "../finish";
import { labelStep, textWidth, widest } from "../labels";
import { bottomLabel, Label } from "../layers/axes";
import { INK, tint } from "../palette";
import { type Kind, markId, type PanelProps, type Plot, pointsOf } from "../plot";
import { ends, extent, shortNumber } from "../scale";

const MOST_ROWS = 40;
const KEY_HEIGHT = 24;
const KEY_STEPS = 8;
const SLANT_ROOM = 96;

function layout({ slots, panels, ordered }: Plot, width: number): { left: number; slanted: boolean; bottom: number } {
  const left = Math.min(widest(panels.flatMap(({ series }) => series.map(({ label }) => label))), width * 0.3) + 8;
  const longest = widest(slots.map(({ label }) => label));
  const slanted = !ordered && longest + 6 > (width - left) / slots.length;
  return { left, slanted, bottom: slanted ? Math.min(longest, SLANT_ROOM) * 0.75 + 18 : 22 };
}

function heatmapHeight(plot: Plot, width: number): number {
  const rows = Math.max(...plot.panels.map(({ series }) => series.length));
  return KEY_HEIGHT + rows * (rows > 8 ? 20 : 30) + layout(plot, width).bottom;
}

/** Recharts has no heat map, so the tiles are laid out here. */
function Tiles({ plot, panel, index, width, height }: PanelProps): ReactNode {
  const locale = useLocale();
  const { left, slanted, bottom } = layout(plot, width);
  const tile = {
    width: (width - left) / plot.slots.length,
    height: (height - KEY_HEIGHT - bottom) / panel.series.length,
  };
  const [low, high] = ends(panel.ticks);
  const figure = (value: number): string =>
    shortNumber(value, panel.measure, locale, Math.max(-low, high) <= 1 ? 2 : 3);
  const paint = (value: number): ReturnType<typeof tint> => tint(value, low, high, showFigures);
  const showFigures = widest(pointsOf(panel.series).map(({ value }) => figure(value))) + 2 <= tile.width;
  const labels = plot.slots.map(({ label }) => label);
  const step = slanted ? Math.ceil(13 / tile.width) : labelStep(labels, plot.ordered ? tile.width : width);
  const keyLeft = width - textWidth(figure(high)) - 6 - KEY_STEPS * 12;
  const gap = tile.width > 8 ? 2 : 0;
  return (
    <Surface width={width} height={height}>
      <Label x={keyLeft - 6} y={9} anchor="end" text={figure(low)} />
      {Array.from({ length: KEY_STEPS }, (_, at) => at).map((at) => (
        <rect
          key={at}
          x={keyLeft + at * 12}
          y={4}
          width={12}
          height={10}
          {...paint(low + ((high - low) * at) / (KEY_STEPS - 1))}
        />
      ))}
      <Label x={width} y={9} anchor="end" text={figure(high)} />
      {panel.series.map(({ label, points }, series) => (
        <g key={markId(index, series, 0)} transform={`translate(${left} ${KEY_HEIGHT + series * tile.height})`}>
          <Label x={-8} y={tile.height / 2} anchor="end" text={label} room={left - 8} />
          {points.map((point, at) => {
            const id = markId(index, series, at);
            if (!point) return null;
            const size = { width: tile.width - gap, height: tile.height - gap };
            return (
              <g key={id} transform={`translate(${at * tile.width} 0)`}>
                <rect data-mark={id} {...size} rx={gap} {...paint(point.value)} />
                {showFigures && <Label x={size.width / 2} y={size.height / 2} text={figure(point.value)} fill={INK} />}
              </g>
            );
          })}
        </g>
      ))}
      {labels.map((label, at) => {
        const [x, y] = [left + (at + 0.5) * tile.width, height - bottom + 6];
        if (at % step !== 0) return null;
        return (
          <g key={markId(index, 0, at)} transform={slanted ? `rotate(-45 ${x} ${y})` : undefined}>
            {slanted ? (
              <Label x={x} y={y} anchor="end" text={label} room={Math.min(SLANT_ROOM, x * 1.4)} />
            ) : (
              bottomLabel(x, y, label, width)
            )}
          </g>
        );
      })}
    </Surface>
  );
}

export const heatmap: Kind = {
  order: "scale",
  finish(raw, words) {
    const plot = colorSeries(limitSlots(raw, words), words, MOST_ROWS);
    const ticks = extent(plot.panels.flatMap(({ series }) => pointsOf(series).map(({ value }) => value)));
    return { ...plot, legend: [], panels: plot.panels.map((panel) => ({ ...panel, ticks })) };
  },
  draw: (props) => <Tiles {...props} />,
  height: heatmapHeight,
  titles: ({ color, x }, { measure }) => [
    [color && heading(color), heading(measure)].filter(Boolean).join(" · "),
    heading(x),
  ],
  details: (_mark, usual) => usual.filter(({ strong }) => strong).map((line) => ({ ...line, color: undefined })),
};
