import { isTimeGrain, type Step } from "@/lib/plan/periods";
import type { Cut, Group } from "@/lib/plan/plan";
import { isTemporal, namesPartOfYear, namesYear } from "@/lib/present/column-kind";
import type { CellStyle } from "@/lib/present/format";
import { msg } from "@/lib/present/messages";
import type { ComputedColumn } from "@/lib/results/result";
import { type Column, column, isSame } from "@/lib/tree/expr";
import { type Field, requireNumber, requireTime, resultColumn } from "./field";
import { fieldOf, type Scope } from "./scope";

/** `group` is how the plan says it, `cut` what is known of it before bins are chosen, and `key` its column. */
export type BoundGroup = { field: Field; group: Group; cut: Cut; key: Column };

/** The group that a measure is followed along, and the distance between its neighbours. */
export type Axis = { index: number; field: Field; step: Step };

/** What the cells are once the field is cut. */
export function keyStyle(field: Field, { grain, fiscalStart, binWidth, tails }: Cut): CellStyle {
  const { name, type, format } = field;
  if (grain) {
    if (grain !== field.style?.grain) requireTime(field, grain);
    if (!isTimeGrain(grain)) return { name, type: "integer", grain };
    return { name, type: grain === "hour" ? "datetime" : "date", grain, fiscalStart };
  }
  if (!binWidth) return { name, type, format };
  requireNumber(field, "binWidth");
  return { name, format, binWidth, tails, type: Number.isInteger(binWidth) ? type : "number" };
}

export function groupColumn(field: Field, cut: Cut): ComputedColumn {
  const { grain, fiscalStart } = cut;
  const label =
    grain && isTemporal(field)
      ? msg("grain-label", { column: field.name, grain, fiscal: !!fiscalStart || undefined })
      : undefined;
  // As a group, a step's aggregate is a label and no longer a figure.
  return { ...resultColumn(field), fn: undefined, ...keyStyle(field, cut), label };
}

export function bindGroup(scope: Scope, asked: Group): BoundGroup {
  const field = fieldOf(scope, asked.column);
  // Whole years are periods already.
  const wanted =
    field.type === "integer" && asked.grain?.endsWith("year") && asked.grain !== "month_of_year"
      ? undefined
      : asked.grain;
  const start = scope.schema.meanings.fiscalYearStart;
  let cut: Cut = { binWidth: asked.binWidth };
  if (wanted === "fiscal_year" || wanted === "fiscal_quarter") {
    cut = { grain: wanted === "fiscal_year" ? "year" : "quarter", fiscalStart: start > 1 ? start : undefined };
  } else if (wanted) cut = { grain: wanted };
  else if (asked.bins || asked.binWidth) requireNumber(field, asked.bins ? "bins" : "binWidth");
  if (wanted) requireTime(field, wanted);
  const group = wanted ? { column: field.name, grain: wanted } : { ...asked, column: field.name, grain: undefined };
  const whole = !wanted && !asked.bins && !asked.binWidth;
  const typed = { ...keyStyle(field, cut), scale: whole ? field.scale : undefined };
  return {
    field,
    group,
    cut,
    key: {
      ...column(field.name, typed, { origin: whole || isTimeGrain(cut.grain) ? field.origin : undefined }),
      ...(field.labels && { labels: field.labels }),
    },
  };
}

/** The grain of a group's cells, whether it cuts them or a step has. */
function grainOf({ field, cut }: BoundGroup): Cut["grain"] {
  return cut.grain ?? field.style?.grain;
}

/** Whether its cells have an order of their own that a reader expects. */
export function isOrdered({ field }: BoundGroup): boolean {
  return field.labels !== undefined || (field.type !== "text" && field.type !== "boolean");
}

export function axisOf(groups: BoundGroup[]): Axis | undefined {
  const axes = groups.flatMap((one, index): Axis[] => {
    const [{ field, group }, grain] = [one, grainOf(one)];
    if (isTimeGrain(grain)) return [{ index, field, step: { grain, count: 1 } }];
    if (grain || group.bins || group.binWidth) return [];
    if (field.type === "date") return [{ index, field, step: { grain: "day", count: 1 } }];
    return field.type === "integer" ? [{ index, field, step: { grain: "year", count: 1 } }] : [];
  });
  const finest = (grain: Step["grain"]): Axis | undefined =>
    axes.find(({ field, step }) => isTemporal(field) && step.grain === grain);
  const time = (["hour", "day", "week", "month", "quarter", "year"] as const).map(finest).find(Boolean);
  return time ?? axes.find(({ field }) => namesYear(field.name));
}

/** Whether the period before is certain. Bare dates may be a month apart, and years may be split by a month's number. */
export function hasNeighbours(groups: BoundGroup[], { index, field }: Axis): boolean {
  const subdivides = (other: BoundGroup): boolean =>
    other.cut.grain
      ? isSame(other.field, field) && !isTimeGrain(other.cut.grain)
      : !isTemporal(field) && namesPartOfYear(other.field.name);
  return (grainOf(groups[index] as BoundGroup) !== undefined || !isTemporal(field)) && !groups.some(subdivides);
}
