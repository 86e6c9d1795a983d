import type { DatasetSchema } from "@/lib/datasets/dataset";
import { inFormula as q } from "@/lib/plan/formula";
import type { Filter, Measure, Plan } from "@/lib/plan/plan";
import { SPAN_FIGURES } from "@/lib/present/messages/business/spans";
import { findTable } from "@/lib/query/bind/names";
import { rankedBy } from "../breakdown";
import { calendarNames, calendarSteps, historyStep } from "../over-time";
import { ownNames } from "../step-names";
import { hidesLeavers, type Settled } from "./settle";

const DAYS_IN = { year: 365.25, month: 365.25 / 12, day: 1 };
export function namesOf(schema: DatasetSchema) {
  return {
    ...calendarNames(schema),
    ...ownNames(schema, "atStart", "atEnd", "began", "ended", "lasted", "band", "known", "knownUntil", "endedEarly"),
    ...ownNames(schema, ...SPAN_FIGURES),
  };
}

type Names = Record<keyof ReturnType<typeof namesOf>, string>;

type Figures = Pick<Plan, "calculated" | "measures" | "filters" | "having"> & { lead: (typeof SPAN_FIGURES)[number][] };

const is = (column: string): Filter => ({ column, op: "eq", value: true });

function bandFormula(length: string, edges: number[]): string {
  const branches = edges.map((edge, at) => `when ${length} < ${edge} then '${at ? `${edges[at - 1]}–` : "< "}${edge}'`);
  return `case ${branches.join(" ")} else '${edges.at(-1)}+' end`;
}

function tenureFigures({ show, start, end, unit = "year", median, bands }: Settled, n: Names): Figures {
  const days =
    show === "tenure" ? `(${q(n.lastDay)} - date(${q(start)}))` : `(epoch(${q(end)}) - epoch(${q(start)})) / 86400`;
  const length: Measure = { fn: median ? "median" : "avg", column: n.lasted, as: n.tenure };
  const counted = show === "tenure" ? "active" : "leavers";
  const count: Measure = { fn: "count", as: n[counted] };
  return {
    calculated: [
      { name: n.lasted, formula: `${days} / ${DAYS_IN[unit]}`, format: "plain" },
      ...(bands ? [{ name: n.band, formula: bandFormula(q(n.lasted), bands) }] : []),
    ],
    filters: [is(show === "tenure" ? n.atEnd : n.ended)],
    measures: bands ? [{ ...count, show: "share" }, length] : [length, count],
    lead: [bands ? counted : "tenure"],
  };
}

