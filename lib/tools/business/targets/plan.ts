import { badInput, needsChoice } from "@/lib/base/errors";
import { unique } from "@/lib/base/lists";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { fromClauses, toClauses, valuesOf } from "@/lib/plan/edits";
import { inFormula } from "@/lib/plan/formula";
import { cellOfTime, DAY, isTimeGrain, parseSymbolicPeriod, periodAround, timeOf } from "@/lib/plan/periods";
import type { Filter, Group, Measure, Plan, PlanStep } from "@/lib/plan/plan";
import { namesYear } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { findTable } from "@/lib/query/bind/names";
import { edgesOf, picksWithin, startsPeriod } from "@/lib/query/whole-periods";
import { formula } from "../breakdown";
import { namesCalendar } from "../columns";
import { isDated, isFiner, periodStart, targetDay } from "./periods";
import { rowsOfSide, yardstickOf } from "./scenarios";
import { type Comparison, isCeiling, sharedOf, TOOL } from "./sides";

/** Rows that have an actual and a target side by side, with the names of those two. */
export type Lines = { rows: Plan; actual: string; target: string };

const MOST_KEYS = 5;
const DUE = "is due";
const [ACTUAL, TARGET] = ["actual amount", "target amount"];
const isDue: Filter = { column: DUE, op: "eq", value: true };

const filledIn = (column: string, periods: string[]): string =>
  `count(${inFormula(column)}) over (partition by ${periods.join(", ")}) > 0`;

/** Where periods have only names: a formula for whether a row's has a target and, but for what is left, actuals too. */
function dueWithin({ view }: Comparison, actual: string, target: string, periods: string[]): string | undefined {
  if (!periods[0]) return undefined;
  const booked = `count_if(${inFormula(actual)} <> 0) over (partition by ${periods.join(", ")}) > 0`;
  return filledIn(target, periods) + (view === "left" ? "" : ` and ${booked}`);
}

/** The same by dates. A period in which nothing happened still counts, if it lies among those that the actuals cover. */
function dueOn({ view, found }: Comparison, target: string, period: string, start = period): string {
  const edge = (end = "2000-01-01"): string => periodStart(`cast('${end}' as date)`, found);
  const covered = view === "left" ? "" : ` and ${start} between ${edge(found?.first)} and ${edge(found?.last)}`;
  return filledIn(target, [period]) + covered;
}

/** What is left is that of the year of the latest actuals, unless a period is named. */
function usualYear({ view, time, filters = [], found }: Comparison, { within, meanings }: DatasetSchema): Filter[] {
  if (view !== "left" || !time || !found?.last || within?.period || filters.some(({ column }) => column === time))
    return [];
  const opens = found.grain === "year" ? Number(found.shift) + 1 : meanings.fiscalYearStart;
  const { start, end } = periodAround(timeOf(found.last), "year", opens);
  return [{ column: time, op: "between", values: [cellOfTime(start), cellOfTime(end - DAY)] }];
}

function inOneTable(settled: Comparison, schema: DatasetSchema): Lines {
  const { table, actual, target, time, filters = [], found } = settled;
  const calendar = findTable(schema, table).columns.filter(({ name }) => namesCalendar(name));
  const day = time && inFormula(time);
  const due = day
    ? dueOn(settled, target, periodStart(day), periodStart(day, found))
    : dueWithin(
        settled,
        actual,
        target,
        calendar.map(({ name }) => inFormula(name)),
      );
  const factor = found?.factor ?? 1;
  const calculated = [
    ...(due ? [{ name: DUE, formula: due }] : []),
    ...(factor === 1 ? [] : [{ name: TARGET, formula: `${inFormula(target)} * ${factor}` }]),
  ];
  const year = usualYear(settled, schema);
  const rows = { table, calculated, filters: [...filters, ...year, ...(due ? [isDue] : [])] };
  return { rows, actual, target: factor === 1 ? target : TARGET };
}

