import { toClauses } from "@/lib/plan/edits";
import { parseFormula, partsOf, type Syntax } from "@/lib/plan/formula";
import type { Measure, Plan } from "@/lib/plan/plan";
import { withClauses } from "@/lib/present/drill";
import { roleOf } from "@/lib/query/bind/formula";
import { type BoundMeasure, findMetric, measureName } from "@/lib/query/bind/measure";
import { named } from "@/lib/query/bind/names";
import type { BoundPlan } from "@/lib/query/bind/plan";
import { hasField } from "@/lib/query/bind/scope";
import type { ComputedColumn } from "@/lib/results/result";
import { nodesOf } from "@/lib/tree/expr";

// A measure as the aggregates that it is made of, each with the rows that count towards it.

/** `measure` over all of `rows` gives the part's value. `name` tells it from the figure's other parts. */
export type Part = { rows: Plan; measure?: Measure; name?: string };

type Call = Extract<Syntax, { kind: "call" }>;

function narrowed(rows: Plan, filters: Plan["filters"] = []): Plan {
  return withClauses(
    rows,
    toClauses(filters).map((clause) => clause.map((filter) => ({ ...filter, narrows: true }))),
  );
}

/** Rows with a blank are not counted, and nor are those that a choice (`case`) gives nothing. */
function counted(rows: Plan, { fn, column }: Measure, chosen: boolean): Plan {
  if (!column || !(chosen || fn.startsWith("count"))) return rows;
  return narrowed(rows, [
    { column, op: "not_blank" },
    ...(chosen && fn === "sum" ? [{ column, op: "ne" as const, value: 0 }] : []),
  ]);
}

function plainParts(
  { scope }: BoundPlan,
  rows: Plan,
  { asked, measure, field, per }: BoundMeasure,
  derived: ComputedColumn["derived"],
): Part[] {
  const metric = asked.fn === "metric" ? findMetric(scope.schema, asked.column) : undefined;
  const known = metric?.calculated ? { ...rows, calculated: [...(rows.calculated ?? []), ...metric.calculated] } : rows;
  const { fn, p, perFn, filters } = measure;
  // A rate's filters pick what is counted, not what it is a share of.
  if (fn === "rate" && derived !== "matching")
    return [{ rows: known, measure: derived === "total" ? { fn: "count" } : { fn, filters } }];
  const own = narrowed(narrowed(known, filters), metric && asked.filters);
  if (fn === "rate") return [{ rows: own, measure: { fn: "count" } }];
  const plain = { fn, p, column: field?.name };
  if (per) return [{ rows: own, measure: { ...plain, per: per.name, perFn } }];
  const chosen = field?.type !== "text" && field !== undefined && nodesOf(field).some(({ kind }) => kind === "case");
  return [{ rows: counted(own, plain, chosen), measure: plain }];
}

function aggregatePart(
  { scope }: BoundPlan,
  given: Plan,
  { name, args: [arg, other], distinct, where }: Call,
  formula: string,
): Part {
  let rows = given;
  const columnFor = (syntax: Syntax): string => {
    if (syntax.kind === "name") return syntax.name;
    let column = "counted";
    while (hasField(scope, column) || rows.calculated?.some((one) => one.name === column)) column += " 2";
    rows = {
      ...rows,
      calculated: [...(rows.calculated ?? []), { name: column, formula: formula.slice(...(syntax.span ?? [])) }],
    };
    return column;
  };
  const isTest = /^count_?if$/.test(name);
  const tests = [where, isTest ? arg : undefined].flatMap((test) => (test ? columnFor(test) : []));
  const column = arg && !isTest && !other ? columnFor(arg) : undefined;
  rows = narrowed(
    rows,
    tests.map((test) => ({ column: test, op: "eq", value: true })),
  );
  if (isTest || name === "count") {
    const measure: Measure = { fn: distinct ? "count_distinct" : "count", column };
    return { rows: counted(rows, measure, false), measure };
  }
  const fn = (["sum", "avg", "median", "min", "max"] as const).find((known) => known === name);
  if (!fn || !column) return { rows };
  const chooses = (syntax?: Syntax): boolean =>
    syntax !== undefined &&
    (syntax.kind === "case" || (syntax.kind === "call" && syntax.name === "if") || partsOf(syntax).some(chooses));
  return {
    rows: counted(rows, { fn, column }, chooses(arg)),
    measure: { fn, column },
    name: arg?.kind === "name" ? column : undefined,
  };
}

/** `exact` says that the parts are the whole of it: one aggregate, with no arithmetic. */
export type Parts = { parts: Part[]; exact: boolean };

/** What a window reads lies in other groups' rows, so it gives no part. */
export function partsOfMeasure(
  bound: BoundPlan,
  rows: Plan,
  index: number,
  derived?: ComputedColumn["derived"],
): Parts {
  const one = bound.measures[index];
  if (!one) return { parts: [{ rows }], exact: false };
  const { formula, filters } = one.measure;
  const shown = derived !== undefined && derived !== "matching" && derived !== "total";
  if (!formula)
    return {
      parts: plainParts(bound, rows, one, derived).map((part) => ({ ...part, name: measureName(one) })),
      exact: !shown,
    };
  const earlier = (name: string): number => {
    const [found] = named(bound.measures.slice(0, index), name, measureName);
    return found ? bound.measures.indexOf(found) : -1;
  };
  const metric = one.asked.fn === "metric" ? findMetric(bound.scope.schema, one.asked.column) : undefined;
  const calculated = metric?.calculated ? [...(rows.calculated ?? []), ...metric.calculated] : rows.calculated;
  const own = narrowed(narrowed({ ...rows, calculated }, filters), metric && one.asked.filters);
  const isAggregate = (syntax: Syntax): syntax is Call =>
    syntax.kind === "call" && !syntax.over && roleOf(syntax.name) === "aggregate";
  const within = (syntax?: Syntax): Part[] => {
    if (!syntax || (syntax.kind === "call" && syntax.over)) return [];
    if (syntax.kind === "name")
      return earlier(syntax.name) < 0 ? [] : partsOfMeasure(bound, own, earlier(syntax.name)).parts;
    return isAggregate(syntax) ? [aggregatePart(bound, own, syntax, formula)] : partsOf(syntax).flatMap(within);
  };
  const syntax = parseFormula(formula, (text) => earlier(text) >= 0 || hasField(bound.scope, text));
  return syntax.kind === "unreadable"
    ? { parts: [], exact: false }
    : { parts: within(syntax), exact: !shown && isAggregate(syntax) };
}
