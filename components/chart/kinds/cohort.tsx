import type { ReactNode } from "react";
import { Surface } from "recharts";
import { useLocale } from "@/components/ui/locale";
import { formatCell } from "@/lib/present/format";
import { heading } from "../../result/cells";
import { labelStep, widest } from "../labels";
import { bottomLabel, Label } from "../layers/axes";
import { INK, tint } from "../palette";
import { type Kind, markId, type PanelProps, pointsOf } from "../plot";
import { extent, shortNumber, shortShare } from "../scale";
import { heatmap } from "./heatmap";

const HEADING = 20;

function Grid({ plot, panel, index, width, height }: PanelProps): ReactNode {
  const locale = useLocale();
  const { columns, chart, slots } = plot;
  const sizeAt = columns.findIndex(({ name }) => name === chart.size);
  const sizeColumn = columns[sizeAt];
  const sizes = panel.series.map((series) =>
    sizeColumn ? formatCell(pointsOf([series])[0]?.row?.[sizeAt] ?? null, sizeColumn, locale) : "",
  );
  const nameRoom = Math.min(widest(panel.series.map(({ label }) => label)), width * 0.25);
  const sizeRoom = sizeColumn ? Math.max(widest(sizes), Math.min(widest([heading(sizeColumn)]), width * 0.12)) + 10 : 0;
  const left = nameRoom + sizeRoom + 8;
  const tile = { width: (width - left) / slots.length, height: (height - HEADING) / panel.series.length };
  // A cohort is whole in its own period, and beside that every later one would look alike.
  const later = pointsOf(
    panel.series.map((series) => ({ ...series, points: series.points.slice(series.points.findIndex(Boolean) + 1) })),
  );
  const [low, high] = extent((later.length > 1 ? later : pointsOf(panel.series)).map(({ value }) => value));
  const isShare = panel.measure.format?.style === "percent";
  const full = (value: number): string =>
    isShare ? shortShare(value, locale) : shortNumber(value, panel.measure, locale);
  const bare = (value: number): string => full(value).replace("%", "");
  const figure = [full, bare].find(
    (write) => widest(pointsOf(panel.series).map(({ value }) => write(value))) <= tile.width,
  );
  const step = labelStep(
    slots.map(({ label }) => label),
    tile.width + 10,
  );
  const gap = tile.width > 8 ? 2 : 0;
  const size = { width: tile.width - gap, height: tile.height - gap };
  return (
    <Surface width={width} height={height}>
      {sizeColumn && <Label x={left - 8} y={8} anchor="end" text={heading(sizeColumn)} room={left - 8} />}
      {slots.map(
        ({ label }, at) =>
          at % step === 0 && <g key={label}>{bottomLabel(left + at * tile.width + size.width / 2, 2, label, width)}</g>,
      )}
      {panel.series.map(({ label, points }, series) => (
        <g key={label} transform={`translate(0 ${HEADING + series * tile.height})`}>
          <Label x={0} y={size.height / 2} anchor="start" text={label} room={nameRoom} fill={INK} />
          <Label x={left - 8} y={size.height / 2} anchor="end" text={sizes[series] ?? ""} />
          {points.map((point, at) => {
            const id = markId(index, series, at);
            return (
              point && (
                <g key={id} transform={`translate(${left + at * tile.width} 0)`}>
                  <rect data-mark={id} {...size} rx={gap} {...tint(Math.max(point.value, low), low, high, true)} />
                  {figure && <Label x={size.width / 2} y={size.height / 2} text={figure(point.value)} fill={INK} />}
                </g>
              )
            );
          })}
        </g>
      ))}
    </Surface>
  );
}

export const cohort: Kind = {
  ...heatmap,
  draw: (props) => <Grid {...props} />,
  height({ panels }) {
    const rows = Math.max(...panels.map(({ series }) => series.length));
    return HEADING + rows * (rows > 14 ? 20 : 26);
  },
  titles: ({ color, x }, { measure }) => [
    [measure, color, x].flatMap((column) => (column ? heading(column) : [])).join(" · "),
    "",
  ],
};
