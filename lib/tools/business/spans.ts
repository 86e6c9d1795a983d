import { z } from "zod";
import { unique } from "@/lib/base/lists";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { rowFacts } from "@/lib/datasets/row-facts";
import { describeFilters } from "@/lib/plan/describe";
import { inFormula as q } from "@/lib/plan/formula";
import { DAY, timeOf } from "@/lib/plan/periods";
import { type Filter, type Measure, measureSchema, type Plan } from "@/lib/plan/plan";
import { spacedName } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { SPAN_FIGURES } from "@/lib/present/messages/business/spans";
import { cellWording } from "@/lib/present/result-roles";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { profileOf, requireTime } from "@/lib/query/bind/field";
import { findTable } from "@/lib/query/bind/names";
import { fieldOf } from "@/lib/query/bind/scope";
import type { Computed } from "@/lib/results/result";
import { type AnalysisContext, defineAnalysis, withHeadings } from "./analysis";
import {
  BREAKDOWN_ARGUMENTS,
  breakdownInput,
  columnFor,
  comparison,
  figuresIn,
  nameInput,
  notesKept,
  ownNames,
  rankedBy,
  tableFor,
} from "./breakdown";
import {
  calendarNames,
  calendarSteps,
  daysCovered,
  historyStep,
  historyWording,
  RECENT,
  TIME_ARGUMENTS,
  timeInput,
} from "./over-time";
import { reviewSpans } from "./reviews";
import { spanKind, spansAsking } from "./spans-asking";

const SHOWN = ["active", "joiners", "leavers", "flow", "attrition", "tenure", "leaver_tenure", "early_exit"] as const;
const DAYS_IN = { year: 365.25, month: 365.25 / 12, day: 1 };
const FIRST_MONTHS = 12;
const ABOUT_ENDING = /reason|type|status|state|active|原因|类型|状态|在职/;

const input = z.strictObject({
  show: z.enum(SHOWN).optional(),
  ...timeInput,
  ...breakdownInput,
  start: nameInput,
  end: nameInput,
  /** In place of the count of the active, the joiners or the leavers. */
  measure: measureSchema.optional(),
  /** The rows themselves. */
  list: z.boolean().optional(),
  /** For tenure. */
  unit: z.enum(["year", "month", "day"]).optional(),
  median: z.boolean().optional(),
  bands: z.array(z.number().positive()).max(20).optional(),
  /** For `early_exit`: how soon is early. */
  months: z.number().int().positive().max(600).optional(),
});

type SpanArgs = z.infer<typeof input>;
/** `ofLeavers` are the columns that say how a span ended, such as a reason for leaving. */
type Settled = SpanArgs &
  Required<Pick<SpanArgs, "show" | "table" | "start" | "end">> & { found?: { ofLeavers: string[] } };

function settle(args: SpanArgs, schema: DatasetSchema): Settled {
  const table = tableFor(schema, args.table, ({ name }) => rowFacts(schema, name).spans[0]);
  const { spans } = rowFacts(schema, table.name);
  const span = spans.find(({ start, end }) => start === args.start || end === args.end) ?? spans[0];
  const [start, end] = [
    columnFor(table, "start", args.start, span?.start),
    columnFor(table, "end", args.end, span?.end),
  ];
  const scope = bindScope({ ...schema, within: undefined }, { table: table.name });
  for (const column of [start, end]) requireTime(fieldOf(scope, column), "spans");
  const { show = "active", grain, bands } = args;
  const yearly = show === "attrition" && (!grain || grain === "month");
  const usual = args.to || schema.within?.period ? undefined : yearly ? "last_12_months" : RECENT[grain ?? ""];
  const lasts = show.endsWith("tenure");
  return {
    ...args,
    ...{ table: table.name, start, end, show, period: args.period ?? usual },
    ...(!["active", "joiners", "leavers"].includes(show) && { measure: undefined, list: undefined }),
    unit: lasts ? (args.unit ?? (spanKind(schema, table.name) === "cases" ? "day" : "year")) : undefined,
    median: lasts ? (args.median ?? false) : undefined,
    bands: lasts && bands?.[0] ? unique(bands).sort((a, b) => a - b) : undefined,
    months: show === "early_exit" ? (args.months ?? FIRST_MONTHS) : undefined,
  };
}

