import { isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import type { ComputedColumn } from "@/lib/results/result";
import type { RunContext } from "@/lib/tools/tool";
import type { Population } from "../filters/population";
import type { Group } from "../plan";
import { lookUp } from "../run/look-up";
import { exactProfileOf, type Field, requireNumber, requireTime } from "../scope/field";
import type { Scope } from "../scope/scope";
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

async function widthFor(field: Field, bins: number, population: Population, context: RunContext): Promise<number> {
  const profile = population.where ? undefined : exactProfileOf(context.dataset, field);
  const [[min, max] = []] = profile
    ? [[profile.min, profile.max]]
    : await lookUp(context, `select min(${field.sql}), max(${field.sql}) ${population.source()}`);
  return roundWidth(Number(max) - Number(min), bins, field.type === "integer");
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
  const { grain, bins } = group;
  const cut = { grain, binWidth: group.binWidth ?? (bins && (await widthFor(field, bins, population, context))) };
  const label = grain && isTemporal(field) ? msg("grain-label", { column: field.name, grain }) : undefined;
  const column = { ...fieldOutput(field).column, ...keyStyle(field, cut), name: field.name, label };
  return { ...groupKey(field, cut, scope.dialect), column };
}
