import { z } from "zod";
import { badInput } from "@/lib/base/errors";
import { measureSchema } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import type { Field } from "@/lib/query/bind/field";
import { type BoundFilter, bindFilter } from "@/lib/query/bind/filter";
import { bindMeasure, isAdditive, readByMeasure } from "@/lib/query/bind/measure";
import { fieldOf } from "@/lib/query/bind/scope";
import { coverageNote } from "@/lib/query/resolve/coverage";
import { type ResolvedMeasure, resolveMeasure } from "@/lib/query/resolve/measure";
import { lookUp } from "@/lib/query/run";
import { anyOf, columnsIn, isSame, literal } from "@/lib/tree/expr";
import { limit, select } from "@/lib/tree/rel";
import { defineTool } from "../../tool";
import { MEASURE_OVER_TIME } from "../study/arguments";
import { isCategory, reachableFields } from "../study/columns";
import { limitNotes } from "../study/present";
import { ownerOf, requireOneValue, sameOnAllLines } from "../study/row-facts";
import { blankNotesOver } from "../study/select";
import { cannotTell, columnName, measureScope, type Study, scopeInput, studyRun } from "../study/study";
import { type Breakdown, breakdownOf } from "./breakdown";
import { matchingDay, type Side, sideOf, sideUntil } from "./period";
import { reportChange } from "./report";
import { canBeSplit, type KeyedSegment, MOST_SEGMENTS, type Periods, segmentsOf } from "./segments";

const MOST_TRIED = 30;
const period = z.union([z.string().min(1).max(100), z.number().int()]);

/** A total may start from nothing, as a new product's does, but only in a period that the table covers. */
async function checkEmpty(
  study: Study,
  measure: ResolvedMeasure,
  periods: Periods,
  segments: KeyedSegment[],
): Promise<void> {
  const empty = (["before", "after"] as const).filter((side) => segments.every(({ rows }) => rows[side] === 0));
  const [side] = empty;
  if (!side) return;
  const { test, label } = periods[side];
  const anyRow = limit(select(study.population.rowsFor([], [test]), [literal(1)]), 1);
  if (isAdditive(measure) && empty.length === 1 && (await lookUp(study.context, anyRow)).length > 0) return;
  const covered = await coverageNote(periods.time, study.context);
  throw cannotTell(msg("change-empty-period", { period: label, covered, where: study.population.where }));
}

/** The most telling of the breakdowns by each candidate. Without any, the change is shown whole. */
async function bestBreakdown(
  study: Study,
  measure: ResolvedMeasure,
  periods: Periods,
  candidates: Field[],
): Promise<Breakdown | undefined> {
  const breakdowns: Breakdown[] = [];
  for (const by of candidates.length > 0 ? candidates : [undefined]) {
    const segments = await segmentsOf(study, measure, periods, by);
    if (segments.length > MOST_SEGMENTS) continue;
    if (breakdowns.length === 0) await checkEmpty(study, measure, periods, segments);
    breakdowns.push(breakdownOf(measure, segments, by));
  }
  // A column such as the month's name has no segment in both periods: it only restates them.
  const tells = ({ lines }: Breakdown): number => Number(lines.length > 1 && lines.some(({ rows }) => rows > 0));
  return breakdowns.sort((a, b) => tells(b) - tells(a) || b.surprise - a.surprise)[0];
}

function lengthNotes(measure: ResolvedMeasure, from: Side, to: Side): Message[] {
  return isAdditive(measure) && JSON.stringify(from.step) !== JSON.stringify(to.step)
    ? [msg("change-unequal-periods")]
    : [];
}

/** A period that is unfinished needs no warning once it is compared like with like. */
function asMatched(note: Message): Message {
  return note.code === "last-period-unfinished" ? msg("compared-to-date", note.params as { lastDay: string }) : note;
}

