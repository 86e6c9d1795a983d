import type { Data, Kind } from "../plot";
import { unitedStates, world } from "./areas";
import { china } from "./china";
import { dots } from "./dots";

/** The kind that draws this map, with the outlines that it needs. */
export async function loadMap(data: Data): Promise<Kind> {
  const { at, map } = data.chart;
  if (at) return dots(data, at);
  if (map === "china") return china;
  return map === "us" ? unitedStates() : world(data);
}
