import { count } from "../../counts";
import type { Message, MessageCatalogue } from "../catalogue";
import { listOf } from "../query/words";
import { en, zh } from "../results/claim";
import { inRows, inRowsZh, sentence } from "./sentence";

type Total = {
  what: Message;
  from: string;
  to: string;
  before: Message;
  after: Message;
  change: Message;
  percent?: Message;
  direction: number;
  rows?: Message;
};

export const changeMessages = {
  /** Only stored results still hold this one. */
  "change-total": sentence<Total>(
    ({ what, from, to, before, after, change, percent, direction, rows }) =>
      direction === 0
        ? `${inRows(rows, "the")} ${what} was ${after} in both ${from} and ${to}.`
        : `${inRows(rows, "the")} ${what} ${direction > 0 ? "rose" : "fell"} from ${before} in ${from} to ${after} in ${to} (${change}${percent ? `, or ${percent}` : ""}).`,
    ({ what, from, to, before, after, change, percent, direction, rows }) =>
      direction === 0
        ? `${inRowsZh(rows)}${what}在 ${from} 和 ${to} 均为 ${after}。`
        : `${inRowsZh(rows)}${what}从 ${from} 的 ${before} ${direction > 0 ? "升" : "降"}至 ${to} 的 ${after}（${change}${percent ? `，${direction > 0 ? "增" : "降"}幅 ${percent}` : ""}）。`,
  ),
  "change-same-part": ({ of }: { of: Message }) => ({ en: `the same part of ${en(of)}`, zh: `${zh(of)}同期` }),
  "change-part": sentence<{ name: Message; amount: Message }>(
    ({ name, amount }) => `${name} (${amount})`,
    ({ name, amount }) => `${name}（${amount}）`,
  ),
  "change-parts": sentence<{ by: string; leading: Message[]; against?: Message }>(
    ({ by, leading, against }) =>
      `By ${by}, most of the change came from ${listOf(leading, "en")}${against ? `, while ${against} pulled the other way` : ""}.`,
    ({ by, leading, against }) =>
      `按${by}看，变化主要来自${leading.join("、")}${against ? `，${against}则起了相反的作用` : ""}。`,
  ),
  "change-mix-rate": sentence<{ by: string; mix: Message; rate: Message }>(
    ({ by, mix, rate }) =>
      `Changes within each ${by} account for ${rate} (rate), and shifts in their weights for ${mix} (mix).`,
    ({ by, mix, rate }) => `其中各${by}自身的变化贡献 ${rate}（水平效应），各组占比的变化贡献 ${mix}（结构效应）。`,
  ),
  "change-picked": ({ by, tried }: { by: string; tried: number }) => ({
    en: `Of ${tried} columns tried, ${by} shows the change most unevenly. Ask by another column to see that instead.`,
    zh: `在尝试的 ${tried} 列中，变化在${by}上最为集中。也可以指定其他列来拆解。`,
  }),
  "change-folded": ({ bars, segments }: { bars: number; segments: number }) => ({
    en: `The chart shows the ${bars} largest of ${count(segments)} segments, and the rest as one bar.`,
    zh: `图表显示 ${count(segments)} 个分组中贡献最大的 ${bars} 个，其余合为一项。`,
  }),
  "change-unequal-periods": () => ({
    en: "The two periods differ in length, so their totals may not compare.",
    zh: "两个时间段长度不同，合计值不宜直接比较。",
  }),
  "change-not-splittable": () => ({
    en: "Only a sum, a count, an average, a rate or a ratio of sums splits exactly into contributions; a distinct count, a median or an extreme does not. To compare one of those, group it by period.",
    zh: "只有合计、计数、平均值、比例或合计之比可以精确拆解为各组的贡献，去重计数、中位数和极值不行。这类指标请按时间分组后比较。",
  }),
  "change-empty-period": sentence<{ period: string; covered: Message; where?: Message }>(
    ({ period, covered, where }) =>
      `No rows ${where ? `where ${where} ` : ""}fall in ${period}, so there is no change to explain. ${covered}`,
    ({ period, covered, where }) => `${period} 没有${where ? `${where}的` : ""}记录，无法分析变化。${covered}`,
  ),
  "change-no-value": sentence<{ what: Message }>(
    ({ what }) => `The ${what} has no value in one of the two periods.`,
    ({ what }) => `${what}在其中一个时间段没有值。`,
  ),
} satisfies MessageCatalogue;
