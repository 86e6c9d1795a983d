import { describeFilters, describeGroup, describePlan } from "@/lib/plan/describe";
import { inFormula } from "@/lib/plan/formula";
import type { Group, Measure, Plan } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import type { Heard, Phrase, Proposal } from "../asking";
import { cuesOf, filtersOf, groupsOf, isAmount, measuresOf, ownColumns, wordsOf } from "../heard";
import { figureName, moneyOf, named, proposal, type Reading, SHARE_WORDS, stepPer } from "./reading";

function offered(heard: Heard, plan: Plan, share: string, used: (Phrase | undefined)[]): Proposal {
  const label = describePlan({ ...plan, sort: undefined, measures: [{ fn: "metric", column: share }] });
  return proposal({ ...plan, table: heard.table }, used, { label });
}

/** A share by groups leaves open what its whole is: "the share of sales that is online, by region", 各地区内各品类的占比. */
export const sharesWithin: Reading = {
  triggers: { share: SHARE_WORDS },
  cues: { within: "within inside 内 内部 中" },
  implies: "by",
  propose(heard) {
    const [phrase] = measuresOf(heard);
    const figure: Measure = phrase?.measure ?? ((!heard.tables[0] && heard.amount) || { fn: "count" });
    if (!/^(sum|count)$/.test(figure.fn) || figure.per) return [];
    const loose = ownColumns(heard).filter((one) => !one.grouped && !one.thing && one.role === "category");
    const by = groupsOf(heard);
    const listed = heard.filters.flatMap(({ form, filters }) => (form === "list" && by.value[0] ? filters : []));
    const groupBy: Group[] = [...by.value, ...[...loose, ...listed].map(({ column }) => ({ column }))];
    const where = filtersOf(heard);
    const used = [...heard.cues, phrase, ...by.used, ...loose, ...where.used];
    const total = { ...figure, as: named(heard, describePlan({ measures: [figure] })) };
    const ofAll = {
      table: heard.table,
      filters: where.value,
      groupBy,
      measures: [{ ...figure, show: "share" as const }],
    };
    const [part, another] = heard.filters.filter(({ filters }) => filters[0]?.op === "eq");
    if (part && !another && groupBy[0]) {
      const some = { ...figure, filters: part.filters };
      const as = named(heard, figureName(some));
      const share = named(heard, msg("reading-part", { of: figureName(figure), part: describeFilters(part.filters) }));
      const formula = `coalesce(${inFormula(as)}, 0) / ${inFormula(total.as)}`;
      const measures: Measure[] = [{ ...some, as }, total, { fn: "formula", formula, format: "percent", as: share }];
      const plan = {
        filters: filtersOf(heard, [part]).value,
        groupBy,
        measures,
        sort: by.value[0]?.grain ? undefined : [{ measure: 2, desc: true }],
      };
      return [offered(heard, plan, share, used), proposal(ofAll, used)];
    }
    if (!groupBy[1] || groupBy.some(({ grain }) => grain)) return [];
    const [cue] = cuesOf(heard, "within");
    const beside = ownColumns(heard).filter(({ start }) => cue && start < cue.start === (heard.locale === "zh"));
    const whole = (heard.locale === "zh" ? beside.at(-1) : beside[0])?.column;
    const wholes = groupBy.filter(({ column }) => column === (whole ?? column));
    const readings = wholes.map((group) => {
      const share = named(heard, msg("reading-share-within", { of: figureName(figure), within: describeGroup(group) }));
      const formula = `${inFormula(total.as)} / sum(${inFormula(total.as)}) over (partition by ${inFormula(group.column)})`;
      const measures: Measure[] = [total, { fn: "formula", formula, format: "percent", as: share }];
      const ordered = [group, ...groupBy.filter((one) => one !== group)];
      return offered(heard, { filters: where.value, groupBy: ordered, measures }, share, used);
    });
    return whole ? readings : [...readings, proposal(ofAll, used)];
  },
};

/** "Products that account for more than 10% of sales", 销售额占比超过10%的产品. */
export const shareBound: Reading = {
  cues: { share: SHARE_WORDS.replace(" % ", " ") },
  implies: "fn:sum",
  propose(heard) {
    const bound = heard.numbers.find(({ percent, op, to }) => percent && op && to === undefined);
    const subject = ownColumns(heard).find((one) => !isAmount(one) && one.role !== "date");
    const [phrase, another] = measuresOf(heard);
    const figure = phrase?.measure;
    if (!bound?.op || !subject || another || figure?.fn !== "sum" || figure.per) return [];
    if (wordsOf(heard, "change|moved|show")[0]) return [];
    const [where, as] = [filtersOf(heard), named(heard, figureName(figure))];
    const groupBy = [subject.column, subject.key].flatMap((column) => (column ? { column } : []));
    const step = { ...stepPer(heard, groupBy, where.value), measures: [{ ...figure, as }] };
    const name = named(heard, msg("reading-share"));
    const formula = `${inFormula(as)} / sum(${inFormula(as)}) over ()`;
    const plan: Plan = {
      steps: [step],
      calculated: [{ name, formula, format: "percent" }],
      filters: [{ column: name, op: bound.op, value: bound.value / 100 }],
      sort: [{ column: as, desc: true }],
    };
    // "Profit over 10%" may be a margin, and a condition may narrow the part or the whole.
    const said = heard.cues[0] || /% of /i.test(heard.question);
    const guessed = !said || heard.filters.length > 0 || heard.withBlanks.includes(subject.key ?? subject.column);
    return [proposal(plan, [...heard.cues, bound, subject, phrase, ...where.used], { guessed })];
  },
};

/** "The top 10% of customers by sales", and what they bring in. */
export const topFraction: Reading = {
  triggers: { top: "top best biggest 前 排名前 头部", bottom: "bottom worst 后 排名后" },
  cues: { share: SHARE_WORDS.replace(" % ", " ") },
  implies: "by:by|count:many|much|fn:sum",
  propose(heard) {
    const part = heard.numbers.find(({ percent, op, value }) => percent && !op && value < 100);
    const subject = ownColumns(heard).find((one) => !isAmount(one) && one.role !== "date");
    const figures = measuresOf(heard).filter(({ measure }) => measure.fn === "sum" && !measure.per);
    const figure = figures[0]?.measure ?? moneyOf(heard);
    if (!part || !subject || !figure || figures.some(({ measure }) => measure.column !== figure.column)) return [];
    const [where, desc] = [filtersOf(heard), !cuesOf(heard, "bottom")[0]];
    const as = named(heard, figureName(figure));
    const groupBy = [subject.column, subject.key].flatMap((column) => (column ? { column } : []));
    const step = { ...stepPer(heard, groupBy, where.value), measures: [{ ...figure, as }] };
    const name = named(heard, msg("reading-place", { by: as }));
    const formula = `rank() over (order by ${inFormula(as)}${desc ? " desc" : ""}) / count(*) over ()`;
    const calculated = [{ name, formula, format: "percent" as const }];
    const filters = [{ column: name, op: "lte" as const, value: part.value / 100 }];
    const listed = { filters, sort: [{ column: as, desc }] };
    const summed = { measures: [{ fn: "sum" as const, column: as, filters, show: "share" as const }] };
    const sums = cuesOf(heard, "share")[0] || figures[1] || /how much|多少/i.test(heard.question);
    const counts = heard.measures.filter(({ measure }) => sums && measure.fn === "count");
    const used = [...heard.cues, part, subject, ...figures, ...counts, ...where.used];
    return [proposal({ steps: [step], calculated, ...(sums ? summed : listed) }, used)];
  },
};
