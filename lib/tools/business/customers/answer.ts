import { best } from "@/lib/base/lists";
import { describeFilters } from "@/lib/plan/describe";
import { addPeriods, cellOfTime, periodAround, timeOf } from "@/lib/plan/periods";
import type { Bilingual } from "@/lib/present/locale";
import { type Message, msg } from "@/lib/present/messages";
import { CUSTOMER_FIGURES, RFM_SEGMENTS } from "@/lib/present/messages/business/customers";
import { cellWording } from "@/lib/present/result-roles";
import { nounIn } from "@/lib/present/things";
import type { Computed } from "@/lib/results/result";
import { type AnalysisContext, recordsOf, withHeadings } from "../analysis";
import { comparison, figuresIn, notesKept } from "../figures";
import { daysCovered, historyWording } from "../over-time";
import { refundNotes } from "../refunds";
import { segmentNames } from "./buyers";
import { plan } from "./plan";
import { lengthOf, type Settled } from "./settle";
import { type Names, namesOf } from "./steps";

/** A smaller cohort is often the best by chance. */
const TELLING_COHORT = 20;

type Told = Pick<Computed, "summary"> & Partial<Computed>;

type Terms = { noun?: string; where?: Message; from: string; to: string; unfinished?: boolean };

async function presentCohorts(
  computed: Computed,
  settled: Settled,
  n: Names,
  terms: Terms,
  { ask, schema }: AnalysisContext,
): Promise<Told> {
  const { grain = "month", after, groupBy = [] } = settled;
  const later = after ?? 1;
  const all = recordsOf(after === undefined ? await ask(plan({ ...settled, after: later }, schema)) : computed);
  // A cohort whose later period is still going on has not had its time to come back.
  const running = cellOfTime(addPeriods(periodAround(timeOf(terms.to), grain).start, grain, -later));
  const isOver = (row: (typeof all)[number]): boolean =>
    !terms.unfinished || !String(row[n.cohort]).startsWith(running);
  const cohorts = later > 0 && all.some(isOver) ? all.filter(isOver) : all;
  const total = (name: string): number => cohorts.reduce((sum, row) => sum + Number(row[name]), 0);
  const [key] = computed.columns;
  const [only, another] = cohorts;
  const telling = cohorts.filter((row) => Number(row.total) >= TELLING_COHORT && row.matching);
  const leader = telling[1] && best(telling, (row) => Number(row[n.retention]));
  const named = (row = only): Message | undefined => row && key && cellWording(row[key.name] ?? null, key);
  const said = msg("says-cohorts", {
    ...{ noun: terms.noun, where: terms.where, grain, later, back: total("matching"), members: total("total") },
    over: cohorts.length < all.length,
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
    { ...computed, unfinished: terms.unfinished },
    show === "new" || show === "lost" || show === "kept" ? drawn[show] : [n.repeat],
    wish,
  );
  return { ...compared, summary: [said, ...(computed.rowCount > 1 ? compared.summary : [])] };
}

export async function present(given: Computed, settled: Settled, context: AnalysisContext): Promise<Partial<Computed>> {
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
  const {
    from,
    to,
    unfinished,
    notes: gaps,
  } = await daysCovered(context, table, [date], show === "cohorts" ? { grain } : settled);
  const notes = [
    msg("customers-definition", { show, customer, date, order }),
    ...refundNotes(settled),
    ...gaps,
    ...notesKept(given),
  ];
  if (!from || !to) return { columns, rows: [], rowCount: 0, summary: [msg("says-no-days")], notes: gaps, chart: null };
  const terms = { noun, where: describeFilters(filters), from, to, unfinished };
  const tell = { cohorts: presentCohorts, rfm: presentRfm }[show as string] ?? presentFigures;
  const told = await tell(computed, settled, n, terms, context);
  const population = await historyWording({ table, filters }, context);
  return { columns, ...told, population, notes: [...notes, ...(told.notes ?? [])] };
}
