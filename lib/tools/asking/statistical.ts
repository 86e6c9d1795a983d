import { unique } from "@/lib/base/lists";
import { periodBefore } from "@/lib/language/periods";
import { describeFilters, describeMeasure } from "@/lib/plan/describe";
import { addPeriods, cellOfTime, parsePeriod, parseSymbolicPeriod, periodName } from "@/lib/plan/periods";
import type { Filter, Measure, Plan } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import type { AnalysisWording } from "@/lib/present/messages/planner";
import type { Asking, Heard, Phrase, Proposal } from "./asking";
import { cuesOf, filtersOf, isAmount, measuresOf, ownColumns, wordsOf } from "./heard";

type Earlier = Plan & { measure?: Measure; time?: string; from?: string; to?: string };
type Change = { from: string; to: string };
type Parts = { args: object; used: (Phrase | undefined)[]; wording: AnalysisWording; kept?: Filter[] };

const MONTHS_IN: Record<string, number> = { month: 1, quarter: 3, year: 12 };
const IN_A_YEAR = { year: 1, quarter: 4, month: 12, week: 52, day: 365 };
const WHY = "why explain what_caused 为什么 为何 原因 归因 解释";
const DRIVES = "drive driver key_driver influence affect impact factor 驱动因素 影响因素 影响 因素 驱动 关键因素";
const SUMMARY = "highlight stand_out insight summary summarize summarise key_findings 总结 亮点 洞察 摘要";

const earlierOf = ({ previous }: Heard): Earlier => previous?.args ?? {};
const isTriggered = ({ cues }: Heard): boolean => cues.length > 0;
const speaksOfChange = (heard: Heard): boolean => wordsOf(heard, "change|moved|show").length + heard.periods.length > 0;

/** The conditions that the tool has no other use for are its filters. "Among these" keeps those of the call before. */
function proposal(heard: Heard, { args, used, wording, kept }: Parts): Proposal[] {
  const own = filtersOf(heard, used);
  const inherited = kept ?? ((wordsOf(heard, "they")[0] && earlierOf(heard).filters) || []);
  const filters = [...inherited.filter(({ column }) => !own.value.some((one) => one.column === column)), ...own.value];
  const label = msg("planner-analysis", { ...wording, where: describeFilters(filters) });
  return [{ args: { table: heard.table, ...args, filters }, label, used: [...heard.cues, ...used, ...own.used] }];
}

/** The columns that a question names, where a yes/no column or an average counts as its column. */
function subjectsOf(heard: Heard): { column: string; amount: boolean; outcome: boolean; phrase: Phrase }[] {
  const flags = heard.filters.filter(({ form }) => form === "flag");
  return [
    ...ownColumns(heard).map((phrase) => {
      return { phrase, column: phrase.column, amount: isAmount(phrase), outcome: isAmount(phrase) && !phrase.grouped };
    }),
    ...flags.map((phrase) => ({ phrase, column: phrase.filters[0]?.column ?? "", amount: false, outcome: true })),
    ...heard.measures.flatMap((phrase) => {
      const { fn, column } = phrase.measure;
      return fn === "avg" && column ? { phrase, column, amount: true, outcome: true } : [];
    }),
  ].sort((a, b) => a.phrase.start - b.phrase.start);
}

/** "Why?" and "forecast that" go on from the question before, with its measure and filters but not its period. */
function seriesOf(heard: Heard): { measure?: Measure; phrase?: Phrase; kept?: Filter[] } {
  const [phrase] = [...measuresOf(heard), ...ownColumns(heard).filter(({ thing, grouped }) => thing && !grouped)];
  const { measure, measures, filters = [] } = earlierOf(heard);
  const kept = filters.filter(({ column }) => column !== heard.time?.column);
  if (phrase) return { measure: phrase.measure, phrase, kept: wordsOf(heard, "they")[0] ? kept : [] };
  if (heard.tables[0]) return { measure: { fn: "count" } };
  const earlier = measure ?? measures?.[0];
  return { measure: earlier && { ...earlier, show: undefined, window: undefined }, kept };
}

/** A period, and the one before it or a year before. A half year or a fiscal one has none in the calendar's terms. */
function withEarlier(to: string, yearly: unknown): Change | undefined {
  const { start, step } = parsePeriod(to) ?? {};
  const unit = step?.grain as keyof typeof IN_A_YEAR;
  if (start === undefined || /H|FY/.test(to) || !(unit in IN_A_YEAR)) return undefined;
  return { from: periodBefore(new Date(start), unit, yearly ? IN_A_YEAR[unit] : 1), to };
}

