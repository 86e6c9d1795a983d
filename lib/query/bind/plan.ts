import { badInput } from "@/lib/base/errors";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { MEDIAN } from "@/lib/plan/edits";
import type { Measure, Plan } from "@/lib/plan/plan";
import { isNumeric } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { comparesPeriods, isTime } from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";
import { type Column, column, type Expr, isSame } from "@/lib/tree/expr";
import { cleanedFor } from "../clean/cleaned-table";
import { type SideBySide, sideBySide } from "../side-by-side";
import { bindScope } from "./bind-scope";
import { namesPeriod } from "./board-filter";
import { type Field, resultColumn } from "./field";
import { bindFilter } from "./filter";
import type { GroupNames } from "./formula";
import { axisOf, type BoundGroup, bindGroup, groupColumn, hasNeighbours, isOrdered } from "./group";
import { onHomeTable } from "./home-table";
import { layOut, uniquelyNamed } from "./layout";
import {
  type BoundMeasure,
  bindMeasure,
  isAdditive,
  measureColumnOf,
  measureName,
  measureValue,
  readByMeasure,
} from "./measure";
import { named } from "./names";
import { normalisePlan } from "./normalise";
import { fieldOf, hasField, type Scope } from "./scope";
import { thingsIn } from "./things";
import { checkThreshold } from "./threshold";

/** A sort by a key, which is a group or a listed column, or by a measure. */
export type SortKey = { by: "key" | "measure"; index: number; desc: boolean };

/** A plan that fits the schema. `per`, `pivot`, `color` and `facet` are indexes of keys. */
export type BoundPlan = {
  plan: Plan;
  /** What it was bound to. */
  schema: DatasetSchema;
  beside?: SideBySide;
  scope: Scope;
  /** The columns of a listing of rows, which has no groups or measures. */
  listed: Field[];
  groups: BoundGroup[];
  /** `alias` stands for the measure in later ones' formulas. */
  measures: (BoundMeasure & { alias: Column })[];
  /** The result's columns before any pivot, as far as the schema tells. */
  columns: ComputedColumn[];
  sort: SortKey[];
  per?: number;
  pivot?: number;
  color?: number;
  facet?: number;
};

type Parts = Pick<BoundPlan, "plan" | "scope" | "listed" | "groups" | "measures">;

/** What a sort means by a name in a plan with groups: a group, by its column or grain, or a measure. */
function sortKeyNamed({ measures, groups, scope }: Parts, name: string): Omit<SortKey, "desc"> {
  const indexIn = <T>(items: T[], nameOf: (item: T) => string): number => {
    const found = named(items, name, nameOf);
    return items.findIndex((item) => found.includes(item));
  };
  const isColumn = hasField(scope, name);
  const isIt = ({ field }: { field?: Field }): boolean => isColumn && isSame(field, fieldOf(scope, name));
  const readings: [SortKey["by"], () => number][] = [
    ["key", () => indexIn(groups, ({ field }) => field.name)],
    ["measure", () => indexIn(measures, measureName)],
    ["measure", () => indexIn(measures, (one) => `${one.measure.show}_${measureName(one)}`)],
    ["key", () => groups.findIndex(isIt)],
    ["measure", () => measures.findIndex(isIt)],
    ["key", () => groups.findIndex(({ group }) => !isColumn && group.grain === name.toLowerCase())],
  ];
  const [by, find] = readings.find(([, find]) => find() >= 0) ?? [];
  if (by && find) return { by, index: find() };
  const known = [...groups.map(({ field }) => field.name), ...measures.map(measureName)];
  throw badInput(msg("not-in-result", { use: "sort", name, known }));
}

function bindSort(parts: Parts, keyIndex: (name: string) => number): SortKey[] {
  const { plan, measures, listed } = parts;
  return (plan.sort ?? []).map(({ column, measure, desc = false }): SortKey => {
    if (column !== undefined && listed.length > 0) return { by: "key", index: keyIndex(column), desc };
    if (column !== undefined && (measure === undefined || measures.length === 0))
      return { ...sortKeyNamed(parts, column), desc };
    if (measures[measure ?? 0]) return { by: "measure", index: measure ?? 0, desc };
    throw badInput(msg("no-such-measure", { use: "sort", measures: measures.length }));
  });
}

function checkShow({ scope, groups }: Parts, measure: BoundMeasure): void {
  const { show } = measure.measure;
  if (!show) return;
  const { type } = measureValue(measure);
  if (!isNumeric({ type }))
    throw badInput(msg("needs-number-column", { use: show, column: measure.field?.name ?? "", type }));
  if (show === "share" || show === "running_total") {
    const isPart = show === "share" && measure.measure.fn === "count_distinct" && !measure.per;
    if (!isAdditive(measure) && !isPart) throw badInput(msg("show-needs-additive", { show }));
    if (show === "share" || groups.length > 0) return;
  }
  const period = [...scope.filters, ...scope.board].some(({ field }) => isTime(field));
  const axis = axisOf(groups);
  const followed = axis
    ? show === "running_total" || show.startsWith("yoy") || hasNeighbours(groups, axis)
    : period && comparesPeriods(show);
  if (!followed) throw badInput(msg("show-needs-time", { show }));
}

