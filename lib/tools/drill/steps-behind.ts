import { uniqueNamer } from "@/lib/base/free-name";
import { unique } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { toClauses } from "@/lib/plan/edits";
import type { Filter, Measure, Plan, PlanStep } from "@/lib/plan/plan";
import { isTemporal } from "@/lib/present/column-kind";
import { population, withClauses } from "@/lib/present/drill";
import type { Field } from "@/lib/query/bind/field";
import { readBy } from "@/lib/query/bind/filter";
import { fullName } from "@/lib/query/bind/names";
import type { BoundPlan } from "@/lib/query/bind/plan";
import { amountsIn } from "@/lib/query/bind/row-facts";
import { fieldOf, owns, type Scope } from "@/lib/query/bind/scope";
import { isStep, type Reached } from "@/lib/query/bind/tables";
import { columnsIn, type Expr, isSame } from "@/lib/tree/expr";
import { stepName } from "../business/step-names";
import { type Part, partsOfMeasure } from "./figure-parts";
import { onItsSide } from "./one-side";
import { bind, isNear, type Tracing } from "./tracing";

// From some rows of a plan to the rows of the step that they were made from, and so on to a stored table.

/** Rows behind a figure. Where they `add` up to it, or to its part of this `name`, `measure` over them gives it. */
export type Lead = Part & { table: string; stored: boolean; adds: boolean; alone?: boolean };

/** A column that tells a step's rows apart: as the plan above reads it, and as the step itself does. */
type Key = { outer: Field; inner: Field; cut: NonNullable<Filter["key"]>; exact: boolean };

const MOST_TESTED = 8;
const PICKED = { en: (step: string) => `${step} behind the figure`, zh: (step: string) => `该数值对应的${step}` };

function withWindows(exprs: Expr[]): Expr[] {
  const inner = columnsIn(...exprs).flatMap(({ window }) => window ?? []);
  return inner.length > 0 ? [...exprs, ...withWindows(inner)] : exprs;
}

/** A step's groups or, in a list of rows, the columns that decide which of them are taken. */
function keysOf(scope: Scope, table: Reached, step: BoundPlan): Key[] {
  const keyAt = (at: number, inner: Field, cut = {}, exact = true): Key => ({
    outer: table.columns[at] as Field,
    inner,
    cut,
    exact,
  });
  if (step.listed.length === 0)
    return step.groups.map(({ field, cut, group }, at) =>
      keyAt(at, field, cut, !field.separator && !(group.bins && !group.binWidth)),
    );
  const links =
    scope.links.filter((link) => owns(link, ...readBy(scope.filters))).length > 0
      ? scope.links.flatMap(({ pairs }) => pairs.flat())
      : [];
  const read = columnsIn(
    ...withWindows([...readBy(scope.filters), ...scope.joins.flatMap(({ tests }) => tests), ...links]),
  );
  const ranking = step.plan.limit ? [...step.sort.map(({ index }) => index), step.per] : [];
  return step.listed.flatMap((field, at) =>
    ranking.includes(at) || read.some((one) => isSame(one, table.columns[at])) ? keyAt(at, field) : [],
  );
}

/** A filter on a step's output as one on its own rows, where that is certain to keep the same ones. */
function pushedDown(scope: Scope, filter: Filter, keys: Key[], step: BoundPlan): Filter | undefined {
  const field =
    scope.filters.find((one) => one.filter.column === filter.column)?.field ?? fieldOf(scope, filter.column);
  // Columns that a join has made one are equal wherever the step has a row.
  const equal = scope.joins.flatMap(({ keys: pairs, merged }) =>
    pairs
      .filter(
        ([left, right]) =>
          merged.includes(right) &&
          left.name === field.name &&
          scope.computed.findLast(({ name }) => name === field.name) === field,
      )
      .flat(),
  );
  const key = keys.find(({ outer }) => [field, ...equal].some((one) => isSame(one, outer)));
  if (!key || filter.among || filter.aggregate || filter.otherColumn || filter.result) return undefined;
  const { inner, cut, exact } = key;
  const isCut = Boolean(cut.grain || cut.binWidth);
  if (filter.key && (filter.op === "eq" || (filter.op === "blank" && exact))) {
    const same = !filter.key.grain || filter.key.grain === cut.grain;
    if (isCut ? !same || (filter.key.binWidth ?? cut.binWidth) !== cut.binWidth : !exact && !inner.separator)
      return undefined;
    return { ...filter, column: inner.name, key: isCut ? cut : filter.key };
  }
  // "The latest month" of a step's output need not be that of its rows.
  const isRelative = isTemporal(inner) && /^\D/.test(String(filter.value ?? filter.values?.[0] ?? 0));
  return isCut || !exact || isRelative || (step.listed.length === 0 && inner.type === "number")
    ? undefined
    : { ...filter, column: inner.name, narrows: true };
}

