import { unique } from "@/lib/base/lists";
import { describeFilters } from "@/lib/plan/describe";
import type { Filter, Measure, Plan } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import type { AnalysisWording } from "@/lib/present/messages/planner";
import type { Asking, Heard, Phrase, Proposal } from "./asking";
import { cuesOf, filtersOf, isAmount, ownColumns, wordsOf } from "./heard";

type Earlier = Plan & { measure?: Measure; time?: string; from?: string; to?: string; until?: string; by?: string };
type Parts = { args: object; used: (Phrase | undefined)[]; wording: AnalysisWording; kept?: Filter[] };

export const WHY = "why explain what_caused 为什么 为何 原因 归因 解释";
export const DRIVES =
  "drive driver key_driver influence affect impact factor 驱动因素 影响因素 影响 因素 驱动 关键因素";
const SUMMARY = "highlight stand_out insight summary summarize summarise key_findings 总结 亮点 洞察 摘要";

export const earlierOf = ({ previous }: Heard): Earlier => previous?.args ?? {};
export const isTriggered = ({ cues }: Heard): boolean => cues.length > 0;
export const speaksOfChange = (heard: Heard): boolean =>
  wordsOf(heard, "change|moved|show").length + heard.periods.length > 0;

/** The conditions that the tool has no other use for are its filters. "Among these" keeps those of the call before. */
export function proposal(heard: Heard, { args, used, wording, kept }: Parts): Proposal[] {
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