/** The change that the answer before told of, or else the change into the period that it was about. */
function changeBefore(heard: Heard): Change | undefined {
  const { time, from, to, filters = [], measures } = { ...earlierOf(heard), ...heard.result?.compared };
  if (from && to) return time === heard.time?.column ? { from, to } : undefined;
  const [during, other] = filters.filter(({ column }) => column === heard.time?.column);
  if (during?.op !== "period" || other) return undefined;
  const typed = String(during.value);
  const start = heard.time && parseSymbolicPeriod(typed)?.(+heard.time.lastDay);
  const isWhole = start && start.end === addPeriods(start.start, start.step.grain, 1);
  const named = isWhole ? periodName(cellOfTime(start.start), start.step.grain, start.fiscalStart) : typed;
  return withEarlier(named, measures?.[0]?.show?.startsWith("yoy") || wordsOf(heard, "show:yoy_pct")[0]);
}

const explainChange: Asking = {
  tool: "explain_change",
  triggers: { why: WHY, drives: DRIVES },
  implies: "change|moved|show|more|than|cmp|vs|between",
  propose(heard) {
    const { time, periods } = heard;
    const { measure, phrase, kept } = seriesOf(heard);
    const by = ownColumns(heard).find((one) => one !== phrase && !isAmount(one) && one.column !== time?.column);
    if (!time || !measure) return [];
    const said = (from: string, to: string): AnalysisWording => {
      return { form: "change", of: describeMeasure(measure), from, to, by: by?.column };
    };
    if (!isTriggered(heard)) {
      const args = earlierOf(heard) as Earlier & Change;
      const wording = said(args.from, args.to);
      return by && !phrase ? proposal(heard, { args: { ...args, by: by.column }, used: [by], wording, kept }) : [];
    }
    if (!speaksOfChange(heard) && (phrase || !cuesOf(heard, "why")[0])) return [];
    const [during, other] = periods;
    const named = periods.slice(0, 2).flatMap((one) => one.periods);
    const bounds = periods.some(({ filters }) => filters[0]?.part || /^[gl]t/.test(filters[0]?.op ?? ""));
    if (bounds || named.length > 2 || (named[0] && !parsePeriod(named[0]))) return [];
    const earlier = earlierOf(heard);
    const goesOn = !during && (!phrase || measure.column === (earlier.measure ?? earlier.measures?.[0])?.column);
    const told = goesOn ? changeBefore(heard) : undefined;
    const [first = periodBefore(time.lastDay, time.yearly ? "year" : "month", 0), second] = named.toSorted();
    const change = second
      ? { from: first, to: second }
      : (told ?? withEarlier(first, wordsOf(heard, "show:yoy_pct")[0]));
    if (!change) return [];
    const { from, to } = change;
    const args = { measure, time: time.column, from, to, by: by?.column };
    // The question before was about a period, which the latest month need not be.
    const guessed = !told && !during && !phrase && earlier.filters?.some(({ column }) => column === time.column);
    const used = [phrase, by, during, other];
    return proposal(heard, { args, used, wording: said(from, to), kept }).map((one) => ({ ...one, guessed }));
  },
};

/** The months from the data's last one to the end of a period that reaches past it. */
function monthsUntil(period: string | undefined, lastDay: Date): number | undefined {
  const end = new Date((parsePeriod(period ?? "")?.end ?? 0) - 1);
  const months = (end.getUTCFullYear() - lastDay.getUTCFullYear()) * 12 + end.getUTCMonth() - lastDay.getUTCMonth();
  return months > 0 ? months : undefined;
}

const forecast: Asking = {
  tool: "forecast",
  triggers: { forecast: "forecast predict projection 预测 预估 预计" },
  cues: { ahead: "next coming future ahead 未来 接下来 今后 下" },
  implies: "trend",
  propose(heard) {
    const { time, grains, numbers, periods } = heard;
    const { measure, phrase, kept } = seriesOf(heard);
    if (!time || !measure || !isTriggered(heard)) return [];
    const count = numbers.find(({ op, percent }) => !op && !percent);
    const lead = count ?? cuesOf(heard, "ahead")[0];
    const unit = lead && grains.find(({ start }) => start > lead.start);
    const step = grains.find((one) => one !== unit);
    const future = unit ? undefined : periods.find((one) => monthsUntil(one.periods.at(-1), time.lastDay));
    const length = unit ? (count?.value ?? 1) : (monthsUntil(future?.periods.at(-1), time.lastDay) ?? 6);
    const measuredIn = unit?.grain ?? (future ? "month" : step?.grain) ?? (time.yearly ? "year" : "month");
    // A year or a quarter ahead is best seen month by month.
    const grain =
      step?.grain ?? (time.yearly ? "year" : length === 1 && measuredIn in MONTHS_IN ? "month" : measuredIn);
    const ahead = grain === measuredIn ? length : (length * Number(MONTHS_IN[measuredIn])) / Number(MONTHS_IN[grain]);
    if (!(ahead > 0)) return [];
    const args = { measure, time: time.column, grain, periods: Math.ceil(ahead) };
    const dated = ownColumns(heard).find(({ column }) => column === time.column);
    const wording = { form: "forecast", of: describeMeasure(measure), grain, periods: args.periods } as const;
    const used = [phrase, unit && count, unit, step, future, dated];
    // "Forecast 2024" in data that holds 2024 does not ask for a forecast from that year alone.
    const guessed = periods.some((one) => one !== future && one.filters[0]?.op === "period");
    return proposal(heard, { args, used, wording, kept }).map((one) => ({ ...one, guessed }));
  },
};

