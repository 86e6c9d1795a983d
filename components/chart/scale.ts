import { formatCell } from "@/lib/present/format";
import type { Locale } from "@/lib/present/locale";
import type { ResultColumn } from "@/lib/results/result";

const SHORT_FROM = 10_000;

export const SHARE: ResultColumn = { name: "", type: "number", format: { style: "percent" } };

export { extent } from "@/lib/base/lists";

export function ends(ticks: number[]): [number, number] {
  return [ticks[0] ?? 0, ticks.at(-1) ?? 1];
}

/** Steps that are round on a clock, in seconds. */
const CLOCK_STEPS = [15, 30, 60, 120, 300, 600, 900, 1800, 3600];

function roundStep(rough: number, clock: boolean): number {
  if (clock && rough > 10)
    return CLOCK_STEPS.find((step) => step >= rough * 0.85) ?? roundStep(rough / 3600, false) * 3600;
  const power = 10 ** Math.floor(Math.log10(rough));
  return ([1, 2, 5].find((factor) => factor * power >= rough * 0.85) ?? 10) * power;
}

/** At most about `count` round steps that take in `low` and `high`. `clock` is for durations. */
export function roundTicks(low: number, high: number, count: number, whole: boolean, clock = false): number[] {
  if (high - low <= Math.abs(high) * 1e-12) {
    return roundTicks(Math.min(0, low), Math.max(0, high) || Number(low === 0), count, whole, clock);
  }
  const round = roundStep((high - low) / count, clock);
  const step = whole ? Math.max(1, round) : round;
  const first = Math.floor(low / step + 1e-9);
  const length = Math.ceil(high / step - 1e-9) - first + 1;
  return Array.from({ length }, (_, at) => Number(((first + at) * step).toPrecision(14)) + 0);
}

/** Exactly `count` round steps that take in `low` and `high`, so that two axes can share their grid lines. */
export function evenTicks(low: number, high: number, count: number): number[] {
  const power = 10 ** Math.floor(Math.log10((high - low || Math.abs(high) || 1) / count));
  const steps = [1, 2, 2.5, 3, 4, 5, 6, 8, 10, 15, 20, 25].map((factor) => factor * power);
  const firstOf = (step: number): number => Math.floor(low / step + 1e-9);
  const step = steps.find((each) => (firstOf(each) + count) * each >= high - each * 1e-9) ?? power;
  return Array.from({ length: count + 1 }, (_, at) => Number(((firstOf(step) + at) * step).toPrecision(14)) + 0);
}

/** A share to the nearest percent, unless that would make it none or all. */
export function shortShare(share: number, locale: Locale): string {
  const whole = Math.round(share * 100) / 100;
  return formatCell(whole === 0 || whole === 1 ? Number(share.toPrecision(share < 0.5 ? 1 : 4)) : whole, SHARE, locale);
}

/** A number in little room: $1.2M, 120万, 15%. Below `shortFrom`, whole numbers are written as their cells are. */
function brief(value: number, column: ResultColumn, locale: Locale, digits: number, shortFrom: number): string {
  const { format } = column;
  const size = Math.abs(value);
  if (format?.style === "duration" || (format?.style !== "percent" && Number.isInteger(value) && size < shortFrom)) {
    return formatCell(value, { ...column, type: "integer", binWidth: undefined }, locale);
  }
  const text = size.toLocaleString(locale, {
    style: format?.style === "percent" ? "percent" : "decimal",
    notation: size >= 1000 && format?.style !== "percent" ? "compact" : "standard",
    // Chinese has no short form below 万, and 8,854 rounded to 8850 would pass for exact.
    maximumSignificantDigits: locale === "zh" && size >= 1000 && size < SHORT_FROM ? Math.max(digits, 4) : digits,
  });
  const symbol = format?.style === "currency" ? format.symbol : "";
  return (value < 0 ? "-" : "") + (/\p{Script=Han}/u.test(symbol) ? text + symbol : symbol + text);
}

export function shortNumber(value: number, column: ResultColumn, locale: Locale, digits = 3): string {
  return brief(value, column, locale, digits, SHORT_FROM);
}

/** A share beside others of up to `largest`, to no more decimals than that one gets: 12%, 0.3%, 0%. */
export function roundedLike(share: number, largest: number): number {
  if (!largest) return share;
  const unit = 10 ** (Math.floor(Math.log10(largest)) - 2);
  return Math.round(share / unit) * unit;
}

/** Writes an axis's numbers as briefly as keeps them exact, and all in one manner. */
export function tickFormat(ticks: number[], column: ResultColumn, locale: Locale): (value: number) => string {
  const [low, high] = ends(ticks);
  const shortFrom = Math.max(-low, high) >= SHORT_FROM ? 0 : SHORT_FROM;
  return (value) => brief(value, column, locale, 15, shortFrom);
}
