import { uniqueNamer } from "@/lib/base/free-name";
import { unique } from "@/lib/base/lists";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { renamed } from "@/lib/plan/edits";
import type { Plan } from "@/lib/plan/plan";
import type { Locale } from "@/lib/present/locale";
import { named } from "@/lib/query/bind/names";

// An analysis's plan is the same for every reader. Its steps are named for each when they are shown.

const NAMES = new Map(
  Object.entries({
    days: { en: "Calendar", zh: "日历" },
    periods: { en: "Periods", zh: "各期间" },
    history: { en: "Rows of all time", zh: "全部历史记录" },
    known: { en: "Last day of the data", zh: "数据截止日" },
    firsts: { en: "First purchases", zh: "首次购买" },
    members: { en: "Cohort members", zh: "同期群成员" },
    visits: { en: "Active periods", zh: "活跃期间" },
    each: { en: "Per customer", zh: "按客户汇总" },
    scored: { en: "RFM scores", zh: "RFM 评分" },
    contents: { en: "Items in each basket", zh: "每单的商品" },
    beside: { en: "Other items in it", zh: "同单的其他商品" },
    "all baskets": { en: "Number of baskets", zh: "总单数" },
    "baskets with both": { en: "Baskets with both", zh: "同时含两项的单" },
    "at or past": { en: "At or past each stage", zh: "到达或越过各阶段" },
    ranked: { en: "Largest first", zh: "从大到小排名" },
    "summed actuals": { en: "Summed actuals", zh: "实际汇总" },
    "each target once": { en: "Each target once", zh: "去重后的目标" },
    "summed targets": { en: "Summed targets", zh: "目标汇总" },
    "actuals and targets": { en: "Actuals beside targets", zh: "实际与目标对照" },
    "each period": { en: "Each period's result", zh: "各期结果" },
    "left entries": { en: "Entries of the first table", zh: "第一张表的条目" },
    "right entries": { en: "Entries of the second table", zh: "第二张表的条目" },
    "compared entries": { en: "Compared entries", zh: "比对结果" },
  }),
);

/** The columns that the steps make, in Chinese. */
const COLUMNS = new Map(
  `period 期间, first_day 首日, last_day 末日, at_start 期初在册, at_end 期末在册, began 本期开始, ended 本期结束, lasted 时长, band 时长区间,
  known 已满观察期, known_until 数据截止日, ended_early 提前离开, active 在册数, opening 期初数, closing 期末数, joiners 新增数, leavers 离开数,
  net 净增数, attrition 流失率, tenure 在册时长, early 早期流失率, first_date 首单日期, first_seen 首次日期, last_seen 最近日期, cohort 同期群,
  visitor 回访客户, visited 回访期间, since 间隔期数, retention 留存率, is_new 是否新客, spent 消费额, earlier 上期记录数, now 本期记录数,
  before 上期客户数, kept 留存数, lost 流失数, churn 流失率, new 新客数, returning 老客数, new_share 新客占比, new_amount 新客金额,
  returning_amount 老客金额, orders 订单数, repeat 复购率, amount 合计值, recency 距最近一单天数, r R分, f F分, m M分, segment 分层,
  customers 客户数, in_basket 所在单, first_item 第一项, holders 含第一项的单数, same_basket 同一单, second_item 第二项,
  second_holders 含第二项的单数, all 总单数, baskets 同现单数, support 支持度, confidence 置信度, lift 提升度, share 占比, cumulative 累计占比,
  class ABC分类, items 项数, item_share 项数占比, total 合计, total_share 合计占比, stage_number 步骤序号, came 到达步骤, has_reached 是否到达,
  reached 到达数, so_many 数量, of_previous 上一步转化率, of_first 整体转化率, copy_of_entry 重复标记, match_status 核对结果,
  entries_counted 计入笔数, entries 笔数, left_rows 左表行数, right_rows 右表行数, left_amount 左表金额, right_amount 右表金额, difference 差额,
  actual_amount 实际数, target_amount 目标数, is_due 是否纳入比较, actual 实际, target 目标, variance 差异, attainment 完成率, left 剩余,
  verdict 结论, met 达标期数, periods 期数, group_value 对象的数值, against_value 基准的数值, gap 差距, group_rows 对象的记录数,
  against_rows 基准的记录数, nps 净推荐值, promoters 推荐者占比, passives 中立者占比, detractors 贬损者占比, answers 回答数, agree 同意比例,
  disagree 不同意比例, picks 所选项数, respondents 受访人数, asked 受访总数, chose 选择比例`
    .split(",")
    .map((entry) => entry.trim().split(" ") as [string, string]),
);

