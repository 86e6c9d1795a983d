import type { DatasetSchema } from "@/lib/datasets/dataset";
import type { Filter, Measure, PlanStep } from "@/lib/plan/plan";
import { CUSTOMER_FIGURES } from "@/lib/present/messages/business/customers";
import { calendarNames } from "../over-time";
import { purchases } from "../refunds";
import { ownNames } from "../step-names";
import type { Settled } from "./settle";

const PARTS = [
  "firsts",
  "firstDate",
  "each",
  "members",
  "visits",
  "visitor",
  "visited",
  "now",
  "earlier",
  "isNew",
  "spent",
  "lastDate",
  "scored",
  "r",
  "f",
  "m",
] as const;
export type Names = ReturnType<typeof calendarNames> &
  Record<(typeof PARTS)[number] | (typeof CUSTOMER_FIGURES)[number], string>;

export function namesOf(schema: DatasetSchema): Names {
  return { ...calendarNames(schema), ...ownNames(schema, ...PARTS, ...CUSTOMER_FIGURES) };
}

export const known = (column: string): Filter => ({ column, op: "not_blank" });
export const some = (column: string): Filter => ({ column, op: "gt", value: 0 });
export const none = (column: string): Filter => ({ column, op: "eq", value: 0 });
export const count = (as: string, ...filters: Filter[]): Measure => ({ fn: "count", filters, as });
/** A step's groups, for what reads it. Its columns are cut already. */
export const keysOf = ({ groupBy = [] }: Settled): { column: string }[] => groupBy.map(({ column }) => ({ column }));

/** No filter makes an old customer new, so this reads all rows. */
export function firstsStep(settled: Settled, n: Names): PlanStep {
  const { table, customer, date } = settled;
  return {
    name: n.firsts,
    table,
    unfiltered: true,
    filters: purchases(settled),
    groupBy: [{ column: customer }],
    measures: [{ fn: "min", column: date, as: n.firstDate }],
  };
}
