import { badInput } from "@/lib/base/errors";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import type { Plan } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { type BoundGroup, bindGroup } from "./grouping/groups";
import { type BoundMeasure, bindMeasure, measureName } from "./grouping/measures";
import { checkShow } from "./grouping/shows";
import { checkThreshold } from "./grouping/thresholds";
import { normalisePlan } from "./normalise";
import type { Field } from "./scope/field";
import { onHomeTable } from "./scope/home-table";
import { columnsNamed, named } from "./scope/names";
import { bindScope, type Scope } from "./scope/scope";

/** A sort by a key, which is a group or a listed column, or by a measure. */
export type SortKey = { by: "key" | "measure"; index: number; desc: boolean };

/** A plan that fits the schema. `per`, `pivot`, `color` and `facet` are indexes of keys. */
export type BoundPlan = {
  plan: Plan;
  scope: Scope;
  /** The columns of a listing of rows, which has no groups or measures. */
  listed: Field[];
  groups: BoundGroup[];
  measures: BoundMeasure[];
  sort: SortKey[];
  per?: number;
  pivot?: number;
  color?: number;
  facet?: number;
};

/** What a sort means by a name in a plan with groups: a group, by its column or grain, or a measure. */
function sortKeyNamed({ measures, groups, scope, plan }: BoundPlan, name: string): Omit<SortKey, "desc"> {
  const indexIn = <T>(items: T[], nameOf: (item: T) => string): number => {
    const found = named(items, name, nameOf);
    return items.findIndex((item) => found.includes(item));
  };
  const isColumn =
    columnsNamed(scope.schema, scope.schema.tables, name).length > 0 ||
    named(plan.calculated ?? [], name, (column) => column.name).length > 0;
  const isSame = ({ field }: { field?: Field }): boolean => isColumn && field?.sql === scope.field(name).sql;
  const readings: [SortKey["by"], () => number][] = [
    ["key", () => indexIn(groups, ({ field }) => field.name)],
    ["measure", () => indexIn(measures, measureName)],
    ["measure", () => indexIn(measures, (one) => `${one.measure.show}_${measureName(one)}`)],
    ["key", () => groups.findIndex(isSame)],
    ["measure", () => measures.findIndex(isSame)],
    ["key", () => groups.findIndex(({ group }) => !isColumn && group.grain === name.toLowerCase())],
  ];
  const [by, find] = readings.find(([, find]) => find() >= 0) ?? [];
  if (by && find) return { by, index: find() };
  const known = [...groups.map(({ field }) => field.name), ...measures.map(measureName)];
  throw badInput(msg("not-in-result", { use: "sort", name, known }));
}

function bindSort(bound: BoundPlan, keyIndex: (name: string) => number): SortKey[] {
  const { plan, measures, listed } = bound;
  return (plan.sort ?? []).map(({ column, measure, desc = false }): SortKey => {
    if (column !== undefined && listed.length > 0) return { by: "key", index: keyIndex(column), desc };
    if (column !== undefined && (measure === undefined || measures.length === 0))
      return { ...sortKeyNamed(bound, column), desc };
    if (measures[measure ?? 0]) return { by: "measure", index: measure ?? 0, desc };
    throw badInput(msg("no-such-measure", { use: "sort", measures: measures.length }));
  });
}

/** Checks a plan against the schema alone, so its errors may go to the model. */
export function bindPlan(schema: DatasetSchema, asked: Plan): BoundPlan {
  const plan = onHomeTable(schema, normalisePlan(asked));
  const { groupBy = [], select = [], chart } = plan;
  const mentioned = [...groupBy, ...(plan.measures ?? []), ...(plan.sort ?? [])].map(({ column }) => column);
  const scope = bindScope(schema, plan, [...mentioned, ...select]);
  const measures = (plan.measures ?? []).map((measure) => bindMeasure(scope, measure));
  const every = new Set([...scope.table.columns, ...(plan.calculated ?? [])].map(({ name }) => name));
  const names = select.length > 0 ? select : [...every];
  const fields = measures.length > 0 ? [] : names.map((name) => scope.field(name));

  const listing = measures.length === 0 && !plan.distinct;
  const listed = listing ? fields : [];
  const distinct = listing ? [] : fields.map(({ name }) => ({ column: name }));
  const groups = [...groupBy, ...distinct].map((group) => bindGroup(scope, group));

  const keyIndex = (name: string): number => {
    const field = scope.field(name);
    const keys = listing ? listed : groups.map((group) => group.field);
    const index = keys.findIndex(({ sql }) => sql === field.sql);
    if (index >= 0) return index;
    // What rows are sorted or coloured by is worth seeing.
    return (listing ? listed.push(field) : groups.push(bindGroup(scope, { column: name }))) - 1;
  };
  const [per, pivot, color, facet] = [plan.limitPer, plan.pivot, chart?.color, chart?.facet].map((name) =>
    name === undefined ? undefined : keyIndex(name),
  );
  const bound: BoundPlan = { plan, scope, listed, groups, measures, sort: [], per, pivot, color, facet };
  bound.sort = bindSort(bound, keyIndex);
  for (const measure of measures) checkShow(bound, measure);
  for (const threshold of plan.having ?? []) checkThreshold(measures, threshold, "having");
  if (plan.test) checkThreshold(measures, plan.test, "test");
  return bound;
}