/** Each step says for itself whether it takes default filters, so that any can be made the last. */
export function withOwnDefaults(plan: Plan): Plan {
  const { steps, allRows } = plan;
  const isMixed = steps?.some((step) => step.allRows !== undefined && step.allRows !== Boolean(allRows));
  return isMixed
    ? { ...plan, steps: steps?.map((step) => ({ ...step, allRows: step.allRows ?? allRows ?? false })) }
    : plan;
}

/** The rows that a step was computed from, for those of its own rows that `rows` takes. */
function rowsOfStep(rows: Plan, scope: Scope, table: Reached, step: BoundPlan, { locale }: Tracing): Plan | undefined {
  const { steps = [] } = rows;
  const { plan, sort } = step;
  // Which rows a plain limit takes is a matter of their order, which no filter can say.
  if (plan.limit && step.listed.length > 0 && sort.length === 0) return undefined;
  const keys = keysOf(scope, table, step);
  const clauses = toClauses(rows.filters ?? []).map((clause) =>
    clause.map((filter) => pushedDown(scope, filter, keys, step)),
  );
  const pushed = clauses.filter((clause): clause is Filter[] => !clause.includes(undefined));
  const own = withClauses({ ...population(plan), table: step.scope.table.name }, pushed);

  const keepsAll = scope.joins.every(({ how }) => how === "full" || (how === "left" && table === scope.base));
  const isWhole = keepsAll && pushed.length === clauses.length && !plan.limit && !plan.having?.length;
  const [first, ...others] = keys;
  if (isWhole || !first) return own;
  const later = steps.slice(plan.steps?.length ?? 0).map(({ name }) => name.toLowerCase());
  const reads = [own.table, ...(own.join ?? []).map((join) => join.table)];
  if (keys.some(({ exact }) => !exact) || reads.some((name) => later.includes(String(name).toLowerCase())))
    return undefined;

  const nameOf = (column: Field): string => fullName({ table, column });
  const mayLack = scope.joins.some(({ how, right }) => how === "full" || (how === "left" && right === table));
  const telling = unique([
    ...table.columns.filter(({ style }) => style?.fn),
    ...keys.map(({ outer }) => outer),
    ...table.columns,
  ]);
  const isThere = telling
    .slice(0, MOST_TESTED)
    .map((column): Filter => ({ column: nameOf(column), op: "not_blank", narrows: true }));
  const { steps: _steps, ...taken } = withClauses(rows, mayLack ? [isThere] : []);
  const name = uniqueNamer(scope.schema.tables.map((one) => one.name))(PICKED[locale](stepName(table.name, locale)));
  const picked: PlanStep = {
    name,
    ...taken,
    allRows: rows.allRows ?? false,
    select: keys.map(({ outer }) => nameOf(outer)),
  };
  const also = others[0] && others.map(({ inner }) => inner.name);
  const among: Filter = { column: first.inner.name, op: "in", among: { step: name, also } };
  return withClauses({ ...own, steps: [...steps, picked] }, [[among]]);
}

/** The step that a table of the scope is, if it is a plan. */
async function stepOf({ steps = [], allRows }: Plan, table: Reached, tracing: Tracing): Promise<BoundPlan | undefined> {
  const at = steps.findLastIndex(({ name }) => name === table.name);
  const step = steps[at];
  if (!step || !isStep(table) || step.sql || step.calendar) return undefined;
  const bound = await bind(tracing, { allRows, ...step, steps: steps.slice(0, at) });
  return bound.columns.length === table.columns.length ? bound : undefined;
}

/** The parts of a step's column, or with none its rows as they are. */
function partsOfColumn(
  step: BoundPlan,
  rows: Plan,
  at: number | undefined,
  { measure, adds, alone }: Lead,
): (Part & { adds: boolean; alone?: boolean })[] {
  const listed = step.listed[at ?? -1];
  if (step.listed.length > 0) return [{ rows, measure: measure && { ...measure, column: listed?.name }, adds, alone }];
  const { measure: index, derived } = step.columns[at ?? -1] ?? {};
  if (index === undefined) return [{ rows, adds: false }];
  const { parts, exact } = partsOfMeasure(step, rows, index, derived);
  return parts.map((part) => {
    const isSum =
      measure?.fn === "sum" && !part.measure?.per && (part.measure?.fn === "sum" || part.measure?.fn === "count");
    return { ...part, adds: adds && exact && (alone === true || isSum) };
  });
}

