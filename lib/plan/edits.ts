import { groupBy as gather } from "@/lib/base/lists";
import { inFormula, namesIn } from "./formula";
import type { Filter, Group, Plan } from "./plan";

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
const MEDIAN = 2;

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

const NAMING_KEYS = "column otherColumn per limitPer pivot color facet select left x y by time control".split(" ");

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