/** A default filter that keeps only current rows would leave no past to count. */
function hidesLeavers({ meanings }: DatasetSchema, { table, end }: Settled): boolean {
  const columns = meanings.defaultFilters.flatMap((one) => (one.table === table ? one.filters : []));
  return columns.some(({ column }) => column === end || /status|active|状态|在职/.test(spacedName(column)));
}

/** Voluntary attrition is of all staff, so what only leavers have must not narrow the headcount. */
async function look(settled: Settled, { ask }: AnalysisContext): Promise<Settled> {
  const { table, end, show, filters = [], groupBy = [] } = settled;
  const columns = unique([...filters, ...groupBy].map(({ column }) => column));
  if (!columns[0] || !["attrition", "flow", "early_exit"].includes(show)) return settled;
  const { rows } = await ask({
    table,
    allRows: true,
    calculated: [{ name: `${end} open`, formula: `coalesce(year(${q(end)}), 9999) >= 2999` }],
    filters: [{ column: `${end} open`, op: "eq", value: true }],
    measures: [{ fn: "count" }, ...columns.map((column) => ({ fn: "count_distinct" as const, column }))],
  });
  const [open, ...values] = (rows[0] ?? []).map(Number);
  const ofLeavers = columns.filter(
    (column, at) => (open && values[at] === 0) || (Number(values[at]) <= 1 && ABOUT_ENDING.test(spacedName(column))),
  );
  return { ...settled, found: { ofLeavers } };
}

