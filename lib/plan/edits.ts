import { groupBy as gather } from "@/lib/base/lists";
import { inFormula, namesIn } from "./formula";
import type { Calculated, Filter, Group, Plan, PlanStep } from "./plan";

// Changes to a plan that keep its other parts pointing at what they meant.

export function valuesOf({ value, values }: Filter): NonNullable<Filter["values"]> {
  if (values?.length) return values;
  return value === undefined ? [] : [value];
}

/** Filters as they combine: every clause must hold, and a clause holds if any of its filters does. */
export function toClauses(filters: Filter[]): Filter[][] {
  return gather(filters, (filter) => filter.or ?? filter);
}

export function fromClauses(clauses: Filter[][]): Filter[] {
  return clauses.flatMap((clause, at) =>
    clause.map(({ or: _old, ...filter }) => (clause.length > 1 ? { ...filter, or: at + 1 } : filter)),
  );
}

export function isAggregated({ groupBy, measures }: Plan): boolean {
  return Boolean(groupBy?.length || measures?.length);
}

/** Sorts and conditions on the measure go with it; those on later ones follow them down. */
export function withoutMeasure(plan: Plan, index: number): Plan {
  const moved = (measure: number): number => (measure > index ? measure - 1 : measure);
  function follow<Ref extends { measure?: number; column?: string }>(ref: Ref): Ref[] {
    const { measure = 0, column } = ref;
    if (column) return [ref];
    return measure === index ? [] : [{ ...ref, measure: moved(measure) }];
  }
  const { test } = plan;
  const other = test?.otherMeasure;
  const [keptTest] = test && other !== index ? follow({ ...test, otherMeasure: other && moved(other) }) : [];
  return {
    ...plan,
    measures: plan.measures?.toSpliced(index, 1),
    sort: plan.sort?.flatMap(follow),
    having: plan.having?.flatMap(follow),
    test: keptTest,
  };
}

/** Replaces, adds (past the end) or removes a grouping. What named the old column names the new one, or goes. */
export function withGroup(plan: Plan, index: number, group: Group | undefined): Plan {
  const { groupBy: before = [], chart } = plan;
  const groupBy = before.toSpliced(index, 1, ...(group ? [group] : []));
  const old = before[index]?.column;
  const gone = !groupBy.some(({ column }) => column === old);
  const follow = (name?: string): string | undefined =>
    name !== undefined && name === old && gone ? group?.column : name;
  const lostTime = Boolean(before[index]?.grain) && !groupBy.some(({ grain }) => grain);
  const derivable = (show: string): boolean => groupBy.length > 0 && (show === "share" || !lostTime);
  const reshaped = groupBy.length !== before.length || lostTime;
  return {
    ...plan,
    groupBy,
    measures: plan.measures?.map(({ show, window, ...measure }) =>
      show && derivable(show) ? { ...measure, show, window } : measure,
    ),
    sort: plan.sort?.flatMap((key) =>
      key.column && !follow(key.column) ? [] : [{ ...key, column: follow(key.column) }],
    ),
    limitPer: follow(plan.limitPer),
    pivot: follow(plan.pivot),
    // A kind of chart was chosen for the old shape, and may suit the new one badly.
    chart: chart && {
      ...chart,
      kind: reshaped ? undefined : chart.kind,
      color: follow(chart.color),
      facet: follow(chart.facet),
    },
  };
}

/** Replaces or adds a calculated column. What named the old one follows it, and a list of some columns shows a new one. */
export function withCalculated(plan: Plan, index: number, column: Calculated): Plan {
  const { steps, table, join, calculated = [], ...rest } = plan;
  const old = calculated[index]?.name;
  const follow = <Part>(part: Part): Part =>
    old === undefined || old === column.name ? part : renamed(part, old, column.name);
  const select = old === undefined && rest.select?.length ? [...rest.select, column.name] : rest.select;
  const later = follow(calculated.slice(index + 1));
  return {
    steps,
    table,
    join,
    ...follow({ ...rest, select }),
    calculated: [...calculated.slice(0, index), column, ...later],
  };
}