/** `ending` are the filters that only narrow who counts as a leaver. */
export function figuresFor(settled: Settled, n: Names, ending: Filter[]): Figures {
  const { show, measure, list, start, end, months, found, groupBy = [] } = settled;
  const count = (as: string, ...filters: Filter[]): Measure => ({ fn: "count", filters, as });
  const [opening, closing] = [count(n.opening, is(n.atStart)), count(n.closing, is(n.atEnd))];
  const [joiners, leavers] = [count(n.joiners, is(n.began)), count(n.leavers, is(n.ended), ...ending)];
  if (show === "active" || show === "joiners" || show === "leavers") {
    const state = is({ active: n.atEnd, joiners: n.began, leavers: n.ended }[show]);
    if (list) return { filters: [state], lead: [] };
    if (measure) return { filters: [state], measures: [measure], lead: [] };
    // With no groups, a period in which nobody came or went still has its row.
    return groupBy[0]
      ? { filters: [state], measures: [{ fn: "count", as: n[show] }], lead: [show] }
      : { measures: [count(n[show], state)], lead: [show] };
  }
  if (show === "flow") {
    const net: Measure = { fn: "formula", formula: `${q(n.joiners)} - ${q(n.leavers)}`, as: n.net };
    const measures = found?.ofLeavers[0] ? [joiners, leavers] : [opening, joiners, leavers, net, closing];
    return { measures, lead: ["joiners", "leavers"] };
  }
  if (show === "early_exit") {
    const due = `date_add('month', ${months}, date(${q(start)}))`;
    return {
      calculated: [
        { name: n.endedEarly, formula: `coalesce(date(${q(end)}) < ${due}, false)` },
        { name: n.known, formula: `${due} <= ${q(n.knownUntil)}` },
      ],
      filters: [is(n.began), is(n.known)],
      measures: [{ fn: "rate", filters: [is(n.endedEarly), ...ending], as: n.early }],
      lead: ["early"],
    };
  }
  if (show !== "attrition") return tenureFigures(settled, n);
  const rate = (heads: string): Measure => ({
    fn: "formula",
    formula: `2 * ${q(n.leavers)} / (${heads})`,
    format: "percent",
    as: n.attrition,
  });
  const others = groupBy.map(({ column }) => column).filter((column) => !found?.ofLeavers.includes(column));
  if (others.length === groupBy.length)
    return { measures: [opening, leavers, closing, rate(`${q(n.opening)} + ${q(n.closing)}`)], lead: ["attrition"] };
  const within = [...(settled.grain ? [n.period] : []), ...others].map(q).join(", ");
  const heads = `sum(count_if(${q(n.atStart)}) + count_if(${q(n.atEnd)})) over (${within && `partition by ${within}`})`;
  return { measures: [leavers, rate(heads)], having: [{ measure: 0, op: "gt", value: 0 }], lead: ["attrition"] };
}

export function plan(settled: Settled, schema: DatasetSchema): Plan {
  const { table, start, end, show, grain, bands, filters = [], groupBy = [], found } = settled;
  const n = namesOf(schema);
  const ending = filters.filter(({ column }) => found?.ofLeavers.includes(column));
  const { lead, calculated = [], ...figures } = figuresFor(settled, n, ending);
  const [first, last] = [q(n.firstDay), q(n.lastDay)];
  const [began, ended] = [`date(${q(start)})`, `coalesce(date(${q(end)}), cast('9999-12-31' as date))`];
  const known = {
    name: n.known,
    table: n.days,
    history: true,
    measures: [{ fn: "max" as const, column: "day", as: n.knownUntil }],
  };
  const leading = Math.max(0, figures.measures?.findIndex(({ as }) => as === n[lead[0] ?? "active"]) ?? 0);
  const keys = [...(grain ? [{ column: n.period }] : []), ...groupBy];
  let shape: Plan = { groupBy: keys, ...rankedBy(schema, settled, leading) };
  if (bands)
    shape = {
      groupBy: [...keys, { column: n.band }],
      sort: [...keys.map(({ column }) => ({ column })), { measure: 1 }],
    };
  if (settled.list) {
    const select = [...(grain ? [n.period] : []), ...findTable(schema, table).columns.map(({ name }) => name)];
    shape = { select, sort: [{ column: show === "leavers" ? end : start }] };
  }
  return {
    steps: [
      ...calendarSteps(schema, table, [start, end], settled),
      ...(show === "early_exit" ? [known] : []),
      {
        ...historyStep(schema, { ...settled, filters: filters.filter((one) => !ending.includes(one)) }),
        allRows: hidesLeavers(schema, settled) || undefined,
      },
    ],
    table: n.periods,
    join: [
      {
        table: n.history,
        kind: groupBy[0] ? "inner" : "left",
        on: [
          { left: n.lastDay, op: "gte", right: began },
          { left: n.firstDay, op: "lte", right: ended },
        ],
      },
      ...(show === "early_exit" ? [{ table: n.known }] : []),
    ],
    calculated: [
      { name: n.atStart, formula: `${began} < ${first}` },
      { name: n.began, formula: `${began} >= ${first}` },
      { name: n.ended, formula: `${ended} <= ${last}` },
      { name: n.atEnd, formula: `${began} <= ${last} and ${ended} > ${last}` },
      ...calculated,
    ],
    ...figures,
    ...shape,
  };
}
