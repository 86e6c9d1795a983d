const FEWEST_POINTS = 3;

/** Where a sparkline's points lie in a box of 100 by 100, from its top left. A blank breaks the line into runs. */
export function sparklineRuns(points: (number | null)[]): [x: number, y: number][][] {
  const known = points.filter((point) => point !== null);
  if (known.length < FEWEST_POINTS) return [];
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const runs: [number, number][][] = [];
  points.forEach((point, at) => {
    if (point === null) return;
    if ((points[at - 1] ?? null) === null) runs.push([]);
    runs.at(-1)?.push([(100 * at) / (points.length - 1), high === low ? 50 : (100 * (high - point)) / (high - low)]);
  });
  return runs;
}

/** The same as an SVG path, which is empty where there is too little to draw. */
export function sparkline(points: (number | null)[]): string {
  return sparklineRuns(points)
    .map((run) => `M${run.map((point) => point.map((part) => part.toFixed(1))).join("L")}`)
    .join("");
}
