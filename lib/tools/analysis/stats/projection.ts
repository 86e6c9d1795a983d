import { readFileSync } from "node:fs";
import { AutoETS, initSync as initEts } from "@bsull/augurs/ets";
import { initSync as initMstl, MSTL } from "@bsull/augurs/mstl";
import { packagePath } from "@/lib/base/paths";
import { processState } from "@/lib/base/process-state";
import { CONFIDENCE, type Estimate, SIGNIFICANCE } from "./distributions";
import { anova } from "./means";
import { pool, sumOf } from "./moments";

/** The smoothing needs seven periods, and the back-test three more. */
const FEWEST_TO_FIT = 7;
const FEWEST_HELD_BACK = 3;
export const FEWEST_PERIODS = FEWEST_TO_FIT + FEWEST_HELD_BACK;

export type Projection = { future: Estimate[]; seasonal: boolean };
/** Mean absolute errors: of the forecast, and of repeating the last period, or the last cycle where there is a season. */
export type BackTest = { periods: number; error: number; naiveError: number; meanSize: number; seasonal: boolean };

// The package would fetch its WebAssembly by URL, which Node can't do for a file.
function loadLibrary(): void {
  processState("augurs", () => {
    const packages = process.getBuiltinModule("node:module").createRequire(packagePath("package.json"));
    const wasm = (name: string): Buffer =>
      readFileSync(packages.resolve(`@bsull/augurs/${name}`).replace(/\.js$/, "_bg.wasm"));
    return [initEts({ module: wasm("ets") }), initMstl({ module: wasm("mstl") })];
  });
}

/** Whether the step from one period to the next depends on the place in the cycle. Steps carry no trend. */
function hasSeason(history: number[], cycle: number): boolean {
  if (cycle < 2 || history.length < 2 * cycle) return false;
  const steps = history.slice(1).map((value, at) => ({ n: 1, mean: value - (history[at] ?? 0), squares: 0 }));
  const places = Array.from({ length: cycle }, (_, place) => pool(steps.filter((_, at) => at % cycle === place)));
  return anova(places).p < SIGNIFICANCE;
}

/** Exponential smoothing, after taking out a season of `cycle` periods where the history shows one. */
export function project(history: number[], cycle: number, periods: number): Projection {
  const [first = 0] = history;
  if (history.every((value) => value === first)) {
    return { future: Array(periods).fill({ value: first, low: first, high: first }), seasonal: false };
  }
  loadLibrary();
  const seasonal = hasSeason(history, cycle);
  // The library takes the season as known. One estimated from k cycles hides 1/k of the noise and adds as much error.
  const cycles = history.length / cycle;
  const widening = seasonal ? Math.sqrt((cycles + 1) / (cycles - 1)) : 1;
  const model = seasonal ? MSTL.ets([cycle]) : new AutoETS(1, "ZZN");
  try {
    model.fit(history);
    const { point, intervals } = model.predict(periods, CONFIDENCE);
    const future = point.map((value, at) => {
      const widened = (end = value): number => value + (end - value) * widening;
      return { value, low: widened(intervals?.lower[at]), high: widened(intervals?.upper[at]) };
    });
    return { future, seasonal };
  } finally {
    model.free();
  }
}

/** Forecasts the last periods of the history from those before them. */
export function backTest(history: number[], cycle: number, horizon: number): BackTest {
  const periods = Math.max(FEWEST_HELD_BACK, Math.min(horizon, Math.floor(history.length / 4)));
  const [known, held] = [history.slice(0, -periods), history.slice(-periods)];
  const { future, seasonal } = project(known, cycle, periods);
  const repeated = known.slice(seasonal ? -cycle : -1);
  const missedBy = (guess: (at: number) => number | undefined): number =>
    sumOf(held, (value, at) => Math.abs(value - (guess(at) ?? 0))) / periods;
  return {
    periods,
    error: missedBy((at) => future[at]?.value),
    naiveError: missedBy((at) => repeated[at % repeated.length]),
    meanSize: missedBy(() => 0),
    seasonal,
  };
}
