import { rowFacts } from "@/lib/datasets/row-facts";
import { describeMeasure } from "@/lib/plan/describe";
import type { Measure } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import type { SpanKind, SpanShow } from "@/lib/present/messages/business/spans";
import { nounIn } from "@/lib/present/things";
import { findTable } from "@/lib/query/bind/names";
import type { Asking, Heard, Phrase, Proposal } from "../../asking/asking";
import { isAmount, measuresOf, ownColumns, wordsOf } from "../../asking/heard";
import { asksForList, breakdownOf, cueIn, describeCall, goingOn, timingOf, valuesLikeCues } from "../asking";
import { spanKind } from "./settle";

const MONTHS_IN: Partial<Record<string, number>> = { month: 1, quarter: 3, year: 12 };
const USUAL_BANDS = { year: [1, 3, 5, 10], month: [3, 6, 12, 24], day: [1, 7, 30, 90] };

type Reading = { show: SpanShow; args?: object; used?: (Phrase | undefined)[]; unit?: Heard["grains"][number] };

/** "Opened" is an inflection of "open", but means the start. */
const cuesFor = ({ cues }: Heard, wanted: string): Phrase[] =>
  cues.filter(({ cue, text }) => (/^opened$/i.test(text) ? "joiners" : cue) === wanted);
const has = (heard: Heard, cue: string): boolean => cuesFor(heard, cue).length > 0;

function tenureOf(heard: Heard, kind: SpanKind): Reading {
  // "By month" cuts time, and "in months" is the unit.
  const unit = heard.grains.find(({ grain, grouped }) => !grouped && grain in USUAL_BANDS);
  const edges = heard.numbers.flatMap(({ value, to }) => [value, to ?? 0]).filter((edge) => edge > 0);
  const spread = wordsOf(heard, "distribution|bins");
  const usual = USUAL_BANDS[(unit?.grain ?? (kind === "cases" ? "day" : "year")) as keyof typeof USUAL_BANDS];
  const bands = edges[0] ? edges : spread[0] && usual;
  const median = wordsOf(heard, "fn:median");
  const counts = bands
    ? [...heard.measures.filter(isCount), ...wordsOf(heard, "to|post|cmp|more")]
    : heard.measures.filter(isCount);
  const units = heard.grains.filter(({ grain, grouped }) => !grouped && grain === unit?.grain);
  return {
    show: has(heard, "leavers") || has(heard, "resolution") ? "leaver_tenure" : "tenure",
    args: { unit: unit?.grain, bands, median: median[0] && true },
    used: [...units, ...heard.numbers, ...spread, ...median, ...wordsOf(heard, "fn:avg"), ...counts],
    unit,
  };
}

/** "Within their first year", "in the first 6 months". */
function earlyExitOf(heard: Heard): Reading | undefined {
  const [number] = heard.numbers;
  const limit = heard.rankings.find((one) => one.limit);
  const unit = heard.grains.find(({ grain, grouped }) => !grouped && MONTHS_IN[grain]);
  const first = wordsOf(heard, "first|post:lte");
  const timed = has(heard, "half") || (unit && (number || limit || first[0]));
  if (!has(heard, "early") && !(timed && (has(heard, "leavers") || has(heard, "attrition")))) return undefined;
  // "After 3 years" and "for over 2 years" are about those who stayed long.
  if (number?.op?.startsWith("g") || wordsOf(heard, "cmp:gt|cmp:gte|post:gt|post:gte|fn")[0]) return undefined;
  const months = has(heard, "half") ? 6 : unit && (number?.value ?? limit?.limit ?? 1) * Number(MONTHS_IN[unit.grain]);
  const used = [
    unit,
    unit && number,
    unit && limit,
    ...first,
    ...wordsOf(heard, "share"),
    ...heard.measures.filter(isCount),
  ];
  return { show: "early_exit", args: { months }, used, unit };
}

function isCount({ measure }: { measure: Measure }): boolean {
  return measure.fn === "count" && !measure.column;
}

