import { badInput } from "@/lib/base/errors";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { msg } from "@/lib/present/messages";
import { type BoundGroup, bindGroup } from "./grouping/groups";
import { type BoundMeasure, bindMeasure, measureName } from "./grouping/measures";
import { checkShow } from "./grouping/shows";
import { checkThreshold } from "./grouping/thresholds";
import { normalisePlan } from "./normalise";
import type { Plan } from "./plan";
import type { Field } from "./scope/field";
import { homeTable } from "./scope/home-table";
import { named } from "./scope/names";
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

function bindSort(bound: BoundPlan, keyIndex: (name: string, sorts: boolean) => number): SortKey[] {
  const { plan, measures, groups, scope } = bound;
  return (plan.sort ?? []).map(({ column, measure, desc = false }): SortKey => {
    const byMeasure = (index: number): SortKey => {
      if (!measures[index]) throw badInput(msg("no-such-measure", { use: "sort", measures: measures.length }));
      return { by: "measure", index, desc };
    };
    if (column === undefined || (measure !== undefined && measures.length > 0)) return byMeasure(measure ?? 0);
    if (named(groups, column, ({ field }) => field.name).length === 0 && measures.length > 0) {
      const [called] = named(measures, column, measureName);
      const index = measures.findIndex((one) => (called ? one === called : one.field?.sql === scope.field(column).sql));
      if (index >= 0) return byMeasure(index);
    }
    return { by: "key", index: keyIndex(column, true), desc };
  });
}

/** Checks a plan against the schema alone, so its errors may go to the model. */
export function bindPlan(schema: DatasetSchema, asked: Plan): BoundPlan {
  const plan = normalisePlan(asked);
  const { groupBy = [], select = [], chart } = plan;
  const mentioned = [...groupBy, ...(plan.measures ?? []), ...(plan.sort ?? [])].map(({ column }) => column);
  const scope = bindScope(schema, { ...plan, table: homeTable(schema, plan) }, [...mentioned, ...select]);
  const measures = (plan.measures ?? []).map((measure) => bindMeasure(scope, measure));
  const every = new Set([...scope.table.columns, ...(plan.calculated ?? [])].map(({ name }) => name));
  const names = select.length > 0 ? select : [...every];
  const fields = measures.length > 0 ? [] : names.map((name) => scope.field(name));

  const listing = measures.length === 0 && !plan.distinct;
  const listed = listing ? fields : [];
  const distinct = listing ? [] : fields.map(({ name }) => ({ column: name }));
  const groups = [...groupBy, ...distinct].map((group) => bindGroup(scope, group));

  const keyIndex = (name: string, sorts = false): number => {
    const field = scope.field(name);
    const keys = listing ? listed : groups.map((group) => group.field);
    const index = keys.findIndex(({ sql }) => sql === field.sql);
    if (index >= 0) return index;
    // What rows are sorted or coloured by is worth seeing.
    if (listing) return listed.push(field) - 1;
    if (!sorts) return groups.push(bindGroup(scope, { column: name })) - 1;
    const known = [...keys.map((key) => key.name), ...measures.map(measureName)];
    throw badInput(msg("not-in-result", { use: "sort", name, known }));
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
