import { unique, uniqueByContent } from "@/lib/base/lists";
import { describeMeasure, describePlan } from "@/lib/plan/describe";
import { valuesOf } from "@/lib/plan/edits";
import type { Filter, Group, Measure, Plan } from "@/lib/plan/plan";
import type { Heard, Phrase, Proposal } from "../asking";
import { cuesOf, filtersOf, groupsOf, isAmount, measuresOf, ownColumns, wordsOf } from "../heard";
import { figureName, moneyOf, named, proposal, type Reading, regrouped, stepPer } from "./reading";

// Questions about things that have several rows each, such as customers: a step has each one's figures, and the
// conditions are filters on those.

/** A test of one thing's figure, against a number or against its figure `other`. */
type Condition = { measure: Measure; test: Omit<Filter, "column">; other?: Measure };
type Conditions = { conditions: Condition[]; used: (Phrase | undefined)[] };
type Subject = { groups: Group[]; phrase: Phrase; counted: boolean };
type Narrowing = Phrase & { filters: Filter[] };

const COUNT: Measure = { fn: "count" };
const isBound = ({ op }: Filter): boolean => /^([gl]te?|between)$/.test(op);

/** The noun of "more than 3 orders". */
function nounAfter(heard: Heard, { start, text }: Phrase): (Phrase & { measure?: Measure }) | undefined {
  const nouns = [...ownColumns(heard).filter((one) => !isAmount(one) && !one.grouped), ...heard.tables];
  const next = nouns.filter((one) => one.start > start).sort((a, b) => a.start - b.start)[0];
  // In 3次以上的客户 the noun is what has them.
  return next && !heard.question.slice(start + text.length, next.start).includes("的") ? next : undefined;
}

function subjectOf(heard: Heard): Subject | undefined {
  const taken: unknown[] = heard.numbers.map((one) => nounAfter(heard, one));
  const counted = heard.measures.filter(({ measure }) => measure.fn === "count_distinct" && !measure.per);
  const columns = ownColumns(heard).filter(
    (one) => !isAmount(one) && one.role !== "date" && !one.grouped && !taken.includes(one),
  );
  // English names the subject first, and Chinese after all that describes it.
  const all = [...counted, ...columns].sort((a, b) => a.start - b.start);
  const phrase =
    heard.locale === "zh" ? (all.findLast(({ start }) => heard.question[start - 1] === "的") ?? all[0]) : all[0];
  const column = columns.find((one) => one === phrase);
  const asked = heard.measures.some(({ measure }) => measure.fn === "count") || wordsOf(heard, "count").length > 0;
  // The days of "more than 7 days" are a unit.
  const isUnit = ({ start }: Phrase): boolean => /\d\s*个?$/.test(heard.question.slice(0, start));
  const dated = ownColumns(heard).filter(({ role, text }) => role === "date" && /^(day|date)s$/i.test(text));
  const grains = [...heard.grains, ...dated.map((one) => ({ ...one, grain: "day" as const }))];
  const period = grains.find((one) => !one.grouped && !isUnit(one));
  if (period && heard.time && !(phrase && phrase.start < period.start))
    return { groups: [{ column: heard.time.column, grain: period.grain }], phrase: period, counted: asked };
  const names = column ? [column.column, column.key] : [phrase?.measure.column];
  const groups = names.flatMap((name) => (name ? { column: name } : []));
  return phrase && { groups, phrase, counted: asked || !column };
}