/** "Hires and leavers" are two figures, whereas "hires who left" are one. */
function areListed({ question }: Heard, a: Phrase, b: Phrase): boolean {
  const [first, second] = a.start < b.start ? [a, b] : [b, a];
  return /\b(and|vs|versus|against)\b|[,/&，、和与及]|^\s*$/i.test(
    question.slice(first.start + first.text.length, second.start),
  );
}

function readingOf(heard: Heard, kind: SpanKind): Reading {
  const [[joins], [leaves]] = [cuesFor(heard, "joiners"), cuesFor(heard, "leavers")];
  const early = earlyExitOf(heard);
  if (early) return early;
  // 平均在职多少天
  const howLong = heard.grains.some(({ grouped }) => !grouped) && wordsOf(heard, "fn:avg|fn:median")[0];
  if (has(heard, "tenure") || has(heard, "resolution") || howLong) return tenureOf(heard, kind);
  const counts = heard.measures.filter(isCount);
  const rate = wordsOf(heard, "share:rate");
  if (has(heard, "attrition") || (leaves && rate[0])) return { show: "attrition", used: rate };
  if (has(heard, "flow") || (joins && leaves && areListed(heard, joins, leaves))) return { show: "flow", used: counts };
  if (leaves) return { show: "leavers", used: counts };
  return { show: joins && !has(heard, "active") ? "joiners" : "active", used: counts };
}

/** In "hired in 2022 and still here", the period says who is meant and not when they are counted. */
function intakeOf(heard: Heard, show: SpanShow): Heard["periods"][number] | undefined {
  const [joins] = cuesFor(heard, "joiners");
  if (!joins || ["joiners", "flow", "early_exit"].includes(show)) return undefined;
  const isBeside = ({ start, text }: Phrase): boolean =>
    /^\s*(in|during|since|after|before|on|from|between)?\s*$/i.test(
      start > joins.start
        ? heard.question.slice(joins.start + joins.text.length, start)
        : heard.question.slice(start + text.length, joins.start),
    );
  return heard.periods.find(isBeside);
}

function propose(asked: Heard): Proposal[] {
  const [span] = rowFacts(asked.schema, asked.table).spans;
  // A table may have its own Turnover or Tenure.
  if (!span || !asked.cues[0] || ownColumns(asked).some((one) => isAmount(one) && cueIn(asked, one))) return [];
  const kind = spanKind(asked.schema, asked.table);
  const { show, args, used = [], unit } = readingOf(asked, kind);
  const intake = intakeOf(asked, show);
  const heard = { ...asked, periods: asked.periods.filter((one) => one !== intake) };
  const counts = ["active", "joiners", "leavers"].includes(show);
  const timing = timingOf(heard, heard.grains.find((one) => one.grouped || (counts && one !== unit)) ?? null);
  const trend = wordsOf(heard, "trend|change");
  const by = breakdownOf(heard, [span.start, span.end]);
  // A status says how things stand today, so only the dates can tell of other times.
  const values = valuesLikeCues(heard);
  const timed = heard.periods[0] || timing.value.grain || trend[0] || !counts;
  const isStatus = (one: (typeof values)[number]): boolean =>
    /status|state|active|状态|在职/i.test(String(one.filters[0]?.column)) &&
    (cueIn(heard, one) !== "joiners" || show === "flow");
  const statuses = show === "leavers" ? values : [];
  // 员工 may have been taken for the start of 员工状态.
  const staff = ownColumns(heard).filter(({ text, grouped }) => !grouped && nounIn(text) === "employee");
  const figure = counts ? measuresOf(heard).find((one) => !isCount(one)) : undefined;
  const conditions = by.value.filters ?? [];
  const [share] = counts && !figure && conditions[0] ? wordsOf(heard, "share") : [];
  const call = goingOn(heard, "spans", {
    show,
    ...(trend[0] && { grain: "month" }),
    ...timing.value,
    ...by.value,
    ...args,
    filters: [
      ...(share ? conditions.slice(0, -1) : conditions),
      ...statuses.flatMap(({ filters }) => filters),
      ...(intake?.filters.map((filter) => ({ ...filter, column: span.start })) ?? []),
    ],
    measure: share ? { fn: "rate" as const, filters: conditions.slice(-1) } : figure?.measure,
    list: (counts && !figure && !by.value.groupBy?.[0] && !timing.value.grain && asksForList(heard)) || undefined,
  });
  // Who was active until a day is who was active on it.
  if (call.to && !call.period && !call.grain && (show === "active" || show === "tenure"))
    [call.period, call.to] = [call.to, undefined];
  const of = msg("span-reading", {
    show,
    kind,
    list: call.list,
    measure: call.measure && describeMeasure(call.measure),
  });
  const isSaid = (cue: string, ...shows: SpanShow[]): boolean => !has(heard, cue) || shows.includes(show);
  const whole =
    (intake !== undefined || isSaid("joiners", "joiners", "flow", "early_exit")) &&
    isSaid("active", "active", "flow", "tenure", "leaver_tenure") &&
    isSaid("on", "active", "tenure");
  // Where every row has its end, as a stay has its check-out, to end is not to cancel, and a status may say otherwise.
  const hasStatus = findTable(heard.schema, heard.table).columns.some(({ name }) => /status|状态/i.test(name));
  const ends = /^(leavers|attrition|early_exit)$/.test(show) || (show === "active" && hasStatus && !timed);
  // In "what share of Basic members left", the condition is the whole and not the part.
  const [event] = [...cuesFor(heard, "leavers"), ...cuesFor(heard, "joiners")];
  const ofCondition = share && event && heard.filters.some(({ start }) => start < event.start);
  const countsDates = [span.start, span.end].includes(figure?.measure.column ?? "");
  const unsure = (ends && !heard.withBlanks.includes(span.end)) || Boolean(ofCondition) || countsDates;
  return [
    {
      args: call,
      label: describeCall(of, call),
      used: [...heard.cues, ...used, ...timing.used, ...by.used, ...trend, ...staff, intake, figure, share],
      // Of several conditions, it is unclear which is the part and which the whole.
      guessed: !whole || unsure || values.some((one) => !timed || !isStatus(one)) || Boolean(share && conditions[1]),
    },
  ];
}

