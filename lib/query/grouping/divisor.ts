import type { Dialect } from "@/lib/engines/dialect";
import { isTimeGrain, timeOf } from "@/lib/plan/periods";
import type { Measure } from "@/lib/plan/plan";
import type { Message } from "@/lib/present/messages";
import type { RunContext } from "@/lib/tools/tool";
import { partialEnds } from "../filters/partial-periods";
import type { Population } from "../filters/population";
import { lookUp } from "../run/look-up";
import type { Field } from "../scope/field";
import { aggregateSql } from "./aggregates";
import { grainSql } from "./group-keys";
import type { BoundMeasure } from "./measures";

/** What a measure with `per` is divided by. */
export function divisorSql(
  per: Field,
  perFn: NonNullable<Measure["perFn"]>,
  dialect: Dialect,
  condition?: string,
): string {
  if (!isTimeGrain(perFn)) return aggregateSql({ fn: perFn }, per, dialect, condition);
  return aggregateSql({ fn: "count_distinct" }, { ...per, sql: grainSql(per.sql, perFn, dialect) }, dialect, condition);
}

/** A partial period counts as one, and so pulls an average per period down. */
export async function partialPeriodNotes(
  { measure: { perFn }, per }: BoundMeasure,
  population: Population,
  context: RunContext,
): Promise<Message[]> {
  if (!per || !isTimeGrain(perFn)) return [];
  const [[from, to] = []] = await lookUp(context, `select min(${per.sql}), max(${per.sql}) ${population.source()}`);
  if (typeof from !== "string" || typeof to !== "string") return [];
  const { first, last } = await partialEnds(per, perFn, [timeOf(from), timeOf(to)], population, context);
  return [first ?? [], last ?? []].flat();
}
