import { count } from "@/lib/base/lists";
import type { Asking, Heard, Phrase } from "@/lib/tools/asking/asking";
import { cuesOf, isAmount, ownColumns } from "@/lib/tools/asking/heard";
import { REVIEW_GRAINS } from "@/lib/tools/review";
import type { ReviewRequest } from "./request";

/** `passedOver` are the words of the question that the review takes no account of. */
export type AskedReview = { request: ReviewRequest; passedOver: string[] };

/** "Review" alone may be a column, or a customer's. It takes a verb or a kind of period to make it a document. */
export const REVIEW_WORDS: Asking = {
  tool: "board",
  triggers: {
    month:
      "monthly_review monthly_report monthly_business_review month_end_review month_end_report mbr 月报 月度报告 月度分析 月度复盘 月度总结",
    quarter: "quarterly_review quarterly_report quarterly_business_review qbr 季报 季度报告 季度分析 季度复盘 季度总结",
    year: "annual_review annual_report yearly_review year_in_review 年报 年度报告 年度分析 年度复盘 年终总结",
    whole: "business_review 分析报告 经营分析",
    document: "review report dashboard board deck slide presentation 报告 复盘 看板 仪表盘 汇报 ppt",
  },
  cues: {
    make: "build make create write prepare generate draft put_together produce compile give need want do 写 做 生成 出 制作 准备 整理 搭建 来",
    chat: "chat conversation 对话 聊天",
    filler:
      "me us my our please full whole complete analysis business management performance 一份 一个 份 个 帮我 给我 请 完整 分析 情况",
  },
  propose: () => [],
};

/** Whether the cues of a question ask for a review. `timed` says that it names a period or a kind of period. */
export function asksForReview(cues: string[], timed: boolean): boolean {
  const has = (...names: string[]): boolean => cues.some((cue) => names.includes(cue));
  return !has("chat") && (has("whole", ...REVIEW_GRAINS) || (has("document") && (has("make") || timed)));
}

/** The review of the table that was heard, and how well that table fits. Of two that fit alike, the one with more `rows` does. */
export function reviewOf(heard: Heard, unknown: Phrase[], rows: number): AskedReview & { fit: number } {
  const grain = REVIEW_GRAINS.find((one) => cuesOf(heard, one)[0]) ?? heard.grains[0]?.grain ?? "month";
  const [amount, ...amounts] = ownColumns(heard).filter(isAmount);
  const by = ownColumns(heard).filter(({ role }) => role === "category");
  const [during, ...periods] = heard.periods;
  const isOne = during?.periods.length === 1 && ["period", "eq"].includes(during.filters[0]?.op ?? "");
  const request = {
    table: amount || by[0] || heard.filters[0] || heard.tables[0] ? heard.table : undefined,
    period: during ? (isOne ? during.periods[0] : during.text) : `latest_${grain}`,
    amount: amount?.role === "quantity" ? amount.column : undefined,
    by: by.map(({ column }) => column).slice(0, 4),
    filters: heard.filters.flatMap(({ filters }) => filters),
    about: (amount ?? heard.tables[0])?.text,
  };
  const passedOver = [...unknown, ...amounts, ...periods, ...heard.numbers].map(({ text }) => text);
  return { request, passedOver, fit: count([heard.time], Boolean) - unknown.length / 2 + rows / 1e12 };
}
