import { inFormula } from "@/lib/plan/formula";
import { isTimeGrain } from "@/lib/plan/periods";

// What someone who thinks in SQL writes in a plan, put in the plan's own words.

export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function defined(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

function tidyMeasure({ name, alias, distinct, ...measure }: Fields): Fields {
  const { fn, formula, column, as = name ?? alias } = measure;
  const counted = distinct === true && fn === "count";
  const own = counted ? "count_distinct" : fn;
  const kept = { ...measure, as, fn: own, distinct: counted || !distinct ? undefined : distinct };
  if (typeof formula !== "string" || column !== undefined || fn === "formula") return defined(kept);
  if (fn === undefined) return defined({ ...kept, fn: "formula" });
  const isPlain = /^(count(_distinct)?|sum|avg|median|min|max|stddev)$/.test(String(own)) && !measure.per;
  return defined(isPlain ? { ...kept, fn: "formula", formula: `${own}(${formula})` } : kept);
}

function tidyJoin({ type, how, alias, ...join }: Fields): Fields {
  const { kind = type ?? how, as = alias } = join;
  const word = typeof kind === "string" ? kind.toLowerCase().replace(/[ _]?(outer|join)\b/g, "") : kind;
  return defined({ ...join, as, kind: word === "cross" ? "inner" : word === "" ? "full" : word });
}

function tidyCalculated({ as, expression, ...column }: Fields): Fields {
  return defined({ name: as, formula: expression, ...column });
}

const ITEMS = new Map([
  ["measures", tidyMeasure],
  ["join", tidyJoin],
  ["calculated", tidyCalculated],
]);

export function tidyPlanItem(list: string, item: Fields): Fields {
  return ITEMS.get(list)?.(item) ?? item;
}

/** The formula of a group that has a name of its own. */
function formulaOf({ column, grain, formula }: Fields): unknown {
  if (typeof column !== "string") return formula;
  return grain === undefined
    ? inFormula(column)
    : isTimeGrain(String(grain)) && `date_trunc('${grain}', ${inFormula(column)})`;
}

/** Measures that are named become indexes, and groups and filters that are formulas become calculated columns. */
export function tidyPlan(plan: Fields): Fields {
  const listed = (key: string): unknown[] => (Array.isArray(plan[key]) ? plan[key] : []);
  const added: Fields[] = [];
  const calculate = (name: unknown, formula: unknown): unknown => added.push({ name, formula }) && name;

  const indexed = (test: unknown): unknown => {
    if (!isFields(test)) return test;
    const indexOf = (name: unknown): unknown => {
      const isIt = (one: unknown): boolean =>
        isFields(one) && [one.as, one.column, [one.fn, one.column].filter(Boolean).join("_")].includes(name);
      return listed("measures").filter(isIt).length === 1 ? listed("measures").findIndex(isIt) : name;
    };
    const { column, measure = column, otherMeasure, ...rest } = test;
    return defined({
      ...rest,
      measure: measure && indexOf(measure),
      otherMeasure: otherMeasure && indexOf(otherMeasure),
    });
  };
  const grouped = (group: unknown): unknown => {
    if (!isFields(group)) return group;
    const { name, as = name, formula = undefined, ...rest } = group;
    if (as !== undefined && as === group.column) return defined({ ...rest, formula });
    const own = (as ?? formula) !== undefined && formulaOf(group);
    return own ? { ...rest, column: calculate(as ?? "group", own) } : group;
  };
  const filtered = (filter: unknown): unknown => {
    if (!isFields(filter) || !filter.formula || filter.column) return filter;
    const { formula, ...rest } = filter;
    return {
      ...(!rest.op && { op: "eq", value: true }),
      ...rest,
      column: calculate(`condition ${added.length + 1}`, formula),
    };
  };
  const changes = { having: indexed, groupBy: grouped, filters: filtered };
  const lists = Object.entries(changes).flatMap(([key, change]) => (plan[key] ? [[key, listed(key).map(change)]] : []));
  return {
    ...plan,
    ...Object.fromEntries(lists),
    ...(plan.test !== undefined && { test: indexed(plan.test) }),
    ...(added.length > 0 && { calculated: [...listed("calculated"), ...added] }),
  };
}
