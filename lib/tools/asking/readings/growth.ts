import { unique } from "@/lib/base/lists";
import { describeFilters, describeGroup } from "@/lib/plan/describe";
import { inFormula } from "@/lib/plan/formula";
import {
  addPeriods,
  cellOfTime,
  DAY,
  type Period,
  parsePeriod,
  parseSymbolicPeriod,
  periodName,
  type TimeGrain,
} from "@/lib/plan/periods";
import type { Filter, Group, Measure, Plan } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import type { Heard, Phrase, Proposal } from "../asking";
import { cuesOf, filtersOf, groupsOf, isAmount, type Made, measuresOf, ownColumns, wordsOf } from "../heard";
import { figureName, moneyOf, named, proposal, type Reading } from "./reading";

type Pair = [later: Filter, earlier: Filter];

/** Data that stops this near to a period's end is taken to cover it. */
const SLACK = 3 * DAY;

/** Roughly, in months. */
function lengthOf(period: string): number {
  const { start = 0, end = 0 } = parsePeriod(period) ?? {};
  return Math.round((end - start) / (30.44 * DAY));
}

/** The figures to compare, or else the money. */
function figuresOf(heard: Heard): Made<Measure[]> {
  const things = ownColumns(heard).filter(({ thing, role, grouped }) => thing && role === "key" && !grouped);
  const used = measuresOf(heard)[0] ? measuresOf(heard) : things;
  return { value: used[0] ? used.map(({ measure }) => measure) : [moneyOf(heard) ?? { fn: "count" }], used };
}

/** Each figure in two periods, then its change and its growth. */
function sideBySide(heard: Heard, figures: Measure[], periods: Pair): Measure[] {
  return figures.flatMap((figure): Measure[] => {
    const of = figureName(figure);
    const [now = "", before = ""] = periods.map(({ value, values }) =>
      named(heard, msg("reading-in", { of, period: values?.join(" – ") ?? String(value) })),
    );
    const change = `${inFormula(now)} - ${inFormula(before)}`;
    return [
      { ...figure, filters: [...(figure.filters ?? []), periods[0]], as: now },
      { ...figure, filters: [...(figure.filters ?? []), periods[1]], as: before },
      { fn: "formula", formula: change, as: named(heard, msg("reading-change", { of, percent: false })) },
      {
        fn: "formula",
        formula: `(${change}) / abs(${inFormula(before)})`,
        format: "percent",
        as: named(heard, msg("reading-change", { of, percent: true })),
      },
    ];
  });
}

/** A period as far as the data goes, and the same stretch a year, or another `grain`, before. */
function withEarlier({ schema, time }: Heard, filter: Filter, grain: TimeGrain = "year"): Pair | undefined {
  const { column, op, value, values = [value] } = filter;
  const [last, start] = [Number(time?.lastDay), schema.meanings.fiscalYearStart];
  const read = (text: unknown): Period | undefined =>
    parseSymbolicPeriod(String(text), start)?.(last) ?? parsePeriod(String(text), start);
  const [from, to] = [read(values[0]), read(values.at(-1))];
  if (!from || !to || (op !== "period" && op !== "between")) return undefined;
  const end = last >= from.start && last + DAY + SLACK < to.end ? last + DAY : to.end;
  if (end === to.end && values.every((one) => /\d{4}/.test(String(one)))) {
    const back =
      grain === "year"
        ? values.map((one) => String(one).replace(/\d{4}/, (year) => String(Number(year) - 1)))
        : [periodName(cellOfTime(addPeriods(from.start, grain, -1)), grain, from.fiscalStart)];
    return [filter, op === "period" ? { column, op, value: back[0] } : { column, op, values: back }];
  }
  const days = (ago: number): Filter => ({
    column,
    op: "between",
    values: [addPeriods(from.start, grain, ago), addPeriods(end, grain, ago) - DAY].map(cellOfTime),
  });
  return [days(0), days(-1)];
}

function compared(
  heard: Heard,
  plan: Plan,
  figures: Measure[],
  used: (Phrase | undefined)[],
  rest?: Partial<Proposal>,
): Proposal {
  const [now, before] = plan.measures ?? [];
  const sort = plan.sort?.[0];
  const label = msg("reading-compared", {
    of: figures.map(figureName),
    periods: [now, before].map((one) =>
      String(one?.filters?.at(-1)?.values?.join(" – ") ?? one?.filters?.at(-1)?.value),
    ),
    by: plan.groupBy?.map(describeGroup) ?? [],
    ranked: sort && { percent: sort.measure === 3, desc: !!sort.desc, limit: plan.limit },
    where: describeFilters(plan.filters),
  });
  return proposal({ ...plan, table: heard.table }, used, { label, ...rest });
}

