import type { TimeGrain } from "@/lib/plan/periods";
import { count, counted } from "../../counts";
import type { Bilingual } from "../../locale";
import type { Message, MessageCatalogue } from "../catalogue";
import { inRows, inRowsZh, sentence } from "./sentence";

const UNITS: Record<TimeGrain, string> = {
  hour: "小时",
  day: "天",
  week: "周",
  month: "个月",
  quarter: "个季度",
  year: "年",
};

function span(periods: number, grain: TimeGrain): Bilingual {
  return { en: counted(periods, grain), zh: ` ${count(periods)} ${UNITS[grain]}` };
}

type Method = { periods: number; grain: TimeGrain; cycle: number; seasonal: boolean };

function seasonWords({ periods, grain, cycle, seasonal }: Method): Bilingual {
  if (cycle < 2) return { en: "", zh: "" };
  if (seasonal)
    return { en: `, with a season of ${span(cycle, grain).en}`, zh: `，含${span(cycle, grain).zh}的季节周期` };
  if (periods >= 2 * cycle) return { en: ", which shows no clear season", zh: "，未发现明显的季节性" };
  const needed = span(2 * cycle, grain);
  return { en: `; finding a season takes ${needed.en}`, zh: `；识别季节性至少需要${needed.zh}` };
}

export const forecastMessages = {
  "forecast-point": sentence<{ period: Message; value: Message; interval: Message }>(
    ({ period, value, interval }) => `${value} for ${period} (${interval})`,
    ({ period, value, interval }) => `${period}为 ${value}（${interval}）`,
  ),
  "forecast-found": sentence<{ what: Message; points: Message[]; rows?: Message }>(
    ({ what, points, rows }) => `${inRows(rows, "the")} ${what} is forecast at ${points.join(", and ")}.`,
    ({ what, points, rows }) => `${inRowsZh(rows)}预测${what}：${points.join("，")}。`,
  ),
  "forecast-back-test": sentence<{ periods: number; grain: TimeGrain; error: Message; share?: Message }>(
    ({ periods, grain, error, share }) =>
      `Tested on the last ${span(periods, grain).en}, the method missed by ${error}${share ? ` (${share})` : ""} on average.`,
    ({ periods, grain, error, share }) =>
      `用最近${span(periods, grain).zh}回测，平均误差为 ${error}${share ? `（${share}）` : ""}。`,
  ),
  "forecast-no-better": ({ seasonal }: { seasonal: boolean }) => ({
    en: `In the back-test, simply repeating the last ${seasonal ? "cycle" : "value"} did better, so treat this forecast with care.`,
    zh: `回测中，直接沿用${seasonal ? "上一周期" : "最后一期"}的数值反而更准，请谨慎看待该预测。`,
  }),
  "forecast-tested-without-season": () => ({
    en: "The back-test had too little history to find the season, so it ran without one.",
    zh: "回测可用的历史不足以识别季节性，因此回测未考虑季节因素。",
  }),
  "forecast-method": (method: Method) => ({
    en: `Exponential smoothing on ${span(method.periods, method.grain).en} of history${seasonWords(method).en}.`,
    zh: `基于${span(method.periods, method.grain).zh}的历史做指数平滑${seasonWords(method).zh}。`,
  }),
  "forecast-gaps": ({ gaps, grain, asZero }: { gaps: number; grain: TimeGrain; asZero: boolean }) => ({
    en: `The history has ${span(gaps, grain).en} with no data, ${asZero ? "counted as zero" : "which the forecast fills in from the periods on either side"}.`,
    zh: `历史中有${span(gaps, grain).zh}没有数据，${asZero ? "按 0 计" : "预测时按前后两期插值补齐"}。`,
  }),
  "forecast-short-history": ({ known, needed, grain }: { known: number; needed: number; grain: TimeGrain }) => ({
    en: `There is too little history: this forecast needs ${needed} whole ${grain}s, and the data has ${known}. Try a finer grain or fewer periods.`,
    zh: `历史数据不足：该预测至少需要${span(needed, grain).zh}的完整数据，现在只有${span(known, grain).zh}。可以改用更细的时间粒度或减少预测期数。`,
  }),
  "forecast-mostly-gaps": ({ known, periods, grain }: { known: number; periods: number; grain: TimeGrain }) => ({
    en: `Only ${known} of ${span(periods, grain).en} have data, too few to forecast from. Try a coarser grain.`,
    zh: `${span(periods, grain).zh.trim()}中只有 ${known} 期有数据，不足以预测。可以改用更粗的时间粒度。`,
  }),
} satisfies MessageCatalogue;
