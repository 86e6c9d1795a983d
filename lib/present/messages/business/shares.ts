import { count, counted } from "../../counts";
import type { Bilingual } from "../../locale";
import { countOfThings, nounIn, thingsOf } from "../../things";
import { sentence } from "../analysis/sentence";
import type { Message, MessageCatalogue } from "../catalogue";
import { listOf } from "../query/words";
import { percent } from "../results/claim";
import { among, 其中 } from "./scope";

// Pareto, baskets, funnels and the gap between two groups.

type Where = { where?: Message };
type Ends = { from: Message; to: Message };

const pair = ([en, zh]: string[] = []): { en: string; zh: string } => ({ en: String(en), zh: String(zh) });
/** "12 customers" or, for a column that names no known thing, "12 values of Grade". With no number, the noun alone. */
function valuesOf(column: string, number?: number): Bilingual {
  const noun = nounIn(column);
  if (noun) return number === undefined ? thingsOf({ noun }) : countOfThings(number, { noun });
  if (number === undefined) return { en: `${column} values`, zh: column };
  return { en: counted(number, `${column} value`), zh: `${count(number)}个${column}` };
}
const split = (by: string[]): string => (by[0] ? `, by ${listOf(by, "en")}` : "");
const 分组 = (by: string[]): string => (by[0] ? `按${listOf(by, "zh")}看` : "");

