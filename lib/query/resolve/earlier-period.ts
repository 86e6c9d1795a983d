import { badInput } from "@/lib/base/errors";
import { addPeriods, cellOfTime, DAY, dateOfTime, type Step, type TimeGrain } from "@/lib/plan/periods";
import { isTemporal, namesPartOfYear, namesYear, spacedName } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { isTime } from "@/lib/present/result-roles";
import { type Column, call, type Expr, isSame, literal, nodesOf, notBlank, rewrite } from "@/lib/tree/expr";
import { isIn, limit, type Rel, select, summarise, where } from "@/lib/tree/rel";
import { periodOf, shifted } from "@/lib/tree/time";
import type { Field } from "../bind/field";
import { axisOf } from "../bind/group";
import type { BoundPlan } from "../bind/plan";
import { fieldOf } from "../bind/scope";
import type { RunContext } from "../context";
import { lookUp } from "../run";
import type { ResolvedFilter } from "./clauses";
import { endOfData } from "./partial-periods";
import type { Population } from "./population";

// A period is compared with an earlier one by moving that one's dates forward, so that its rows land on the period that
// is shown. The filters see the moved dates too, so that a part of a year meets the same part of the year before.

export type Comparison = "change" | "yoy";

export type Earlier = {
  step: Step;
  /** The rows to group again. Without them, the result's own groups can be moved, and no row is read twice. */
  rows?: Rel;
  /** Each group's key in those rows; none for one that only restates the period, as a Year column does. */
  keys: (Expr | undefined)[];
  /** February 29 has no day of its own a year later. */
  skipsLeapDay: boolean;
  notes: Message[];
};

type Shift = { field: Field; step: Step; grain: TimeGrain; fiscalStart?: number };
type Evidence = { population: Population; context: RunContext };

const MOST_CLOCKS = 3;

function shiftFor({ groups }: BoundPlan, { clauses, all }: Population, show: Comparison): Shift {
  const periods = [...clauses, ...all].flat().filter(({ field, filter }) => isTime(field) && !filter.part);
  const [filtered] = [...periods.filter(({ step }) => step), ...periods];
  const axis = axisOf(groups);
  const { field, step: own } = axis ?? filtered ?? {};
  const isYear = field && !isTemporal(field) && (show === "yoy" || filtered?.filter.op === "eq");
  const period = own ?? (isYear ? { grain: "year" as const, count: 1 } : undefined);
  // 52 weeks back is a Monday too.
  const yearly: Step = own?.grain === "week" ? { grain: "week", count: 52 } : { grain: "year", count: 1 };
  const step = show === "yoy" ? yearly : period;
  if (!field || !step) throw badInput(msg("show-needs-time", { show }));
  const fiscalStart = axis ? (groups[axis.index]?.cut.fiscalStart ?? field.style?.fiscalStart) : filtered?.fiscalStart;
  return { field, step, grain: period?.grain ?? "month", fiscalStart };
}

function reads(expr: Expr, field: Field): boolean {
  return nodesOf(expr).some((node) => isSame(node, field));
}

/** A weekend is compared with a weekend, so a weekday moves only by a step within the week. */
function moved(expr: Expr, { field, step }: Pick<Shift, "field" | "step">): Expr {
  const keepsWeekday = addPeriods(0, step.grain, step.count) >= 7 * DAY;
  return rewrite(expr, (part) => {
    if (keepsWeekday && part.kind === "call" && part.fn === "isodow") return part;
    return isSame(part, field) ? shifted(field, step) : undefined;
  });
}

/** The coarsest of these grains whose periods of `date` each have one value of a column such as Year or Quarter. */
async function restatedGrain(
  label: Field,
  date: Field,
  grains: TimeGrain[],
  { population, context }: Evidence,
): Promise<TimeGrain | undefined> {
  const namesTime =
    namesYear(label.name) || namesPartOfYear(label.name) || /period|month|fiscal|月|期间/.test(spacedName(label.name));
  for (const grain of namesTime && isTemporal(date) ? grains : []) {
    const counted = summarise(
      population.rowsFor([], [notBlank(date)]),
      [periodOf(date, grain)],
      [call("count_distinct", label)],
    );
    const mixed = await lookUp(context, limit(where(counted, call("gt", counted.columns[1] as Column, 1)), 1));
    if (mixed.length === 0) return grain;
  }
  return undefined;
}

