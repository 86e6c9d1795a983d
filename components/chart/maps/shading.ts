import { unique } from "@/lib/base/lists";
import { addsUp } from "@/lib/present/column-kind";
import { formatCell } from "@/lib/present/format";
import { type Atlas, findPlace, placesOf } from "@/lib/present/places/places";
import { heading } from "../../result/cells";
import { withCaption } from "../finish";
import { BLUES, LAND, ORANGES } from "../palette";
import { type Kind, type LegendItem, type Plot, type Point, pointsOf, type Words } from "../plot";
import { extent, shortNumber } from "../scale";
import { mergePoints } from "../series";

const MOST_LISTED = 12;

/** Round edges that part the values into ranges of about as many each: on an even scale, one giant pales the rest. */
function edgesOf(values: number[], ranges: number): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = extent(values);
  const digits = high - low < Math.abs(high) * 0.2 ? 3 : 2;
  const edges = Array.from(
    { length: ranges - 1 },
    (_, at) => sorted[Math.floor(((at + 1) * sorted.length) / ranges)] ?? low,
  );
  return unique(edges.map((edge) => Number(edge.toPrecision(digits)))).filter((edge) => edge > low && edge <= high);
}

function rangesOf(values: number[], write: (value: number) => string): (LegendItem & { from: number })[] {
  const [below, above] = [values.filter((value) => value < 0), values.filter((value) => value >= 0)];
  const losses = below.length > 0 ? [-Infinity, ...edgesOf(below, below.length > 3 ? ORANGES.length : 1)] : [];
  const gains = above.length > 0 ? [below.length > 0 ? 0 : -Infinity, ...edgesOf(above, BLUES.length)] : [];
  const starts = [...losses, ...gains];
  const blue = (at: number): number =>
    gains.length > 1 ? Math.round((at * (BLUES.length - 1)) / (gains.length - 1)) : 3;
  return starts.map((from, at) => {
    const to = starts[at + 1];
    const color = (at < losses.length ? ORANGES.at(-1 - at) : BLUES[blue(at - losses.length)]) ?? "";
    if (from > -Infinity)
      return { from, color, label: to === undefined ? `≥ ${write(from)}` : `${write(from)} – ${write(to)}` };
    return { from, color, label: to === undefined ? unique(extent(values)).map(write).join(" – ") : `< ${write(to)}` };
  });
}

/** Gives each place one shaded point, and lists the values that name no place. */
function shade(plot: Plot, atlas: Atlas, drawn: (id: string) => boolean, { t, locale }: Words): Plot {
  const ids = plot.slots.map(({ cell }) => findPlace(atlas, cell)).map((id) => (id && drawn(id) ? id : undefined));
  const missing: string[] = [];
  const placed = plot.panels.map((panel) => ({
    ...panel,
    series: panel.series.map((series) => ({
      ...series,
      points: series.points.map((point, at): Point | undefined => {
        const id = ids[at];
        const namesakes = series.points.filter((other, place) => other && id && ids[place] === id);
        if (!point || namesakes.length === 1) return point;
        // USA and United States are one place. Their totals can be added, but their averages can't.
        if (id && addsUp(series.style)) return point === namesakes[0] ? mergePoints(namesakes) : undefined;
        missing.push(`${plot.slots[at]?.label} (${formatCell(point.value, series.style, locale)})`);
        return undefined;
      }),
    })),
  }));
  const values = placed.flatMap(({ series }) => pointsOf(series).map(({ value }) => value));
  const ranges = rangesOf(values, (value) => shortNumber(value, plot.panels[0]?.measure ?? plot.x, locale));
  const colored = (point?: Point): Point | undefined =>
    point && { ...point, color: ranges.findLast(({ from }) => point.value >= from)?.color };
  const panels = placed.map((panel) => ({
    ...panel,
    series: panel.series.map((series) => ({ ...series, points: series.points.map(colored) })),
  }));
  const blank = unique(ids.filter(Boolean)).length < placesOf(atlas).length ? [{ label: t.noData, color: LAND }] : [];
  const done = { ...plot, panels, legend: [...ranges.map(({ label, color }) => ({ label, color })), ...blank] };
  const listed = missing.slice(0, MOST_LISTED);
  return listed.length > 0 ? withCaption(done, t.notOnMap(listed, missing.length - listed.length)) : done;
}

/** What the maps of named places share. `drawn` says whether a place has a shape. */
export function placesKind(atlas: Atlas, drawn: (id: string) => boolean): Omit<Kind, "draw"> {
  return {
    order: "rows",
    finish: (plot, words) => shade(plot, atlas, drawn, words),
    titles: ({ x }, { measure }) => [`${heading(measure)} · ${heading(x)}`, ""],
  };
}

/** The places of a panel that have a value, in the rows' order. */
export function shadedPlaces(
  atlas: Atlas,
  { slots }: Plot,
  points: (Point | undefined)[] = [],
): { id: string; at: number; point: Point }[] {
  return points.flatMap((point, at) =>
    point ? { id: findPlace(atlas, slots[at]?.cell ?? null) ?? "", at, point } : [],
  );
}
