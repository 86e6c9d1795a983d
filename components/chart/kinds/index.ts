import type { Chart, Result } from "@/lib/results/result";
import type { Kind } from "../plot";
import { bar, histogram } from "./bar";
import { box } from "./box";
import { cohort } from "./cohort";
import { funnel } from "./funnel";
import { heatmap } from "./heatmap";
import { area, forecast, line } from "./line";
import { pareto } from "./pareto";
import { pie } from "./pie";
import { scatter } from "./scatter";
import { waterfall } from "./waterfall";

export const KINDS: Record<Chart["kind"], Kind | undefined> = {
  bar,
  combo: bar,
  histogram,
  pareto,
  waterfall,
  box,
  funnel,
  line,
  area,
  forecast,
  scatter,
  pie,
  heatmap,
  cohort,
  map: undefined,
  table: undefined,
};

/** A map brings its own code and outlines, so that no other chart waits for them. */
export function loadKind(result: Result): Promise<Kind> | undefined {
  const { chart } = result;
  if (chart?.kind !== "map") return undefined;
  return import("../maps/load-map").then(({ loadMap }) => loadMap({ ...(result.chartData ?? result), chart }));
}
