import { primeFrom } from "@/lib/base/lists";
import type { Cut } from "@/lib/plan/plan";
import { call } from "@/lib/tree/expr";
import { exactProfileOf, type Field } from "../bind/field";
import type { Scope } from "../bind/scope";
import type { RunContext } from "../context";
import { lookUpRow } from "../run";
import type { Population } from "./population";

/** The bulk of a column is what lies between these percentiles. */
const BULK = [0.05, 0.95];
/** A tail is long if it reaches this many times the bulk's span beyond it. */
const LONG_TAIL = 2;
const SAMPLED_ROWS = 10_000;

type Extent = { min: number; max: number; values: number; histogram?: number[] };

/** The round width that comes nearest to giving this many bins. */
function roundWidth(span: number, bins: number, whole: boolean): number {
  if (!(span > 0 && Number.isFinite(span))) return 1;
  const rough = span / bins;
  const power = Math.floor(Math.log10(rough));
  const widths = [1, 2, 5, 10].map((digit) => Number(`${digit}e${power}`));
  const off = (width: number): number => Math.abs(Math.log(width / rough));
  const nearest = widths.reduce((best, width) => (off(width) < off(best) ? width : best));
  return whole ? Math.max(1, nearest) : nearest;
}

async function extentOf(field: Field, scope: Scope, population: Population, context: RunContext): Promise<Extent> {
  const profile = population.where ? undefined : exactProfileOf(context.dataset, field);
  const cells = profile
    ? [profile.min, profile.max, scope.table.rowCount]
    : await lookUpRow(
        context,
        population.rows(),
        (["min", "max", "count"] as const).map((fn) => call(fn, field)),
      );
  const [min = 0, max = 0, values = 0] = cells.map(Number);
  return { min, max, values, histogram: profile?.histogram };
}

/** Whether the import's own histogram shows, with no scan, that the bulk is too wide for any tail to be long. */
function rulesOutTails(counts: number[]): boolean {
  let seen = 0;
  const upTo = counts.map((count) => {
    seen += count;
    return seen;
  });
  const [low = 0, high = 0] = BULK.map((fraction) => upTo.findIndex((rows) => rows >= fraction * seen));
  return Math.max(low + 1, counts.length - high) <= LONG_TAIL * (high - low - 1);
}

/** The ends of the bulk. They only choose the bins, so evenly spaced rows are enough. */
async function bulkOf(
  field: Field,
  values: number,
  scope: Scope,
  population: Population,
  context: RunContext,
): Promise<number[]> {
  const { position } = scope.base;
  const step = primeFrom(Math.ceil(values / SAMPLED_ROWS));
  const sampled = position && step > 1 ? [call("eq", call("mod", position, step), 0)] : [];
  const ends = BULK.map((fraction) => call("percentile", field, fraction));
  return (await lookUpRow(context, population.rows(...sampled), ends)).map(Number);
}

/** About this many round bins. A long tail would crowd all other rows into one bin, so it gets an open-ended one. */
export async function chooseBins(
  field: Field,
  bins: number,
  scope: Scope,
  population: Population,
  context: RunContext,
): Promise<Cut> {
  const { min, max, values, histogram } = await extentOf(field, scope, population, context);
  const [low = min, high = max] =
    histogram && rulesOutTails(histogram) ? [] : await bulkOf(field, values, scope, population, context);
  const reach = high > low ? LONG_TAIL * (high - low) : Number.POSITIVE_INFINITY;
  const [longBelow, longAbove] = [min < low - reach, max > high + reach];
  const binWidth = roundWidth((longAbove ? high : max) - (longBelow ? low : min), bins, field.type === "integer");
  const edgeBelow = (value: number): number => Number((Math.floor(value / binWidth) * binWidth).toPrecision(15));
  const tails = {
    under: longBelow ? edgeBelow(low) : undefined,
    from: longAbove ? edgeBelow(high + binWidth) : undefined,
  };
  return longBelow || longAbove ? { binWidth, tails } : { binWidth };
}