/** Targets that are not set by a column say nothing of its values, so the comparison is offered without it. */
function withoutColumn({ found: _found, ...call }: Comparison, column: string): Error {
  const others = <T extends { column: string }>(parts?: T[]): T[] | undefined =>
    parts?.filter((one) => one.column !== column);
  const args = { ...call, groupBy: others(call.groupBy), filters: others(call.filters) };
  const options = [{ label: msg("target-without", { column }), calls: [{ tool: TOOL, args }] }];
  const prompt =
    call.table === call.targetTable
      ? msg("target-not-set-by", { column, budget: yardstickOf(call) })
      : msg("column-on-one-side", { column, table: call.targetTable });
  return needsChoice({ prompt, options });
}

/** A target is for its whole period, so no filter or board may take a part of one. */
function requireWholePeriods(
  { time = "", filters = [], found }: Comparison,
  { within, meanings }: DatasetSchema,
): void {
  if (!found?.grain || !found.last) return;
  const kept = { grain: found.grain, shift: found.shift };
  const last = timeOf(found.last);
  const own = filters.filter(({ column }) => column === time);
  const board: Filter[] =
    within?.period && own.every(({ part }) => part) ? [{ column: time, op: "period", value: within.period }] : [];
  const opens = kept.grain === "week" ? undefined : (kept.shift ?? 0) + 1;
  const latest = periodAround(last, kept.grain, opens).end - DAY;
  // A week goes with the month that it starts in, and past the last actuals there is nothing to cut off.
  const isWhole = (edge: number): boolean =>
    startsPeriod(edge, kept) || edge > last || (kept.grain === "week" && startsPeriod(edge, { grain: "month" }));
  for (const filter of [...own, ...board]) {
    const edges = edgesOf(filter, meanings.fiscalYearStart, latest);
    // "The last 7 days" would be counted back from the start of the latest period.
    const isFine = valuesOf(filter).some((value) => {
      const { step } = parseSymbolicPeriod(String(value))?.(latest) ?? {};
      return step && isFiner(step.grain, kept.grain) && !startsPeriod(Math.min(...edges), kept);
    });
    if (isFine || picksWithin(filter, kept) || !edges.every(isWhole))
      throw badInput(msg("target-part-of-period", { grain: kept.grain }));
  }
}

/** As many of the shared columns as a step can be grouped by beside its period, with first those that it needs. */
function keysOf({ groupBy = [] }: Comparison, shared: Map<string, string>): string[] {
  const all = [...shared.keys()];
  const needed = all.filter((name) => namesCalendar(name) || groupBy.some(({ column }) => column === name));
  return all.length > MOST_KEYS ? unique([...needed, ...all]).slice(0, MOST_KEYS) : all;
}

/**
 * Each side is summed to the columns and periods that they share, and then the two are joined. A period is picked
 * only after that, so that it takes in the same days of both.
 */
