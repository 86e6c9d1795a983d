import { badInput } from "@/lib/base/errors";
import { quoteName } from "@/lib/engines/sql-text";
import type { Plan } from "@/lib/plan/plan";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { comparesPeriods, labelOf } from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";
import { type Condition, compareSql, type Scalar } from "../filters/condition";
import { plainCondition } from "../filters/plain";
import { fixedTimeCondition } from "../filters/time";
import { type BoundMeasure, measureName, measureType } from "./measures";

/** A condition on a measure: one of `having`, or the `test`. */
export type Threshold = NonNullable<Plan["test"]>;

function compared(column: ComputedColumn, op: Threshold["op"], value: Scalar): Condition {
  const field = { ...column, sql: "", table: "" };
  return isTemporal(field) ? fixedTimeCondition(field, op, [value]) : plainCondition(field, op, [value], column);
}

export function checkThreshold(measures: BoundMeasure[], threshold: Threshold, use: string): void {
  const { measure = 0, otherMeasure = measure, op, value } = threshold;
  const [left, right] = [measure, otherMeasure].map((index): ComputedColumn => {
    const bound = measures[index];
    if (!bound) throw badInput(msg("no-such-measure", { use, measures: measures.length }));
    return {
      name: measureName(bound),
      ...measureType(bound),
      ...(bound.measure.show && { format: { style: "percent" } }),
    };
  });
  if (!left || !right) return;
  if (threshold.otherMeasure === undefined) {
    if (value === undefined) throw badInput(msg("measure-needs", { fn: use, argument: "value" }));
    compared(left, op, value);
  } else if (isNumeric(left) !== isNumeric(right) || isTemporal(left) !== isTemporal(right)) {
    throw badInput(msg("columns-not-comparable", { column: left.name, other: right.name }));
  }
}

/** The column that a sort or a threshold means by a measure: its change if it shows one, or its share for a fraction. */
export function measureColumn(columns: ComputedColumn[], index: number, value?: Scalar): ComputedColumn {
  const fraction = typeof value === "string" ? value.endsWith("%") : Number(value) > 0 && Number(value) < 1;
  const own = columns.filter(({ measure }) => measure === index);
  const shown = own.find(({ derived }) => comparesPeriods(derived) || (derived === "share" && fraction));
  const column = shown ?? own[0];
  if (!column) throw new Error(`No column for measure ${index}`);
  return column;
}

/** The threshold as SQL on a result's columns, and in words. */
export function thresholdOn(columns: ComputedColumn[], threshold: Threshold): { sql: string; wording: Message } {
  const { measure = 0, otherMeasure, op, value = 0 } = threshold;
  const left = measureColumn(columns, measure, threshold.value);
  const right = otherMeasure === undefined ? undefined : measureColumn(columns, otherMeasure);
  const subject = quoteName(left.name);
  const style =
    typeof value === "number" && isNumeric(left)
      ? { type: left.type, format: left.format }
      : { type: "boolean" as const };
  const values = [right ? labelOf(right) : msg("filter-value", { cell: value, style })];
  return {
    sql: right ? compareSql(subject, op, quoteName(right.name)) : compared(left, op, value).sql(subject),
    wording: msg("filter-wording", { column: labelOf(left), op, values, time: isTemporal(left) }),
  };
}
