import { count, counted } from "../../counts";
import type { Message, MessageCatalogue } from "../catalogue";
import { listOf } from "../query/words";
import { linkWords } from "./correlation";
import { inRows, inRowsZh, rText, sentence } from "./sentence";

type Trend = {
  what: Message;
  period: Message;
  value: Message;
  earlier: Message;
  was: Message;
  rose: boolean;
  percent?: Message;
};

/** Key drivers and highlights. */
export const findingMessages = {
  "stat-standout": sentence<{ where: Message; n: number; what?: Message; value: Message; rest: Message }>(
    ({ where, n, what, value, rest }) =>
      `Where ${where} (${counted(n, "row")}), ${what ? `the ${what}` : "it"} is ${value}, against ${rest} elsewhere.`,
    ({ where, n, what = "该值", value, rest }) =>
      `${where}时（${count(n)} 条），${what}为 ${value}，其余记录为 ${rest}。`,
  ),
  "drivers-found": sentence<{ what: Message; overall: Message; rows?: Message; names: string[]; tested: number }>(
    ({ what, overall, rows, names, tested }) =>
      `${inRows(rows, "the")} ${what} is ${overall}. ${names.length > 0 ? `Of ${counted(tested, "column")}, it varies most with ${listOf(names, "en")}.` : `No column of the ${tested} tried is linked to it beyond chance.`}`,
    ({ what, overall, rows, names, tested }) =>
      `${inRowsZh(rows)}${what}为 ${overall}。${names.length > 0 ? `${tested} 列中与它关系最大的是${listOf(names, "zh")}。` : `分析的 ${tested} 列都与它没有超出偶然的关联。`}`,
  ),
  "drivers-nothing": ({ column }: { column: string }) => ({
    en: `No drivers can be ranked: in these rows ${column} never varies, or no other column sorts them into groups.`,
    zh: `无法分析影响因素：这些记录中${column}没有变化，或没有可用于分组的其他列。`,
  }),
  "drivers-method": () => ({
    en: "Each column is ranked on its own, by the share of variation that its groups explain; numbers are cut near their quartiles. A link is not proof of a cause.",
    zh: "各列单独按其分组所能解释的差异比例排序，数值列按四分位附近分段。有关联不代表有因果。",
  }),
  "highlights-found": sentence<{ found: number; rows: Message }>(
    ({ found, rows }) =>
      found > 0 ? `What stands out in ${rows}, strongest first.` : `Nothing in ${rows} stands out beyond chance.`,
    ({ found, rows }) =>
      found > 0 ? `${rows}中值得关注的发现，按强度排列如下。` : `${rows}中没有超出偶然的突出之处。`,
  ),
  "highlight-share": sentence<{ where: Message; column: string; share: Message; groups: number }>(
    ({ where, column, share, groups }) =>
      `${share} of ${column} comes from the rows where ${where}, one of ${groups} groups.`,
    ({ where, column, share, groups }) => `${where}的记录贡献了${column}的 ${share}（共 ${groups} 组）。`,
  ),
  "highlight-link": ({ x, y, r }: { x: string; y: string; r: number }) => ({
    en: `${x} and ${y} ${linkWords(r).en} (r = ${rText(r)}).`,
    zh: `${x}与${y}${linkWords(r).zh}（r = ${rText(r)}）。`,
  }),
  "highlight-trend": sentence<Trend>(
    ({ what, period, value, earlier, was, rose, percent }) =>
      `In ${period} the ${what} was ${value}, ${percent ? `${rose ? "up" : "down"} ${percent} on ${earlier} (${was})` : `the same as in ${earlier}`}.`,
    ({ what, period, value, earlier, was, rose, percent }) =>
      `${period}的${what}为 ${value}，${percent ? `比${earlier}（${was}）${rose ? "增长" : "下降"} ${percent}` : `与${earlier}持平`}。`,
  ),
  "highlight-blanks": sentence<{ column: string; rows: number; share: Message }>(
    ({ column, rows, share }) => `${column} is blank in ${counted(rows, "row")} (${share}).`,
    ({ column, rows, share }) => `${column}有 ${count(rows)} 条为空（${share}）。`,
  ),
  "highlights-method": ({ outcomes }: { outcomes: string[] }) => ({
    en: `Looked at: ${outcomes.length > 0 ? `differences between groups in ${listOf(outcomes, "en")}; ` : ""}correlations; the latest whole month; blanks. Ask what drives a column for more.`,
    zh: `检查范围：${outcomes.length > 0 ? `${listOf(outcomes, "zh")}的组间差异、` : ""}相关性、最近一个完整月份和空值。想深入了解，可以问某一列的影响因素。`,
  }),
} satisfies MessageCatalogue;
