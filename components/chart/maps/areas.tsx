import { type GeoPath, geoIdentity, geoPath } from "d3-geo";
import type { ReactNode } from "react";
import { Surface } from "recharts";
import { useLocale } from "@/components/ui/locale";
import { type Atlas, findPlace, placesOf } from "@/lib/present/places/places";
import { textWidth } from "../labels";
import { Label } from "../layers/axes";
import { BASELINE, inkOn, LAND, PRIMARY, SURFACE } from "../palette";
import { type Data, type Kind, markId, type PanelProps } from "../plot";
import { shortNumber } from "../scale";
import { countries, mainland, type Outline, projectionFor, regionOf, states } from "./outlines";
import { placesKind, shadedPlaces } from "./shading";

/** A place of fewer square pixels than this is drawn as a dot. */
const LEAST_AREA = 14;
export const MOST_HEIGHT = 380;

export function Land({ land, path }: { land: Outline[]; path: GeoPath }): ReactNode {
  const d = land.map((outline) => path(outline) ?? "").join("");
  return <path d={d} fill={LAND} stroke={BASELINE} strokeOpacity={0.5} strokeWidth={0.5} strokeLinejoin="round" />;
}

type Drawn = { atlas: Atlas; land: Outline[]; pathFor(width: number, height: number): GeoPath };

function Places({ atlas, land, pathFor, plot, panel, index, width, height }: PanelProps & Drawn): ReactNode {
  const locale = useLocale();
  // Where an id is repeated, the first is the country and the others its islands.
  const outlines = new Map(land.toReversed().map((outline) => [outline.id, outline]));
  const codes = new Map(placesOf(atlas).map(({ id, code }) => [id, code]));
  const path = pathFor(width, height).digits(1);
  const shaded = shadedPlaces(atlas, plot, panel.series[0]?.points).flatMap((place) => {
    const outline = outlines.get(place.id);
    if (!outline) return [];
    const main = atlas === "world" ? mainland(outline) : outline;
    const [x, y] = path.centroid(main);
    return { ...place, outline, x, y, area: path.area(main), mark: markId(index, 0, place.at) };
  });
  const paint = { stroke: SURFACE, strokeWidth: 0.75, strokeLinejoin: "round" } as const;
  return (
    <Surface width={width} height={height}>
      <Land land={land.filter(({ id }) => !shaded.some((place) => place.id === id))} path={path} />
      {shaded.map(
        ({ mark, outline, point, area }) =>
          area >= LEAST_AREA && (
            <path key={mark} data-mark={mark} d={path(outline) ?? ""} fill={point.color} {...paint} />
          ),
      )}
      {shaded.map(({ id, mark, point, area, x, y }) => {
        if (area < LEAST_AREA)
          return <circle key={mark} data-mark={mark} cx={x} cy={y} r={3.5} fill={point.color} stroke={BASELINE} />;
        const figure = shortNumber(point.value, panel.measure, locale);
        const room = Math.sqrt(area);
        const lines =
          room >= Math.max(textWidth(figure) + 10, 36) ? [codes.get(id) ?? "", figure] : [codes.get(id) ?? ""];
        return (
          room >= 24 &&
          lines.map((text, line) => (
            <Label
              key={mark + text}
              x={x}
              y={y + (line - (lines.length - 1) / 2) * 12}
              text={text}
              fill={inkOn(point.color ?? PRIMARY)}
              halo={point.color}
            />
          ))
        );
      })}
    </Surface>
  );
}

function shadedMap(
  atlas: Atlas,
  land: Outline[],
  pathFor: (width: number, height: number) => GeoPath,
  aspect: number,
): Kind {
  return {
    ...placesKind(atlas, (id) => land.some((outline) => outline.id === id)),
    draw: (props) => <Places {...props} {...{ atlas, land, pathFor }} />,
    height: (_, width) => Math.min(width * aspect, MOST_HEIGHT),
  };
}

export async function unitedStates(): Promise<Kind> {
  const land = await states(true);
  const fitted = (width: number, height: number): GeoPath =>
    geoPath(geoIdentity().fitSize([width, height], { type: "FeatureCollection", features: land }));
  return shadedMap("us", land, fitted, 0.6);
}

export async function world({ chart, columns, rows }: Data): Promise<Kind> {
  const at = columns.findIndex(({ name }) => name === chart.x);
  const ids = new Set(rows.flatMap((row) => findPlace("world", row[at] ?? null) ?? []));
  const named = (land: Outline[]): Outline[] => land.filter(({ id }) => ids.has(id));
  const coarse = await countries(false);
  const enough = named(coarse).length === ids.size && !regionOf(named(coarse).map(mainland));
  const land = enough ? coarse : await countries(true);
  const region = regionOf(named(land).map(mainland));
  return shadedMap(
    "world",
    land,
    (width, height) => geoPath(projectionFor(region, coarse, width, height)),
    region ? 0.8 : 0.46,
  );
}
