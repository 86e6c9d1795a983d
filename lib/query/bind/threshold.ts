import { badInput } from "@/lib/base/errors";
import type { Plan } from "@/lib/plan/plan";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { comparesPeriods, labelOf } from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";
import { type Column, column, type Expr } from "@/lib/tree/expr";
import { fixedTimeCondition } from "../resolve/time";
import { compare, plainCondition, type Scalar } from "./condition";

/** A condition on a measure: one of `having`, or the `test`. */
export type Threshold = NonNullable<Plan["test"]>;
/** A column of a result, with the column of the tree that gives it. */
export type Output = { expr: Column; column: ComputedColumn };

/** The column that a sort or a threshold means by a measure: its change if it shows one, or its share for a fraction. */
export function measureOutput(outputs: Output[], index: number, value?: Scalar): Output {
  const fraction = typeof value === "string" ? value.endsWith("%") : Number(value) > 0 && Number(value) < 1;
  const own = outputs.filter(({ column }) => column.measure === index);
  const shown = own.find(({ column: { derived } }) => comparesPeriods(derived) || (derived === "share" && fraction));
  const output = shown ?? own[0];
  if (!output) throw new Error(`No column for measure ${index}`);
  return output;
}

/** The threshold as a test of a result's columns, and in words. */
export function thresholdOn(outputs: Output[], threshold: Threshold): { test: Expr; wording: Message } {
  const { measure = 0, otherMeasure, op, value = 0 } = threshold;
  const { expr, column: left } = measureOutput(outputs, measure, threshold.value);
  const right = otherMeasure === undefined ? undefined : measureOutput(outputs, otherMeasure);
  if (right && [isNumeric, isTemporal].some((is) => is(left) !== is(right.column))) {
    throw badInput(msg("columns-not-comparable", { column: left.name, other: right.column.name }));
  }
  const subject = { ...expr, name: left.name, format: left.format };
  const style =
    typeof value === "number" && isNumeric(left)
      ? { type: left.type, format: left.format }
      : { type: "boolean" as const };
  const values = [right ? labelOf(right.column) : msg("filter-value", { cell: value, style })];
  const wording = msg("filter-wording", { column: labelOf(left), op, values, time: isTemporal(left) });
  if (right) return { wording, test: compare(subject, op, right.expr) };
  return { wording, test: (isTemporal(left) ? fixedTimeCondition : plainCondition)(subject, op, [value]).test };
}

export function checkThreshold(columns: ComputedColumn[], measures: number, threshold: Threshold, use: string): void {
  const { measure = 0, otherMeasure, value } = threshold;
  if (Math.max(measure, otherMeasure ?? 0) >= measures) throw badInput(msg("no-such-measure", { use, measures }));
  if (otherMeasure === undefined && value === undefined)
    throw badInput(msg("measure-needs", { fn: use, argument: "value" }));
  thresholdOn(
    columns.map((one) => ({ column: one, expr: column(one.name, one) })),
    threshold,
  );
}
