import { isTimeGrain, timeOf } from "@/lib/plan/periods";
import { isTemporal, namesIdentifier, namesYear } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import type { ComputedColumn } from "@/lib/results/result";
import { dialectOf } from "@/lib/sql/dialects";
import { allOf, call, type Expr, nodesOf } from "@/lib/tree/expr";
import type { Rel } from "@/lib/tree/rel";
import { type BoundMeasure, measureColumnOf, measureValue } from "../bind/measure";
import { countedOnceIn } from "../bind/row-facts";
import { owns, type Scope, tablesOf } from "../bind/scope";
import type { RunContext } from "../context";
import { lookUpRow } from "../run";
import { clausesNotes, clausesWording, filtersAsRead, resolveFilters } from "./clauses";
import { partialEnds } from "./partial-periods";
import type { Population } from "./population";
import { repeatsKey } from "./rows";

export type ResolvedMeasure = BoundMeasure & {
  value: Expr;
  column: ComputedColumn & { label: Message };
  /** The test of the measure's own filters, if it has any. */
  condition?: Expr;
  notes: Message[];
};

function warnings({ measure: { fn }, field, per }: BoundMeasure, value: Expr, { schema }: Scope): Message[] {
  const ranks = nodesOf(value).some(
    (node) => node.kind === "call" && (node.fn === "median" || node.fn === "percentile"),
  );
  if (ranks && dialectOf(schema.kind).approximatePercentile) return [msg("percentile-approximate")];
  if (!field || per || (fn !== "sum" && fn !== "avg")) return [];
  if (
    field.type === "integer" &&
    !field.style?.fn &&
    (namesIdentifier(field.name) || (fn === "sum" && namesYear(field.name)))
  ) {
    return [msg("sum-of-identifiers", { column: field.name })];
  }
  const percentages = field.format?.style === "percent" || /%|percent|\bpct\b|_pct$|率$|占比|百分比/i.test(field.name);
  return fn === "sum" && percentages ? [msg("sum-of-percentages", { column: field.name })] : [];
}

/** A partial period counts as one, and so pulls an average per period down. */
async function partialPeriodNotes(
  { measure: { perFn }, per }: BoundMeasure,
  population: Population,
  context: RunContext,
): Promise<Message[]> {
  if (!per || !isTimeGrain(perFn) || !isTemporal(per)) return [];
  const [from, to] = await lookUpRow(context, population.rows(), [call("min", per), call("max", per)]);
  if (typeof from !== "string" || typeof to !== "string") return [];
  const { first, last } = await partialEnds(per, { grain: perFn }, [timeOf(from), timeOf(to)], population);
  return [first ?? [], last ?? []].flat();
}

/** A join that the plan spells out may repeat a row, which is sometimes meant (a price for each sale) and often not. */
async function repeatNotes(
  { measure: { fn }, field }: BoundMeasure,
  scope: Scope,
  population: Population,
  context: RunContext,
): Promise<Message[]> {
  const [home, another] =
    field && (fn === "sum" || fn === "avg") ? tablesOf(scope).filter((table) => owns(table, field)) : [];
  if (!field || !home || another) return [];
  for (const [at, { right, keys }] of scope.joins.entries()) {
    if (!right || keys.length === 0) continue;
    const key = keys.map(([, own]) => own);
    const many = await repeatsKey(context, population.joined[at] as Rel, key);
    const repeated =
      right === home ? !many && (await repeatsKey(context, population.rows(), key)) : many && home === scope.base;
    if (repeated)
      return [
        msg("join-repeats-values", {
          column: field.name,
          one: home.name,
          many: (right === home ? scope.base : right).name,
        }),
      ];
  }
  return [];
}

export async function resolveMeasure(
  scope: Scope,
  bound: BoundMeasure,
  population: Population,
  context: RunContext,
): Promise<ResolvedMeasure> {
  const { field, per, asked } = bound;
  const clauses = await resolveFilters(
    bound.filters,
    context,
    () => population.rowsFor([]),
    () => population.rows(),
  );
  const condition = allOf(population.testsOf(clauses));
  const value = measureValue(bound, condition);
  const filters = condition ? filtersAsRead(clauses) : undefined;
  return {
    ...bound,
    asked: asked.fn === "metric" ? asked : { ...asked, column: field?.name, per: per?.name, filters },
    value,
    condition,
    column: measureColumnOf(bound, condition && clausesWording(clauses)),
    notes: [
      ...clausesNotes(clauses),
      ...warnings(bound, value, scope),
      ...countedOnceIn(value).map((amount) => msg("counted-once", amount)),
      ...(await partialPeriodNotes(bound, population, context)),
      ...(await repeatNotes(bound, scope, population, context)),
    ],
  };
}
