import { count, counted } from "../../counts";
import type { Message, MessageCatalogue } from "../catalogue";
import { listOf } from "../query/words";
import { chanceVerdict, inRows, inRowsZh, pText, sentence } from "./sentence";

type Gap = { higher: Message; lower: Message; by: Message; interval?: Message; p: number | null };

export const compareMessages = {
  "compare-level": sentence<{ name: Message; value: Message; n: number }>(
    ({ name, value, n }) => `${value} for ${name} (${counted(n, "row")})`,
    ({ name, value, n }) => `${name}为 ${value}（${count(n)} 条）`,
  ),
  "compare-levels": sentence<{
    what: Message;
    by: string;
    first: Message;
    last: Message;
    ranked: boolean;
    rows?: Message;
  }>(
    ({ what, by, first, last, ranked, rows }) =>
      `${inRows(rows, "by")} ${by}, the ${what} ${ranked ? `runs from ${first} down to` : `is ${first} and`} ${last}.`,
    ({ what, by, first, last, ranked, rows }) =>
      `${inRowsZh(rows)}按${by}比较${what}：${ranked ? `最高的${first}，最低的` : `${first}，`}${last}。`,
  ),
  "compare-gap": sentence<Gap>(
    ({ higher, lower, by, interval, p }) =>
      `${higher} is ${by} higher than ${lower}${p === null ? ", with too few rows or too little variation to test it" : ` (${interval ? `${interval}, ` : ""}${pText(p)}), which is ${chanceVerdict(p).en}`}`,
    ({ higher, lower, by, interval, p }) =>
      `${higher}比${lower}高 ${by}${p === null ? "，但记录太少或没有波动，无法检验" : `（${interval ? `${interval}，` : ""}${pText(p)}），这一差距${chanceVerdict(p).zh}`}`,
  ),
  "compare-no-gap": sentence<{ first: Message; second: Message }>(
    ({ first, second }) => `${first} and ${second} do not differ`,
    ({ first, second }) => `${first}与${second}没有差距`,
  ),
  "compare-raw": sentence<{ gap: Message }>(
    ({ gap }) => `${gap}.`,
    ({ gap }) => `${gap}。`,
  ),
  "compare-adjusted": sentence<{ names: string[]; gap: Message }>(
    ({ names, gap }) => `Within the same ${listOf(names, "en")}, ${gap}.`,
    ({ names, gap }) => `在${listOf(names, "zh")}相同的情况下，${gap}。`,
  ),
  "compare-no-overlap": ({ names }: { names: string[] }) => ({
    en: `There is no adjusted gap: too few rows of the two groups are alike in ${listOf(names, "en")}.`,
    zh: `无法计算调整后的差距：两组中${listOf(names, "zh")}相同的记录太少。`,
  }),
  "compare-overall": ({ groups, p, some }: { groups: number; p: number; some?: boolean }) => ({
    en: `Taken together, the differences among the ${groups} groups ${some ? "whose values vary " : ""}are ${chanceVerdict(p).en} (${pText(p)}).`,
    zh: `整体来看，${some ? "数值有波动的 " : ""}${groups} 个组之间的差异${chanceVerdict(p).zh}（${pText(p)}）。`,
  }),
  "compare-mix": sentence<{ column: string; by: string; p: number; cramersV: number; rows?: Message }>(
    ({ column, by, p, cramersV, rows }) =>
      `${inRows(rows, "the")} differences in ${column} by ${by} are ${chanceVerdict(p).en} (chi-square ${pText(p)}, Cramér's V ${cramersV.toFixed(2)}).`,
    ({ column, by, p, cramersV, rows }) =>
      `${inRowsZh(rows)}不同${by}的${column}构成差异${chanceVerdict(p).zh}（卡方检验 ${pText(p)}，Cramér's V 为 ${cramersV.toFixed(2)}）。`,
  ),
  "compare-mix-most": sentence<{ value: Message; group: Message; share: Message; usual: Message }>(
    ({ value, group, share, usual }) => `The clearest is ${value}: ${share} of ${group}, against ${usual} overall.`,
    ({ value, group, share, usual }) => `最突出的是${value}：在${group}中占 ${share}，整体为 ${usual}。`,
  ),
  "compare-method": sentence<{ isRate: boolean; against: Message; many: boolean }>(
    ({ isRate, against, many }) =>
      `Gaps are against ${against}, tested by ${isRate ? "chi-square" : "Welch's t"}.${many ? " Among many groups some gap looks large by luck, so go by the test of all of them together." : ""}`,
    ({ isRate, against, many }) =>
      `差距以${against}为基准，采用${isRate ? "卡方检验" : " Welch t 检验"}。${many ? "组数较多时个别差距可能只是巧合，请以整体检验为准。" : ""}`,
  ),
  "compare-control-method": ({ strata, linear }: { strata: string[]; linear: string[] }) => ({
    en: `The adjusted gap is a least-squares estimate${strata.length > 0 ? ` within each ${strata.join(" × ")}` : ""}${linear.length > 0 ? `, with a straight line for ${listOf(linear, "en")}` : ""}. Other columns may still explain it.`,
    zh: `调整后的差距为最小二乘估计${strata.length > 0 ? `，在每个 ${strata.join(" × ")} 内比较` : ""}${linear.length > 0 ? `，并对${listOf(linear, "zh")}做线性控制` : ""}。未控制的列仍可能影响结果。`,
  }),
  "compare-sparse": () => ({
    en: "Some counts are very small, so the chi-square test is only rough.",
    zh: "部分计数很小，卡方检验的结果仅供参考。",
  }),
  "stat-list-overlaps": ({ column }: { column: string }) => ({
    en: `${column} holds lists, so a row can be in several of its groups, and this analysis needs each row in one. Ask for the figure by ${column} instead.`,
    zh: `${column}是多选内容，一行可能同时属于多个组，而此分析要求每行只属于一个组。可改为按${column}分组查询。`,
  }),
  "stat-per-owner": ({ column, per, added }: { column: string; per: string; added: boolean }) => ({
    en: `Beside an amount of the whole ${per}, ${column} is ${added ? "added up" : "averaged"} over its lines.`,
    zh: `与整个${per}的数值比较时，${column}取该${per}各行的${added ? "合计" : "平均值"}。`,
  }),
  "stat-splits-repeat": ({ column, per, by }: { column: string; per: string; by: string }) => ({
    en: `${column} is for a whole ${per}, whose lines differ in ${by}, so it can't be split by that. Use an amount of each line.`,
    zh: `${column}是整个${per}的数值，而同一${per}各行的${by}不同，因此无法按它拆分。请改用每行自己的金额。`,
  }),
  "compare-too-many": ({ by, most }: { by: string; most: number }) => ({
    en: `${by} makes more than ${count(most)} groups. Name the groups, add a filter, or use another column.`,
    zh: `${by}的分组超过 ${count(most)} 个。请指定要比较的组、添加筛选或换一列。`,
  }),
  "compare-too-fine": ({ most }: { most: number }) => ({
    en: `The controls cut the rows into more than ${count(most)} parts. Control for fewer columns.`,
    zh: `控制变量把记录分成了超过 ${count(most)} 份，请减少控制的列。`,
  }),
  "compare-one-group": ({ by }: { by: string }) => ({
    en: `There is nothing to compare: these rows have fewer than two values of ${by}.`,
    zh: `无法比较：这些记录中${by}的取值不足两个。`,
  }),
  "compare-needs-two": () => ({
    en: "groups must name at least two values, or be left out to compare them all.",
    zh: "groups 至少要有两个取值；不填则比较所有分组。",
  }),
  "compare-column-twice": ({ column }: { column: string }) => ({
    en: `${column} can be only one of column, by and control.`,
    zh: `${column}不能同时用作 column、by 或 control。`,
  }),
} satisfies MessageCatalogue;
