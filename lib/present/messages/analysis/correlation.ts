import { count, counted } from "../../counts";
import type { Bilingual } from "../../locale";
import type { Message, MessageCatalogue } from "../catalogue";
import { listOf } from "../query/words";
import { chanceVerdict, inRows, inRowsZh, pText, rText, sentence } from "./sentence";

type Pair = { x: string; y: string };
type Method = "pearson" | "spearman";

const SYMBOLS = { pearson: "r", spearman: "Spearman ρ" };
const STRENGTHS = [
  { from: 0.9, en: "very strong", zh: "极强的" },
  { from: 0.7, en: "strong", zh: "强" },
  { from: 0.4, en: "moderate", zh: "中等程度的" },
  { from: 0.1, en: "weak", zh: "弱" },
];

/** "have a strong positive correlation". */
export function linkWords(r: number): Bilingual {
  const strength = STRENGTHS.find(({ from }) => Math.abs(r) >= from);
  if (!strength) return { en: "have almost no correlation", zh: "几乎不相关" };
  return {
    en: `have a ${strength.en} ${r > 0 ? "positive" : "negative"} correlation`,
    zh: `呈${strength.zh}${r > 0 ? "正" : "负"}相关`,
  };
}

/** In many rows, even next to no correlation passes the test. */
function isSlight(r: number, p: number): boolean {
  return p < 0.05 && STRENGTHS.every(({ from }) => Math.abs(r) < from);
}

export const correlationMessages = {
  "correlation-found": sentence<Pair & { r: number; p: number; method: Method; rows?: Message }>(
    ({ x, y, r, p, method, rows }) =>
      `${inRows(rows)}${x} and ${y} ${linkWords(r).en} (${SYMBOLS[method]} = ${rText(r)}, ${pText(p)}), ${isSlight(r, p) ? "though still " : ""}${chanceVerdict(p).en}.`,
    ({ x, y, r, p, method, rows }) =>
      `${inRowsZh(rows)}${x}与${y}${linkWords(r).zh}（${SYMBOLS[method]} = ${rText(r)}，${pText(p)}），${isSlight(r, p) ? "但这一微弱的关联仍" : ""}${chanceVerdict(p).zh}。`,
  ),
  "correlation-line": sentence<Pair & { inPoints: boolean; rises: boolean; by: Message }>(
    ({ x, y, inPoints, rises, by }) =>
      `On the fitted line, ${y} ${rises ? "rises" : "falls"} by ${by} for each ${inPoints ? "point" : "unit"} of ${x}.`,
    ({ x, y, inPoints, rises, by }) =>
      `按拟合直线，${x}每增加 1${inPoints ? " 个百分点" : ""}，${y}${rises ? "增加" : "减少"} ${by}。`,
  ),
  "correlation-strongest": sentence<{
    strongest: (Pair & { r: number })[];
    pairs: number;
    method: Method;
    rows: Message;
  }>(
    ({ strongest, pairs, method, rows }) => {
      const named = strongest.map(({ x, y, r }) => `${x} with ${y} (${SYMBOLS[method]} = ${rText(r)})`);
      return `Of ${counted(pairs, "pair")} of columns in ${rows}, the most correlated ${named.length > 1 ? "are" : "is"} ${listOf(named, "en")}.`;
    },
    ({ strongest, pairs, method, rows }) => {
      const named = strongest.map(({ x, y, r }) => `${x}与${y}（${SYMBOLS[method]} = ${rText(r)}）`);
      return `在${rows}中比较了 ${count(pairs)} 对列，相关性最强的是${named.join("、")}。`;
    },
  ),
  "correlation-none": ({ x, y, n }: Pair & { n: number }) =>
    n < 3
      ? {
          en: `A correlation needs at least 3 rows with both ${x} and ${y}; there ${n === 1 ? "is" : "are"} ${n}.`,
          zh: `计算相关性至少需要 3 条同时有${x}和${y}的记录，现在只有 ${n} 条。`,
        }
      : {
          en: `There is no correlation to compute: ${x} or ${y} has the same value in every row.`,
          zh: `无法计算相关性：${x}或${y}在每一行的值都相同。`,
        },
  "correlation-no-pairs": () => ({
    en: "Correlations need two number columns that vary over at least 3 rows.",
    zh: "计算相关性需要至少两个取值有变化的数值列，且不少于 3 条记录。",
  }),
  "correlation-few-rows": ({ n }: { n: number }) => ({
    en: `With only ${n} rows, one row can change the correlation a lot.`,
    zh: `只有 ${n} 条记录，相关系数易受个别记录影响。`,
  }),
  "correlation-may-be-chance": ({ doubtful }: { doubtful: Pair[] }) => ({
    en: `Chance alone could give the correlation of ${listOf(
      doubtful.map(({ x, y }) => `${x} with ${y}`),
      "en",
    )}.`,
    zh: `${doubtful.map(({ x, y }) => `${x}与${y}`).join("、")}的相关性可能只是偶然。`,
  }),
  "correlation-pairwise": () => ({
    en: "Each pair leaves out the rows where either column is blank, so n differs.",
    zh: "每一对列都排除了其中任一列为空的记录，因此样本量不同。",
  }),
  "correlation-complete-rows": ({ n }: { n: number }) => ({
    en: `Ranks are taken over the ${counted(n, "row")} with no blank in any of these columns.`,
    zh: `排名基于这些列均不为空的 ${count(n)} 条记录。`,
  }),
} satisfies MessageCatalogue;
