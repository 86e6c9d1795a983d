import { z } from "zod";
import { best } from "@/lib/base/lists";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { describeFilters } from "@/lib/plan/describe";
import { inFormula as q } from "@/lib/plan/formula";
import { addPeriods, cellOfTime, parsePeriod, parseSymbolicPeriod, type Step } from "@/lib/plan/periods";
import type { Filter, Measure, Plan, PlanStep } from "@/lib/plan/plan";
import type { Bilingual } from "@/lib/present/locale";
import { type Message, msg } from "@/lib/present/messages";
import { CUSTOMER_FIGURES, RFM_SEGMENTS } from "@/lib/present/messages/business/customers";
import { cellWording } from "@/lib/present/result-roles";
import { nounIn } from "@/lib/present/things";
import type { Computed } from "@/lib/results/result";
import { type AnalysisContext, defineAnalysis, recordsOf, withHeadings } from "./analysis";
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
import { customerColumns, customersAsking } from "./customers-asking";
import {
  calendarNames,
  calendarSteps,
  daysCovered,
  historyStep,
  historyWording,
  periodFilters,
  TIME_ARGUMENTS,
  timeInput,
} from "./over-time";
import { reviewCustomers } from "./reviews";

const SHOWN = ["cohorts", "new", "kept", "lost", "repeat", "rfm"] as const;
const SCORES = 5;
/** A smaller cohort is often the best by chance. */
const TELLING_COHORT = 20;

const input = z.strictObject({
  show: z.enum(SHOWN).optional(),
  ...timeInput,
  ...breakdownInput,
  customer: nameInput,
  date: nameInput,
  order: nameInput,
  amount: nameInput,
  /** For cohorts: only this many periods later. */
  after: z.number().int().min(0).max(1000).optional(),
  /** For `new` and `lost`: the customers themselves. */
  list: z.boolean().optional(),
});

type Args = z.infer<typeof input>;
type Settled = Args & Required<Pick<Args, "show" | "table" | "customer" | "date">>;

/** The length of the one period that a call is about. */
function lengthOf({ period, to }: Args, { within, meanings }: DatasetSchema): Step | undefined {
  const text = period ?? within?.period ?? "";
  return to ? undefined : (parseSymbolicPeriod(text)?.(0) ?? parsePeriod(text, meanings.fiscalYearStart))?.step;
}

function settle(args: Args, schema: DatasetSchema): Settled {
  const table = tableFor(schema, args.table, (one) => customerColumns(schema, one.name));
  const found = customerColumns(schema, table.name, args.customer);
  const { show: asked = "new" } = args;
  const show = asked === "kept" ? "lost" : asked;
  const length = lengthOf(args, schema);
  const dated = Boolean(args.period ?? args.to ?? schema.within?.period);
  const single = length?.count === 1 && length.grain !== "hour" ? length.grain : undefined;
  const grains = {
    cohorts: args.after === undefined && single === "year" ? "quarter" : (single ?? "quarter"),
    new: dated || args.list ? undefined : "month",
    lost: length || (args.list && !dated) ? undefined : "year",
  } as const;
  const grain = show === "rfm" ? undefined : (args.grain ?? (show === "repeat" ? undefined : grains[show]));
  const recent = {
    new: args.list ? "latest_month" : grain === "month" ? "last_12_months" : undefined,
    lost: args.list ? "last_12_months" : undefined,
  };
  return {
    ...args,
    ...{ table: table.name, show: asked, grain },
    period: args.period ?? (!dated && (show === "new" || show === "lost") ? recent[show] : undefined),
    customer: columnFor(table, "customer", args.customer, found?.customer),
    date: columnFor(table, "date", args.date, found?.date),
    order: show === "repeat" || show === "rfm" ? (args.order ?? found?.order) : undefined,
    amount:
      show === "rfm"
        ? columnFor(table, "amount", args.amount, found?.amount)
        : show === "new"
          ? args.amount
          : undefined,
    list: asked === "new" || asked === "lost" ? args.list : undefined,
    after: show === "cohorts" ? args.after : undefined,
  };
}

