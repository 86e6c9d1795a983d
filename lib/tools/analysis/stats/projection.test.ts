import { expect, test } from "vitest";
import { normals } from "@/test/analysis";
import { project } from "./projection";

const RUNS = Number(process.env.RUNS ?? 40);
const AHEAD = 6;
const LENGTHS = [12, 18, 24, 36, 60];
const wave = (month) => Math.sin((month * Math.PI) / 6);

/** Each gives a month's figure from the month, a draw of noise, and the sum of all draws so far. */
const SERIES = {
  level: (_month, noise) => 200 + 10 * noise,
  "straight trend": (month, noise) => 200 + 2 * month + 10 * noise,
  "random walk": (month, _noise, walk) => 500 + 3 * month + 10 * walk,
  "3% growth a month": (month, noise) => 200 * 1.03 ** month * (1 + 0.05 * noise),
  "growth that speeds up": (month, noise) => 200 + 0.15 * month ** 2 + 10 * noise,
  "growth that levels off": (month, noise) => 500 - 300 * Math.exp(-month / 15) + 10 * noise,
  "season on a straight trend": (month, noise) => 200 + 2 * month + 30 * wave(month) + 15 * noise,
  "season on 2% growth a month": (month, noise) => 200 * 1.02 ** month * (1 + 0.2 * wave(month)) * (1 + 0.04 * noise),
};

function coverage(figure, length) {
  const draw = normals(1000 + length);
  let held = 0;
  for (let run = 0; run < RUNS; run++) {
    let walk = 0;
    const values = Array.from({ length: length + AHEAD }, (_, month) => {
      const noise = draw();
      walk += noise;
      return figure(month, noise, walk);
    });
    const { future } = project(values.slice(0, length), 12, AHEAD);
    held += future.filter(({ low, high }, at) => low <= values[length + at] && values[length + at] <= high).length;
  }
  return held / RUNS / AHEAD;
}

test.each(Object.entries(SERIES))("95% intervals hold about that often: %s", (name, figure) => {
  const shares = LENGTHS.map((length) => coverage(figure, length));
  if (process.env.RUNS) console.info(name, ...shares.map((share) => `${Math.round(100 * share)}%`));
  const mean = shares.reduce((sum, share) => sum + share) / shares.length;
  expect(Math.min(...shares)).toBeGreaterThan(0.75);
  expect(mean).toBeGreaterThan(0.85);
  expect(mean).toBeLessThan(0.995);
});
