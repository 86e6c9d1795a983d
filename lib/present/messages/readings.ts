import type { Bilingual } from "../locale";
import type { Message, MessageCatalogue } from "./catalogue";
import { narrowed, said } from "./planner";

// The names that the planner gives to steps and their columns, and the options that offer such plans.

const both = (...messages: Message[]): Bilingual => ({ en: said(messages, "en"), zh: said(messages, "zh") });
const UNITS = { day: "天数", hour: "小时数", minute: "分钟数" };

type Compared = {
  of: Message[];
  periods: string[];
  by: Message[];
  ranked?: { percent: boolean; desc: boolean; limit?: number };
  where?: Message;
};

function compared({ of, periods: [now, before], by, ranked }: Compared): Bilingual {
  const order = ranked && {
    en: `, largest ${ranked.desc ? "rise" : "fall"} ${ranked.percent ? "in percent" : "in amount"} first${ranked.limit ? ` (top ${ranked.limit})` : ""}`,
    zh: `，按${ranked.desc ? "增长" : "下降"}${ranked.percent ? "率" : "额"}${ranked.limit ? `取前${ranked.limit}名` : "排序"}`,
  };
  return {
    en: `${both(...of).en} in ${now} against ${before}${by[0] ? ` by ${both(...by).en}` : ""}${order?.en ?? ""}`,
    zh: `${by[0] ? `各${both(...by).zh}的` : ""}${both(...of).zh}：${now}对比${before}${order?.zh ?? ""}`,
  };
}

export const readingMessages = {
  "reading-each": ({ of }: { of: Message }) => ({ en: `each ${both(of).en}`, zh: `各${both(of).zh}` }),
  "reading-count": ({ column }: { column: string }) => ({ en: `${column} count`, zh: `${column}个数` }),
  "reading-rows-with": ({ value }: { value: string }) => ({ en: `${value} row count`, zh: `${value}记录数` }),
  "reading-part": ({ of, part }: { of: Message; part?: Message }) => ({
    en: `share of ${both(of).en} where ${said([part], "en")}`,
    zh: `${both(of).zh}中${said([part], "zh")}的比例`,
  }),
  "reading-share-within": ({ of, within }: { of: Message; within: Message }) => ({
    en: `share of ${both(of).en} within its ${both(within).en}`,
    zh: `${both(of).zh}在所在${both(within).zh}内的占比`,
  }),
  "reading-place": ({ by }: { by: string }) => ({ en: `place by ${by}`, zh: `${by}排位` }),
  "reading-per": ({ of, per }: { of: Message; per: Message }) => ({
    en: `${both(of).en} per ${both(per).en}`,
    zh: `每个${both(per).zh}的${both(of).zh}`,
  }),
  "reading-top": ({ desc, limit, of, by }: { desc: boolean; limit: number; of?: string; by: Message }) => ({
    en: `the ${desc ? "top" : "bottom"} ${limit}${of ? ` of ${of}` : ""} by ${both(by).en}`,
    zh: `${both(by).zh}${desc ? "最高" : "最低"}的${limit}个${of ?? ""}`,
  }),
  "reading-share": () => ({ en: "share of the total", zh: "占总体的比例" }),
  "reading-of": ({ of, step, where }: { of: Message; step: string; where?: Message }): Bilingual =>
    narrowed({ en: `${both(of).en} for ${step}`, zh: `${step}：${both(of).zh}` }, where),
  "reading-elapsed": ({ unit, from, to }: { unit: keyof typeof UNITS; from: string; to: string }) => ({
    en: `${unit}s from ${from} to ${to}`,
    zh: `${from}到${to}的${UNITS[unit]}`,
  }),
  "reading-in": ({ of, period }: { of: Message; period: string }) => ({
    en: `${both(of).en} in ${period}`,
    zh: `${period}的${both(of).zh}`,
  }),
  "reading-change": ({ of, percent }: { of: Message; percent: boolean }) => ({
    en: `${percent ? "growth" : "change"} in ${both(of).en}`,
    zh: `${both(of).zh}${percent ? "增长率" : "变化"}`,
  }),
  "reading-compared": (wording: Compared): Bilingual => narrowed(compared(wording), wording.where),
  "reading-band": ({ column }: { column: string }) => ({ en: `${column} band`, zh: `${column}区间` }),
  "reading-peers": ({ of, within }: { of: Message; within: string }) => ({
    en: `${both(of).en} of its ${within}`,
    zh: `所在${within}的${both(of).zh}`,
  }),
  "reading-rank": ({ within }: { within: string }) => ({ en: `rank in ${within}`, zh: `${within}内排名` }),
  "reading-ranked": ({ of, by, within }: { of?: string; by: string; within: string }) => ({
    en: `Rank of each ${of ?? "row"} by ${by} within its ${within}`,
    zh: `各${of ?? "记录"}在所在${within}内的${by}排名`,
  }),
} satisfies MessageCatalogue;