const PARTS = [
  "firsts",
  "firstDate",
  "each",
  "members",
  "visits",
  "visitor",
  "visited",
  "now",
  "earlier",
  "isNew",
  "spent",
  "lastDate",
  "scored",
  "r",
  "f",
  "m",
] as const;
type Names = ReturnType<typeof calendarNames> &
  Record<(typeof PARTS)[number] | (typeof CUSTOMER_FIGURES)[number], string>;

function namesOf(schema: DatasetSchema): Names {
  return { ...calendarNames(schema), ...ownNames(schema, ...PARTS, ...CUSTOMER_FIGURES) };
}

const known = (column: string): Filter => ({ column, op: "not_blank" });
const some = (column: string): Filter => ({ column, op: "gt", value: 0 });
const none = (column: string): Filter => ({ column, op: "eq", value: 0 });
const count = (as: string, ...filters: Filter[]): Measure => ({ fn: "count", filters, as });
/** A step's groups, for what reads it. Its columns are cut already. */
const keysOf = ({ groupBy = [] }: Settled): { column: string }[] => groupBy.map(({ column }) => ({ column }));

/** No filter makes an old customer new, so this reads all rows. */
function firstsStep({ table, customer, date }: Settled, n: Names): PlanStep {
  return {
    name: n.firsts,
    table,
    unfiltered: true,
    groupBy: [{ column: customer }],
    measures: [{ fn: "min", column: date, as: n.firstDate }],
  };
}

function cohortsPlan(settled: Settled, schema: DatasetSchema, n: Names): Plan {
  const { table, customer, date, grain, after, filters = [], groupBy = [] } = settled;
  const periodOf = (column: string): string => `date_trunc('${grain}', ${q(column)})`;
  const first = [
    { left: customer, right: customer },
    { left: date, right: n.firstDate },
  ];
  return {
    steps: [
      firstsStep(settled, n),
      {
        name: n.members,
        table,
        join: [{ table: n.firsts, kind: "semi", on: first }],
        calculated: [{ name: n.cohort, formula: periodOf(date) }],
        filters: [...filters, ...periodFilters(date, settled)],
        groupBy: [{ column: customer }, { column: n.cohort }, ...groupBy],
        measures: [{ fn: "min", column: date, as: n.firstSeen }],
      },
      {
        name: n.visits,
        table,
        unfiltered: true,
        calculated: [
          { name: n.visitor, formula: q(customer) },
          { name: n.visited, formula: periodOf(date) },
        ],
        select: [n.visitor, n.visited],
        distinct: true,
      },
      ...calendarSteps(schema, table, [date], { grain }).map((step) => ({ ...step, history: true })),
    ],
    table: n.members,
    join: [
      { table: n.periods, kind: "inner", on: [{ left: n.cohort, op: "lte", right: n.period }] },
      {
        table: n.visits,
        on: [
          { left: customer, right: n.visitor },
          { left: n.period, right: n.visited },
        ],
      },
    ],
    calculated: [{ name: n.since, formula: `date_diff('${grain}', ${q(n.cohort)}, ${q(n.period)})` }],
    filters: after === undefined ? undefined : [{ column: n.since, op: "eq", value: after }],
    groupBy: [
      ...(groupBy[0] ? keysOf(settled) : [{ column: n.cohort }]),
      ...(after === undefined ? [{ column: n.since }] : []),
    ],
    measures: [{ fn: "rate", filters: [known(n.visitor)], as: n.retention }],
    chart: after === undefined && !groupBy[0] ? { kind: "cohort" } : undefined,
  };
}

