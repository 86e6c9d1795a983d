import { describeFilters } from "@/lib/plan/describe";
import type { Filter, Measure, PlanStep } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import type { Membership } from "@/lib/present/messages/results/memberships";
import { isBare, periodWording } from "@/lib/present/result-roles";
import { nounIn } from "@/lib/present/things";
import type { BoundPlan } from "@/lib/query/bind/plan";
import type { RunContext } from "@/lib/query/context";
import type { Draft } from "./draft";
import { populationOfSteps } from "./population";
import { MOST_FIGURES } from "./sentences/figures";

// "Bought both", "never" and "only" are tests of a step's counts of rows. They are told as what each thing has.

const countsRows = (measure?: Measure): measure is Measure =>
  measure?.fn === "count" && !measure.column && !measure.per;

/** What a count's rows have, and whether that is a bare value such as Laptop. */
function rowsOf({ filters = [] }: Measure): Pick<Membership, "what" | "kind"> | undefined {
  const [only, another] = filters;
  const where = describeFilters(filters);
  if (!only || !where) return undefined;
  const { op, value, part } = only;
  if (!another && !part && op === "period" && !String(value).includes("_"))
    return { kind: "period", what: periodWording(String(value)) };
  return !another && op === "eq" && typeof value === "string" && !isBare({ name: "", type: "text" }, value)
    ? { kind: "value", what: msg("verbatim", { text: value }) }
    : { kind: "condition", what: where };
}

function membershipsIn({ measures = [] }: PlanStep, filters: Filter[] = []): Membership[] | undefined {
  const counted = (name?: string): Measure | undefined => measures.find(({ as }) => as !== undefined && as === name);
  const found = filters.flatMap(({ column, op, value, otherColumn, or }): Membership[] => {
    const [measure, all] = [counted(column), counted(otherColumn)];
    const rows = countsRows(measure) && or === undefined && rowsOf(measure);
    if (!rows) return [];
    if (op === "eq" && countsRows(all) && !all.filters?.[0]) return [{ ...rows, has: "only" }];
    if (op === "eq" && value === 0) return [{ ...rows, has: "none" }];
    return (op === "gt" && value === 0) || (op === "gte" && value === 1) ? [{ ...rows, has: "some" }] : [];
  });
  return found.length === filters.length ? found : undefined;
}

/** The answer in those words, where its plan only lists, counts or takes the share of such things. */
export function withMemberships(draft: Draft, { plan, scope }: BoundPlan, context: RunContext): Draft {
  const step = plan.steps?.find(({ name }) => name === scope.table.name);
  const unit = step?.groupBy?.at(-1);
  const [measure, another] = plan.measures ?? [];
  if (!step || !unit || unit.grain || another || plan.join || plan.limit || plan.test || plan.distinct) return draft;
  const isShare = measure?.fn === "rate";
  const [among, counted] = [membershipsIn(step, plan.filters), membershipsIn(step, measure?.filters)];
  const tests = isShare ? counted : among;
  const counts = measure?.fn === "count_distinct" ? measure.column === unit.column : !measure || countsRows(measure);
  if (!among || !tests?.[0] || !(isShare || (counts && !measure?.filters?.[0]))) return draft;

  const things = { noun: nounIn(unit.column) ?? unit.column };
  const headingOf = (name: string): Message | undefined => {
    const own = step.measures?.find(({ as }) => as === name);
    const rows = countsRows(own) && rowsOf(own);
    return rows ? msg("membership-heading", rows) : undefined;
  };
  const columns = draft.columns.map((column) => ({
    ...column,
    label:
      column.fn === "rate" && !column.derived
        ? msg("membership-share", { things, tests })
        : (headingOf(column.name) ?? column.label),
  }));
  // A thing may be in several groups of the step, and its rows are then no count of things.
  const isOne = step.groupBy?.every(({ column }) => nounIn(column) === nounIn(unit.column));
  if (plan.groupBy?.[0] || !isOne) {
    const population = populationOfSteps(
      context,
      ...(among[0] ? [msg("membership-of", { things, tests: among })] : []),
    );
    return { ...draft, columns, population };
  }
  const [first = 0, matching = 0, total = 0] = (draft.rows[0] ?? []).map(Number);
  const said = isShare
    ? msg("says-membership-share", { things, tests, among, matching, total })
    : msg("says-memberships", { things, tests, count: measure ? first : draft.rowCount });
  const names = measure || draft.rowCount > MOST_FIGURES ? [] : draft.rows.map(([cell]) => String(cell));
  const summary = [said, ...(names[0] ? [msg("says-members", { names })] : [])];
  return { ...draft, columns, summary, population: populationOfSteps(context) };
}
