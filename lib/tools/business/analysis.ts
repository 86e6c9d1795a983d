import type { z } from "zod";
import { populationOfSteps } from "@/lib/answer/population";
import type { DatasetSchema, Within } from "@/lib/datasets/dataset";
import type { Cell } from "@/lib/engines/engine";
import { type Plan, planSchema } from "@/lib/plan/plan";
import type { ChartWish } from "@/lib/present/chart-choice";
import { fitChart } from "@/lib/present/chart-fit";
import { type Message, msg } from "@/lib/present/messages";
import { chartFor, shapeOf } from "@/lib/present/result-chart";
import { isOfActuals } from "@/lib/query/bind/actuals";
import type { RunContext } from "@/lib/query/context";
import type { Computed, ComputedColumn } from "@/lib/results/result";
import type { Asking } from "../asking/asking";
import { preparePlan } from "../query";
import { type AnyTool, defineTool, type Tool } from "../tool";

/** `ask` runs a further plan, of which nothing is stored. */
export type AnalysisContext = RunContext & {
  /** Once it has run: whether it left out the budgets and forecasts of a table. */
  ofActuals?: boolean;
  schema: DatasetSchema;
  ask(plan: Plan): Promise<Computed>;
};

/**
 * An analysis turns a few arguments into steps. It writes no SQL, so drill-down, board filters and every engine come
 * with the plan. `settle` and `plan` know the schema alone, so a model may hear of their errors.
 */
export type Analysis<Args, Settled extends Record<string, unknown>> = Omit<Tool<Args>, "prepare" | "input"> & {
  input: z.ZodType<Args> & Pick<z.ZodObject, "extend">;
  /** Fills in what the call left out. The outcome, but for its `found`, is shown as chips and is itself a valid call. */
  settle(args: Args, schema: DatasetSchema): Settled;
  /** Fills in what only the data can tell, whatever a board's filter. The plan is then made again. */
  look?(settled: Settled, context: AnalysisContext): Promise<Settled>;
  plan(settled: Settled, schema: DatasetSchema): Plan;
  /** Whether to take a board's filter on a column, or with none its period. One side of a comparison must not alone. */
  follows?(settled: Settled, schema: DatasetSchema, column?: string): boolean;
  /** Its own sentence, headings, notes and chart, in place of those of the plan. */
  present(
    computed: Computed,
    settled: Settled,
    context: AnalysisContext,
  ): Partial<Computed> | Promise<Partial<Computed>>;
  asking: Omit<Asking, "tool">;
};

export type AnalysisTool = AnyTool & { asking: Asking };

/** The part of a board's filter that is followed. The board hears of the rest. */
function followed(
  { period, categories, report }: Within,
  table: string,
  follows: (column?: string) => boolean,
): Within {
  const lacking = categories.map(({ column }) => column).filter((column) => !follows(column));
  if (lacking[0]) report?.({ table, columns: [], lacking });
  const kept = categories.filter(({ column }) => !lacking.includes(column));
  return { period: follows() ? period : undefined, categories: kept, report };
}

function asking(context: RunContext, schema: DatasetSchema): AnalysisContext {
  return { ...context, schema, ask: async (plan) => (await preparePlan(plan, schema))(context) };
}

/** The result as its reader wishes to see it. With no kind named, the analysis's own chart stays. */
function asWished(result: Computed, wish?: ChartWish): Computed {
  if (!wish) return result;
  const { kind, shade, unit } = wish;
  const chart = kind && chartFor(result, wish);
  if (!chart) {
    const notes = kind ? [...result.notes, msg("chart-wish-unmet", { kind })] : result.notes;
    const own = result.chart ?? (shade || unit ? { kind: "table" as const, y: [] } : null);
    return { ...result, notes, chart: own && { ...own, shade, unit } };
  }
  const { columns, rows } = (result.plan?.pivot && result.chartData) || result;
  const drawn = kind === "table" ? rows : fitChart(chart, columns, rows);
  const { rowCount } = shapeOf(result);
  const cut = kind !== "table" && drawn.length < rowCount;
  const notes = [
    ...result.notes.filter(({ code }) => !code.startsWith("chart-shows")),
    ...(cut ? [msg("chart-shows-part", { shown: drawn.length, rows: rowCount })] : []),
  ];
  return { ...result, chart, notes, chartData: drawn === result.rows ? undefined : { columns, rows: drawn } };
}

export function defineAnalysis<Args, Settled extends Record<string, unknown>>(
  analysis: Analysis<Args, Settled>,
): AnalysisTool {
  const { settle, look, plan, follows, present, asking: asked, ...tool } = analysis;
  type Asked = Args & Pick<Plan, "chart">;
  const input = tool.input.extend({ chart: planSchema.shape.chart }) as z.ZodType as z.ZodType<Asked>;
  const prepare: Tool<Asked>["prepare"] = async ({ chart, ...args }, given) => {
    const known = settle(args as Args, given);
    const under = (settled: Settled, schema: DatasetSchema): DatasetSchema => {
      const takes = (column?: string): boolean => follows?.(settled, given, column) ?? true;
      return { ...schema, within: schema.within && followed(schema.within, String(settled.table), takes) };
    };
    const unseen = under(known, given);
    const checked = await preparePlan(plan(known, unseen), unseen);
    return async (context) => {
      const settled = (await look?.(known, asking(context, { ...unseen, within: undefined }))) ?? known;
      const schema = under(settled, unseen);
      const filtered = asking(context, schema);
      const computed = await (look ? filtered.ask(plan(settled, schema)) : checked(context));
      const { found: _found, ...shown } = settled;
      // The conditions on its own steps are its workings.
      const population = populationOfSteps(context) ?? computed.population;
      const result = {
        ...computed,
        population,
        settled: shown,
        within: schema.within,
        ...(await present(computed, settled, { ...filtered, ofActuals: isOfActuals(computed) })),
      };
      // A board knows which filters a tile follows from the schema, and not what the cells have ruled out since.
      const dropped = (unseen.within?.categories ?? []).filter((one) => !schema.within?.categories.includes(one));
      const notes = [...result.notes, ...dropped.map(({ column }) => msg("filter-on-one-side", { column }))];
      return asWished({ ...result, notes }, chart);
    };
  };
  return { ...defineTool({ ...tool, input, prepare }), asking: { ...asked, tool: tool.name } };
}

/** A result's rows, each with its cells by their columns' names. */
export function recordsOf({ columns, rows }: Pick<Computed, "columns" | "rows">): Record<string, Cell>[] {
  return rows.map((row) => Object.fromEntries(columns.map(({ name }, at) => [name, row[at] ?? null])));
}

/** The columns under these headings, by their names. */
export function withHeadings(columns: ComputedColumn[], headings: Record<string, Message>): ComputedColumn[] {
  return columns.map((column) => {
    const of = Object.hasOwn(headings, column.name) && headings[column.name];
    return of ? { ...column, label: msg("heading", { of }) } : column;
  });
}
