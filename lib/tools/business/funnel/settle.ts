import { z } from "zod";
import { badInput } from "@/lib/base/errors";
import { unique } from "@/lib/base/lists";
import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { rowFacts } from "@/lib/datasets/row-facts";
import { type Measure, planSchema } from "@/lib/plan/plan";
import { namesIdentifier } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { requireNumber } from "@/lib/query/bind/field";
import { fieldOf } from "@/lib/query/bind/scope";
import { columnName, scopeInput } from "../../analysis/study/study";
import type { AnalysisContext } from "../analysis";
import { amountsOf, dateOf, firstNamed } from "../columns";

const MOST_STAGES = 10;

export const input = scopeInput.extend({
  column: columnName,
  stages: z.array(z.string().min(1).max(150)).min(2).max(MOST_STAGES).optional(),
  who: columnName.optional(),
  time: columnName.optional(),
  amount: columnName.optional(),
  counting: z.enum(["in_order", "any_order", "current"]).optional(),
  groupBy: planSchema.shape.groupBy,
});
export type Args = z.infer<typeof input>;

export type Settled = Args & { table: string };

export const STAGES = [
  /\b(event|step|action)( name| type)?$|(事件|步骤|行为|环节)(名称?|类型)?$/,
  /\bstage( name)?$|阶段$/,
];
const PEOPLE =
  /^(user|visitor|customer|client|member|candidate|applicant|lead|session)( ?id)?$|(用户|访客|客户|会员|候选人)(id|编号| id)?$/;
export const stageOf = ({ columns }: TableSchema): string | undefined =>
  firstNamed(
    columns.filter(({ type }) => type === "text"),
    ...STAGES,
  )?.name;

export function settle(args: Args, schema: DatasetSchema): Settled {
  const scope = bindScope(schema, args, [args.column, args.who]);
  const { table } = scope;
  const nameOf = (name?: string): string | undefined => name && fieldOf(scope, name).name;
  const column = fieldOf(scope, args.column).name;
  const ids = table.columns.filter(({ name }) => name !== column && namesIdentifier(name));
  const people = firstNamed(table.columns, PEOPLE);
  const who =
    nameOf(args.who) ??
    (args.amount ? undefined : (STAGES[1]?.test(column.toLowerCase()) ? (ids[0] ?? people) : (people ?? ids[0]))?.name);
  // A table with a row for each stage has done the counting.
  const summed =
    !who && (rowFacts(schema, table.name).key?.includes(column) ?? table.rowCount <= MOST_STAGES)
      ? amountsOf(table)[0]?.name
      : undefined;
  const amount = args.amount ? requireNumber(fieldOf(scope, args.amount), "amount").name : summed;
  if (args.stages && unique(args.stages).length < args.stages.length)
    throw badInput(msg("funnel-needs-stages", { column }));
  const groupBy = args.groupBy
    ?.map((one) => ({ ...one, column: fieldOf(scope, one.column).name }))
    .filter((one) => one.column !== column);
  return { ...args, table: table.name, column, who, amount, groupBy, time: nameOf(args.time) ?? dateOf(table) };
}

/** Stages that are not named follow their labels' order, or else how many came to each. */
export async function look(settled: Settled, { ask, schema }: AnalysisContext): Promise<Settled> {
  const { table, column, who, amount, time } = settled;
  if (settled.stages && (settled.counting || amount)) return settled;
  const measure: Measure = amount
    ? { fn: "sum", column: amount }
    : { fn: who ? "count_distinct" : "count", column: who };
  const { rows, totals } = await ask({
    table,
    filters: [{ column, op: "not_blank" }],
    groupBy: [{ column }],
    measures: [measure],
    sort: [{ measure: 0, desc: true }],
    totals: true,
  });
  const once = rows.reduce((all, [, count]) => all + Number(count), 0) <= Number(totals?.[1]) * 1.02;
  const current = !amount && once && (who !== undefined || !!STAGES[1]?.test(column.toLowerCase()));
  const counting =
    settled.counting ?? (current ? "current" : who && !amount ? (time ? "in_order" : "any_order") : undefined);
  const labels = rowFacts(schema, table).orders.find((order) => order.column === column)?.labels;
  const stages =
    settled.stages ?? labels ?? (counting === "current" ? undefined : rows.map(([stage]) => String(stage)));
  if (!stages?.[1]) throw badInput(msg("funnel-needs-stages", { column }));
  return { ...settled, counting, stages: stages.slice(0, MOST_STAGES) };
}
