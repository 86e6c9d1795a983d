import { inFormula } from "@/lib/plan/formula";
import { addPeriods, cellOfTime, DAY, periodAround, timeOf } from "@/lib/plan/periods";
import type { Measure } from "@/lib/plan/plan";
import { isNumeric } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import type { TargetHeading } from "@/lib/present/messages/business/targets";
import { briefWording, cellWording } from "@/lib/present/result-roles";
import { findTable } from "@/lib/query/bind/names";
import type { Chart, Computed } from "@/lib/results/result";
import type { AnalysisContext } from "../analysis";
import { formula } from "../breakdown";
import { basedOn, type Figures, figuresOf, type Line } from "../figures";
import { isDated } from "./periods";
import { figuresFor, groupsFor, isPeriod, linesOf, standardOf } from "./plan";
import { yardstickOf } from "./scenarios";
import type { Comparison } from "./sides";

const MOST_NAMED = 6;
const HEADINGS: TargetHeading[] = ["actual", "target", "variance", "attainment", "left", "verdict", "met", "periods"];

/** The figures of all that was compared, with its first and last period. */
function wholeOf(settled: Comparison, context: AnalysisContext): Promise<Computed> {
  const lines = linesOf(settled, context.schema);
  const time = isDated(settled, context.schema) ? settled.time : undefined;
  const ends = time ? (["min", "max"] as const).map((fn): Measure => ({ fn, column: time, as: fn })) : [];
  const unplanned = formula(
    "unplanned",
    `sum(${inFormula(lines.actual)}) filter (where ${inFormula(lines.target)} is null)`,
  );
  return context.ask({ ...lines.rows, measures: [...figuresFor(settled, lines), unplanned, ...ends] });
}

/** One side alone may have come with a currency sign. */
function inOneFormat(computed: Computed): Computed {
  const isAmount = ({ fn, format }: Computed["columns"][number]): boolean => !!fn && format?.style !== "percent";
  const [actual, target] = computed.columns.filter(({ measure }) => measure !== undefined);
  const format = actual?.format ?? target?.format;
  if (!format) return computed;
  return {
    ...computed,
    columns: computed.columns.map((one) => (isAmount(one) && isNumeric(one) ? { ...one, format } : one)),
  };
}

/** The first and the last day of the periods that were compared. */
function daysOf({ found }: Comparison, whole: Line): [number, number] | undefined {
  const { grain = "month", shift } = found ?? {};
  if (!whole.cell("min")) return undefined;
  const [first, last] = [timeOf(String(whole.cell("min"))), timeOf(String(whole.cell("max")))];
  const [start, end] = shift
    ? [first, addPeriods(last, grain, 1)]
    : [periodAround(first, grain).start, periodAround(last, grain).end];
  return [start, end - DAY];
}

function spanOf(settled: Comparison, whole: Line): Message | undefined {
  const [{ grain = "month", shift } = {}, days] = [settled.found, daysOf(settled, whole)];
  if (!days) return undefined;
  const [start, end] = [days[0], days[1] + DAY];
  const one = (["year", "quarter", "month"] as const).find((unit) => {
    const around = periodAround(start, unit);
    return around.start === start && around.end === end;
  });
  const unit = one ?? (grain === "week" || grain === "day" ? "day" : shift ? "month" : grain);
  const [from, to] = days.map((time) => cellWording(cellOfTime(time), { name: "", type: "date", grain: unit })) as [
    Message,
    Message,
  ];
  return one ? from : msg("target-span", { from, to });
}

function groupSentences(settled: Comparison, { lines }: Figures, rowCount: number, grain?: string): Message[] {
  const { view, only, limit, order = "highest_pct" } = settled;
  const budget = yardstickOf(settled);
  const each = (line: Line): Message => {
    if (view === "periods_met")
      return msg("target-tally", { name: line.name, met: line.number("met"), of: line.number("periods") });
    const variance = view === "left" ? -line.number("left") : line.number("variance");
    const share = line.cell("attainment") === null ? undefined : line.number("attainment");
    return msg("target-line", {
      name: line.name,
      share,
      by: line.size(view === "left" ? "left" : "variance"),
      variance,
      left: view === "left",
    });
  };
  const some = { named: lines.slice(0, MOST_NAMED).map(each), count: rowCount, budget };
  if (view === "periods_met") return [msg("target-periods-met", { ...some, standard: standardOf(settled), grain })];
  const beyond = lines.some((line) => line.number("actual") > line.number("target") === (order === "most_over"));
  if (limit && rowCount > 0) return [msg("target-ranked", { ...some, order, beyond })];
  if (only) return [msg("target-only", { ...some, standard: only })];
  const by = view === "left" ? "left" : "attainment";
  const ranked = lines.filter((line) => line.cell(by) !== null).toSorted((a, b) => b.number(by) - a.number(by));
  const [highest, lowest] = [ranked[0], ranked.at(-1)];
  if (view === "cumulative" || !highest || !lowest || highest === lowest || lines.length < rowCount) return [];
  const over = ranked.filter((line) => line.number("attainment") > 1).length;
  return [
    msg("target-extremes", {
      highest: each(highest),
      lowest: each(lowest),
      over,
      count: ranked.length,
      budget,
      left: view === "left",
    }),
  ];
}

