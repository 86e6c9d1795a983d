import { z } from "zod";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { type Filter, filterSchema, type Group, type Measure, type Plan, planSchema } from "@/lib/plan/plan";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { bindGroup, isOrdered } from "@/lib/query/bind/group";
import type { Argument } from "../tool";

// What analyses share that give a figure for all rows or broken down by groups.

export const nameInput = z.string().min(1).max(500).optional();
export const breakdownInput = {
  table: nameInput,
  groupBy: planSchema.shape.groupBy,
  filters: z.array(filterSchema).max(50).optional(),
  limit: planSchema.shape.limit,
};
export type Breakdown = { table: string; groupBy?: Group[]; filters?: Filter[]; limit?: number };

export const BREAKDOWN_ARGUMENTS: Argument[] = [
  { name: "groupBy", type: "groups", label: { en: "By", zh: "分组" }, optional: true },
  { name: "limit", type: "count", label: { en: "Top", zh: "前几名" }, optional: true },
];

/** Categories come largest first in this measure. Periods, bins and ordered labels keep their own order. */
export function rankedBy(
  schema: DatasetSchema,
  { table, groupBy = [], grain, limit }: Breakdown & { grain?: string },
  measure: number,
): Pick<Plan, "sort" | "limit"> {
  const [only, another] = groupBy;
  const sort = [{ measure, desc: true }];
  if (limit && (only || grain)) return { sort, limit };
  if (!only || another || grain) return {};
  return isOrdered(bindGroup(bindScope({ ...schema, within: undefined }, { table }), only)) ? {} : { sort };
}

export const formula = (as: string, text: string, format?: Measure["format"]): Measure => ({
  fn: "formula",
  formula: text,
  format,
  as,
});
