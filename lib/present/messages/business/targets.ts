import { sentence } from "../analysis/sentence";
import type { Message, MessageCatalogue } from "../catalogue";
import { listOf } from "../query/words";
import { percent } from "../results/claim";
import { among, 其中 } from "./scope";

export type TargetHeading = "actual" | "target" | "variance" | "attainment" | "left" | "verdict" | "met" | "periods";
/** Whether the actuals are set against a budget, and not a target, unless it is a forecast. */
export type Yardstick = boolean | "forecast";
type Standard = "over" | "under" | "met" | "within";
type Order = "highest_pct" | "lowest_pct" | "most_over" | "most_under";
type Some = { named: Message[]; count: number; budget: Yardstick };
type Whole = { span?: Message; budget: Yardstick; share: number; target: Message };

const goal = (budget: Yardstick): string => (budget === true ? "budget" : budget || "target");
const 目标 = (budget: Yardstick): string => (budget === true ? "预算" : budget ? "预测" : "目标");
const 比率 = (budget: Yardstick): string => (budget === true ? "执行率" : "完成率");
const STANDARDS = { over: "over", under: "under", met: "at or over", within: "within" };
const 标准 = { over: "超过", under: "低于", met: "达到", within: "未超" };
const 周期: Record<string, string> = { day: "天", week: "周", month: "月", quarter: "季度", year: "年" };

const some = (named: string[], count: number): string =>
  listOf(count > named.length ? [...named, `${count - named.length} more`] : named, "en");
const 若干 = (named: string[], count: number): string =>
  named.join("、") + (count > named.length ? `等 ${count} 项` : "");
const during = (span?: string): string => (span ? ` for ${span}` : "");
const 范围 = (span?: string): string => (span ? `${span}，` : "");

