import type { Bilingual } from "../locale";
import { nounIn, type Things, thingsOf } from "../things";
import { sentence } from "./analysis/sentence";
import type { Message, MessageCatalogue } from "./catalogue";
import { both, opening } from "./query/words";

const SECTIONS = {
  headline: { en: "At a glance", zh: "总体情况" },
  target: { en: "Against target", zh: "目标完成情况" },
  budget: { en: "Against budget", zh: "预算执行情况" },
  trend: { en: "Trend", zh: "趋势" },
  breakdown: { en: "Breakdown", zh: "构成" },
  change: { en: "What changed, and why", zh: "变动及原因" },
  closer: { en: "A closer look", zh: "深入分析" },
  outlook: { en: "Outlook", zh: "展望" },
} satisfies Record<string, Bilingual>;

export type ReviewSection = keyof typeof SECTIONS;
/** In the order in which a review has them. */
export const REVIEW_SECTIONS = Object.keys(SECTIONS) as ReviewSection[];

const GRAINS = {
  month: { en: "Monthly review", zh: "月度分析报告" },
  quarter: { en: "Quarterly review", zh: "季度分析报告" },
  year: { en: "Annual review", zh: "年度分析报告" },
};
const UNITS = { month: "月度", quarter: "季度", year: "年度" };

type Tile = {
  of: Message | Bilingual;
  by?: string;
  /** How many of `by` are shown. */
  top?: number;
  along?: keyof typeof UNITS;
  during?: Message | "year" | "twelve months";
};

const DURING = {
  year: { en: "year to date", zh: "年初至今" },
  "twelve months": { en: "last 12 months", zh: "近12个月" },
};

export const reviewMessages = {
  "review-title": ({
    grain,
    period,
    about,
    where,
  }: {
    grain?: keyof typeof GRAINS;
    period?: Message;
    about?: Message;
    where?: Message;
  }) => {
    const [kind, when, only] = [
      grain ? GRAINS[grain] : { en: "Review", zh: "分析报告" },
      period && both(period),
      where && both(where),
    ];
    return {
      en: `${kind.en}${about ? ` of ${both(about).en}` : ""}${when ? `: ${when.en}` : ""}${only ? ` (${only.en})` : ""}`,
      zh: `${when?.zh ?? ""}${about ? both(about).zh : ""}${when ? "分析报告" : kind.zh}${only ? `（${only.zh}）` : ""}`,
    };
  },
  "review-things": (things: Things) => thingsOf(things),
  "review-section": ({ section }: { section: ReviewSection }) => SECTIONS[section],
  "review-tile": ({ of, by, top, along, during }: Tile) => {
    const what = "code" in of ? { en: opening(of), zh: both(of).zh } : of;
    const when = typeof during === "string" ? DURING[during] : during && both(during);
    const members = thingsOf({ noun: nounIn(by ?? "") });
    const split = top
      ? {
          en: `Top ${top} ${members.en} by ${"code" in of ? both(of).en : of.en}`,
          zh: `${what.zh}前${top}名${members.zh}`,
        }
      : {
          en: `${what.en}${by ? ` by ${by}` : ""}`,
          zh: `${by ? `各${by}${/\w$/.test(by) ? "的" : ""}` : ""}${what.zh}`,
        };
    return {
      en: `${split.en}${along ? ` by ${along}` : ""}${when ? `, ${when.en}` : ""}`,
      zh: `${when?.zh ?? ""}${split.zh}${along ? `${UNITS[along]}走势` : ""}`,
    };
  },
  "review-change": sentence<{ of: Message; by?: string; from: Message; to: Message }>(
    ({ of, by, from, to }) => `${by ? `Change in ${of} by ${by}` : `Where ${of} moved most`}, ${from} to ${to}`,
    ({ of, by, from, to }) => `${to}较${from}${of}变动${by ? `（按${by}）` : "的主要来源"}`,
  ),
  "review-both": sentence<{ first: Message; second: Message }>(
    ({ first, second }) => `${first} and ${second}`,
    ({ first, second }) => `${first}与${second}`,
  ),
  "review-concentration": sentence<{ of: Message; by: string }>(
    ({ of, by }) => `concentration of ${of} among ${thingsOf({ noun: nounIn(by) }).en}`,
    ({ of, by }) => `${thingsOf({ noun: nounIn(by) }).zh}集中度（${of}）`,
  ),
  "review-forecast": sentence<{ of: Message }>(
    ({ of }) => `Forecast of ${of}`,
    ({ of }) => `${of}预测`,
  ),
  "review-without": () => ({ en: "Make the review without it", zh: "不做这一步，直接生成报告" }),
  "review-period": ({ period }: { period: string }) => ({
    en: `A review is of one calendar month, quarter or year, such as 2024-03, 2024-Q1 or latest_month, and ${period} is none.`,
    zh: `分析报告针对一个自然月、季度或年度（如 2024-03、2024-Q1），“${period}”不是这样的期间。`,
  }),
  "review-empty": sentence<{ period: Message; covered: Message[] }>(
    ({ period, covered }) => [`There are no rows to review in ${period}.`, ...covered].join(" "),
    ({ period, covered }) => [`${period}没有可供分析的记录。`, ...covered].join(""),
  ),
  "review-passed-over": ({ words }: { words: string[] }) => ({
    en: `The review takes no account of ${words.map((word) => `“${word}”`).join(", ")}.`,
    zh: `报告没有考虑${words.map((word) => `“${word}”`).join("、")}。`,
  }),
  "board-made": ({ title, href }: { title: string; href: string }) => ({
    en: `The board “${title}” is at ${href}`,
    zh: `看板“${title}”：${href}`,
  }),
  "board-none-yet": () => ({
    en: "This chat has made no board to extend. Leave out extend.",
    zh: "本对话还没有可扩充的看板。",
  }),
} satisfies MessageCatalogue;
