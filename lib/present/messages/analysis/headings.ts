import { count } from "../../counts";
import type { Message, MessageCatalogue } from "../catalogue";
import { sentence } from "./sentence";

const HEADINGS = {
  r: ["Correlation (r)", "相关系数 r"],
  p: ["p-value", "p 值"],
  n: ["Rows (n)", "样本量 n"],
  slope: ["Slope", "斜率"],
  intercept: ["Intercept", "截距"],
  x: ["Column", "列"],
  y: ["Other column", "另一列"],
  rows: ["Rows", "记录数"],
  share: ["Share of group", "组内占比"],
  low: ["95% low", "95% 下限"],
  high: ["95% high", "95% 上限"],
  gap: ["Gap", "差距"],
  gap_low: ["Gap, low", "差距下限"],
  gap_high: ["Gap, high", "差距上限"],
  adjusted_gap: ["Adjusted gap", "调整后差距"],
  adjusted_low: ["Adjusted, low", "调整后下限"],
  adjusted_high: ["Adjusted, high", "调整后上限"],
  adjusted_p: ["Adjusted p", "调整后 p 值"],
  driver: ["Column", "因素"],
  explained: ["Variation explained", "解释的差异"],
  group: ["Group", "分组"],
  in_group: ["In the group", "组内"],
  elsewhere: ["Elsewhere", "其余"],
  proportion: ["Share", "占比"],
  other_proportion: ["Share elsewhere", "其余记录的占比"],
  other_mean: ["Average elsewhere", "其余记录的平均值"],
  total: ["Total", "合计"],
  earlier: ["Earlier total", "对比期合计"],
  // Stored highlights still have these three.
  subject: ["Figure", "指标"],
  value: ["Value", "数值"],
  against: ["Compared with", "对比值"],
  strength: ["Strength", "强度"],
  before: ["Before", "基期"],
  after: ["After", "本期"],
  contribution: ["Contribution", "贡献"],
  mix: ["Mix effect", "结构效应"],
  rate: ["Rate effect", "水平效应"],
  column: ["Column", "列"],
  type: ["Type", "类型"],
  blanks: ["Blanks", "空值"],
  distinct: ["Distinct values", "不同值"],
  min: ["Minimum", "最小值"],
  max: ["Maximum", "最大值"],
  mean: ["Average", "平均值"],
} as const;
export type Heading = keyof typeof HEADINGS;

/** Headings, and the phrases and notes that several tools share. */
export const headingMessages = {
  "stat-heading": ({ name }: { name: Heading }) => ({ en: HEADINGS[name][0], zh: HEADINGS[name][1] }),
  "stat-points": ({ value }: { value: number }) => {
    const size = Math.abs(value) < 0.01 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 1 };
    const points = (value * 100).toLocaleString("en", { ...size, signDisplay: "negative" });
    return { en: `${points} points`, zh: `${points} 个百分点` };
  },
  "stat-signed": sentence<{ positive: boolean; size: Message }>(
    ({ positive, size }) => (positive ? `+${size}` : size),
    ({ positive, size }) => (positive ? `+${size}` : size),
  ),
  "stat-interval": sentence<{ from: Message; to: Message }>(
    ({ from, to }) => `95% interval ${from.replace(/ points$/, "")} to ${to}`,
    ({ from, to }) => `95% 区间 ${from.replace(/ 个百分点$/, "")} 至 ${to}`,
  ),
  "stat-range": sentence<{ column: string; over?: Message; upTo?: Message }>(
    ({ column, over, upTo }) =>
      `${column} is ${[over && `over ${over}`, upTo && `at most ${upTo}`].filter(Boolean).join(" and ")}`,
    ({ column, over, upTo }) =>
      `${column}${[over && `大于 ${over} `, upTo && `不超过 ${upTo} `].filter(Boolean).join("且")}`,
  ),
  "stat-some-columns": ({ looked, columns }: { looked: number; columns: number }) => ({
    en: `Only the first ${count(looked)} of the ${count(columns)} columns that could be used were looked at.`,
    zh: `可用的 ${count(columns)} 列中只分析了前 ${count(looked)} 列。`,
  }),
  "stat-not-cause": () => ({
    en: "Columns that move together need not cause one another.",
    zh: "相关不代表因果。",
  }),
  "stat-pick-value": ({ column }: { column: string }) => ({
    en: `${column} has several values. Which one is the outcome to look at?`,
    zh: `${column}有多个取值，要分析哪一个？`,
  }),
  "stat-partial-period": sentence<{ period: Message }>(
    ({ period }) => `The data covers only part of ${period}, so it is left out of the history.`,
    ({ period }) => `${period}的数据不完整，未计入历史。`,
  ),
} satisfies MessageCatalogue;