async function leadsInto(
  above: Lead,
  scope: Scope,
  table: Reached,
  columns: (number | undefined)[],
  direct: boolean,
  tracing: Tracing,
): Promise<Lead[]> {
  const step = await stepOf(above.rows, table, tracing);
  const rows = step && rowsOfStep(above.rows, scope, table, step, tracing);
  if (!step || !rows) return [];
  const parts = columns.flatMap((at) => {
    const name = at === undefined ? undefined : table.columns[at]?.name;
    const of = direct ? above : { ...above, adds: false, measure: name ? { fn: "sum" as const } : undefined };
    return partsOfColumn(step, rows, at, of).map((part) => ({
      ...part,
      name: above.name && direct ? above.name : (name ?? above.name),
    }));
  });
  const leads: Lead[] = [];
  for (const part of (await Promise.all(parts.map((one) => onItsSide(step, one, tracing)))).flat()) {
    const value = async ({ rows, measure }: Part): Promise<Cell | undefined> =>
      (await tracing.ask({ ...rows, measures: measure && [measure] }))[0]?.[0];
    // A join may take a row several times. Listed once, those rows would not be the figure's.
    const mayRepeat = part.adds && !above.alone && scope.joins.some(({ right }) => right);
    if (mayRepeat && !isNear(await value(above), await value(part))) continue;
    leads.push(...(await leadsFrom(part, tracing)));
  }
  return leads;
}

/** A calendar, or periods made of one, are nobody's rows. */
function isCalendar(steps: PlanStep[] = [], name?: string): boolean {
  const at = steps.findLastIndex((step) => step.name === name);
  const step = steps[at];
  return (
    step !== undefined &&
    (step.calendar !== undefined || (!step.join?.length && isCalendar(steps.slice(0, at), step.table)))
  );
}

/** The stored rows behind some rows, and those of any step on the way past which they no longer add up. */
export async function leadsFrom(part: Omit<Lead, "table" | "stored">, tracing: Tracing): Promise<Lead[]> {
  const { scope } = await bind(tracing, { ...part.rows, select: undefined });
  const tables = [scope.base, ...scope.joins.flatMap(({ right }) => right ?? [])].filter(
    ({ name }) => !isCalendar(part.rows.steps, name),
  );
  if (!tables[0]) return [];
  const { column, per, fn, filters }: Partial<Measure> = part.measure ?? {};
  const fields = [column, per].flatMap((name) => (name ? fieldOf(scope, name) : []));
  const amounts = fields.flatMap(amountsIn);
  const holders = tables.filter((table) => owns(table, ...amounts.filter(({ window }) => !window)));
  const [stored] = (holders[0] ? holders : tables).filter((table) => !isStep(table));
  const own: Lead = { ...part, table: (stored ?? tables[0]).name, stored: stored !== undefined };
  // A row's rank or running total is no figure of any rows.
  if (!holders[0] && amounts.some(({ window }) => window)) return own.adds && !own.alone ? [own] : [];

  const direct = !per && !filters && fn !== undefined && (!fields[0] || fields[0].kind === "column");
  const deeper: Lead[] = [];
  // A count of the rows that have a match is about the table that they match in, and a clicked key about its own.
  const asked = scope.filters
    .filter(({ filter }) => filter.op === "not_blank" || (!fn && filter.key))
    .map(({ field }) => field);
  const counted = tables.toSorted((a, b) => Number(owns(b, ...asked)) - Number(owns(a, ...asked)));
  for (const table of holders[0] ? holders : counted) {
    const isSide = holders[0] || scope.joins.some(({ how }) => how === "full");
    if (!isSide && (deeper[0] || !isStep(table))) break;
    const columns = table.columns.flatMap((one, at) => (amounts.some((amount) => isSame(amount, one)) ? at : []));
    deeper.push(...(await leadsInto(own, scope, table, columns.length > 0 ? columns : [undefined], direct, tracing)));
  }
  const endsHere = own.stored || !deeper[0] || (own.adds && !own.alone && !deeper.some(({ adds }) => adds));
  return endsHere ? [own, ...deeper] : deeper;
}