/** Who is new, who came back and who stayed away: each customer in each period, beside the period before. */
function movementPlan(settled: Settled, schema: DatasetSchema, n: Names): Plan {
  const { table, show, customer, date, grain, amount, list, filters = [], groupBy = [] } = settled;
  const [day, first] = [`date(${q(date)})`, q(n.firstDay)];
  const back = grain ? { grain, count: 1 } : lengthOf(settled, schema);
  const from = show !== "new" && back ? `date_add('${back.grain}', ${-back.count}, ${first})` : n.firstDay;
  const periods = grain ? [{ column: n.period }] : [];
  const keys = [...periods, ...keysOf(settled)];
  const rowsWhere = (test: string, as: string): Measure => ({ fn: "formula", formula: `count_if(${test})`, as });
  const each: PlanStep = {
    name: n.each,
    table: n.periods,
    join: [
      {
        table: n.history,
        kind: "inner",
        on: [
          { left: from, op: "lte", right: day },
          { left: n.lastDay, op: "gte", right: day },
        ],
      },
      ...(show === "new" ? [{ table: n.firsts, on: [{ left: customer, right: customer }] }] : []),
    ],
    calculated: show === "new" ? [{ name: n.isNew, formula: `date(${q(n.firstDate)}) >= ${first}` }] : undefined,
    groupBy: [...periods, ...groupBy, { column: customer }, ...(show === "new" ? [{ column: n.isNew }] : [])],
    measures:
      show === "new"
        ? [
            { fn: "min", column: date, as: n.firstSeen },
            ...(amount ? [{ fn: "sum" as const, column: amount, as: n.spent }] : []),
          ]
        : [
            rowsWhere(`${day} < ${first}`, n.earlier),
            rowsWhere(`${day} >= ${first}`, n.now),
            { fn: "max", column: date, as: n.lastSeen },
          ],
  };
  const steps = [
    ...calendarSteps(schema, table, [date], settled),
    historyStep(schema, { ...settled, filters: [...filters, known(customer)] }),
    ...(show === "new" ? [firstsStep(settled, n)] : []),
    each,
  ];
  const select = [...keys.map(({ column }) => column), customer];
  if (show !== "new") {
    if (list)
      return {
        steps,
        filters: [none(n.now)],
        select: [...select, n.lastSeen],
        sort: [{ column: n.lastSeen, desc: true }],
      };
    const share = (part: string, as: string): Measure => ({
      fn: "formula",
      formula: `${q(part)} / ${q(n.before)}`,
      format: "percent",
      as,
    });
    const measures = [
      count(n.before),
      count(n.kept, some(n.now)),
      count(n.lost, none(n.now)),
      share(n.kept, n.retention),
      share(n.lost, n.churn),
    ];
    return {
      steps,
      filters: [some(n.earlier)],
      groupBy: keys,
      measures,
      ...rankedBy(schema, settled, measures.length - (show === "kept" ? 2 : 1)),
    };
  }
  const isNew = (value: boolean): Filter => ({ column: n.isNew, op: "eq", value });
  if (list) return { steps, filters: [isNew(true)], select: [...select, n.firstSeen], sort: [{ column: n.firstSeen }] };
  const spent = (as: string, value: boolean): Measure => ({
    fn: "formula",
    formula: `coalesce(sum(${q(n.spent)}), 0)`,
    filters: [isNew(value)],
    as,
  });
  const amounts = amount ? [spent(n.newAmount, true), spent(n.returningAmount, false)] : [];
  const share: Measure = {
    fn: "formula",
    format: "percent",
    as: n.newShare,
    formula: amount ? `${q(n.newAmount)} / sum(${q(n.spent)})` : `${q(n.new)} / count(*)`,
  };
  return {
    steps,
    groupBy: keys,
    measures: [...amounts, count(n.new, isNew(true)), count(n.returning, isNew(false)), share],
    ...rankedBy(schema, settled, 0),
  };
}

