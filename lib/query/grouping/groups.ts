import type { Group } from "@/lib/plan/plan";
import { isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import type { ComputedColumn } from "@/lib/results/result";
import type { RunContext } from "@/lib/tools/tool";
import type { Population } from "../filters/population";
import { type Field, requireNumber, requireTime } from "../scope/field";
import type { Scope } from "../scope/scope";
import { chooseBins } from "./bins";
import { groupKey, keyStyle } from "./group-keys";

export type BoundGroup = { field: Field; group: Group };
/** A column of a result, with the SQL that gives it. */
export type Output = { sql: string; parts?: string[]; column: ComputedColumn };

export function bindGroup(scope: Scope, asked: Group): BoundGroup {
  const field = scope.field(asked.column);
  // Whole years are periods already.
  const grain = field.type === "integer" && asked.grain === "year" ? undefined : asked.grain;
  if (grain) return { field: requireTime(field, grain), group: { column: field.name, grain } };
  if (asked.bins || asked.binWidth) requireNumber(field, asked.bins ? "bins" : "binWidth");
  return { field, group: { ...asked, column: field.name, grain } };
}

/** Whether its cells have an order of their own that a reader expects. */
export function isOrdered({ field }: BoundGroup): boolean {
  return field.type !== "text" && field.type !== "boolean";
}

export function fieldOutput({ sql, name, type, format, origin }: Field): Output {
  return { sql, column: { name, type, format, source: origin?.column ?? name } };
}

export async function resolveGroup(
  scope: Scope,
  { field, group }: BoundGroup,
  population: Population,
  context: RunContext,
): Promise<Output> {
  const { grain, bins, binWidth } = group;
  const cut = bins && !binWidth ? await chooseBins(field, bins, scope, population, context) : { grain, binWidth };
  const label = grain && isTemporal(field) ? msg("grain-label", { column: field.name, grain }) : undefined;
  const column = { ...fieldOutput(field).column, ...keyStyle(field, cut), name: field.name, label };
  return { ...groupKey(field, cut, scope.dialect), column };
}