function chartOf(settled: Comparison, { keys, named }: Figures, periods: boolean[]): Chart | null {
  const { view, only, limit } = settled;
  const at = Math.max(0, periods.lastIndexOf(true));
  const [x, [color, third]] = [keys[at]?.name, keys.toSpliced(at, 1).map(({ name }) => name)];
  if (!x || third) return null;
  if (view === "periods_met") return { kind: "bar", x, y: [named("met")], color };
  const along = periods[at] && !only && !limit;
  if (color && along)
    return { kind: "line", x, y: [named("attainment")], color, layers: [{ mark: "rule", of: "target", value: 1 }] };
  if (color) return { kind: "bar", x, y: [named(view === "left" ? "left" : "variance")], color };
  const kind = view === "cumulative" && along ? "line" : "bar";
  return { kind, x, y: [named("actual")], layers: [{ mark: "target", y: named("target") }] };
}

function caveats(settled: Comparison, whole: Line, { schema }: AnalysisContext): Message[] {
  const { table, targetTable, time, view, targetEach, targetBy, found, groupBy = [] } = settled;
  const budget = yardstickOf(settled);
  const notes = [
    ...(found && found.factor !== 1 ? [msg("target-scaled", { column: settled.target, factor: found.factor })] : []),
    ...(whole.number("unplanned") ? [msg("target-unplanned", { amount: whole.said("unplanned"), budget })] : []),
  ];
  if (targetBy && found?.shared)
    notes.push(msg("target-counted-once", { column: settled.target, each: found.grain && targetEach, by: targetBy }));
  if (!time || !found?.grain || !found.last) {
    const dated = time ?? findTable(schema, targetTable).columns.find(({ type }) => type === "date");
    const note = msg("target-undated", { table: time ? targetTable : table });
    return dated && table !== targetTable ? [...notes, note] : notes;
  }
  const { grain, shift, last, unfinished } = found;
  const asked = groupBy.find(({ column }) => column === time)?.grain;
  if (asked && !groupsFor(settled, schema).some((one) => one.grain === asked))
    notes.push(msg("target-coarser", { grain }));
  const latest = periodAround(timeOf(last), grain, shift ? shift + 1 : undefined);
  const reaches = view !== "left" && timeOf(String(whole.cell("max"))) >= latest.start;
  return unfinished && reaches ? [...notes, msg("target-unfinished", { last, grain, budget })] : notes;
}

export async function presentTargets(
  computed: Computed,
  settled: Comparison,
  context: AnalysisContext,
): Promise<Partial<Computed>> {
  const { view, only, limit, actual, time, filters = [] } = settled;
  const all = inOneFormat(await wholeOf(settled, context));
  const wording = computed.rowCount > 1 ? briefWording : cellWording;
  const figures = figuresOf(inOneFormat(computed), wording);
  const [whole] = figuresOf(all, wording).lines;
  const budget = yardstickOf(settled);
  const groups = groupsFor(settled, context.schema);
  const standard = standardOf(settled);
  const headings = Object.fromEntries(
    HEADINGS.map((name) => [
      name,
      msg("target-heading", { name, budget, standard, cumulative: view === "cumulative" }),
    ]),
  );
  const periods = groups.map((group) => isPeriod(settled, group));
  const shown = figures.shown(headings, chartOf(settled, figures, view === "periods_met" ? [] : periods));
  if (!whole || whole.cell("target") === null)
    return { ...shown, population: undefined, summary: [msg("target-nothing", { budget })] };

  const span = spanOf(settled, whole);
  const days = daysOf(settled, whole);
  const compared =
    days && time
      ? [
          ...filters.filter(({ column }) => column !== time),
          { column: time, op: "between" as const, values: days.map(cellOfTime) },
        ]
      : filters;
  const { scenario, actualIs = "", targetIs = "" } = settled;
  const sides = scenario ? [{ column: scenario, op: "in" as const, values: [actualIs, targetIs] }] : [];
  const of = { span, budget, share: whole.number("attainment"), target: whole.said("target") };
  const overall =
    view === "left"
      ? msg("target-left", { ...of, left: whole.size("left"), spent: whole.number("left") < 0 })
      : msg("target-overall", {
          ...of,
          column: scenario ? undefined : actual,
          actual: whole.cell("actual") === null ? msg("verbatim", { text: "0" }) : whole.said("actual"),
          by: whole.size("variance"),
          variance: whole.number("variance"),
        });
  const grouped = figures.keys.length > 0 || view === "periods_met";
  const grain = groups.find(({ column }) => column === time)?.grain;
  const parts = grouped ? groupSentences(settled, figures, computed.rowCount, grain) : [];
  const picks = only || limit || view === "periods_met";
  const adds = grouped && !picks && view !== "cumulative";
  return {
    ...shown,
    population: await basedOn({ table: settled.table, filters: [...sides, ...compared] }, context),
    summary: picks ? [...parts, overall] : [overall, ...parts],
    notes: [
      ...shown.notes.filter(({ code }) => !/period-(unfinished|cut|from-data)|begun|blank/.test(code)),
      ...caveats(settled, whole, context),
    ],
    totals: adds ? [...figures.keys.map(() => null), ...(all.rows[0] ?? []).slice(0, 4)] : undefined,
  };
}