export const targetMessages = {
  "target-heading": ({
    name,
    budget,
    standard,
    cumulative,
  }: {
    name: TargetHeading;
    budget: Yardstick;
    standard: Standard;
    cumulative: boolean;
  }) => {
    const [en, zh] = {
      actual: ["actual", "实际"],
      target: [goal(budget), 目标(budget)],
      variance: ["variance", "差异"],
      attainment: [`% of ${goal(budget)}`, 比率(budget)],
      left: ["left", "剩余"],
      verdict: [`${STANDARDS[standard]} ${goal(budget)}`, `${标准[standard]}${目标(budget)}`],
      met: [`periods ${STANDARDS[standard]} ${goal(budget)}`, `${标准[standard]}${目标(budget)}的期数`],
      periods: ["out of", "总期数"],
    }[name];
    return { en: `${cumulative ? "cumulative " : ""}${en}`, zh: `${cumulative ? "累计" : ""}${zh}` };
  },
  "target-span": sentence<{ from: Message; to: Message }>(
    ({ from, to }) => `${from} to ${to}`,
    ({ from, to }) => `${from}至${to}`,
  ),
  "target-overall": sentence<Whole & { column?: string; actual: Message; by: Message; variance: number }>(
    ({ column = "Actuals", share, budget, span, actual, target, by, variance }) =>
      `${/^actuals?$/i.test(column) ? "Actuals" : column} came to ${percent(share)} of ${goal(budget)}${during(span)}: ${actual} against ${target}${variance ? `, ${by} ${variance > 0 ? "over" : "under"}` : ""}.`,
    ({ share, budget, span, actual, target, by, variance }) =>
      `${范围(span)}${目标(budget)}${比率(budget)}为 ${percent(share)}：实际 ${actual}，${目标(budget)} ${target}${variance ? `，${variance > 0 ? "超出" : budget ? "少" : "还差"} ${by}` : ""}。`,
  ),
  "target-left": sentence<Whole & { left: Message; spent: boolean }>(
    ({ left, spent, target, budget, span, share }) =>
      spent
        ? `The ${goal(budget)} of ${target}${during(span)} is already exceeded, by ${left}.`
        : `${left} is left of the ${goal(budget)} of ${target}${during(span)}: ${percent(share)} is ${budget === true ? "used" : "reached"}.`,
    ({ left, spent, target, budget, span, share }) =>
      `${范围(span)}${目标(budget)} ${target}，${spent ? "已超出" : "还剩"} ${left}，${比率(budget)} ${percent(share)}。`,
  ),
  "target-line": sentence<{ name: Message; share?: number; by: Message; variance: number; left: boolean }>(
    ({ name, share, by, variance, left }) =>
      `${name} (${share === undefined ? "" : `${percent(share)}, `}${by} ${variance >= 0 ? "over" : left ? "left" : "under"})`,
    ({ name, share, by, variance, left }) =>
      `${name}（${share === undefined ? "" : `${percent(share)}，`}${variance >= 0 ? "超出" : left ? "剩余" : "少"} ${by}）`,
  ),
  "target-tally": sentence<{ name: Message; met: number; of: number }>(
    ({ name, met, of }) => `${name} ${met} of ${of}`.trim(),
    ({ name, met, of }) => `${name} ${met}/${of}`.trim(),
  ),
  "target-periods-met": sentence<Some & { standard: Standard; grain?: string }>(
    ({ named, count, standard, budget, grain = "period" }) =>
      `${grain.replace("_", " ").replace(/^./, (first) => first.toUpperCase())}s ${STANDARDS[standard]} ${goal(budget)}: ${some(named, count)}.`,
    ({ named, count, standard, budget, grain = "" }) =>
      `${标准[standard]}${目标(budget)}的${周期[grain] ?? "期"}数：${若干(named, count)}。`,
  ),
  "target-only": sentence<Some & { standard: Standard }>(
    ({ named, count, standard, budget }) =>
      `${count ? some(named, count) : "None"} ${count > 1 ? "are" : "is"} ${STANDARDS[standard]} ${goal(budget)}.`,
    ({ named, count, standard, budget }) =>
      count
        ? `${标准[standard]}${目标(budget)}的有：${若干(named, count)}。`
        : `没有${标准[standard]}${目标(budget)}的。`,
  ),
  "target-ranked": sentence<Some & { order: Order; beyond: boolean }>(
    ({ named, count, order, beyond, budget }) =>
      `${some(named, count)} ${count > 1 ? "are" : "is"} ${{ highest_pct: "highest against", lowest_pct: "lowest against", most_over: beyond ? "furthest over" : "least under", most_under: beyond ? "furthest under" : "least over" }[order]} ${goal(budget)}.`,
    ({ named, count, order, beyond, budget }) =>
      `${{ highest_pct: `${比率(budget)}最高`, lowest_pct: `${比率(budget)}最低`, most_over: beyond ? `超${目标(budget)}最多` : `最接近${目标(budget)}`, most_under: beyond ? `低于${目标(budget)}最多` : `超${目标(budget)}最少` }[order]}的是${若干(named, count)}。`,
  ),
  "target-extremes": sentence<{
    highest: Message;
    lowest: Message;
    over: number;
    count: number;
    budget: Yardstick;
    left: boolean;
  }>(
    ({ highest, lowest, over, count, budget, left }) =>
      left
        ? `${highest} has the most left, and ${lowest} the least.`
        : `${over || "None"} of ${count} ${over > 1 ? "are" : "is"} over ${goal(budget)}. ${highest} is highest, and ${lowest} lowest.`,
    ({ highest, lowest, over, count, budget, left }) =>
      left
        ? `剩余最多的是${highest}，最少的是${lowest}。`
        : `${count} 项中${over ? `有 ${over} 项` : "没有一项"}超过${目标(budget)}，最高的是${highest}，最低的是${lowest}。`,
  ),
  "target-nothing": ({ budget }: { budget: Yardstick }) => ({
    en: `There is nothing to compare: no period here has both actuals and a ${goal(budget)}.`,
    zh: `无法比较：所选范围内没有同时具备实际数和${目标(budget)}的期间。`,
  }),
  "target-unplanned": sentence<{ amount: Message; budget: Yardstick }>(
    ({ amount, budget }) => `The actuals include ${amount} for which no ${goal(budget)} is set.`,
    ({ amount, budget }) => `实际数中有 ${amount} 没有对应的${目标(budget)}，已计入。`,
  ),
  "target-unfinished": ({ last, grain, budget }: { last: string; grain: string; budget: Yardstick }) => ({
    en: `The actuals end on ${last}, but are set against that whole ${grain}'s ${goal(budget)}.`,
    zh: `实际数截至 ${last}，对比的是当${周期[grain]}的全部${目标(budget)}。`,
  }),
  "target-coarser": ({ grain }: { grain: string }) => ({
    en: `The figures are kept by the ${grain}, so no shorter period can be compared.`,
    zh: `数据按${周期[grain]}记录，无法按更短的期间比较。`,
  }),
  "target-part-of-period": ({ grain }: { grain: string }) => ({
    en: `The figures are kept by the ${grain}, and these dates take only part of one. Choose whole ${grain}s.`,
    zh: `数据按${周期[grain]}记录，而所选日期只包含其中一部分。请选择完整的周期。`,
  }),
  "target-undated": ({ table }: { table: string }) => ({
    en: `${table} has no dates, so all of it is compared, whatever the period.`,
    zh: `${table}没有日期，因此不论期间，都按全表比较。`,
  }),
  "target-scaled": ({ column, factor }: { column: string; factor: number }) => ({
    en: `${column} is multiplied by ${factor}, to be in the unit of the actuals.`,
    zh: `${column}已乘以 ${factor}，与实际数的单位一致。`,
  }),
  "target-is-wide": ({ table }: { table: string }) => ({
    en: `${table} has a column for each period. They must become rows before it can be compared.`,
    zh: `${table}的每个期间各占一列，需要先转成行才能比较。`,
  }),
  "target-counted-once": ({ column, each = "", by }: { column: string; each?: string; by: string[] }) => {
    const [en, zh] = 周期[each]
      ? [
          [...by, each],
          [...by.map((name) => `每个${name}`), `每${周期[each]}`],
        ]
      : [by, by.map((name) => `每个${name}`)];
    return {
      en: `${column} is written again on many rows, so it counts once${en[0] ? ` for each ${listOf(en, "en")}` : ""}.`,
      zh: `${column}在多行中重复出现，因此${zh.join("、")}只计一次。`,
    };
  },
  "target-not-set-by": ({ column, budget }: { column: string; budget: Yardstick }) => ({
    en: `The ${goal(budget)} is not set by ${column}, so the actuals can't be compared with it that way.`,
    zh: `${目标(budget)}不是按${column}制定的，无法按它比较。`,
  }),
  "target-which-scenario": ({ column, actual }: { column: string; actual: boolean }) => ({
    en: actual
      ? `Which value of ${column} marks the actuals?`
      : `Which value of ${column} are the actuals set against?`,
    zh: actual ? `${column}中哪个值表示实际数？` : `实际数要与${column}中的哪个值比较？`,
  }),
  "target-needs-columns": () => ({
    en: "Name the columns to compare, as actual and target.",
    zh: "请用 actual 和 target 指明要比较的两列。",
  }),
  "column-on-one-side": ({ column, table }: { column: string; table: string }) => ({
    en: `${table} has no ${column}, so the two tables can't be compared by it.`,
    zh: `${table}中没有${column}，两张表无法按它比较。`,
  }),
  "filter-on-one-side": ({ column }: { column: string }) => ({
    en: `The board's filter on ${column} is not applied, since it would narrow only one side of the comparison.`,
    zh: `看板对${column}的筛选只能作用于比较的一方，因此未应用。`,
  }),
  "target-without": ({ column }: { column: string }) => ({
    en: `Compare them without ${column}`,
    zh: `不区分${column}，直接比较`,
  }),
  "target-reading": sentence<{
    actual: string;
    budget: Yardstick;
    view: string;
    by: Message[];
    where?: Message;
    only?: Standard;
    limit?: number;
    time?: string;
  }>(
    ({ actual, budget, view, by, where, only, limit, time }) =>
      `${{ cumulative: `Cumulative ${actual} against`, left: `${actual}: what is left of the`, periods_met: `${actual}: how many periods against` }[view] ?? `${actual} against`} ${goal(budget)}${by[0] ? ` by ${listOf(by, "en")}` : ""}${among(where)}${only && by[0] ? `: those ${STANDARDS[only]} it` : ""}${limit ? `, the first ${limit}` : ""}${time ? ` (dated by ${time})` : ""}`,
    ({ actual, budget, view, by, where, only, limit, time }) =>
      `${其中(where)}${by[0] ? `按${listOf(by, "zh")}看` : ""}${actual}${{ cumulative: `与${目标(budget)}的累计对比`, left: `的剩余${目标(budget)}`, periods_met: `对比${目标(budget)}的期数` }[view] ?? `与${目标(budget)}的对比`}${only && by[0] ? `，只看${标准[only]}${目标(budget)}的` : ""}${limit ? `，前 ${limit} 项` : ""}${time ? `（以${time}为准）` : ""}`,
  ),
  "target-starter": ({ actual, budget, by }: { actual: string; budget: Yardstick; by?: string }) => ({
    en: `${/^actual/i.test(actual) ? "Actual" : actual} vs ${goal(budget)} by ${by ?? "month"}`,
    zh: `各${by ?? "月"}的${目标(budget)}${比率(budget)}`,
  }),
} satisfies MessageCatalogue;