/** Each customer in the period, with the number of their orders or, where there are none, of the days they came. */
function buyersStep(settled: Settled, n: Names, measures: Measure[] = []): PlanStep {
  const { table, customer, date, order, grain, filters = [], groupBy = [] } = settled;
  return {
    name: n.each,
    table,
    calculated: grain && [{ name: n.period, formula: `date_trunc('${grain}', ${q(date)})` }],
    filters: [...filters, ...periodFilters(date, settled), known(customer)],
    groupBy: [...(grain ? [{ column: n.period }] : []), ...groupBy, { column: customer }],
    measures: [
      { fn: "max", column: date, as: n.lastSeen },
      order
        ? { fn: "count_distinct", column: order, as: n.orders }
        : { fn: "formula", formula: `count(distinct date(${q(date)}))`, as: n.orders },
      ...measures,
    ],
  };
}

function repeatPlan(settled: Settled, schema: DatasetSchema, n: Names): Plan {
  return {
    steps: [buyersStep(settled, n)],
    groupBy: [...(settled.grain ? [{ column: n.period }] : []), ...keysOf(settled)],
    measures: [{ fn: "rate", filters: [{ column: n.orders, op: "gt", value: 1 }], as: n.repeat }],
    ...rankedBy(schema, settled, 0),
  };
}

/** The segments are cells, so they are in the language of the data. A reader is shown their own. */
function segmentNames({ customer }: Settled): string[] {
  return RFM_SEGMENTS.map((names) => names[/\p{Script=Han}/u.test(customer) ? "zh" : "en"]);
}

function rfmPlan(settled: Settled, n: Names): Plan {
  // Customers who tie share the lower score, so that a single order never scores high for being usual.
  const score = (name: string, by: string) => ({
    name,
    formula: `floor((rank() over (order by ${by}) - 1) * ${SCORES} / count(*) over ()) + 1`,
  });
  const [r, worth] = [q(n.r), `${q(n.f)} + ${q(n.m)}`];
  const tests = [`${r} >= 4 and ${worth} >= 8`, `${r} >= 3 and ${worth} >= 6`, `${r} >= 3`, `${worth} >= 6`, "true"];
  const branches = segmentNames(settled).map((name, at) => `when ${tests[at]} then '${name}'`);
  return {
    steps: [
      buyersStep(settled, n, [{ fn: "sum", column: settled.amount, as: n.amount }]),
      {
        name: n.scored,
        table: n.each,
        filters: [known(n.lastSeen)],
        calculated: [
          { name: n.recency, formula: `date_diff('day', ${q(n.lastSeen)}, max(${q(n.lastSeen)}) over ())` },
          score(n.r, `date(${q(n.lastSeen)})`),
          score(n.f, q(n.orders)),
          score(n.m, `coalesce(${q(n.amount)}, 0)`),
          { name: n.segment, formula: `case ${branches.join(" ")} end` },
        ],
      },
    ],
    groupBy: [...keysOf(settled), { column: n.segment }],
    measures: [
      count(n.customers),
      { fn: "sum", column: n.amount, as: n.amount, show: "share" },
      { fn: "avg", column: n.recency, as: n.recency },
      { fn: "avg", column: n.orders, as: n.orders },
    ],
    sort: [...keysOf(settled), { measure: 1, desc: true }],
  };
}

function plan(settled: Settled, schema: DatasetSchema): Plan {
  const n = namesOf(schema);
  if (settled.show === "cohorts") return cohortsPlan(settled, schema, n);
  if (settled.show === "repeat") return repeatPlan(settled, schema, n);
  return settled.show === "rfm" ? rfmPlan(settled, n) : movementPlan(settled, schema, n);
}

type Told = Pick<Computed, "summary"> & Partial<Computed>;
type Terms = { noun?: string; where?: Message; from: string; to: string };

