import type { Filter, Measure, Plan } from "@/lib/plan/plan";
import { formula } from "../breakdown";
import type { Args, Settled } from "./settle";

/** The gap is what `group` lacks of `against`, as a share of `against`: a pay gap is one of men's pay. */
export function plan({ table, allRows, filters, measure, column, group, against, groupBy }: Settled): Plan {
  const among = (value: Args["group"]): Filter =>
    value === undefined ? { column, op: "not_blank" } : { column, op: "eq", value };
  const side = (as: string, value: Args["group"], { filters: own = [], ...of }: Measure): Measure => ({
    ...of,
    show: undefined,
    filters: [...own, among(value)],
    as,
  });
  const measures = [
    side("group_value", group, measure),
    side("against_value", against, measure),
    formula("difference", '"against_value" - "group_value"'),
    formula("gap", '"difference" / abs("against_value")', "percent"),
    side("group_rows", group, { fn: "count", column: measure.fn === "metric" ? undefined : measure.column }),
    side("against_rows", against, { fn: "count", column: measure.fn === "metric" ? undefined : measure.column }),
  ];
  return { table, allRows, filters, groupBy, measures };
}