export const spansAsking: Omit<Asking, "tool"> = {
  triggers: {
    active: `headcount head_count active employed on_staff on_the_payroll on_payroll workforce current currently still_open open backlog
      working_here worked_here still_here
      在职 在岗 在册 在编 现有 有效 活跃 未关闭 未解决 没关闭 没有关闭 没解决 积压`,
    on: "at_the_end_of end_of year_end month_end as_of as_at 底 末 年底 年末 月底 月末",
    joiners: `hire new_hire joiner join starter new_starter new recruited onboarded signup sign_up signed_up started opened
      入职 新入职 新进 新员工 招聘 招了 新增 新开 开通`,
    leavers: `leaver left leave quit exit departure departed resignation resigned termination terminated cancellation cancelled canceled
      churned ended closed resolved 离职 离开 辞职 退订 取消 关闭 流失`,
    flow: `net_change net_growth net_hire net_add net_new net_increase net_headcount_change headcount_movement movement ins_and_outs
      净增 净增加 净增长 净变化 人员变动 人员流动 入离职 入职减离职`,
    attrition: `attrition attrition_rate turnover turnover_rate staff_turnover churn churn_rate quit_rate cancellation_rate
      离职率 流失率 流动率 退订率`,
    tenure:
      "tenure length_of_service years_of_service how_long lifetime 司龄 工龄 在职时长 在职时间 在职年限 任职时长 服务年限 订阅时长",
    resolution: "resolution_time time_to_resolve time_to_close time_to_resolution 处理时长 解决时长",
    early:
      "early_attrition early_turnover early_exit early_leaver new_hire_attrition new_hire_turnover 早期离职率 新员工离职率 新员工流失率",
  },
  cues: {
    half: "半年",
    filler: `today still  now right_now stay stayed been_with_us lose lost
      那天 当天 仍 仍然 截止 截至 目前 当前 现在`,
  },
  implies: "now|rows|setting|vs",
  precedes: true,
  propose,
  starter(schema) {
    const table = schema.tables.find(({ name }) => rowFacts(schema, name).spans[0]);
    return table && msg("span-starter", { kind: spanKind(schema, table.name) });
  },
};
