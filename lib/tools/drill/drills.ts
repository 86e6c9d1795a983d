import { z } from "zod";
import { unlessItFails } from "@/lib/base/errors";
import { type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import type { Cell } from "@/lib/engines/engine";
import { isAggregated, withoutUnusedSteps } from "@/lib/plan/edits";
import type { Filter, Grain, Group, Plan } from "@/lib/plan/plan";
import { byUsefulness, groupFor, type Reach } from "@/lib/plan/reach";
import { readFilters, readGroup } from "@/lib/plan/reading";
import { breakDown, exclude, type Figure, keepOnly } from "@/lib/present/drill";
import { argumentsOf, canDrill } from "@/lib/present/drill-calls";
import type { Locale } from "@/lib/present/locale";
import { render } from "@/lib/present/messages";
import { actualsFilter, actualsOf, isOfActuals } from "@/lib/query/bind/actuals";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { reachOf } from "@/lib/query/reach";
import type { StoredResult } from "@/lib/results/result";
import { stepName, withStepNames } from "../business/step-names";
import { findTool } from "../registry";
import { type Caller, checkCall, computeCall } from "../run-tool";
import type { ToolCall } from "../tool";
import { analysisWays } from "./as-analysis";
import { closerLook } from "./closer-look";
import { offBoard } from "./off-board";
import { rowsBehind } from "./plan-rows";
import { rowsBehindSql } from "./sql-rows";
import { statisticalWays } from "./statistical";
import { type Lead, withOwnDefaults } from "./steps-behind";
import { bind, isNear, type Tracing } from "./tracing";

const place = z.number().int().min(0);

/** A figure by its row's cells and its column's place: in the chart's rows if it has an `identity`, else in the table's. */
export const figureInput = z.object({
  row: z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])).max(5000),
  column: place,
  identity: z.array(place).max(10).optional(),
  keys: place.optional(),
});

type Option = { label: string; call: ToolCall };

/** What can be done with a figure. `keep` and `exclude` take its result's place; the others are new results. */
export type Drills = {
  keys: Filter[];
  /** The keys in words. */
  where: string;
  /** Each set of rows behind it, under the name of its table or step. */
  rows: Option[];
  splits: Option[];
  closer?: ToolCall;
  keep?: ToolCall;
  exclude?: ToolCall;
};

/** `split` is by a column of the rows that it is `of`. The working columns of an analysis mean nothing to its reader. */
export type Ways = Pick<Drills, "keys" | "keep" | "exclude"> & {
  leads: Lead[];
  split?: { of: Plan; storedOnly?: boolean; by(group: Group): ToolCall | undefined };
};

const MOST_BREAKDOWNS = 200;
const FINER: Partial<Record<Grain, Grain>> = {
  year: "month",
  quarter: "month",
  month: "day",
  week: "day",
  day: "hour",
};

/** A period can be split into shorter ones; a column that the figure fixes otherwise can't be split. */
function breakdowns(scope: Reach, keys: Filter[]): Group[] {
  const groups = byUsefulness(scope).flatMap((column): Group[] => {
    const fixed = keys.find((key) => key.column === column.name);
    if (!fixed) return [groupFor(column)];
    const grain = !column.grain && fixed.key?.grain && FINER[fixed.key.grain];
    return grain && (grain !== "hour" || column.type === "datetime") ? [{ column: column.name, grain }] : [];
  });
  return groups.slice(0, MOST_BREAKDOWNS);
}

const query = (args: Plan): ToolCall => ({ tool: "query", args });

/** The plan that gives a result's figures by itself, if there is one. */
async function planOf(
  { plan, within, rows }: StoredResult,
  dataset: StoredDataset,
  tracing: Tracing,
): Promise<Plan | undefined> {
  const readsMore = plan?.steps?.length || plan?.join?.length || dataset.tables.length > 1;
  if (!plan || !within || !readsMore) return plan;
  const alone = await offBoard(tracing.schema, within, plan);
  const again = await tracing.ask(alone);
  const isSame = (row: Cell[], at: number): boolean => row.every((cell, column) => isNear(cell, again[at]?.[column]));
  return rows.every(isSame) ? alone : undefined;
}

async function planWays(result: StoredResult, plan: Plan, figure: Figure, tracing: Tracing): Promise<Ways> {
  const { columns, groups, pivot } = await bind(tracing, plan);
  // An analysis may show what its plan did not give.
  const isOwn = ({ name, pivot: across, rowTotal }: Figure["columns"][number]): boolean =>
    across !== undefined || rowTotal === true || plan.test !== undefined || columns.some((one) => one.name === name);
  const keyed = figure.columns.filter(({ group }) => group !== undefined);
  const clicked = figure.columns[figure.column];
  const lacksKeys = keyed.length < groups.length - (pivot === undefined ? 0 : 1) && !plan.test;
  if (!clicked || ![clicked, ...keyed].every(isOwn) || lacksKeys) return { keys: [], leads: [] };

  const grouped = isAggregated(plan);
  const ofSql = grouped ? undefined : await rowsBehindSql(plan, figure, tracing);
  const shown = (figure.identity && result.chartData?.rows) || result.rows;
  const traced = ofSql ?? (await rowsBehind(withOwnDefaults(plan), figure, shown, tracing));
  const { keys } = traced;
  const said = findTool(result.call.tool).rowsBehind?.(plan, argumentsOf(result), keys);
  const leads = said ? [{ rows: said, table: String(said.table), stored: true, adds: false }] : traced.leads;
  const [only, another] = leads.filter(({ adds, alone, measure }) => adds && !alone && measure);
  const split: Ways["split"] = grouped
    ? { of: plan, by: (group) => query(breakDown(plan, figure, group)) }
    : only?.measure && !another
      ? {
          of: only.rows,
          by: (group) =>
            query({ ...only.rows, select: undefined, groupBy: [group], measures: only.measure && [only.measure] }),
        }
      : undefined;
  const narrows = keys.length > 0 && { keep: query(keepOnly(plan, keys)), exclude: query(exclude(plan, keys)) };
  const same = analysisWays(result, keys, tracing);
  const fits = async (call?: ToolCall): Promise<ToolCall | undefined> =>
    call && (await unlessItFails(checkCall(tracing.schema, call))) && call;
  return {
    keys,
    leads,
    split: same.split ?? (split && { ...split, storedOnly: result.settled !== undefined }),
    keep: (await fits(same.keep)) ?? (narrows ? narrows.keep : undefined),
    exclude: (await fits(same.exclude)) ?? (narrows ? narrows.exclude : undefined),
  };
}