/** "YTD sales against the same period last year", 1-6月利润和去年同期. */
export const samePeriod: Reading = {
  triggers: {
    earlier: `same_period_last_year same_period_of_last_year same_period_a_year_ago same_time_last_year same_month_last_year
      same_quarter_last_year same_period_the_year_before same_period_the_previous_year a_year_earlier a_year_ago prior_year_period 去年同期 上年同期`,
  },
  implies: "vs|than|change|moved|more|show:change_pct|show:yoy_pct|share:part|count:many|much",
  propose(heard) {
    const { table, time, periods, grains } = heard;
    if (!time || time.yearly || periods[1]) return [];
    const [figures, where, by] = [figuresOf(heard), filtersOf(heard, periods), groupsOf(heard)];
    const [during = { column: time.column, op: "period" as const, value: "year_to_date" }] = periods[0]?.filters ?? [];
    const used = [...heard.cues, ...figures.used, ...periods, ...where.used, ...by.used];
    if (grains[0]) {
      const measures = figures.value.map((one) => ({ ...one, show: "yoy_pct" as const }));
      return [proposal({ table, filters: filtersOf(heard).value, groupBy: by.value, measures }, used)];
    }
    const pair = withEarlier(heard, during);
    const plan = pair && { filters: where.value, groupBy: by.value, measures: sideBySide(heard, figures.value, pair) };
    // The total of a stretch is what 累计 asks for.
    const all = [...used, ...wordsOf(heard, "show:running_total")];
    return plan ? [compared(heard, plan, figures.value, all, { guessed: !periods[0] })] : [];
  },
};

/** "Which category grew fastest from 2023 to 2024", "products whose sales fell in 2024". */
export const growth: Reading = {
  triggers: {
    up: "grow grew growth grown increase rise rose gain 增长 增加 上升 上涨 增幅 增速 涨幅 涨",
    down: "decline drop fall fell decrease shrink shrank 下降 下滑 减少 降幅 跌幅 跌 降",
    any: "change compare compared comparison vs versus 变化 对比 相比 多多少 少多少 高多少 低多少",
  },
  cues: {
    fast: "fastest 最快",
    most: "most highest biggest largest 最多 最大 最高",
    percent: "percentage percent % rate in_percentage_terms in_percent 率 百分比",
    year: "yoy year_over_year year_on_year 同比",
  },
  implies: "than|between|to|count:many|much|cmp|more",
  propose(heard) {
    const { time, periods, rankings } = heard;
    const asked = periods.flatMap((one) => one.periods);
    // A quarter against "last year" is against its own part of that year.
    const isUneven = asked[1] && unique(asked.map(lengthOf)).length > 1;
    const [first, second] = isUneven ? asked.toSorted((a, b) => lengthOf(a) - lengthOf(b)).slice(0, 1) : asked.sort();
    if (
      !time ||
      heard.grains[0] ||
      periods.some(({ filters }) => !/^(period|in|between|eq)$/.test(filters[0]?.op ?? "") || filters[0]?.part)
    )
      return [];
    const period = (value: string): Filter =>
      time.yearly
        ? { column: time.column, op: "eq", value: Number(value) }
        : { column: time.column, op: "period", value };
    const yearly = !first || isUneven || /^(FY)?\d{4}$/.test(first) || cuesOf(heard, "year")[0];
    // A month or a quarter may have grown on the one before it, or on a year before.
    const own = periods[0]?.grain === "month" || periods[0]?.grain === "quarter" ? periods[0].grain : undefined;
    const backs: TimeGrain[] = yearly ? ["year"] : own ? [own, "year"] : [];
    const pairs: (Pair | undefined)[] =
      second && first
        ? [[period(second), period(first)]]
        : backs.map((grain) => withEarlier(heard, period(first ?? "latest_year"), grain));
    const moves = cuesOf(heard, "up")[0] ?? cuesOf(heard, "down")[0];
    if (!(moves || asked[1])) return [];
    const [figures, where, by] = [figuresOf(heard), filtersOf(heard, periods), groupsOf(heard)];
    const subject = ownColumns(heard).find(
      (one) => !isAmount(one) && !one.grouped && one.role !== "date" && !figures.used.includes(one),
    );
    const groupBy: Group[] = [
      ...by.value,
      ...[subject?.column, subject?.key].flatMap((column) => (column ? { column } : [])),
    ];
    const desc = !cuesOf(heard, "down")[0];
    const [fast, most, percent] = ["fast", "most", "percent"].map((cue) => cuesOf(heard, cue)[0]);
    const count = heard.numbers.find(({ op, percent }) => !op && !percent);
    const limit = rankings.find((one) => one.limit) ?? (count && { ...count, limit: count.value });
    const ranks = fast ?? most ?? limit;
    if (((ranks || !first) && !groupBy[0]) || figures.value[ranks ? 1 : 3]) return [];
    const plans = pairs.flatMap((pair): Plan[] =>
      pair ? [{ filters: where.value, groupBy, measures: sideBySide(heard, figures.value, pair) }] : [],
    );
    const ways = fast || percent || /速|幅/.test(heard.question) ? [3] : [2, 3];
    const picked: Plan[] = ranks
      ? ways.map((measure) => ({
          sort: [{ measure, desc }],
          limit: limit?.limit ?? (/[^su]s$/.test(subject?.text ?? "") ? 10 : 1),
        }))
      : [
          subject && moves
            ? { having: [{ measure: 2, op: desc ? "gt" : "lt", value: 0 }], sort: [{ measure: 2, desc }] }
            : { sort: moves && groupBy[0] && [{ measure: 3, desc }] },
        ];
    const used = [...heard.cues, ...figures.used, ...periods, subject, limit, ...where.used, ...by.used];
    // What grows, where nothing else is said, is sales.
    const known = figures.used[0] || /^(sales|revenue|销售额)$/i.test(figures.value[0]?.column ?? "");
    return plans.flatMap((plan) =>
      picked.map((rest) =>
        compared(heard, { ...plan, ...rest }, figures.value, used, { guessed: !first || !known || !!isUneven }),
      ),
    );
  },
};
