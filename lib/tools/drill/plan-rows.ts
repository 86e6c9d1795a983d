import { unlessItFails } from "@/lib/base/errors";
import { unique } from "@/lib/base/lists";
import { withoutUnusedSteps } from "@/lib/plan/edits";
import { type Filter, type Plan, planSchema } from "@/lib/plan/plan";
import { isNumeric } from "@/lib/present/column-kind";
import { type Figure, keepOnly, keyFilter, keysOf, population } from "@/lib/present/drill";
import { fullName } from "@/lib/query/bind/names";
import type { BoundPlan } from "@/lib/query/bind/plan";
import { fieldOf } from "@/lib/query/bind/scope";
import { isStep } from "@/lib/query/bind/tables";
import type { Computed } from "@/lib/results/result";
import { partsOfMeasure } from "./figure-parts";
import { onItsSide } from "./one-side";
import { type Lead, leadsFrom } from "./steps-behind";
import { bind, type Tracing } from "./tracing";

const COLUMNS_IN_SIGHT = 6;

async function ofGroups(bound: BoundPlan, plan: Plan, figure: Figure, tracing: Tracing): Promise<Lead[]> {
  const { measure = -1, derived } = figure.columns[figure.column] ?? {};
  const rows = keepOnly(population(plan), keysOf(plan, figure));
  // Across a join, those who count towards a rate are found in another table than those whom it is a share of.
  const isSplit = bound.measures[measure]?.measure.fn === "rate" && !derived && plan.join?.length;
  const counts = (["matching", "total"] as const).flatMap((name) =>
    partsOfMeasure(bound, rows, measure, name).parts.map((part) => ({ ...part, name })),
  );
  const { parts: found, exact } = isSplit
    ? { parts: counts, exact: false }
    : partsOfMeasure(bound, rows, measure, derived);
  const parts = (await Promise.all(found.map((part) => onItsSide(bound, part, tracing)))).flat();
  let leads: Lead[] = [];
  for (const part of parts) leads.push(...(await leadsFrom({ ...part, adds: part.measure !== undefined }, tracing)));
  const [only, another] = parts;
  // The step's own rows are worth seeing too, unless a join has made them something else.
  if (only && !another && !plan.join?.length && !leads.some(({ rows }) => rows === only.rows)) {
    const own = { ...only, table: bound.scope.table.name, stored: false, adds: only.measure !== undefined };
    leads = [...leads.filter(({ stored }) => stored), own];
  }
  return exact || another ? leads : leads.map((lead) => ({ ...lead, adds: false }));
}

/** The fewest leading cells that tell a row of a list from all others, if any do. */
async function rowKeys(
  plan: Plan,
  { columns, row }: Figure,
  shown: Computed["rows"],
  { ask }: Tracing,
): Promise<Filter[] | undefined> {
  const places = columns
    .flatMap(({ type }, at) => (type === "number" ? [] : at))
    .toSorted((a, b) => Number(!!columns[a]?.fn) - Number(!!columns[b]?.fn));
  const isAlone = (some: number[]): boolean =>
    shown.filter((other) => some.every((at) => other[at] === row[at])).length <= 1;
  const fewest = places.findIndex((_, at) => isAlone(places.slice(0, at + 1)));
  for (const count of unique([fewest + 1 || places.length, places.length])) {
    const keys = places
      .slice(0, count)
      .flatMap((at) => (columns[at] ? keyFilter(columns[at].name, row[at] ?? null, columns[at]) : []));
    const [[rows] = []] = await ask({ ...keepOnly(population(plan), keys), measures: [{ fn: "count" }] });
    if (rows === 1) return keys;
  }
  return undefined;
}

export type Behind = { keys: Filter[]; leads: Lead[] };

async function ofList(
  { scope }: BoundPlan,
  plan: Plan,
  figure: Figure,
  shown: Computed["rows"],
  tracing: Tracing,
): Promise<Behind> {
  const clicked = figure.columns[figure.column];
  const isTotal = figure.keys !== undefined;
  const own = isTotal ? [] : keysOf(plan, figure);
  const readsSteps = isStep(scope.base) || scope.joins.some(({ right }) => right && isStep(right));
  if (!readsSteps || !clicked || (isTotal && (figure.keys || plan.limit || plan.nth))) {
    const rows = keepOnly(population(plan), own);
    const stored = !isStep(scope.base);
    return { keys: own, leads: figure.identity ? [{ rows, table: scope.table.name, stored, adds: false }] : [] };
  }
  const keys = isTotal ? [] : await rowKeys(plan, figure, shown, tracing);
  if (!keys) return { keys: own, leads: [] };
  const rows = keepOnly(population(plan), keys);
  const measure = { fn: isNumeric(clicked) ? ("sum" as const) : ("max" as const), column: clicked.name };
  const leads = await leadsFrom({ rows, measure, adds: true, alone: !isTotal }, tracing);
  return { keys: isNumeric(clicked) ? keys : own, leads: leads.filter((lead) => lead.rows !== rows) };
}

/** Puts the measured column within sight. `bare` rows are as their table has them, without a step's working columns. */
async function forShow(lead: Lead, bare: boolean, tracing: Tracing): Promise<Lead[]> {
  const rows = withoutUnusedSteps(lead.rows);
  const bound = await unlessItFails(bind(tracing, rows));
  if (!bound || !planSchema.safeParse(rows).success) return [];
  const { scope, listed } = bound;
  const measured = lead.measure?.column ? fieldOf(scope, lead.measure.column) : undefined;
  const own = scope.base.columns;
  const isMade = (name: string): boolean => bare && rows.calculated?.some((one) => one.name === name) === true;
  const names = unique([
    ...listed.flatMap(({ name }, at) =>
      !isMade(name) ? name : own[at] ? fullName({ table: scope.base, column: own[at] }) : [],
    ),
    ...(measured ? [measured.name] : []),
  ]);
  const select =
    measured && names.indexOf(measured.name) >= COLUMNS_IN_SIGHT ? unique([measured.name, ...names]) : names;
  const isPlain = select.length === listed.length && select.every((name, at) => name === listed[at]?.name);
  const all = { ...lead, rows: isPlain ? rows : { ...rows, select } };
  // An order's total is on each of its lines, so only a row for each order adds up to the figure.
  const per = measured?.kind === "column" && lead.measure?.fn === "sum" ? measured.repeatsFor : undefined;
  if (!per || !measured) return [all];
  const once = { ...rows, groupBy: [{ column: per.name }], measures: [{ fn: "sum" as const, column: measured.name }] };
  return [{ ...lead, rows: once, table: per.name, stored: false, measure: undefined, adds: false }, all];
}

/** The rows behind a figure of a plan, through its steps. `shown` are the rows of its result. */
export async function rowsBehind(
  plan: Plan,
  figure: Figure,
  shown: Computed["rows"],
  tracing: Tracing,
): Promise<Behind> {
  const bound = await bind(tracing, plan);
  const known = { ...plan, table: bound.scope.table.name };
  const { keys, leads } =
    bound.listed.length > 0
      ? await ofList(bound, known, figure, shown, tracing)
      : { keys: keysOf(plan, figure), leads: await ofGroups(bound, known, figure, tracing) };
  const distinct = new Map(leads.toReversed().map((lead) => [JSON.stringify(lead.rows), lead]));
  const kept = leads.filter((lead) => distinct.get(JSON.stringify(lead.rows)) === lead);
  return {
    keys,
    leads: (
      await Promise.all(kept.map((lead) => forShow(lead, lead.stored && plan.steps !== undefined, tracing)))
    ).flat(),
  };
}