/** Only an analysis, or tables side by side, refuse columns one by one. Any other plan that takes one takes all. */
async function splitsOf({ split, keys }: Ways, dataset: StoredDataset, tracing: Tracing): Promise<Option[]> {
  if (!split) return [];
  const options: Option[] = [];
  const { scope, beside } = await bind(tracing, split.of);
  const reach = reachOf(dataset, scope);
  const columns = reach.columns.filter(({ origin, fn }) => !split.storedOnly || (origin && !fn));
  for (const group of breakdowns({ ...reach, columns }, keys)) {
    const call = split.by(group);
    const isSure = call?.tool === "query" && !beside && options.length > 0;
    if (call && (isSure || (await unlessItFails(checkCall(tracing.schema, call)))))
      options.push({ label: readGroup(group)[tracing.locale], call });
  }
  return options;
}

/** A listing has the rows of every scenario, so those behind a figure of the actuals must ask for them. */
async function ofActuals(lead: Lead, result: StoredResult, tracing: Tracing): Promise<Lead> {
  const bound = isOfActuals(result) && (await unlessItFails(bind(tracing, lead.rows)));
  const filters = bound ? actualsOf(bound.scope).map(actualsFilter) : [];
  return filters[0] ? { ...lead, rows: keepOnly(lead.rows, filters) } : lead;
}

/** Rows of one table are told apart by the part of the figure that they give. */
function labelOf(
  { table, name, stored }: Lead,
  all: Lead[],
  { columns, settled }: StoredResult,
  locale: Locale,
): string {
  const heading = columns.find((column) => column.name === name)?.label;
  const part = heading ? render(heading, locale) : name;
  const shown = settled && !stored ? stepName(table, locale) : table;
  return part && all.filter((other) => other.table === table).length > 1 ? `${shown} · ${part}` : shown;
}

/** The keys in words, under the headings that the result gives them. */
function inHeadings(keys: Filter[], { columns, chartData }: StoredResult, locale: Locale): string {
  const known = [...columns, ...(chartData?.columns ?? [])].map(({ label, ...column }) => ({
    column,
    name: label && label.code !== "grain-label" && !column.pivot ? render(label, locale) : column.name,
  }));
  const headed = keys.map((key) => ({
    ...key,
    column: known.find(({ column }) => column.name === key.column)?.name ?? key.column,
  }));
  return readFilters(
    headed,
    known.map(({ column, name }) => ({ ...column, name })),
  )[locale];
}

export async function drillsOf(
  dataset: StoredDataset,
  result: StoredResult,
  picked: z.infer<typeof figureInput>,
  caller: Caller & { locale: Locale },
): Promise<Drills> {
  const { locale } = caller;
  const schema = schemaOf(dataset);
  const ask = async (plan: Plan): Promise<Cell[][]> =>
    (await computeCall(dataset, query(withoutUnusedSteps(plan)), caller)).rows;
  const tracing = { schema, locale, ask };
  const columns = ((picked.identity && result.chartData) || result).columns.map(
    ({ label: _label, ...column }) => column,
  );
  const figure = { ...picked, columns };
  const none = { keys: [], where: "", rows: [], splits: [] };
  if (!canDrill(result, columns)) return none;

  const args = argumentsOf(result);
  if (!result.plan && (result.leads || result.call.tool === "key_drivers"))
    return {
      ...none,
      closer: closerLook(
        result,
        picked.row,
        reachOf(dataset, bindScope(schema, { table: args.table }, [String(args.column)])),
      ),
    };
  const plan = await unlessItFails(planOf(result, dataset, tracing));
  if (result.plan && !plan) return none;
  const ways = await (plan
    ? planWays(result, plan, figure, tracing)
    : statisticalWays(result.call.tool, args, figure, tracing));
  const { keys, keep, exclude } = ways;
  const leads = await Promise.all(ways.leads.map((lead) => ofActuals(lead, result, tracing)));
  const forReader = (rows: Plan): Plan => (result.settled ? withStepNames(rows, schema, locale) : rows);
  return {
    keys,
    where: inHeadings(keys, result, locale),
    rows: leads.map((lead) => ({ label: labelOf(lead, leads, result, locale), call: query(forReader(lead.rows)) })),
    splits: await splitsOf(ways, dataset, tracing),
    keep,
    exclude,
  };
}