/** A list of rows that gains a measure or grouping loses what only a list can have. */
export function afterEdit(before: Plan, after: Plan): Plan {
  if (isAggregated(before) || !isAggregated(after)) return after;
  const {
    select: _select,
    distinct: _distinct,
    chart: _chart,
    limit: _limit,
    nth: _nth,
    limitPer: _per,
    sort: _sort,
    ...kept
  } = after;
  return kept;
}

const QUARTILES = [
  { fn: "min" },
  { fn: "percentile", p: 25 },
  { fn: "median" },
  { fn: "percentile", p: 75 },
  { fn: "max" },
] as const;
export const MEDIAN = 2;

/** A box plot's plan with only its median, for any other kind of chart. */
export function withoutBox(plan: Plan): Plan {
  return [4, 3, 1, 0].reduce((rest, index) => withoutMeasure(rest, index), plan);
}

/** The plan with the five figures of a box plot in place of its one figure of a number, if it has just that. */
export function asBoxPlot(plan: Plan): Plan | undefined {
  const { measures = [], groupBy, pivot, having, test } = plan;
  const [{ fn, column, filters, per, show } = { fn: "count" }] = measures;
  const ofNumber = ["sum", "avg", "median", "min", "max", "range", "stddev", "percentile"].includes(fn);
  // Which groups a limit or a condition keeps would change with the figure.
  const cut = having?.length || plan.limit || plan.nth;
  if (measures.length !== 1 || !groupBy?.length || !ofNumber || per || show || pivot || test || cut) return undefined;
  const sort = plan.sort?.map((key) =>
    groupBy.some((group) => group.column === key.column) ? key : { measure: MEDIAN, desc: key.desc },
  );
  return { ...plan, measures: QUARTILES.map((figure) => ({ ...figure, column, filters })), sort };
}

const NAMING_KEYS = "column otherColumn also per limitPer pivot color facet select left x y by time control".split(" ");

/** A call's arguments with a column called by another name, in formulas too. */
export function renamed<Args>(args: Args, from: string, to: string): Args {
  const isIt = (name: string): boolean => name.toLowerCase() === from.toLowerCase();
  const change = (part: unknown, key: string): unknown => {
    if (Array.isArray(part)) return part.map((item) => change(item, key));
    if (typeof part === "object" && part)
      return Object.fromEntries(Object.entries(part).map(([name, inner]) => [name, change(inner, name)]));
    if (typeof part !== "string") return part;
    if (key !== "formula") return NAMING_KEYS.includes(key) && isIt(part) ? to : part;
    const uses = namesIn(part, () => false).filter(({ name }) => isIt(name));
    return uses.reduceRight((text, { at, end }) => text.slice(0, at) + inFormula(to) + text.slice(end), part);
  };
  return change(args, "") as Args;
}

/** The rows of a plan, as a step that another can build on. A pivot is taken in its long form. */
export function asStep(plan: Plan, name: string): PlanStep {
  const { steps: _steps, totals: _totals, pivot, test: _test, chart, ...rows } = plan;
  const groupBy = [...(rows.groupBy ?? [])];
  for (const column of isAggregated(plan) ? [pivot, chart?.color, chart?.facet] : []) {
    if (column && !groupBy.some((group) => group.column === column)) groupBy.push({ column });
  }
  return { name, ...rows, groupBy: groupBy.length > 0 ? groupBy : undefined };
}

/** The plan without the steps that nothing reads. A statement may read any that comes before it. */
export function withoutUnusedSteps(plan: Plan): Plan {
  const readBy = ({ table, join = [], filters = [] }: Plan): string[] =>
    [table, ...join.map((one) => one.table), ...filters.map(({ among }) => among?.step)].flatMap(
      (name) => name?.toLowerCase() ?? [],
    );
  const read = new Set(readBy(plan));
  let readsAny = !plan.table;
  const steps: PlanStep[] = [];
  for (const step of (plan.steps ?? []).toReversed()) {
    if (!read.delete(step.name.toLowerCase()) && !readsAny) continue;
    steps.unshift(step);
    readsAny ||= !step.table;
    for (const name of readBy(step)) read.add(name);
  }
  return { ...plan, steps: steps.length > 0 ? steps : undefined };
}
