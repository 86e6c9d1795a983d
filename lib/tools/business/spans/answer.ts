import { rowFacts } from "@/lib/datasets/row-facts";
import { describeFilters } from "@/lib/plan/describe";
import { DAY, timeOf } from "@/lib/plan/periods";
import { type Message, msg } from "@/lib/present/messages";
import { SPAN_FIGURES } from "@/lib/present/messages/business/spans";
import { cellWording } from "@/lib/present/result-roles";
import { profileOf } from "@/lib/query/bind/field";
import type { Computed } from "@/lib/results/result";
import { type AnalysisContext, withHeadings } from "../analysis";
import { comparison, figuresIn, notesKept } from "../figures";
import { daysCovered, historyWording } from "../over-time";
import { figuresFor, namesOf, plan } from "./plan";
import { hidesLeavers, type Settled, spanKind } from "./settle";

export async function present(
  computed: Computed,
  settled: Settled,
  context: AnalysisContext,
): Promise<Partial<Computed>> {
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
  const [{ from, to, unfinished, notes }, whole] = await Promise.all([
    daysCovered(context, table, [start, end], settled),
    grouped
      ? context.ask(plan({ ...settled, grain: undefined, groupBy: [], bands: undefined, list: false }, schema))
      : computed,
  ]);
  if (!from || !to) return { columns, rows: [], rowCount: 0, summary: [msg("says-no-days")], notes, chart: null };

  const { lead } = figuresFor(settled, n, []);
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
  // A count on a day needs no whole period, as what happens within one does.
  const over = { ...computed, columns, unfinished: unfinished && show !== "active" && show !== "tenure" };
  const compared = comparison(over, drawn, wish, called);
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
  if (show === "flow") summary = [said, ...comparison(over, [n.net]).summary.slice(0, 1)];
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