const compareGroups: Asking = {
  tool: "compare_groups",
  triggers: {
    test: "significant significantly significance differ 显著 显著性",
    drives: DRIVES,
    why: WHY,
    control: "controlling_for control_for adjusting_for adjusted_for 控制",
  },
  cues: { filler: "gap" },
  implies: "change|between|vs|more|cmp|than|whether|by|fn:avg|distinct",
  propose(heard) {
    const from = cuesOf(heard, "control")[0]?.start ?? Number.POSITIVE_INFINITY;
    const subjects = subjectsOf(heard);
    const controls = subjects.filter(({ phrase }) => phrase.start > from);
    const pair = heard.filters.find(({ form, filters }) => form === "list" && filters[0]?.values?.length === 2);
    const outcome = subjects.find((one) => one.outcome);
    const group = pair ? undefined : subjects.find((one) => one !== outcome && !controls.includes(one));
    const by = pair?.filters[0]?.column ?? group?.column;
    if (!isTriggered(heard) || !outcome || !by) return [];
    if (
      !cuesOf(heard, "test")[0] &&
      !controls[0] &&
      (speaksOfChange(heard) || !group || (group.amount && outcome.amount))
    )
      return [];
    const control = controls.map(({ column }) => column);
    const repeated = subjects.filter(({ column }) => [by, outcome.column, ...control].includes(column));
    const args = { column: outcome.column, by, groups: pair?.filters[0]?.values, control };
    const used = [pair, ...repeated.map(({ phrase }) => phrase)];
    return proposal(heard, { args, used, wording: { form: "compare", a: outcome.column, by } });
  },
};

const correlate: Asking = {
  tool: "correlate",
  triggers: {
    correlate: "correlation correlate correlation_matrix correlation_coefficient 相关性 相关 相关系数",
    drives: DRIVES,
  },
  cues: { ranked: "spearman 斯皮尔曼" },
  implies: "between|to|vs|whether|relation|by:by|chart:scatter|chart:heatmap",
  propose(heard) {
    const amounts = ownColumns(heard).filter(isAmount);
    const [x, y] = unique(amounts.map(({ column }) => column));
    if (!cuesOf(heard, "correlate")[0] && !(y && cuesOf(heard, "drives")[0])) return [];
    const args = { x, y, method: cuesOf(heard, "ranked")[0] && "spearman" };
    const used = amounts.filter(({ column }) => column === x || column === y);
    return proposal(heard, { args, used, wording: { form: "correlate", a: x, by: y } });
  },
};

/** A tool that studies one column, or the whole table where none is named. */
function ofColumn(tool: string, form: AnalysisWording["form"], rest: Partial<Asking>, fits: Fits): Asking {
  const propose = (heard: Heard): Proposal[] => {
    const [subject] = subjectsOf(heard);
    if (!isTriggered(heard) || !fits(heard, subject)) return [];
    const used = subjectsOf(heard).flatMap(({ column, phrase }) => (column === subject?.column ? phrase : []));
    return proposal(heard, { args: { column: subject?.column }, used, wording: { form, a: subject?.column } });
  };
  return { ...rest, tool, propose };
}
type Fits = (heard: Heard, subject?: ReturnType<typeof subjectsOf>[number]) => unknown;

const PROFILE =
  "profile describe overview data_quality what_columns which_columns 有哪些列 有哪些字段 概况 概览 数据质量";
const OUTLIERS = "outlier anomaly unusual abnormal 异常值 异常 离群值 离群点";

export const STATISTICAL: Asking[] = [
  explainChange,
  forecast,
  compareGroups,
  correlate,
  ofColumn("outliers", "outliers", { triggers: { odd: OUTLIERS }, implies: "whether" }, (_, one) => one?.amount),
  ofColumn("highlights", "highlights", { triggers: { summary: SUMMARY }, implies: "whether" }, (_, one) => !one),
  ofColumn(
    "profile",
    "profile",
    { triggers: { profile: PROFILE, summary: SUMMARY } },
    (heard, one) => one ?? cuesOf(heard, "profile")[0],
  ),
  ofColumn(
    "key_drivers",
    "drivers",
    {
      triggers: { drives: DRIVES, why: WHY },
      cues: { filler: "top most main biggest 最 主要" },
      implies: "share|more:gt",
    },
    (heard, one) => one && !speaksOfChange(heard),
  ),
];
