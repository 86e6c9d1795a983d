import type { Profile } from "@/lib/datasets/dataset";
import { exactPercentile, PERCENTILE_SHORTCUT_ROWS } from "@/lib/datasets/exact-percentile";
import type { Measure } from "@/lib/plan/plan";
import { isNumeric } from "@/lib/present/column-kind";
import type { RunContext } from "@/lib/tools/tool";
import { fractionOf } from "../grouping/aggregates";
import type { Resolved } from "../grouping/grouping";
import type { ResolvedMeasure } from "../grouping/measures";
import { exactProfileOf } from "../scope/field";
import { lookUp } from "./look-up";

/** A percentile of a column whose profile counts every value. */
function countedPercentile({ values }: Profile, filled: number, fraction: number): number {
  const ascending = values.toSorted((a, b) => Number(a.value) - Number(b.value));
  const valueAt = (rank: number): number => {
    let seen = 0;
    for (const { value, count } of ascending) {
      seen += count;
      if (seen > rank) return Number(value);
    }
    return Number.NaN;
  };
  const rank = fraction * (filled - 1);
  const lower = valueAt(Math.floor(rank));
  return lower + (rank % 1) * (valueAt(Math.ceil(rank)) - lower);
}

/** What the import has already counted, where that is the exact answer. */
function fromProfile(measure: Measure, profile: Profile, rowCount: number): number | undefined {
  const { fn } = measure;
  const values = rowCount - profile.blanks;
  if (fn === "count") return values;
  if (fn === "count_distinct") return profile.complete ? profile.distinct : undefined;
  if (fn === "avg") return profile.sum === undefined || values === 0 ? undefined : profile.sum / values;
  if (fn === "median" || fn === "percentile") {
    const listed = profile.complete && values > 0 && profile.values.every(({ value }) => typeof value === "number");
    if (listed) return countedPercentile(profile, values, fractionOf(measure));
    return fn === "median" ? profile.median : undefined;
  }
  const known = fn === "min" || fn === "max" ? profile[fn] : undefined;
  return typeof known === "number" ? known : undefined;
}

async function knownValue(
  { measure, field, per, condition }: ResolvedMeasure,
  { bound, population }: Resolved,
  context: RunContext,
): Promise<number | undefined> {
  const { name, rowCount } = bound.scope.table;
  const profile = field?.table === name ? exactProfileOf(context.dataset, field) : undefined;
  if (!field || !profile || per || condition || (!isNumeric(field) && measure.fn !== "count_distinct"))
    return undefined;
  const known = population.where ? undefined : fromProfile(measure, profile, rowCount);
  const percentile = measure.fn === "median" || measure.fn === "percentile";
  if (known !== undefined || !percentile || rowCount < PERCENTILE_SHORTCUT_ROWS) return known;
  const fraction = fractionOf(measure);
  return exactPercentile((sql) => lookUp(context, sql), {
    source: population.source,
    rowCount,
    value: field.sql,
    fraction,
  });
}

/** In a file, and without groups, puts in each figure that can be had exactly for less than its aggregate would cost. */
export async function withShortcuts(resolved: Resolved, context: RunContext): Promise<Resolved> {
  const comparing = resolved.measures.some(({ measure }) => measure.show);
  if (resolved.keys.length > 0 || comparing) return resolved;
  const measures = resolved.measures.map(async (measure) => {
    const value = await knownValue(measure, resolved, context);
    return value === undefined
      ? measure
      : { ...measure, sql: Number.isSafeInteger(value) ? String(value) : value.toExponential() };
  });
  return { ...resolved, measures: await Promise.all(measures) };
}