/** "More than 3 orders", "an average rating above 4", "sales over 10k". */
function thresholds(heard: Heard, subject: Subject): Conditions {
  const figures = measuresOf(heard).filter((one) => one !== subject.phrase && one.measure.fn !== "count");
  const found = heard.numbers.flatMap((number) => {
    const { op = "eq", value, to, percent, aggregate } = number;
    const noun = nounAfter(heard, number);
    const figure = noun ?? figures.findLast(({ start }) => start < number.start) ?? figures[0];
    const times = /once|次/i.test(number.text) ? number : cuesOf(heard, "times")[0];
    const orders = ownColumns(heard).find((one) => one.thing && one !== subject.phrase && !one.grouped);
    const measure = figure
      ? (figure.measure ?? COUNT)
      : times
        ? (orders?.measure ?? heard.occasions)
        : (orders?.measure ?? moneyOf(heard));
    if (!measure || percent || !(number.op || noun || times)) return [];
    const test = aggregate ? { op, aggregate } : to ? { op, values: [value, to] } : { op, value };
    return { condition: { measure, test }, used: [number, figure ?? orders, times] };
  });
  const totals = heard.filters.flatMap((phrase) => {
    const [{ column, ...test }, another] = phrase.filters as [Filter, Filter?];
    const condition = { measure: { fn: "sum" as const, column }, test };
    return phrase.adds && !another && !test.otherColumn && isBound({ column, ...test })
      ? { condition, used: [phrase] }
      : [];
  });
  const all = [...found, ...totals];
  return { conditions: all.map(({ condition }) => condition), used: all.flatMap(({ used }) => used) };
}

const having = (filters: Filter[], some: boolean): Condition => ({
  measure: { ...COUNT, filters },
  test: { op: some ? "gt" : "eq", value: 0 },
});

/** "Both A and B", "only A", "never A", "A but not B". Any other filter says which rows count. */
function memberships(heard: Heard, free: Narrowing[], shares: boolean): Conditions {
  const after = (cue: Phrase): Narrowing | undefined => free.find(({ start }) => start > cue.start);
  // 2017年没有下单 has its period before the "not".
  const objectOf = (cue: Phrase): Narrowing | undefined =>
    after(cue) ?? (heard.locale === "zh" ? free.at(-1) : undefined);
  const [nots, [only], [both]] = [cuesOf(heard, "not"), cuesOf(heard, "only"), cuesOf(heard, "both")];
  const lacking = nots.map(objectOf);
  const sole = only && !heard.numbers[0] ? objectOf(only) : undefined;
  const columnOf = (one?: Narrowing): unknown => one?.filters[0]?.column;
  const conditions: Condition[] = [];
  const used: (Phrase | undefined)[] = [
    ...nots.filter(objectOf),
    // "No sales in March" is no rows in it.
    ...nots.map((cue) =>
      ownColumns(heard).find(
        ({ start, role }) => role === "quantity" && objectOf(cue) && Math.abs(start - cue.start - cue.text.length) <= 1,
      ),
    ),
    (sole || heard.numbers[0]) && only,
  ];
  for (const phrase of free) {
    const { filters } = phrase;
    const [first] = filters as [Filter];
    const contrasted = lacking.some((other) => columnOf(other) === first.column || cuesOf(heard, "but")[0]);
    const each = filters.flatMap((one) =>
      one.op === "in" ? valuesOf(one).map((value): Filter => ({ column: one.column, op: "eq", value })) : one,
    );
    const twin = free.some((other) => other !== phrase && columnOf(other) === first.column);
    if (lacking.includes(phrase)) conditions.push(having(filters, false));
    else if (phrase === sole) conditions.push({ ...having(filters, true), test: { op: "eq" }, other: COUNT });
    else if (both && (each[1] || twin)) conditions.push(...each.map((one) => having([one], true)));
    else if (contrasted || (shares && !heard.periods.includes(phrase as never))) conditions.push(having(filters, true));
    else continue;
    used.push(phrase, (each[1] || twin) && both ? both : undefined);
  }
  return { conditions, used };
}