async function presentCohorts(
  computed: Computed,
  settled: Settled,
  n: Names,
  terms: Terms,
  { ask, schema }: AnalysisContext,
): Promise<Told> {
  const { grain = "month", after, groupBy = [] } = settled;
  const later = after ?? 1;
  const cohorts = recordsOf(after === undefined ? await ask(plan({ ...settled, after: later }, schema)) : computed);
  const total = (name: string): number => cohorts.reduce((sum, row) => sum + Number(row[name]), 0);
  const [key] = computed.columns;
  const [only, another] = cohorts;
  const telling = cohorts.filter((row) => Number(row.total) >= TELLING_COHORT && row.matching);
  const leader = telling[1] && best(telling, (row) => Number(row[n.retention]));
  const named = (row = only): Message | undefined => row && key && cellWording(row[key.name] ?? null, key);
  const said = msg("says-cohorts", {
    ...{ noun: terms.noun, where: terms.where, grain, later, back: total("matching"), members: total("total") },
    cohort: another || groupBy[0] ? undefined : named(),
    best: leader ? { name: named(leader), share: Number(leader[n.retention]) } : undefined,
  });
  const summary = [said];
  if (after !== undefined) return { ...comparison(computed, [n.retention]), summary };
  if (groupBy[0]) return { ...comparison(computed, [n.retention], { kind: "line", color: key?.name }), summary };
  const { chartData, columns, notes } = computed;
  return {
    summary,
    chart: cohorts[0] ? { kind: "cohort", x: n.since, color: n.cohort, y: [n.retention], size: "total" } : null,
    chartData: chartData && { ...chartData, columns },
    notes: notes.filter(({ code }) => code === "chart-shows-part"),
  };
}

function presentRfm(computed: Computed, settled: Settled, n: Names, terms: Terms): Told {
  const rows = recordsOf(computed);
  const segments = segmentNames(settled).map((name, at) => {
    const total = (column: string): number =>
      rows.reduce((sum, row) => sum + (row[n.segment] === name ? Number(row[column]) : 0), 0);
    return { name: RFM_SEGMENTS[at] as Bilingual, customers: total(n.customers), share: total(`share_${n.amount}`) };
  });
  const summary = [msg("says-rfm", { noun: terms.noun, where: terms.where, amount: String(settled.amount), segments })];
  const words = Object.fromEntries(segmentNames(settled).map((name, at) => [name, RFM_SEGMENTS[at] as Bilingual]));
  const columns = computed.columns.map((one) => (one.name === n.segment ? { ...one, words } : one));
  return { ...comparison({ ...computed, columns }, [n.customers], { kind: "bar" }), columns, summary };
}

/** The figures of the whole lead. Who is lost depends on a period's length, so there those of the last period do. */
async function presentFigures(
  computed: Computed,
  settled: Settled,
  n: Names,
  terms: Terms,
  context: AnalysisContext,
): Promise<Told> {
  const { show, grain, amount, list, groupBy = [] } = settled;
  const dated = Boolean(settled.period ?? settled.to ?? context.schema.within?.period);
  const lastOnly = grain && (show === "new" ? !dated : show !== "repeat");
  const overall = { ...settled, list: false, limit: undefined, groupBy: [], grain: lastOnly ? grain : undefined };
  const whole = grain || groupBy[0] || list ? await context.ask(plan(overall, context.schema)) : computed;
  const figures = figuresIn({ ...whole, rows: whole.rows.slice(-1) }, n);
  const from = lastOnly && whole.rows[0] ? String(whole.rows.at(-1)?.[0]) : terms.from;
  const back = grain ? { grain, count: 1 } : lengthOf(settled, context.schema);
  const money = whole.columns.find(({ name }) => name === n.newAmount);
  const said = msg("says-customers", {
    ...{ ...terms, from, show, figures, dated },
    since: back && cellOfTime(addPeriods(Date.parse(from), back.grain, -back.count)),
    amount: amount && money ? { of: amount, value: cellWording(figures.newAmount ?? 0, money) } : undefined,
  });
  if (list) return { summary: [said], chart: null };
  const drawn = {
    new: amount ? [n.newAmount, n.returningAmount] : [n.new, n.returning],
    lost: [n.churn],
    kept: [n.retention],
  };
  const wish = { kind: "bar", stacked: show === "new" || undefined } as const;
  const compared = comparison(
    computed,
    show === "new" || show === "lost" || show === "kept" ? drawn[show] : [n.repeat],
    wish,
  );
  return { ...compared, summary: [said, ...(computed.rowCount > 1 ? compared.summary : [])] };
}

