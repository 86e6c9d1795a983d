import { type GeoProjection, geoArea, geoBounds, geoMercator, geoNaturalEarth1 } from "d3-geo";
import type { Feature, FeatureCollection, Geometry, Position } from "geojson";
import { feature } from "topojson-client";
import { best } from "@/lib/base/lists";

export type Outline = Feature<Geometry, { name: string }> & { id: string };
type Topology = Parameters<typeof feature>[0];

const ANTARCTICA = "010";
/** A view that would span more degrees than this shows the whole world. */
const WIDEST_REGION = 110;
const NARROWEST_REGION = 0.05;

function outlinesIn(file: { default: unknown }, layer: string): Outline[] {
  const topology = file.default as Topology;
  const { features } = feature(topology, topology.objects[layer] as never) as unknown as FeatureCollection<
    Geometry,
    { name: string }
  >;
  return features
    .map((each) => ({ ...each, id: String(each.id ?? each.properties.name) }))
    .filter(({ id }) => id !== ANTARCTICA);
}

/** The fine outlines are seven times the size, and have the smallest countries too. */
export async function countries(fine: boolean): Promise<Outline[]> {
  const file = fine ? import("world-atlas/countries-50m.json") : import("world-atlas/countries-110m.json");
  return outlinesIn(await file, "countries");
}

/** Already `projected`, they have Alaska and Hawaii inset. */
export async function states(projected: boolean): Promise<Outline[]> {
  const file = projected ? import("us-atlas/states-albers-10m.json") : import("us-atlas/states-10m.json");
  return outlinesIn(await file, "states");
}

/** A country without its far islands and territories. */
export function mainland({ geometry }: Outline): Geometry {
  if (geometry.type !== "MultiPolygon") return geometry;
  const parts = geometry.coordinates.map((coordinates): Geometry => ({ type: "Polygon", coordinates }));
  return best(parts, geoArea) ?? geometry;
}

/** The south-west and north-east corners of what is shown, unless it is spread over the world. */
export function regionOf(geometries: Geometry[]): Position[] | undefined {
  const [[west, south], [east, north]] = geoBounds({ type: "GeometryCollection", geometries });
  const span = (east - west + 360) % 360;
  if (!(span <= WIDEST_REGION && north - south <= WIDEST_REGION && Math.max(north, -south) < 84) || east - west === 360)
    return undefined;
  const margin = Math.max(span * 0.06, (north - south) * 0.06, NARROWEST_REGION);
  return [
    [west - margin, Math.max(south - margin, -84)],
    [west + span + margin, Math.min(north + margin, 84)],
  ];
}

export function projectionFor(
  region: Position[] | undefined,
  land: Outline[],
  width: number,
  height: number,
): GeoProjection {
  const size: [number, number] = [width, height];
  if (!region) return geoNaturalEarth1().rotate([-10, 0]).fitSize(size, { type: "FeatureCollection", features: land });
  const [[west = 0] = [], [east = 0] = []] = region;
  return geoMercator()
    .rotate([-(west + east) / 2, 0])
    .fitSize(size, { type: "MultiPoint", coordinates: region })
    .clipExtent([[0, 0], size]);
}