function namesOf(schema: DatasetSchema) {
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
function figuresOf(settled: Settled, n: Names, ending: Filter[]): Figures {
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

function plan(settled: Settled, schema: DatasetSchema): Plan {
  const { table, start, end, show, grain, bands, filters = [], groupBy = [], found } = settled;
  const n = namesOf(schema);
  const ending = filters.filter(({ column }) => found?.ofLeavers.includes(column));
  const { lead, calculated = [], ...figures } = figuresOf(settled, n, ending);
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

async function present(computed: Computed, settled: Settled, context: AnalysisContext): Promise<Partial<Computed>> {
  const { schema, dataset } = context;
  const { table, start, end, show, grain, measure, unit, median, months, bands, groupBy = [] } = settled;
  const n = namesOf(schema);
  const kind = spanKind(schema, table);
  const label = (figure: (typeof SPAN_FIGURES)[number]): Message =>
    msg("span-figure", { figure, kind, unit, median, months });
  const headings = Object.fromEntries(SPAN_FIGURES.map((figure) => [n[figure], label(figure)]));
  const periods = grain ? { [n.period]: msg("period-heading", { grain }) } : {};
  const shares = { [`share_${n.active}`]: msg("share-heading"), [`share_${n.leavers}`]: msg("share-heading") };
  const columns = withHeadings(computed.columns, {
    ...headings,
    ...shares,
    ...periods,
    [n.band]: msg("span-band", { kind, unit }),
  }).map(
    // Headcounts of different days make no total.
    (column) =>
      grain && [n.active, n.opening, n.closing].includes(column.name) ? { ...column, fn: "formula" } : column,
  );
  const grouped = Boolean(grain || groupBy[0] || bands || settled.list);
  const [{ from, to, notes }, whole] = await Promise.all([
    daysCovered(context, table, [start, end], settled),
    grouped
      ? context.ask(plan({ ...settled, grain: undefined, groupBy: [], bands: undefined, list: false }, schema))
      : computed,
  ]);
  if (!from || !to) return { columns, rows: [], rowCount: 0, summary: [msg("says-no-days")], notes, chart: null };

  const { lead } = figuresOf(settled, n, []);
  const own = columns.filter(
    (column) => column.measure === 0 && column.derived !== "matching" && column.derived !== "total",
  );
  const drawn = measure ? own.slice(0, 1).map(({ name }) => name) : lead.map((figure) => n[figure]);
  const wish =
    show === "flow"
      ? { kind: "bar" as const, stacked: false }
      : show === "attrition" || bands
        ? { kind: grain ? ("line" as const) : ("bar" as const) }
        : {};
  const called = lead[0] && msg("span-counted", { figure: lead[0], kind, unit, median, months });
  const compared = comparison({ ...computed, columns }, drawn, wish, called);
  const figures = figuresIn(whole, n);
  const [ofAll] = whole.columns;
  const said = msg("says-spans", {
    ...{ show, kind, from, to, unit, median, months, figures },
    noun: rowFacts(schema, table).noun,
    current: !settled.period && !settled.to && !schema.within?.period,
    where: describeFilters(settled.filters),
    measure:
      measure && ofAll?.label ? { of: ofAll.label, value: cellWording(whole.rows[0]?.[0] ?? null, ofAll) } : undefined,
  });
  let summary = [said, ...compared.summary];
  if (show === "flow") summary = [said, ...comparison({ ...computed, columns }, [n.net]).summary.slice(0, 1)];
  // A trend opens with its latest figure anyway.
  if (show === "active" && grain && !groupBy[0] && !measure && computed.rowCount > 1 && !settled.list)
    summary = compared.summary;
  // A rate over several years is one that nobody quotes.
  if (show === "attrition" && grain && compared.summary[0] && timeOf(to) - timeOf(from) > 366 * DAY)
    summary = compared.summary;
  if (bands && !grain && !groupBy[0]) {
    const counts = computed.rows.map(([band, rows]) => ({ band: String(band), rows: Number(rows) }));
    summary = [msg("says-span-bands", { kind, unit, counts, where: describeFilters(settled.filters) }), said];
  }
  const undated = profileOf(dataset, { origin: { table, column: start } })?.blanks;
  return {
    ...compared,
    columns,
    summary,
    population: await historyWording(
      {
        table,
        filters: settled.filters?.filter(({ column }) => !settled.found?.ofLeavers.includes(column)),
        allRows: hidesLeavers(schema, settled),
      },
      context,
    ),
    notes: [
      msg("span-definition", { show, start, end, periodic: Boolean(grain) }),
      ...(settled.found?.ofLeavers.map((column) => msg("span-of-leavers", { column })) ?? []),
      ...(undated ? [msg("blanks-left-out", { column: start, rows: undated })] : []),
      ...(show === "active" && !grain && !settled.period ? [] : notes),
      ...notesKept(computed),
      ...compared.notes,
    ],
  };
}

export const spans = defineAnalysis({
  name: "spans",
  description:
    "Rows with a start and an end date (staff, subscriptions, tickets): headcount on a day or by period, joiners, leavers, attrition, tenure.",
  guide: `active: on the last day of period (2025-06-30, 2025), of each grain, or now. flow: joiners, leavers and net change. attrition: leavers over the mean of the opening and closing headcount; a filter on a reason for leaving narrows only the leavers. tenure is of the active and leaver_tenure of the period's leavers; bands are its edges. early_exit: the share of the period's joiners who left within months. For active, joiners or leavers, measure replaces the count and list gives the rows. Example: {"show":"attrition","period":"2024","groupBy":[{"column":"Department"}]}`,
  input,
  arguments: [
    {
      name: "show",
      type: "choice",
      label: { en: "Show", zh: "指标" },
      options: {
        active: { en: "Active", zh: "在册数量" },
        joiners: { en: "Joiners", zh: "新增" },
        leavers: { en: "Leavers", zh: "离开" },
        flow: { en: "Joiners and leavers", zh: "新增与离开" },
        attrition: { en: "Attrition", zh: "流失率" },
        tenure: { en: "Tenure of the active", zh: "在册时长" },
        leaver_tenure: { en: "Tenure of leavers", zh: "离开时的时长" },
        early_exit: { en: "Early exits", zh: "早期流失" },
      },
    },
    { name: "measure", type: "measure", label: { en: "Measure", zh: "度量" }, optional: true },
    ...TIME_ARGUMENTS,
    ...BREAKDOWN_ARGUMENTS,
    {
      name: "unit",
      type: "choice",
      label: { en: "Tenure in", zh: "时长单位" },
      optional: true,
      options: { year: { en: "years", zh: "年" }, month: { en: "months", zh: "月" }, day: { en: "days", zh: "天" } },
    },
    {
      name: "median",
      type: "choice",
      label: { en: "Typical tenure", zh: "时长的代表值" },
      optional: true,
      options: { false: { en: "mean", zh: "平均值" }, true: { en: "median", zh: "中位数" } },
    },
    { name: "bands", type: "numbers", label: { en: "Tenure bands at", zh: "时长分段点" }, optional: true },
    { name: "months", type: "count", label: { en: "Early: within months", zh: "早期：几个月内" }, optional: true },
    { name: "start", type: "timeColumn", label: { en: "Starts", zh: "开始" } },
    { name: "end", type: "timeColumn", label: { en: "Ends", zh: "结束" } },
  ],
  fits: (schema) => schema.tables.some(({ name }) => rowFacts(schema, name).spans[0]),
  settle,
  look,
  plan,
  present,
  review: reviewSpans,
  asking: spansAsking,
});