function summedApart(settled: Comparison, schema: DatasetSchema): Lines {
  const { table, actual, targetTable, target, time, targetBy, filters = [], groupBy = [], found } = settled;
  const shared = found?.shared ? new Map(found.shared.map((name) => [name, name])) : sharedOf(schema, settled);
  const period = isDated(settled, schema) ? time : undefined;
  const lacking = [
    ...groupBy.filter(({ column }) => column !== period),
    ...filters.filter(({ column }) => column !== time),
  ].find(({ column }) => !shared.has(column));
  if (lacking) throw withoutColumn(settled, lacking.column);
  requireWholePeriods(settled, schema);
  const clauses = toClauses(filters);
  const onTime = clauses.filter((clause) => clause.some(({ column }) => column === time));
  const onBoth = clauses.filter((clause) => !onTime.includes(clause));
  const keys = [...keysOf(settled, shared), ...(period ? [period] : [])];
  const summed = (name: string, column: string, as: string, step: Omit<PlanStep, "name">): PlanStep => ({
    name,
    history: !!period,
    groupBy: keys.map((key) => ({ column: key })),
    measures: [{ fn: "sum", column, as }],
    ...step,
  });
  const starts = (day = ""): Plan["calculated"] => (period ? [{ name: period, formula: periodStart(day, found) }] : []);
  const year = found?.last ? Number.parseInt(found.last, 10) : undefined;
  const day = table === targetTable ? inFormula(time ?? "") : targetDay(findTable(schema, targetTable), year)?.formula;
  const renamed = [...shared].flatMap(([name, theirs]) =>
    name === theirs ? [] : { name, formula: inFormula(theirs) },
  );
  const scaled =
    !found || found.factor === 1 ? [] : [{ name: target, formula: `${inFormula(target)} * ${found.factor}` }];
  const actuals = summed("summed actuals", actual, ACTUAL, {
    table,
    calculated: starts(inFormula(time ?? "")),
    filters: [...(period ? fromClauses(onBoth) : filters), ...rowsOfSide(settled, "actual")],
  });
  const written = {
    table: targetTable,
    calculated: [...renamed, ...scaled, ...(starts(day) ?? [])],
    filters: [...fromClauses(onBoth), ...rowsOfSide(settled, "target")],
  };
  const once: PlanStep | undefined = targetBy && {
    name: "each target once",
    history: !!period,
    ...written,
    select: unique([...targetBy, ...keys, target]),
    distinct: true,
  };
  const targets = summed("summed targets", target, TARGET, once ? { table: once.name } : written);
  const due = period
    ? dueOn(settled, TARGET, inFormula(period))
    : dueWithin(settled, ACTUAL, TARGET, keys.filter(namesCalendar).map(inFormula));
  const lines: PlanStep = {
    name: "actuals and targets",
    history: !!period,
    table: actuals.name,
    join: [
      { table: targets.name, kind: keys[0] ? "full" : "inner", on: keys.map((key) => ({ left: key, right: key })) },
    ],
    ...(due && { calculated: [{ name: DUE, formula: due }], filters: [isDue] }),
    select: [...keys, ACTUAL, TARGET],
  };
  const during = period ? [...fromClauses(onTime), ...usualYear(settled, schema)] : [];
  return {
    rows: { steps: [actuals, ...(once ? [once] : []), targets, lines], table: lines.name, filters: during },
    actual: ACTUAL,
    target: TARGET,
  };
}

export function linesOf(settled: Comparison, schema: DatasetSchema): Lines {
  return (settled.table === settled.targetTable && !settled.found?.shared ? inOneTable : summedApart)(settled, schema);
}

export const isPeriod = ({ time }: Comparison, { column }: Group): boolean => column === time || namesCalendar(column);

/** The call's groups, in periods no shorter than the targets'. Running totals and counts of periods need some. */
export function groupsFor(settled: Comparison, schema: DatasetSchema): Group[] {
  const { groupBy = [], time, view, found, table } = settled;
  const calendar = findTable(schema, table).columns.filter(({ name }) => namesCalendar(name));
  const needed = (view === "cumulative" || view === "periods_met") && !groupBy.some((one) => isPeriod(settled, one));
  const added = !needed ? [] : time ? [time] : calendar.map(({ name }) => name);
  if (needed && !added[0]) throw badInput(msg("show-needs-time", { show: view }));
  return [...groupBy, ...added.map((column): Group => ({ column }))].map((group) => {
    const { grain = "month", shift } = found ?? {};
    if (group.column !== time) return group;
    const finer =
      !group.grain ||
      group.grain === "weekday" ||
      group.grain === "hour_of_day" ||
      (isTimeGrain(group.grain) && !isFiner(grain, group.grain));
    return found && finer ? { column: time, grain: shift ? undefined : grain } : group;
  });
}

export function figuresFor({ view }: Comparison, { actual, target }: Lines): Measure[] {
  return [
    { fn: "sum", column: actual, as: "actual" },
    { fn: "sum", column: target, as: "target" },
    view === "left"
      ? formula("left", 'coalesce("target", 0) - coalesce("actual", 0)')
      : formula("variance", 'coalesce("actual", 0) - coalesce("target", 0)'),
    // Against a planned loss, a smaller loss is more than was asked.
    formula("attainment", '1 + (coalesce("actual", 0) - "target") / abs("target")', "percent"),
  ];
}