export const shareMessages = {
  "pareto-heading": ({
    name,
    column,
  }: {
    name: "share" | "cumulative" | "class" | "items" | "item_share";
    column: string;
  }) =>
    pair(
      {
        share: ["share", "占比"],
        cumulative: ["cumulative share", "累计占比"],
        class: ["class", "分类"],
        items: [valuesOf(column).en, `${valuesOf(column).zh}数`],
        item_share: [`share of ${valuesOf(column).en}`, `${valuesOf(column).zh}数占比`],
      }[name],
    ),
  "pareto-few": sentence<{ few: number; all: number; column: string; of: Message; share: number; reached: number }>(
    ({ few, all, column, of, reached }) =>
      `${count(few)} of ${valuesOf(column, all).en} (${percent(few / all)}) make${few === 1 ? "s" : ""} up ${percent(reached)} of the ${of}.`,
    ({ few, all, column, of, reached }) =>
      `${valuesOf(column, all).zh}中，前${count(few)}名（${percent(few / all)}）贡献了${of}的 ${percent(reached)}。`,
  ),
  "pareto-first": sentence<{ name: Message; share: number }>(
    ({ name, share }) => `${name} is the largest, with ${percent(share)}.`,
    ({ name, share }) => `最大的是${name}，占 ${percent(share)}。`,
  ),
  "pareto-class": sentence<{ name: string; items: number; share: number }>(
    ({ name, items, share }) => `Class ${name} has ${count(items)}, with ${percent(share)}.`,
    ({ name, items, share }) => `${name} 类 ${count(items)} 个，占 ${percent(share)}。`,
  ),
  "pareto-no-total": sentence<{ of: Message }>(
    ({ of }) => `The ${of} of these rows is not above zero, so it has no shares.`,
    ({ of }) => `这些记录的${of}不大于零，无法计算占比。`,
  ),
  "pareto-overlaps": sentence<{ of: Message; column: string }>(
    ({ of, column }) =>
      `The same ${of} would count under more than one ${column}, so their shares don't add up. Use an amount of each row.`,
    ({ of, column }) => `${of}会在多个${column}下重复计入，占比无法累计。请改用每行自己的金额。`,
  ),
  "pareto-blanks": ({ column }: { column: string }) => ({
    en: `Rows with no ${column} are left out, of the total too.`,
    zh: `${column}为空的记录未计入，也不计入总量。`,
  }),
  "pareto-reading": sentence<Where & { of: Message; by: string; share: number; view?: string }>(
    ({ of, by, share, view, where }) =>
      (view === "count" || view === "top"
        ? `${view === "count" ? "How many" : "Which"} ${valuesOf(by).en} make up ${percent(share)} of the ${of}`
        : `${view === "classes" ? "ABC classes" : "Cumulative share"} of the ${of}, by ${by}`) + among(where),
    ({ of, by, share, view, where }) =>
      其中(where) +
      (view === "count" || view === "top"
        ? `${view === "count" ? "多少个" : "哪些"}${by}贡献了${of}的 ${percent(share)}`
        : `各${by}${of}的${view === "classes" ? " ABC 分类" : "累计占比"}`),
  ),
  "pareto-starter": ({ of, by }: { of: string; by: string }) => ({
    en: `Pareto of ${of} by ${by}`,
    zh: `各${by}的${of}帕累托分析`,
  }),

  "baskets-heading": ({
    name,
    item,
    basket,
  }: {
    name: "first" | "second" | "baskets" | "support" | "confidence" | "lift";
    item: string;
    basket: string;
  }) =>
    pair(
      {
        first: [item, item],
        second: ["Together with", "搭配"],
        baskets: [valuesOf(basket).en, `${valuesOf(basket).zh}数`],
        support: ["support", "支持度"],
        confidence: ["confidence", "置信度"],
        lift: ["lift", "提升度"],
      }[name],
    ),
  "baskets-top": sentence<{
    pair: Message[];
    basket: string;
    byLift: boolean;
    tied: number;
    count: number;
    support: number;
    lift: number;
  }>(
    ({ pair: [a, b], basket, byLift, tied, count: times, support, lift }) =>
      `${a} and ${b} ${byLift ? "have the highest lift" : "go together most often"}: in ${valuesOf(basket, times).en} (${percent(support)}), ${lift.toFixed(2)} times what chance would give.${tied ? ` ${count(tied)} other pair${tied > 1 ? "s tie" : " ties"} with them.` : ""}`,
    ({ pair: [a, b], basket, byLift, tied, count: times, support, lift }) =>
      `${a}和${b}${byLift ? "的提升度最高" : "最常一起出现"}：共${valuesOf(basket, times).zh}（${percent(support)}），是随机搭配的 ${lift.toFixed(2)} 倍。${tied ? `另有 ${count(tied)} 组与之并列。` : ""}`,
  ),
  "baskets-none": ({ item, basket }: { item: string; basket: string }) => ({
    en: `No two values of ${item} come together in one ${basket} often enough to list.`,
    zh: `没有哪两个${item}在同一${basket}中出现的次数达到要求。`,
  }),
  "baskets-reading": sentence<Where & { item: string; basket: string; with?: string }>(
    (params) =>
      `${params.with ? `What goes with ${params.with}` : `Pairs of ${params.item}`} in the same ${params.basket}${among(params.where)}`,
    (params) =>
      `${其中(params.where)}同一${params.basket}中${params.with ? `与${params.with}` : ""}一起出现的${params.item}`,
  ),
  "baskets-starter": ({ item }: { item: string }) => ({
    en: `Which ${item} pairs are bought together?`,
    zh: `哪些${item}经常一起购买？`,
  }),

  "funnel-heading": ({
    name,
    amount,
    who,
  }: {
    name: "reached" | "of_previous" | "of_first" | "stage";
    amount?: string;
    who?: string;
  }) =>
    pair(
      {
        stage: ["step", "序号"],
        reached: amount ? [amount, amount] : who ? [valuesOf(who).en, `${valuesOf(who).zh}数`] : ["reached", "到达数"],
        of_previous: ["from the step before", "上一步转化率"],
        of_first: ["from the first step", "整体转化率"],
      }[name],
    ),
  "funnel-whole": sentence<Ends & { share: number; began: number; ended: number }>(
    ({ from, to, share, began, ended }) =>
      `${percent(share)} get from ${from} to ${to}: ${count(ended)} of ${count(began)}.`,
    ({ from, to, share, began, ended }) =>
      `从${from}到${to}的转化率为 ${percent(share)}（${count(ended)}/${count(began)}）。`,
  ),
  "funnel-drop": sentence<Ends & { share: number }>(
    ({ from, to, share }) => `The largest drop is from ${from} to ${to}, where ${percent(share)} go on.`,
    ({ from, to, share }) => `流失比例最大的一步是${from}到${to}，转化率 ${percent(share)}。`,
  ),
  "funnel-groups": sentence<Ends & { best: Message; high: number; worst: Message; low: number }>(
    ({ from, to, best, high, worst, low }) =>
      `From ${from} to ${to}, ${best} converts best (${percent(high)}) and ${worst} worst (${percent(low)}).`,
    ({ from, to, best, high, worst, low }) =>
      `从${from}到${to}，${best}的转化率最高（${percent(high)}），${worst}最低（${percent(low)}）。`,
  ),
  "funnel-empty": sentence<Ends>(
    ({ from }) => `None came to the first step, ${from}.`,
    ({ from }) => `没有记录到达第一步${from}。`,
  ),
  "funnel-current": () => ({
    en: "Each row is at one stage, and counts for all before it too. Rows at a stage that is not listed are left out.",
    zh: "每条记录只处于一个阶段，同时计入之前的各阶段；处于未列出阶段的记录不计入。",
  }),
  "funnel-needs-stages": ({ column }: { column: string }) => ({
    en: `Name the stages of ${column} in order, each once, as in "funnel from A to B to C".`,
    zh: `请按顺序说出${column}的各个阶段，每个一次，例如“从甲到乙到丙的漏斗”。`,
  }),
  "funnel-reading": sentence<Where & { column: string; stages?: string[]; by: string[] }>(
    ({ column, stages, by, where }) => `Conversion through ${stages?.join(" → ") ?? column}${split(by)}${among(where)}`,
    ({ column, stages, by, where }) => `${其中(where)}${分组(by)}${stages?.join(" → ") ?? column}的转化漏斗`,
  ),
  "funnel-starter": () => ({ en: "Show the conversion funnel", zh: "看看转化漏斗" }),

  "gap-heading": sentence<{
    name: "value" | "rows" | "difference" | "gap";
    of: Message;
    side: Message;
    against: Message;
  }>(
    ({ name, of, side, against }) =>
      ({
        value: `${side}: ${of}`,
        rows: `${side}: rows`,
        difference: `${against} − ${side}`,
        gap: `gap, % of ${against}`,
      })[name],
    ({ name, of, side, against }) =>
      ({
        value: `${side}：${of}`,
        rows: `${side}：记录数`,
        difference: `${against} − ${side}`,
        gap: `差距（占${against}）`,
      })[name],
  ),
  "gap-whole": sentence<{
    of: Message;
    group: Message;
    against: Message;
    gap?: number;
    lower: number;
    value: Message;
    base: Message;
    by: Message;
  }>(
    ({ of, group, against, gap, lower, value, base, by }) =>
      lower
        ? `The ${of} for ${group} is ${gap === undefined ? "" : `${percent(Math.abs(gap))} `}${lower > 0 ? "lower" : "higher"} than for ${against}: ${value} against ${base}, a difference of ${by}.`
        : `${group} and ${against} have the same ${of}: ${value}.`,
    ({ of, group, against, gap, lower, value, base, by }) =>
      lower
        ? `${group}的${of}比${against}${lower > 0 ? "低" : "高"}${gap === undefined ? "" : ` ${percent(Math.abs(gap))}`}：${value} 对 ${base}，相差 ${by}。`
        : `${group}与${against}的${of}相同，都是 ${value}。`,
  ),
  "gap-line": sentence<{ name: Message; gap: number }>(
    ({ name, gap }) => `${percent(Math.abs(gap))} ${gap < 0 ? "higher" : "lower"} in ${name}`,
    ({ name, gap }) => `${name}${gap < 0 ? "高" : "低"} ${percent(Math.abs(gap))}`,
  ),
  "gap-spread": sentence<{ high: Message; low: Message }>(
    ({ high, low }) => `It runs from ${high} to ${low}.`,
    ({ high, low }) => `分组来看，两端分别是${high}和${low}。`,
  ),
  "gap-reading": sentence<Where & { of: Message; column: string; by: string[] }>(
    ({ of, column, by, where }) => `The ${column} gap in ${of}${split(by)}${among(where)}`,
    ({ of, column, by, where }) => `${其中(where)}${分组(by)}不同${column}的${of}差距`,
  ),
  "gap-starter": ({ pay }: { pay: string }) => ({
    en: `What is the gender gap in ${pay}?`,
    zh: `男女的${pay}差距有多大？`,
  }),
} satisfies MessageCatalogue;