async function present(given: Computed, settled: Settled, context: AnalysisContext): Promise<Partial<Computed>> {
  const { table, show, customer, date, order, amount, grain, filters } = settled;
  const n = namesOf(context.schema);
  const noun = nounIn(customer);
  const label = (figure: (typeof CUSTOMER_FIGURES)[number]): Message =>
    msg("customer-figure", { figure, noun, grain, amount });
  const columns = withHeadings(given.columns, {
    ...Object.fromEntries(CUSTOMER_FIGURES.map((figure) => [n[figure], label(figure)])),
    ...(grain && { [n.period]: msg("period-heading", { grain }) }),
    [`share_${n.amount}`]: msg("share-heading"),
    matching: label(show === "repeat" ? "repeaters" : "kept"),
    total: label("customers"),
  });
  const computed = { ...given, columns };
  const { from, to, notes: gaps } = await daysCovered(context, table, [date], show === "cohorts" ? { grain } : settled);
  const notes = [msg("customers-definition", { show, customer, date, order }), ...gaps, ...notesKept(given)];
  if (!from || !to) return { columns, rows: [], rowCount: 0, summary: [msg("says-no-days")], notes: gaps, chart: null };
  const terms = { noun, where: describeFilters(filters), from, to };
  const tell = { cohorts: presentCohorts, rfm: presentRfm }[show as string] ?? presentFigures;
  const told = await tell(computed, settled, n, terms, context);
  const population = await historyWording({ table, filters }, context);
  return { columns, ...told, population, notes: [...notes, ...(told.notes ?? [])] };
}

export const customers = defineAnalysis({
  name: "customers",
  description:
    "Customers over time: cohorts (retention), new (and returning), lost (churn), repeat (purchase rate), rfm.",
  guide: `cohorts: by the grain of a customer's first row, the share with a row n periods later; period picks the cohorts, and after one n. new: customers whose first row ever is in the period, and the others; amount adds what each spent. kept, lost: those of the period before with, and with no, row in this one. repeat: the share with 2+ orders within the period. list gives the new or lost themselves. Example: {"show":"cohorts","grain":"month","period":"2024-08","after":1}`,
  input,
  arguments: [
    {
      name: "show",
      type: "choice",
      label: { en: "Show", zh: "指标" },
      options: {
        cohorts: { en: "Retention by cohort", zh: "同期群留存" },
        new: { en: "New and returning", zh: "新老客户" },
        kept: { en: "Kept since the period before", zh: "较上期留存" },
        lost: { en: "Lost since the period before", zh: "较上期流失" },
        repeat: { en: "Repeat rate", zh: "复购率" },
        rfm: { en: "RFM segments", zh: "RFM 分层" },
      },
    },
    ...TIME_ARGUMENTS,
    { name: "after", type: "count", label: { en: "Periods later", zh: "几期之后" }, optional: true },
    ...BREAKDOWN_ARGUMENTS,
    { name: "customer", type: "column", label: { en: "Customer", zh: "客户" } },
    { name: "date", type: "timeColumn", label: { en: "Date", zh: "日期" } },
    { name: "order", type: "column", label: { en: "Order", zh: "订单" }, optional: true },
    { name: "amount", type: "numberColumn", label: { en: "Amount", zh: "金额" }, optional: true },
  ],
  fits: (schema) => schema.tables.some(({ name }) => customerColumns(schema, name)),
  settle,
  plan,
  present,
  review: reviewCustomers,
  asking: customersAsking,
});