const OPS = { over: "gt", under: "lt", met: "gte", within: "lte" } as const;
const SIGNS = { over: ">", under: "<", met: ">=", within: "<=" };

export const standardOf = (settled: Comparison): keyof typeof OPS =>
  settled.only ?? (isCeiling(settled) ? "within" : "met");

function running(settled: Comparison, lines: Lines, groupBy: Group[]): Plan {
  const yearsFirst = groupBy.toSorted((a, b) => Number(namesYear(b.column)) - Number(namesYear(a.column)));
  const [periods, others] = [true, false].map((wanted) =>
    unique(yearsFirst.filter((one) => isPeriod(settled, one) === wanted).map(({ column }) => inFormula(column))).join(
      ", ",
    ),
  );
  const over = `over (${others && `partition by ${others} `}order by ${periods} rows between unbounded preceding and current row)`;
  const soFar = (as: string, column: string): Measure => formula(as, `sum(sum(${inFormula(column)})) ${over}`);
  const measures = [
    soFar("actual", lines.actual),
    soFar("target", lines.target),
    ...figuresFor(settled, lines).slice(2),
  ];
  return { ...lines.rows, groupBy, measures };
}

function periodsMet(settled: Comparison, lines: Lines, groupBy: Group[]): Plan {
  const { steps = [], ...rows } = lines.rows;
  const periods = { name: "each period", ...rows, groupBy, measures: figuresFor(settled, lines) };
  const lowest = settled.order === "lowest_pct" || settled.order === "most_under";
  return {
    steps: [...steps, periods],
    table: periods.name,
    filters: [{ column: "target", op: "not_blank" }],
    groupBy: groupBy.filter((one) => !isPeriod(settled, one)),
    measures: [formula("met", `count_if("variance" ${SIGNS[standardOf(settled)]} 0)`), { fn: "count", as: "periods" }],
    sort: [{ measure: 0, desc: !lowest }],
    limit: settled.limit,
  };
}

export function targetPlan(settled: Comparison, schema: DatasetSchema): Plan {
  const { view, only, limit, order = limit ? "highest_pct" : undefined } = settled;
  const [lines, groupBy] = [linesOf(settled, schema), groupsFor(settled, schema)];
  if (view === "periods_met") return periodsMet(settled, lines, groupBy);
  const measures = figuresFor(settled, lines);
  if (!groupBy[0]) {
    const verdict = formula("verdict", `coalesce("actual", 0) ${SIGNS[standardOf(settled)]} "target"`);
    return { ...lines.rows, measures: view === "left" ? measures : [...measures, verdict] };
  }
  const against = view === "left" ? ({ gt: "lt", lt: "gt", gte: "lte", lte: "gte" } as const) : undefined;
  const passes = only && [{ measure: 2, op: against?.[OPS[only]] ?? OPS[only], value: 0 }];
  // Spending with no budget is over it, but sales with no target have not beaten one.
  const targeted =
    only && !isCeiling(settled) ? [{ measure: 1, op: "gt" as const, value: Number.MIN_SAFE_INTEGER }] : [];
  const ordered = groupBy.some((one) => isPeriod(settled, one))
    ? order
    : (order ?? (view === "left" ? "most_under" : only === "under" ? "lowest_pct" : "highest_pct"));
  const byAmount = ordered?.startsWith("most");
  return {
    ...(view === "cumulative" ? running(settled, lines, groupBy) : { ...lines.rows, groupBy, measures }),
    having: passes && [...passes, ...targeted],
    sort: ordered && [
      {
        measure: byAmount ? 2 : 3,
        desc: byAmount ? (ordered === "most_over") !== (view === "left") : ordered === "highest_pct",
      },
    ],
    limit,
  };
}
