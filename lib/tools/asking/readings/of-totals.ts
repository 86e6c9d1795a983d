import { uniqueByContent } from "@/lib/base/lists";
import { COUNTING } from "@/lib/language/thesaurus";
import { describeFilters, describeGroup, describePlan } from "@/lib/plan/describe";
import { isTimeGrain } from "@/lib/plan/periods";
import type { Group, Measure, Plan } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import type { Heard, Phrase } from "../asking";
import { cuesOf, filtersOf, groupsOf, isAmount, measuresOf, ownColumns, wordsOf } from "../heard";
import {
  AGGREGATE_WORDS,
  aggregatesIn,
  figureName,
  moneyOf,
  named,
  proposal,
  type Reading,
  regrouped,
  SHARE_WORDS,
  stepPer,
} from "./reading";

/** What each total is of: "per customer", "monthly", or the order of "order value". */
function unitOf(heard: Heard, { per, perFn }: Measure): { group: Group; phrase?: Phrase } | undefined {
  if (per && perFn && perFn !== "sum") return { group: { column: per, grain: isTimeGrain(perFn) ? perFn : undefined } };
  const column = ownColumns(heard).find((one) => one.each && !isAmount(one));
  if (column) return { group: { column: column.key ?? column.column }, phrase: column };
  const period = heard.grains.find(({ each, grain }) => each && isTimeGrain(grain));
  return period && heard.time && { group: { column: heard.time.column, grain: period.grain }, phrase: period };
}

const isOfSize = ({ text }: Phrase): boolean => !/^(max|min)/i.test(text);

/** "Median order value", "average number of orders per customer", "median monthly sales". */
export const ofTotals: Reading = {
  triggers: AGGREGATE_WORDS,
  implies: "fn:sum|count",
  propose(heard) {
    const things = ownColumns(heard).filter(({ thing, grouped }) => thing && !grouped);
    const phrase = measuresOf(heard)[0] ?? things[0];
    const inner: Measure = phrase?.measure ?? { fn: "count" };
    const unit = unitOf(heard, inner);
    if (!unit || !(phrase ?? heard.tables[0]) || !/^(sum|count)/.test(inner.fn) || (inner.per && !inner.perFn))
      return [];
    // "The largest order per customer" is about an order's size, and not about how many there are.
    if (!measuresOf(heard)[0] && cuesOf(heard, "max").concat(cuesOf(heard, "min")).some(isOfSize)) return [];
    const [where, by] = [filtersOf(heard), groupsOf(heard, [unit.phrase])];
    if (by.value.some(({ column }) => column === unit.group.column)) return [];
    const used = [...heard.cues, phrase, unit.phrase, ...where.used, ...by.used];
    // "The average for each month" may as well ask for a figure in each.
    const guessed = !!unit.group.grain && /(each |[每各]个?)$/.test(heard.question.slice(0, unit.phrase?.start ?? 0));
    // Where rows hold money, 每人平均报销多少 may ask for that, unless a word says to count.
    const money = inner.column || COUNTING.test(heard.question) ? undefined : heard.amount;
    return [money ?? [], { fn: inner.fn, column: inner.column }].flat().map((total) => {
      const as = named(heard, msg("reading-per", { of: figureName(total), per: describeGroup(unit.group) }));
      const step = { ...stepPer(heard, [...by.value, unit.group], where.value), measures: [{ ...total, as }] };
      const measures = aggregatesIn(heard).map((fn) => ({ fn, column: as }));
      return proposal({ steps: [step], groupBy: regrouped(by.value), measures }, used, { guessed });
    });
  },
};

/** "The top 3 and their share" gives each one's, and "the share of the top 3" that of them all. */
function sharesOf(heard: Heard): "together" | "each" | "either" {
  if (wordsOf(heard, "by:each|respectively")[0]) return "each";
  if (cuesOf(heard, "sum").some(({ text }) => !/total/i.test(text))) return "together";
  if (wordsOf(heard, "and|they")[0] || /\bwith\b|其/i.test(heard.question)) return "each";
  const [share] = cuesOf(heard, "share");
  const leads = heard.rankings.every(({ start }) => share && share.start < start);
  return leads || /^(account|ma[kd]e|占$)/i.test(share?.text ?? "") ? "together" : "either";
}

