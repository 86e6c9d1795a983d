import { z } from "zod";
import { isAppError, unlessRefused } from "@/lib/base/errors";
import { uniqueNamer } from "@/lib/base/free-name";
import { uniqueByContent } from "@/lib/base/lists";
import { type DatasetSchema, type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import { asStep } from "@/lib/plan/edits";
import { type Measure, type Plan, type PlanStep, planSchema } from "@/lib/plan/plan";
import type { Reach, ReachedColumn } from "@/lib/plan/reach";
import { readMeasure } from "@/lib/plan/reading";
import type { Locale } from "@/lib/present/locale";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { measureValue } from "@/lib/query/bind/measure";
import { bindPlan } from "@/lib/query/bind/plan";
import { countedOnceIn } from "@/lib/query/bind/row-facts";
import { ownColumns, reachOf, scopeOf } from "@/lib/query/reach";
import { withStep } from "@/lib/query/steps";
import { withStepNames } from "./business/step-names";
import { findTool } from "./registry";
import { bindStatement } from "./sql/bind-statement";
import type { Argument } from "./tool";

export const outlineInput = z.object({
  tool: z.string().max(200).default("query"),
  /** The table of a call that has no plan, or of an analysis. */
  table: z.string().max(500).optional(),
  /** Of a call that names no table, whose columns then say which it is. */
  args: z.record(z.string(), z.unknown()).optional(),
  plan: planSchema.optional(),
});
export type OutlineInput = z.input<typeof outlineInput>;

/** A fact about a stored table's rows that shapes a figure: an amount counted once `per` another column, or a list. */
export type Guess = { table: string; column: string; per?: string };

/** All that is needed to edit a call. It holds no cell but those that the dataset's default filters name. */
export type Outline = {
  tool: string;
  arguments?: Argument[];
  /** An analysis's plan, with its steps named for the reader. */
  plan?: Plan;
  /** What the call's `table` reaches. */
  reach: Reach;
  /** The own columns of each table and step. */
  tables: { name: string; columns: ReachedColumn[]; step?: true }[];
  /** What each step reaches, and last the plan itself. */
  parts: Reach[];
  /** The plan as a step, and what a summary of it would reach. */
  onTop?: { step: PlanStep; reach: Reach };
  guesses: Guess[];
};

const RESULT = { en: "Result", zh: "结果" };

function tryStep(schema: DatasetSchema, step: PlanStep): Promise<DatasetSchema | undefined> {
  return withStep(schema, step, bindStatement).catch((error) =>
    isAppError(error) ? undefined : Promise.reject(error),
  );
}

function guessesIn(schema: DatasetSchema, plan: Plan): Guess[] {
  return unlessRefused(() => bindPlan(schema, plan)).flatMap(({ scope, groups, measures }) => {
    const originOf = (name: string): Guess | undefined => scope.base.columns.find((one) => one.name === name)?.origin;
    const once = measures.flatMap((measure) => countedOnceIn(measureValue(measure)));
    return [
      ...once.flatMap(({ column, per }) => [originOf(column) ?? []].flat().map((origin) => ({ ...origin, per }))),
      ...groups.flatMap(({ field }) => (field.separator && field.origin) || []),
    ];
  });
}

/** Its figures get the names that their chips had, since a summary of "sum_Sales" would read badly. */
async function onTopOf(
  dataset: StoredDataset,
  schema: DatasetSchema,
  plan: Plan,
  locale: Locale,
): Promise<Outline["onTop"]> {
  const name = uniqueNamer(schema.tables.map((table) => table.name))(RESULT[locale]);
  const measures = plan.measures?.some(({ formula }) => formula)
    ? plan.measures
    : plan.measures?.map((one) => ({ ...one, as: one.as ?? readMeasure({ ...one, show: undefined })[locale] }));
  const step = asStep({ ...plan, measures }, name);
  const known = await tryStep(schema, step);
  return known && { step, reach: reachOf(dataset, bindScope(known, { table: name })) };
}

/** The table that a call's columns are of, as its tool would find it. */
function tableOfArguments(
  schema: DatasetSchema,
  known: Argument[] = [],
  args: Record<string, unknown> = {},
): string | undefined {
  const columns = known.flatMap(({ name, type, in: other }) => {
    const value = type === "measure" ? (args[name] as Measure | undefined)?.column : args[name];
    return !other && /column|measure/i.test(type) ? [value].flat().filter((one) => typeof one === "string") : [];
  });
  // A call that is being mended may name a column that has gone.
  const [scope] = [columns, ...columns.map((one) => [one])].flatMap((some) =>
    unlessRefused(() => bindScope(schema, {}, some)),
  );
  return columns[0] && scope?.table.name;
}

export async function outlineOf(
  dataset: StoredDataset,
  { tool, table: named, args, plan: given }: z.infer<typeof outlineInput>,
  locale: Locale,
): Promise<Outline> {
  const stored = schemaOf(dataset);
  const known = findTool(tool).arguments;
  const plan = known && given ? withStepNames(given, stored, locale) : given;
  const table = named ?? tableOfArguments(stored, known, args);
  let schema = stored;
  const parts: Reach[] = [];
  const guesses: Guess[] = [];
  const read = (part: Plan): void => {
    parts.push(reachOf(dataset, scopeOf(schema, part)));
    guesses.push(...guessesIn(schema, part));
  };
  for (const step of plan?.steps ?? []) {
    read(step.sql || step.calendar ? { table: step.table, measures: [{ fn: "count" }] } : step);
    schema = (await tryStep(schema, step)) ?? schema;
  }
  const own = plan && { ...plan, table: plan.table ?? plan.steps?.at(-1)?.name };
  if (own) read(own);
  return {
    tool,
    arguments: known,
    plan: known && plan,
    reach: (!known && parts.at(-1)) || reachOf(dataset, scopeOf(stored, { table, measures: [{ fn: "count" }] })),
    tables: schema.tables.map((one) => ({
      name: one.name,
      columns: ownColumns(dataset, one),
      step: !stored.tables.includes(one) || undefined,
    })),
    parts,
    onTop: own && (await onTopOf(dataset, schema, own, locale)),
    guesses: uniqueByContent(guesses),
  };
}
