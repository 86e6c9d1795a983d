import { geoContains, geoPath } from "d3-geo";
import type { Position } from "geojson";
import type { ReactNode } from "react";
import { Surface } from "recharts";
import type { Cell } from "@/lib/engines/engine";
import { heading } from "../../result/cells";
import { withCaption } from "../finish";
import { OPPOSITE, PRIMARY, SURFACE } from "../palette";
import { type Data, type Kind, markId, type PanelProps, pointsOf } from "../plot";
import { extent, shortNumber } from "../scale";
import { rowDetails } from "../tooltip";
import { Land, MOST_HEIGHT } from "./areas";
import { countries, type Outline, projectionFor, regionOf, states } from "./outlines";

type Drawn = { land: Outline[]; region?: Position[]; spotOf(row?: Cell[]): [number, number] | undefined };

function Dots({ land, region, spotOf, plot, panel, index, width, height }: PanelProps & Drawn): ReactNode {
  const sized = plot.chart.y.length > 0;
  const project = projectionFor(region, land, width, height);
  const [, largest] = extent(pointsOf(panel.series).map(({ value }) => Math.abs(value)));
  const most = Math.max(4, Math.min(16, width / 30, 200 / Math.sqrt(plot.slots.length)));
  return (
    <Surface width={width} height={height}>
      <Land land={land} path={geoPath(project).digits(1)} />
      <g fillOpacity={0.6} stroke={SURFACE} strokeWidth={0.5}>
        {panel.series[0]?.points.map((point, at) => {
          const id = markId(index, 0, at);
          const spot = spotOf(point?.row);
          const [cx, cy] = (spot && project(spot)) ?? [];
          if (!point || cx === undefined) return null;
          const r = sized
            ? Math.max(1.5, most * Math.sqrt(Math.abs(point.value) / (largest || 1)))
            : Math.min(4, most / 1.6);
          return (
            <circle
              key={id}
              data-mark={id}
              cx={cx}
              cy={cy}
              r={r}
              fill={sized && point.value < 0 ? OPPOSITE : PRIMARY}
            />
          );
        })}
      </g>
    </Surface>
  );
}

export async function dots({ chart, columns, rows }: Data, [longitude, latitude]: [string, string]): Promise<Kind> {
  const places = [longitude, latitude].map((name) => columns.findIndex((column) => column.name === name));
  function spotOf(row: Cell[] = []): [number, number] | undefined {
    const [x = Number.NaN, y = Number.NaN] = places.map((at) => Number(row[at] ?? Number.NaN));
    // Systems write 0, 0 for a place that they don't know.
    return Math.abs(x) <= 180 && Math.abs(y) <= 90 && (x || y) ? [x, y] : undefined;
  }
  const spots: Position[] = rows.map((row) => spotOf(row)).filter((spot) => spot !== undefined);
  const region = regionOf([{ type: "MultiPoint", coordinates: spots }]);
  const outlines = await countries(region !== undefined);
  const america = outlines.find(({ id }) => id === "840");
  const inAmerica = region && america && spots.slice(0, 5).some(([x = 0, y = 0]) => geoContains(america, [x, y]));
  const land = inAmerica ? [...outlines.filter((outline) => outline !== america), ...(await states(false))] : outlines;
  const sized = chart.y.length > 0;

  return {
    order: "rows",
    read: (data) => ({ ...data, chart: { ...chart, x: chart.x ?? longitude, y: sized ? chart.y : [latitude] } }),
    finish(plot, { t, locale }) {
      const [panel] = plot.panels;
      const [, largest] = extent(pointsOf(panel?.series ?? []).map(({ value }) => Math.abs(value)));
      const done = sized && panel ? withCaption(plot, t.dotSizes(shortNumber(largest, panel.measure, locale))) : plot;
      return spots.length < rows.length ? withCaption(done, t.noCoordinates(rows.length - spots.length)) : done;
    },
    draw: (props) => <Dots {...props} {...{ land, region, spotOf }} />,
    height: (_, width) => Math.min(width * (region ? 0.8 : 0.46), MOST_HEIGHT),
    titles: ({ x }, { measure }) => [
      [sized && heading(measure), chart.x && heading(x)].filter(Boolean).join(" · "),
      "",
    ],
    details: rowDetails,
  };
}