export const explainChange = defineTool({
  name: "explain_change",
  description: "Why a measure changed between two periods (2024, 2024-Q1, latest_month).",
  arguments: [
    ...MEASURE_OVER_TIME,
    { name: "from", type: "period", label: { en: "From", zh: "基期" } },
    { name: "until", type: "day", label: { en: "As far as", zh: "基期截至" }, optional: true },
    { name: "to", type: "period", label: { en: "To", zh: "本期" } },
    { name: "by", type: "column", label: { en: "Split by", zh: "拆分维度" }, optional: true },
  ],
  input: scopeInput.extend({
    measure: measureSchema,
    time: columnName,
    from: period,
    to: period,
    until: z.iso.date().optional(),
    by: columnName.optional(),
  }),
  review({ table, filters, when, figures: [chief], categories: [first], lasting }) {
    if (!when || !chief || lasting) return [];
    const args = {
      table,
      filters,
      measure: chief.measure,
      time: when.column,
      from: when.previous.period,
      to: when.period,
    };
    const title = (by?: string): Message =>
      msg("review-change", { of: chief.name, by, from: when.previous.name, to: when.name });
    return [
      ...(first ? [{ section: "change" as const, title: title(first), args: { ...args, by: first } }] : []),
      { section: "change", title: title(), args, keep: ({ columns }) => columns[0]?.name !== first },
    ];
  },
  prepare(args, schema) {
    const scope = measureScope(schema, args, [args.time, args.by]);
    const bound = bindMeasure(scope, args.measure);
    if (!canBeSplit(bound)) throw badInput(msg("change-not-splittable"));
    const time = fieldOf(scope, args.time);
    const filterOf = (value: string | number): BoundFilter =>
      bindFilter(scope, { column: time.name, op: "period", value: String(value) });
    const filters = [filterOf(args.from), filterOf(args.to)] as const;
    const fields = args.by ? [requireOneValue(fieldOf(scope, args.by))] : reachableFields(scope);

    return studyRun(scope, [time, ...fields, ...readByMeasure(bound)], async (study) => {
      const measure = await resolveMeasure(scope, bound, study.population, study.context);
      const [whole, to] = await Promise.all([sideOf(study, filters[0]), sideOf(study, filters[1])]);
      const matching = args.until ? undefined : await matchingDay(time, whole, to, study);
      const until = args.until ?? matching;
      const from = until ? await sideUntil(study, time, whole, until) : whole;
      // The measure's own columns would explain it trivially.
      const used = [time, ...columnsIn(...readByMeasure(bound))];
      const usable = args.by
        ? fields
        : fields.filter((field) => isCategory(study, field) && !used.some((one) => isSame(one, field)));
      // An order's total would be in the part of each of its lines, and the parts would exceed the whole.
      const repeated = [bound.field, bound.per].find(ownerOf);
      const per = ownerOf(repeated);
      const candidates = await sameOnAllLines(study, per, usable.slice(0, MOST_TRIED));
      if (args.by && repeated && per && !candidates[0])
        throw cannotTell(msg("stat-splits-repeat", { column: repeated.name, per: per.name, by: args.by }));
      const breakdown = await bestBreakdown(study, measure, { time, before: from, after: to }, candidates);
      if (!breakdown) throw cannotTell(msg("compare-too-many", { by: args.by ?? "", most: MOST_SEGMENTS }));
      if (!Number.isFinite(breakdown.change)) throw cannotTell(msg("change-no-value", { what: measure.column.label }));
      const findings = reportChange({
        measure,
        breakdown,
        from: from.label,
        partOf: matching && from !== whole ? whole.label : undefined,
        to: to.label,
        rows: study.population.wording(),
      });
      const picked = !args.by && breakdown.by && candidates.length > 1 && breakdown.surprise > 0;
      const notes = [
        ...[from, to, measure].flatMap(({ notes = [] }) => notes).map((note) => (matching ? asMatched(note) : note)),
        ...(await blankNotesOver(study, time, measure, anyOf([from.test, to.test]))),
        ...lengthNotes(measure, from, to),
        ...(picked ? [msg("change-picked", { by: breakdown.by?.name ?? "", tried: candidates.length })] : []),
        ...limitNotes(MOST_TRIED, usable.length),
      ];
      return { ...findings, settled: from === whole ? undefined : { until }, notes: [...notes, ...findings.notes] };
    });
  },
});