function thingsPlan(heard: Heard, subject: Subject, { conditions, used }: Conditions, base: number): Proposal {
  const [where, by] = [filtersOf(heard, used), groupsOf(heard, [subject.phrase])];
  const [unit = { column: "" }] = subject.groups.slice(-1);
  const nameOf = (measure: Measure): string => named(heard, figureName(measure));
  const figures = uniqueByContent(conditions.flatMap(({ measure, other }) => (other ? [measure, other] : measure)));
  const step = {
    ...stepPer(heard, [...by.value, ...subject.groups], where.value),
    measures: figures.map((measure) => ({ ...measure, as: nameOf(measure) })),
  };
  const filters = conditions.map(({ measure, test, other }) => ({
    column: nameOf(measure),
    ...test,
    otherColumn: other && nameOf(other),
  }));
  const groupBy = regrouped(by.value);
  const shown = filters.filter(({ op, value }) => op !== "eq" || value !== 0).map(({ column }) => column);
  const listed = {
    filters,
    select: unique([...by.value, ...subject.groups].map(({ column }) => column).concat(shown)),
  };
  const counted = { filters, groupBy, measures: [{ fn: "count_distinct" as const, column: unit.column }] };
  const shared = {
    filters: filters.slice(0, base),
    groupBy,
    measures: [{ fn: "rate" as const, filters: filters.slice(base) }],
  };
  const plan: Plan = wordsOf(heard, "share")[0] ? shared : subject.counted ? counted : listed;
  const asking = [...heard.measures.filter(({ measure }) => measure.fn === "count"), ...wordsOf(heard, "share|count")];
  // "Placed no order" and "never ordered" name what the rows are.
  const echoes = ownColumns(heard).filter(
    (one) =>
      !one.grouped &&
      (one.column === heard.occasions.column ||
        one.column === subject.groups[0]?.column ||
        one.column === heard.time?.column),
  );
  const all = [subject.phrase, ...used, ...where.used, ...by.used, ...asking, ...echoes, ...cuesOf(heard, "but")];
  // Beside a reading of single rows, the label must say that the bounds are on totals.
  const inFull = (filter: Filter): Filter => {
    const total = figures.find((one) => one.fn === "sum" && nameOf(one) === filter.column);
    return total ? { ...filter, column: named(heard, describeMeasure(total)) } : filter;
  };
  const label = describePlan({ ...plan, filters: [...(plan.filters ?? []).map(inFull), ...(step.filters ?? [])] });
  return proposal({ steps: [step], ...plan }, all, { label });
}

/** "How many customers have more than 3 orders", "which customers bought A but never B", "what share bought only A". */
export const thingsThat: Reading = {
  cues: {
    not: "not no never without didn't haven't hasn't don't 没 没有 从没 从未 从来没有 未",
    only: "only just solely exclusively 只 只有 仅",
    both: "both 都 同时 既",
    but: "but 但 但是 却",
    times: "times 次",
    filler: "go_on_to went_on_to end_up",
  },
  implies: "follow|distinct|show:running_total",
  propose(heard) {
    const subject = subjectOf(heard);
    if (!subject || groupsOf(heard, [subject.phrase]).value.some(({ column }) => column === subject.groups[0]?.column))
      return [];
    const shares = wordsOf(heard, "share").length > 0;
    const bounds = thresholds(heard, subject);
    const free = (filtersOf(heard, bounds.used).used as Narrowing[]).sort((a, b) => a.start - b.start);
    const sets = memberships(heard, free, shares && !bounds.conditions[0] && !cuesOf(heard, "not")[0]);
    const all = { conditions: [...sets.conditions, ...bounds.conditions], used: [...sets.used, ...bounds.used] };
    // Several bounds on one figure list its bands.
    const [lowest, next, third] = bounds.conditions.filter(
      ({ measure }) => measure.column === bounds.conditions[0]?.measure.column,
    );
    if (!all.conditions[0] || third || (next && !(lowest?.test.op.startsWith("gt") && next.test.op.startsWith("lt"))))
      return [];
    // With two conditions, a share may be of all things or of those that meet the first.
    return (shares && all.conditions[1] && !cuesOf(heard, "both")[0] ? [1, 0] : [0]).map((base) =>
      thingsPlan(heard, subject, all, base),
    );
  },
};