/** "The share of sales from the top 5 states", "the average age of the top 3 by salary". */
export const ofTheTop: Reading = {
  triggers: {
    share: SHARE_WORDS,
    ...AGGREGATE_WORDS,
    max: "",
    min: "",
    sum: "total combined 合计",
  },
  implies: "altogether|by:by|much",
  propose(heard) {
    const { table, rankings } = heard;
    const limit = rankings.find((one) => one.limit)?.limit;
    if (!limit || heard.grains[0]) return [];
    const shares = heard.cues.some(({ cue }) => cue === "share");
    // The 多少 of 占多少 counts nothing.
    const asked = heard.measures.filter(({ measure }) => shares && measure.fn === "count");
    const figures = measuresOf(heard).filter((one) => !asked.includes(one));
    const subject = ownColumns(heard).find((one) => !isAmount(one) && one.role !== "date" && !one.each);
    const ranked = rankings.find((one) => one.measure)?.measure;
    const by =
      ranked ??
      ownColumns(heard).find((one) => isAmount(one) && one.grouped)?.measure ??
      figures[0]?.measure ??
      moneyOf(heard);
    // The top of a column of ranks is its smallest number.
    if (!by || /rank|排名|名次/i.test(by.column ?? "")) return [];
    const desc = rankings.every((one) => one.desc);
    const where = filtersOf(heard);
    const other = figures.find(({ measure }) => measure.column !== by.column)?.measure;
    const name = named(
      heard,
      msg("reading-top", { desc, limit, of: subject?.column, by: figureName(subject ? by : { ...by, fn: "sum" }) }),
    );
    const top = { name, table, filters: where.value, limit };
    const used = [...heard.cues, ...rankings, ...asked, subject, ...where.used, ...wordsOf(heard, "fn:sum")];
    const about = (...columns: unknown[]): Phrase[] =>
      figures.filter(({ measure }) => columns.includes(measure.column));
    const groupBy = uniqueByContent([subject?.column, subject?.key].flatMap((column) => (column ? { column } : [])));
    const fns = aggregatesIn(heard).filter((fn) => !shares || fn !== "sum");
    const wanted = other ?? by;
    const as = named(heard, figureName(wanted));
    const measures = uniqueByContent([by, wanted]).map(
      (one): Measure => (one === wanted ? { ...one, as, show: shares ? "share" : undefined } : one),
    );
    const step: Plan = subject
      ? { groupBy, measures, sort: [{ measure: 0, desc }] }
      : { sort: [{ column: by.column, desc }] };
    if (shares && (!subject || fns[0] || !/^(sum|count)$/.test(wanted.fn) || wanted.per)) return [];
    const share: Measure = { fn: "sum", column: `share_${as}`, as: named(heard, msg("reading-share")) };
    const result = shares
      ? [share, { fn: "sum" as const, column: as }]
      : fns.map((fn) => ({ fn, column: subject ? as : wanted.column }));
    const label = msg("reading-of", {
      of: shares ? msg("reading-share") : describePlan({ measures: result }),
      step: name,
      where: describeFilters(where.value),
    });
    const all = [...used, ...about(by.column, wanted.column)];
    const together = proposal({ steps: [{ ...top, ...step }], measures: result }, all, { label });
    if (!shares) return [together];
    const shown = measures.map(({ as: _, ...one }) => one);
    const each = proposal({ ...step, table, filters: where.value, measures: shown, limit }, [
      ...all,
      ...wordsOf(heard, "by:each|respectively"),
    ]);
    return { together: [together], each: [each], either: [each, together] }[sharesOf(heard)];
  },
};