function bindMeasures(scope: Scope, asked: Measure[], groups: BoundGroup[]): BoundPlan["measures"] {
  const measures: BoundPlan["measures"] = [];
  const earlier = (name: string): Column | undefined => named(measures, name, measureName)[0]?.alias;
  const names: GroupNames = {
    has: (name) => earlier(name) !== undefined,
    find: (name) =>
      earlier(name) ?? groups.find(({ field }) => hasField(scope, name) && isSame(field, fieldOf(scope, name)))?.key,
  };
  for (const one of asked) {
    const bound = bindMeasure(scope, one, names);
    const things =
      bound.things &&
      thingsIn(
        scope,
        groups.map(({ field }) => field),
      );
    measures.push({ ...bound, things, alias: column(measureName(bound), measureValue(bound)) });
  }
  return measures;
}

/** Every column of the table and of those that it joins, and the calculated ones. */
function everyField(scope: Scope, { calculated = [] }: Plan): Field[] {
  const joined = scope.joins.flatMap(({ right, merged }) =>
    (right?.columns ?? [])
      .filter((one) => !merged.some((key) => isSame(key, one)))
      .map(({ name }) => `${right?.alias ?? right?.name}.${name}`),
  );
  const names = new Set([
    ...scope.table.columns.map(({ name }) => name),
    ...joined,
    ...calculated.map(({ name }) => name),
  ]);
  return [...names].map((name) => fieldOf(scope, name));
}

/** Checks a plan against the schema alone, so its errors may go to the model. Its steps are tables of the schema. */
export function bindPlan(given: DatasetSchema, asked: Plan): BoundPlan {
  const { schema: known, table } = cleanedFor(given, asked);
  const homed = table ? { ...normalisePlan(asked), table } : onHomeTable(known, normalisePlan(asked));
  const beside = sideBySide(known, homed);
  const { schema, plan } = beside ?? { schema: known, plan: homed };
  const { groupBy = [], select = [], chart } = plan;
  const mentioned = [...groupBy, ...(plan.measures ?? []), ...(plan.sort ?? [])].map(({ column }) => column);
  const measuresPeriod = (scope: Scope): boolean =>
    (plan.measures ?? []).some(({ filters = [] }) => filters.some((filter) => namesPeriod(bindFilter(scope, filter))));
  const scope = bindScope(schema, plan, [...mentioned, ...select], measuresPeriod);
  const aggregates = Boolean(plan.measures?.length);
  const fields = aggregates
    ? []
    : select.length > 0
      ? select.map((name) => fieldOf(scope, name))
      : everyField(scope, plan);

  const listing = !aggregates && !plan.distinct;
  const listed = listing ? fields : [];
  const distinct = listing ? [] : fields.map(({ name }) => ({ column: name }));
  const groups = [...groupBy, ...distinct].map((group) => bindGroup(scope, group));
  const keyIndex = (name: string): number => {
    const field = fieldOf(scope, name);
    const index = (listing ? listed : groups.map((group) => group.field)).findIndex((key) => isSame(key, field));
    if (index >= 0) return index;
    // What rows are sorted or coloured by is worth seeing.
    return (listing ? listed.push(field) : groups.push(bindGroup(scope, { column: name }))) - 1;
  };
  const [per, pivot, color, facet] = [plan.limitPer, plan.pivot, chart?.color, chart?.facet].map((name) =>
    name === undefined ? undefined : keyIndex(name),
  );
  beside?.check(
    scope,
    groups.map(({ field }) => field),
  );
  const apart = beside && ((value: Expr): Expr => beside.apart(scope, value));
  const measures = bindMeasures(scope, plan.measures ?? [], groups).map((one) => ({ ...one, apart }));
  const parts = { plan, scope, listed, groups, measures };
  const sort = bindSort(parts, keyIndex);
  for (const measure of measures) checkShow(parts, measure);
  const columns = listing
    ? uniquelyNamed(listed.map(resultColumn))
    : layOut(
        groups.map(({ field, cut }) => groupColumn(field, cut)),
        measures.map((one) => ({ ...one, column: measureColumnOf(one) })),
      );
  for (const threshold of plan.having ?? []) checkThreshold(columns, measures.length, threshold, "having");
  if (plan.test) checkThreshold(columns, measures.length, plan.test, "test");
  return { ...parts, schema: known, beside, columns, sort, per, pivot, color, facet };
}

/** The columns that a plan reads, but for those of its own filters. */
export function readByPlan({ listed, groups, measures }: BoundPlan): Expr[] {
  return [...listed, ...groups.map(({ field }) => field), ...measures.flatMap(readByMeasure)];
}

/** Without a sort, categories and top-N lists come largest first, and everything else in its own order. */
export function rankingOf({ sort, groups, measures, plan }: BoundPlan): SortKey[] {
  const steps = groups.some(({ field, group }) => isTime(field) || group.bins || group.binWidth);
  const byMeasure = plan.limit === undefined ? groups.length === 1 && !groups.some(isOrdered) : !steps;
  const index = plan.chart?.kind === "box" && measures[MEDIAN]?.measure.fn === "median" ? MEDIAN : 0;
  return sort.length === 0 && measures.length > 0 && byMeasure ? [{ by: "measure", index, desc: true }] : sort;
}
