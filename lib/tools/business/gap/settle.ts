import type { z } from "zod";
import { badInput } from "@/lib/base/errors";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { measureSchema, planSchema } from "@/lib/plan/plan";
import { isNumeric } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { bindMeasure, measureValue } from "@/lib/query/bind/measure";
import { fieldOf } from "@/lib/query/bind/scope";
import { valueInput } from "../../analysis/study/outcome";
import { columnName, scopeInput } from "../../analysis/study/study";
import type { AnalysisContext } from "../analysis";

export const input = scopeInput.extend({
  measure: measureSchema,
  column: columnName,
  group: valueInput.optional(),
  against: valueInput.optional(),
  groupBy: planSchema.shape.groupBy,
});
export type Args = z.infer<typeof input>;

export type Settled = Args & { table: string };

export const MEN = /^(m|male|m[ae]n|男[性士生]?)$/i;
const WOMEN = /^(f|w|female|wom[ae]n|女[性士生]?)$/i;

export function settle(args: Args, schema: DatasetSchema): Settled {
  const scope = bindScope(schema, args, [args.column, args.measure.column]);
  const bound = bindMeasure(scope, args.measure);
  // A rate's filters pick what is counted, so they can't also pick a group.
  if (bound.measure.fn === "rate") throw badInput(msg("op-takes-no-such", { op: "group_gap", argument: "rate" }));
  const { type } = measureValue(bound);
  if (!isNumeric({ type }))
    throw badInput(msg("needs-number-column", { use: "group_gap", column: args.measure.column ?? "", type }));
  return { ...args, table: scope.table.name, column: fieldOf(scope, args.column).name };
}

/** Unless they are named: women against men, or else the lowest group against the highest. */
export async function look(settled: Settled, { ask }: AnalysisContext): Promise<Settled> {
  const { table, allRows, filters = [], measure, column, group, against } = settled;
  if (group !== undefined && against !== undefined) return settled;
  const { rows } = await ask({
    table,
    allRows,
    filters: [...filters, { column, op: "not_blank" }],
    groupBy: [{ column }],
    measures: [measure],
    sort: [{ measure: 0, desc: true }],
  });
  const isNamed = (value: unknown): boolean =>
    [group, against].some((one) => String(one).toLowerCase() === String(value).toLowerCase());
  const values = rows.flatMap(([value = null, figure]) =>
    value === null || figure === null || isNamed(value) ? [] : value,
  );
  const like = (pattern: RegExp): Args["group"] => values.find((value) => pattern.test(String(value)));
  const base = against ?? like(MEN) ?? values[0];
  const other = group ?? like(WOMEN) ?? values.findLast((value) => value !== base);
  if (base === undefined || other === undefined || base === other)
    throw badInput(msg("compare-one-group", { by: column }));
  return { ...settled, group: other, against: base };
}
