import { readFileSync } from "node:fs";
import { AutoETS, initSync } from "@bsull/augurs/ets";
import { sumOf } from "@/lib/base/lists";
import { packagePath } from "@/lib/base/paths";
import { processState } from "@/lib/base/process-state";
import { CONFIDENCE, type Estimate, tInterval, Z } from "./distributions";
import { ROUNDING, seasonOf } from "./season";

/** The smoothing needs seven periods, and the back-test three more. */
const FEWEST_TO_FIT = 7;
const FEWEST_HELD_BACK = 3;
export const FEWEST_PERIODS = FEWEST_TO_FIT + FEWEST_HELD_BACK;

/** Set by the simulation in `projection.test.ts`: with less, the intervals fall short on trends that curve. */
const TREND_DOUBT = 3;

export type Projection = { future: Estimate[]; seasonal: boolean };
/** Mean absolute errors: of the forecast, and of repeating the last period, or the last cycle where there is a season. */
export type BackTest = { periods: number; error: number; naiveError: number; meanSize: number; seasonal: boolean };

// The package would fetch its WebAssembly by URL, which Node can't do for a file.
function loadLibrary(): void {
  processState("augurs", () => {
    const packages = process.getBuiltinModule("node:module").createRequire(packagePath("package.json"));
    return initSync({ module: readFileSync(packages.resolve("@bsull/augurs/ets").replace(/\.js$/, "_bg.wasm")) });
  });
}

function smooth(history: number[], periods: number): Estimate[] {
  const [first = 0] = history;
  if (history.every((value) => value === first)) return Array(periods).fill({ value: first, low: first, high: first });
  loadLibrary();
  const model = new AutoETS(1, "ZZN");
  try {
    model.fit(history);
    const { point, intervals } = model.predict(periods, CONFIDENCE);
    return point.map((value, at) => ({
      value,
      low: intervals?.lower[at] ?? value,
      high: intervals?.upper[at] ?? value,
    }));
  } finally {
    model.free();
  }
}

/** Exponential smoothing, after taking out a season of `cycle` periods where the history shows one. */
export function project(history: number[], cycle: number, periods: number): Projection {
  const season = seasonOf(history, cycle);
  const { adjusted = history, restore = (value: number): number => value } = season ?? {};
  // The smoothing takes the season as known. One estimated from k cycles hides 1/k of the noise and adds as much error.
  const cycles = history.length / cycle;
  const ofSeason = season ? (cycles + 1) / (cycles - 1) : 1;
  // It takes the noise as known too, hence Student's t in place of the normal.
  const ofNoise = tInterval(0, 1, history.length - (season ? cycle : 0) - 2).high / Z;
  const widening = Math.sqrt(ofSeason) * ofNoise;
  const future = smooth(adjusted, periods).map(({ value, low, high }, at) => {
    // Nor is the trend known, and its error grows with the distance, the faster for a short history.
    const ofTrend = Math.sqrt(1 + (TREND_DOUBT * at) / history.length);
    const restored = (end: number): number => restore(value + (end - value) * widening * ofTrend, history.length + at);
    return { value: restored(value), low: restored(low), high: restored(high) };
  });
  return { future, seasonal: season !== undefined };
}

/** Forecasts the last periods of the history from those before them. */
export function backTest(history: number[], cycle: number, horizon: number): BackTest {
  const periods = Math.max(FEWEST_HELD_BACK, Math.min(horizon, Math.floor(history.length / 4)));
  const [known, held] = [history.slice(0, -periods), history.slice(-periods)];
  const { future, seasonal } = project(known, cycle, periods);
  const repeated = known.slice(seasonal ? -cycle : -1);
  const meanSize = sumOf(held, Math.abs) / periods;
  const missedBy = (guess: (at: number) => number | undefined): number => {
    const error = sumOf(held, (value, at) => Math.abs(value - (guess(at) ?? 0))) / periods;
    return error > ROUNDING * meanSize ? error : 0;
  };
  return {
    periods,
    error: missedBy((at) => future[at]?.value),
    naiveError: missedBy((at) => repeated[at % repeated.length]),
    meanSize,
    seasonal,
  };
}