/** The date that a column of years restates, which tells how much of the last year the data covers. */
async function clockOf({ scope }: BoundPlan, year: Field, evidence: Evidence): Promise<Field | undefined> {
  for (const { name } of scope.base.columns.filter(isTemporal).slice(0, MOST_CLOCKS)) {
    const date = fieldOf(scope, name);
    if (date.kind === "column" && (await restatedGrain(year, date, ["month"], evidence))) return date;
  }
  return undefined;
}

async function movedFilter(filter: ResolvedFilter, shifts: Shift[], evidence: Evidence): Promise<ResolvedFilter> {
  const own = shifts.find(({ field }) => reads(filter.field, field));
  if (own) return { ...filter, test: moved(filter.test, own) };
  const [{ field, step }] = shifts as [Shift];
  const grain = await restatedGrain(filter.field, field, ["year", "quarter", "month"], evidence);
  if (!grain) return filter;
  const passing = summarise(evidence.population.rowsFor([[filter]]), [periodOf(field, grain)], []);
  return { ...filter, test: isIn(periodOf(shifted(field, step), grain), select(passing, passing.columns)) };
}

export function notLeapDay(time: Expr): Expr {
  return call("not", call("and", call("eq", call("month", time), 2), call("eq", call("day", time), 29)));
}

/** `keys` are the groups' expressions. */
export async function resolveEarlier(
  bound: BoundPlan,
  population: Population,
  keys: Expr[],
  show: Comparison,
  context: RunContext,
): Promise<Earlier> {
  const evidence = { population, context };
  const shift = shiftFor(bound, population, show);
  const { field, step, grain } = shift;
  const axis = axisOf(bound.groups);
  const clock = isTemporal(field) ? field : await clockOf(bound, field, evidence);
  const shifts = clock && clock !== field ? [shift, { ...shift, field: clock }] : [shift];

  const movedKeys: Earlier["keys"] = [];
  for (const [at, { field: key }] of bound.groups.entries()) {
    const own = shifts.find((one) => reads(key, one.field));
    const restates = !own && axis && (await restatedGrain(key, field, [grain], evidence));
    movedKeys.push(restates ? undefined : own ? moved(keys[at] as Expr, own) : keys[at]);
  }
  const clauses = await Promise.all(
    population.all.map((clause) => Promise.all(clause.map((one) => movedFilter(one, shifts, evidence)))),
  );

  // Where the data stops before the period does, the earlier one stops at the same point.
  const covered = clock && (await endOfData(clock, shift, context));
  const ends = population.all.flatMap(([only, other]) =>
    !other && isSame(only?.field, clock) ? (only?.span?.end ?? []) : [],
  );
  const cut =
    clock && covered && (covered.unfinished || !axis) && Math.min(...ends) > covered.end ? covered : undefined;
  const within = cut && clock ? [call("lt", shifted(clock, step), literal(cellOfTime(cut.end), clock.type))] : [];
  const skipsLeapDay = step.grain === "year" && !!axis && ["day", "hour"].includes(grain);
  const isUntouched = clauses.flat().every((one, at) => one === population.all.flat()[at]);
  const reusable =
    axis && !cut && isUntouched && movedKeys.every((key, at) => at === axis.index || !key || key === keys[at]);
  return {
    step,
    skipsLeapDay,
    keys: movedKeys,
    rows: reusable
      ? undefined
      : population.rowsFor(clauses, [notBlank(field), ...within, ...(skipsLeapDay ? [notLeapDay(field)] : [])]),
    notes: cut?.unfinished ? [msg("compared-to-date", { lastDay: dateOfTime(cut.end - 1) })] : [],
  };
}
