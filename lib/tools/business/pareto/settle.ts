import { z } from "zod";
import { badInput } from "@/lib/base/errors";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { type Measure, measureSchema } from "@/lib/plan/plan";
import { namesMoney } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { bindMeasure, isAdditive } from "@/lib/query/bind/measure";
import { findTable } from "@/lib/query/bind/names";
import { fieldOf } from "@/lib/query/bind/scope";
import { columnName, scopeInput } from "../../analysis/study/study";
import { amountsOf } from "../columns";

const share = z.number().gt(0).max(1);
export const input = scopeInput.extend({
  by: z.array(columnName).min(1).max(3),
  measure: measureSchema.optional(),
  share: share.optional(),
  shareB: share.optional(),
  view: z.enum(["all", "top", "count", "classes"]).optional(),
});
export type Args = z.infer<typeof input>;

export type Settled = Args & Required<Pick<Args, "table" | "measure" | "share" | "shareB" | "view">>;

export function usualMeasure(schema: DatasetSchema, table: string): Measure {
  const [amount] = amountsOf(findTable(schema, table));
  return amount && namesMoney(amount.name) ? { fn: "sum", column: amount.name } : { fn: "count" };
}

export function settle(args: Args, schema: DatasetSchema): Settled {
  const scope = bindScope(schema, args, [...args.by, args.measure?.column]);
  const table = scope.table.name;
  const { measure = usualMeasure(schema, table), share = 0.8, shareB = 0.95, view = "all" } = args;
  // Distinct counts add up over the items if each thing has one item, as an order has one customer.
  if (!isAdditive(bindMeasure(scope, measure)) && (measure.fn !== "count_distinct" || measure.per))
    throw badInput(msg("show-needs-additive", { show: "pareto" }));
  return {
    ...args,
    table,
    by: args.by.map((name) => fieldOf(scope, name).name),
    measure,
    share,
    shareB: Math.max(share, shareB),
    view,
  };
}
