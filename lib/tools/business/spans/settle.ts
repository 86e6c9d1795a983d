import { z } from "zod";
import { unique } from "@/lib/base/lists";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { rowFacts } from "@/lib/datasets/row-facts";
import { inFormula as q } from "@/lib/plan/formula";
import { measureSchema } from "@/lib/plan/plan";
import { spacedName } from "@/lib/present/column-kind";
import type { SpanKind } from "@/lib/present/messages/business/spans";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { requireTime } from "@/lib/query/bind/field";
import { fieldOf } from "@/lib/query/bind/scope";
import type { AnalysisContext } from "../analysis";
import { breakdownInput, nameInput } from "../breakdown";
import { columnFor, tableFor } from "../columns";
import { RECENT, timeInput } from "../over-time";

export function spanKind(schema: DatasetSchema, table: string): SpanKind {
  const { noun = "", spans } = rowFacts(schema, table);
  const words = spacedName(`${table} ${noun} ${spans[0]?.start} ${spans[0]?.end}`);
  if (/\b(hire[ds]?|emp|employees?|staff|workers?|headcount)\b|入职|入司|员工/.test(words)) return "staff";
  return /\b(closed?|resolved)\b|关闭|解决/.test(words) ? "cases" : "other";
}

const SHOWN = ["active", "joiners", "leavers", "flow", "attrition", "tenure", "leaver_tenure", "early_exit"] as const;
const FIRST_MONTHS = 12;
const ABOUT_ENDING = /reason|type|status|state|active|原因|类型|状态|在职/;

export const input = z.strictObject({
  show: z.enum(SHOWN).optional(),
  ...timeInput,
  ...breakdownInput,
  start: nameInput,
  end: nameInput,
  /** In place of the count of the active, the joiners or the leavers. */
  measure: measureSchema.optional(),
  /** The rows themselves. */
  list: z.boolean().optional(),
  /** For tenure. */
  unit: z.enum(["year", "month", "day"]).optional(),
  median: z.boolean().optional(),
  bands: z.array(z.number().positive()).max(20).optional(),
  /** For `early_exit`: how soon is early. */
  months: z.number().int().positive().max(600).optional(),
});

type SpanArgs = z.infer<typeof input>;

/** `ofLeavers` are the columns that say how a span ended, such as a reason for leaving. */
export type Settled = SpanArgs &
  Required<Pick<SpanArgs, "show" | "table" | "start" | "end">> & { found?: { ofLeavers: string[] } };

export function settle(args: SpanArgs, schema: DatasetSchema): Settled {
  const table = tableFor(schema, args.table, ({ name }) => rowFacts(schema, name).spans[0]);
  const { spans } = rowFacts(schema, table.name);
  const span = spans.find(({ start, end }) => start === args.start || end === args.end) ?? spans[0];
  const [start, end] = [
    columnFor(table, "start", args.start, span?.start),
    columnFor(table, "end", args.end, span?.end),
  ];
  const scope = bindScope({ ...schema, within: undefined }, { table: table.name });
  for (const column of [start, end]) requireTime(fieldOf(scope, column), "spans");
  const { show = "active", grain, bands } = args;
  const yearly = show === "attrition" && (!grain || grain === "month");
  const usual = args.to || schema.within?.period ? undefined : yearly ? "last_12_months" : RECENT[grain ?? ""];
  const lasts = show.endsWith("tenure");
  return {
    ...args,
    ...{ table: table.name, start, end, show, period: args.period ?? usual },
    ...(!["active", "joiners", "leavers"].includes(show) && { measure: undefined, list: undefined }),
    unit: lasts ? (args.unit ?? (spanKind(schema, table.name) === "cases" ? "day" : "year")) : undefined,
    median: lasts ? (args.median ?? false) : undefined,
    bands: lasts && bands?.[0] ? unique(bands).sort((a, b) => a - b) : undefined,
    months: show === "early_exit" ? (args.months ?? FIRST_MONTHS) : undefined,
  };
}

/** A default filter that keeps only current rows would leave no past to count. */
export function hidesLeavers({ meanings }: DatasetSchema, { table, end }: Settled): boolean {
  const columns = meanings.defaultFilters.flatMap((one) => (one.table === table ? one.filters : []));
  return columns.some(({ column }) => column === end || /status|active|状态|在职/.test(spacedName(column)));
}

/** Voluntary attrition is of all staff, so what only leavers have must not narrow the headcount. */
export async function look(settled: Settled, { ask }: AnalysisContext): Promise<Settled> {
  const { table, end, show, filters = [], groupBy = [] } = settled;
  const columns = unique([...filters, ...groupBy].map(({ column }) => column));
  if (!columns[0] || !["attrition", "flow", "early_exit"].includes(show)) return settled;
  const { rows } = await ask({
    table,
    allRows: true,
    calculated: [{ name: `${end} open`, formula: `coalesce(year(${q(end)}), 9999) >= 2999` }],
    filters: [{ column: `${end} open`, op: "eq", value: true }],
    measures: [{ fn: "count" }, ...columns.map((column) => ({ fn: "count_distinct" as const, column }))],
  });
  const [open, ...values] = (rows[0] ?? []).map(Number);
  const ofLeavers = columns.filter(
    (column, at) => (open && values[at] === 0) || (Number(values[at]) <= 1 && ABOUT_ENDING.test(spacedName(column))),
  );
  return { ...settled, found: { ofLeavers } };
}