/** A number at the end only keeps a name apart from a user's. */
export function stepName(name: string, locale: Locale): string {
  return NAMES.get(name.replace(/( 2)+$/, ""))?.[locale] ?? name;
}

/** Each name that the plan gives a column of its own, with the Chinese for it. */
function chineseColumns(plan: Plan, { tables }: DatasetSchema): [from: string, to: string][] {
  const stored = tables.flatMap(({ columns }) => columns.map(({ name }) => name));
  const free = uniqueNamer(stored);
  const made = [...(plan.steps ?? []), plan].flatMap(({ calculated = [], measures = [] }) => [
    ...calculated.map(({ name }) => name),
    ...measures.flatMap(({ as }) => as ?? []),
  ]);
  return unique(made).flatMap((name): [string, string][] => {
    const [, words = "", number = ""] = /^(.*?)( \d+)*$/.exec(name) ?? [];
    const chinese = !named(stored, name, String)[0] && COLUMNS.get(words.replaceAll(" ", "_"));
    return chinese ? [[name, free(words === "came" ? chinese + number : chinese)]] : [];
  });
}

/** The same plan, with its steps and their columns named for a reader. */
export function withStepNames(given: Plan, schema: DatasetSchema, locale: Locale): Plan {
  const columns = locale === "zh" ? chineseColumns(given, schema) : [];
  const plan = columns.reduce((soFar, [from, to]) => withColumnRenamed(soFar, from, to), given);
  const free = uniqueNamer(schema.tables.map(({ name }) => name));
  const names = new Map<string | undefined, string>();
  const reading = <Part extends Plan>(part: Part): Part => ({
    ...part,
    table: names.get(part.table) ?? part.table,
    join: part.join?.map((one) => ({ ...one, table: names.get(one.table) ?? one.table })),
    filters: part.filters?.map(({ among, ...filter }) =>
      among ? { ...filter, among: { ...among, step: names.get(among.step) ?? among.step } } : filter,
    ),
  });
  const steps = plan.steps?.map((step) => {
    const named = { ...reading(step), name: free(stepName(step.name, locale)) };
    names.set(step.name, named.name);
    return named;
  });
  const whole: Plan = { ...reading(plan), steps };
  // A column may be written with its step's name, as "each.period".
  return unique(textsIn(whole)).reduce((soFar, text) => {
    const [, step, column = ""] = /^([^.]+)\.(.+)$/.exec(text) ?? [];
    const [, own = column] = columns.find(([from]) => from === column) ?? [];
    return names.has(step) ? renamed(soFar, text, `${names.get(step)}.${own}`) : soFar;
  }, whole);
}

function textsIn(part: unknown): string[] {
  if (typeof part === "string") return [part];
  return typeof part === "object" && part ? Object.values(part).flatMap(textsIn) : [];
}

/** Where the column is made, as well as where it is used. A side of a join is a name or a formula. */
function withColumnRenamed(plan: Plan, from: string, to: string): Plan {
  const side = (text: string): string => (text === from ? to : renamed({ formula: text }, from, to).formula);
  const making = <Part extends Plan>(part: Part): Part => ({
    ...part,
    calculated: part.calculated?.map((one) => (one.name === from ? { ...one, name: to } : one)),
    measures: part.measures?.map((one) => (one.as === from ? { ...one, as: to } : one)),
    join: part.join?.map((one) => ({
      ...one,
      on: one.on?.map((pair) => ({ ...pair, left: side(pair.left), right: side(pair.right) })),
    })),
  });
  const used = renamed(plan, from, to);
  return { ...making(used), steps: used.steps?.map(making) };
}

/** Names for an analysis's own steps and columns that no name of the user's can be taken for. */
export function ownNames<Key extends string>({ tables }: DatasetSchema, ...keys: Key[]): Record<Key, string> {
  const taken = tables.flatMap(({ name, columns }) => [name, ...columns.map((column) => column.name)]);
  const free = (name: string): string => (named(taken, name, String)[0] ? free(`${name} 2`) : name);
  return Object.fromEntries(keys.map((key) => [key, free(key.replace(/[A-Z]/g, " $&").toLowerCase())])) as Record<
    Key,
    string
  >;
}
