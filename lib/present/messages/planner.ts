import type { ColumnRef } from "@/lib/datasets/meanings";
import { counted } from "../counts";
import type { Bilingual, Locale } from "../locale";
import type { MessageCatalogue } from "./catalogue";
import { type Message, render } from "./catalogue";

type Words = { words: string[] };
type Word = { word: string };
const quoted = ({ words }: Words, separator: string): string => words.map((word) => `“${word}”`).join(separator);

/** `a` is the column that is measured, and `b` the one that it is set against. */
type Names = { a?: string; b?: string };
const suggestions = ({ a, b }: Names) =>
  ({
    total: { en: `Total ${a} by ${b}`, zh: `各${b}的${a}合计` },
    average: { en: `What is the average ${a} by ${b}?`, zh: `各${b}的平均${a}是多少？` },
    monthly: { en: `Monthly trend of ${a}`, zh: `${a}的月度趋势` },
    trend: { en: `${a} over time`, zh: `${a}的趋势` },
    top: { en: `Which ${b} has the highest ${a}?`, zh: `哪个${b}的${a}最高？` },
    highest: { en: `Top 5 by ${a}`, zh: `${a}最高的前5条记录` },
    rate: { en: `${a} rate by ${b}`, zh: `各${b}的${a}比例` },
    correlation: { en: `Correlation between ${a} and ${b}`, zh: `${a}和${b}的相关性` },
    forecast: { en: `Forecast ${a} for the next 6 months`, zh: `预测未来6个月的${a}` },
    count: { en: `Count by ${b}`, zh: `各${b}有多少条记录？` },
    distribution: { en: `Distribution of ${a}`, zh: `${a}的分布` },
    highlights: { en: "What stands out?", zh: "写个总结" },
    profile: { en: "Describe the data", zh: "数据概况" },
    why: { en: `Why did ${a} change in the latest month?`, zh: `最新月份的${a}为什么变化？` },
    also: { en: `Also by ${b}`, zh: `再按${b}拆分` },
    instead: { en: `By ${b} instead`, zh: `换成按${b}` },
    byMonth: { en: "By month instead", zh: "换成按月" },
    drivers: { en: `What drives ${a}?`, zh: `哪些因素影响${a}？` },
    outliers: { en: `Outliers in ${a}`, zh: `${a}的异常值` },
  }) satisfies Record<string, Bilingual>;

/** `a` is the column that is studied, or `of` the figure. */
export type AnalysisWording = Names & {
  form: "change" | "forecast" | "compare" | "correlate" | "outliers" | "highlights" | "profile" | "drivers";
  of?: Message;
  by?: string;
  from?: string;
  to?: string;
  grain?: string;
  periods?: number;
  where?: Message;
};
type Reading = {
  figures?: Message[];
  columns?: string[];
  by: Message[];
  where?: Message;
  bound?: Message;
  /** Whether `bound` is the question, and no condition. */
  asks?: boolean;
  ranked?: { by: Message; desc?: boolean; limit?: number; nth?: number };
};

const UNITS: Record<string, string> = { day: "天", week: "周", month: "个月", quarter: "个季度", year: "年" };
export const said = (messages: (Message | undefined)[], locale: Locale): string =>
  messages.flatMap((message) => (message ? render(message, locale) : [])).join(locale === "zh" ? "、" : ", ");

/** A reading as an option: its words, and the rows that it is about. */
export function narrowed({ en, zh }: Bilingual, where?: Message): Bilingual {
  const opening = en.charAt(0).toUpperCase() + en.slice(1);
  return where
    ? { en: `${opening}, where ${said([where], "en")}`, zh: `${zh}（${said([where], "zh")}）` }
    : { en: opening, zh };
}

function analysis({ form, a, of, by, from, to, grain = "", periods = 0 }: AnalysisWording): Bilingual {
  const [en, zh] = [said([of], "en"), said([of], "zh")];
  return {
    change: {
      en: `why ${en} changed from ${from} to ${to}${by ? `, by ${by}` : ""}`,
      zh: `${zh}从${from}到${to}的变化原因${by ? `，按${by}` : ""}`,
    },
    forecast: {
      en: `forecast of ${en} for ${counted(periods, grain)}`,
      zh: `预测未来${periods}${UNITS[grain]}的${zh}`,
    },
    compare: { en: `whether ${a} differs by ${by}`, zh: `不同${by}的${a}是否有差异` },
    correlate: {
      en: `correlation of ${a ?? "each number column"} with ${by ?? "the others"}`,
      zh: `${a ?? "各数值列"}与${by ?? "其他列"}的相关性`,
    },
    outliers: { en: `outliers in ${a}`, zh: `${a}的异常值` },
    highlights: { en: "what stands out", zh: "数据亮点" },
    profile: { en: `overview of ${a ?? "the table"}`, zh: `${a ?? "数据"}概况` },
    drivers: { en: `what drives ${a}`, zh: `${a}的影响因素` },
  }[form];
}

function ranking({ by, desc, limit, nth }: NonNullable<Reading["ranked"]>): Bilingual {
  const [en, zh] = desc ? ["highest", "最高"] : ["lowest", "最低"];
  const [byEn, byZh] = [said([by], "en"), said([by], "zh")];
  if (nth) return { en: `: place ${nth} by ${en} ${byEn}`, zh: `，取${byZh}${zh}的第${nth}名` };
  if (limit)
    return { en: `: the ${limit > 1 ? limit : "one"} with the ${en} ${byEn}`, zh: `，取${byZh}${zh}的${limit}个` };
  return { en: `, ${en} ${byEn} first`, zh: `，按${byZh}${desc ? "降序" : "升序"}` };
}

function reading({ figures, columns, by, bound, asks, ranked }: Reading): Bilingual {
  if (asks) return { en: `whether ${said([bound], "en")}`, zh: `是否${said([bound], "zh")}` };
  const order = ranked ? ranking(ranked) : { en: "", zh: "" };
  const what = figures
    ? { en: said(figures, "en"), zh: said(figures, "zh") }
    : {
        en: `single rows${columns ? ` (${columns.join(", ")})` : ""}`,
        zh: `明细记录${columns ? `（${columns.join("、")}）` : ""}`,
      };
  return {
    en: `${what.en}${by[0] ? ` by ${said(by, "en")}` : ""}${bound ? `, if ${said([bound], "en")}` : ""}${order.en}`,
    zh: `${by[0] ? `各${said(by, "zh")}的` : ""}${what.zh}${bound ? `，且${said([bound], "zh")}` : ""}${order.zh}`,
  };
}

export const plannerMessages = {
  "planner-greeting": () => ({
    en: "Hello! I can total, count, rank, compare and chart this data, follow it over time, explain a change and forecast. Ask in your own words, or start with one of these:",
    zh: "你好！我可以对这份数据求和、计数、排名、对比和画图，也可以看趋势、解释变化和做预测。直接提问，或从下面的问题开始：",
  }),
  "planner-reading": (wording: Reading): Bilingual => narrowed(reading(wording), wording.where),
  "planner-analysis": (wording: AnalysisWording): Bilingual => narrowed(analysis(wording), wording.where),
  "planner-on-table": ({ of, table }: { of: Message; table: string }): Bilingual => ({
    en: `${table}: ${said([of], "en")}`,
    zh: `${table}：${said([of], "zh")}`,
  }),
  "planner-by-date": ({ of, time }: { of: Message; time: string }): Bilingual => ({
    en: `${said([of], "en")}, going by ${time}`,
    zh: `${said([of], "zh")}（按${time}）`,
  }),
  "planner-same": ({ by, where }: Pick<Reading, "by" | "where">): Bilingual =>
    narrowed(
      { en: `the same${by[0] ? ` by ${said(by, "en")}` : ""}`, zh: `同一问题${by[0] ? `，按${said(by, "zh")}` : ""}` },
      where,
    ),
  "planner-count-result": () => ({ en: "The number of rows in this result", zh: "这个结果的行数" }),
  "planner-rank-result": (ranked: NonNullable<Reading["ranked"]>) => ({
    en: `This result${ranking(ranked).en}`,
    zh: `在这个结果中${ranking(ranked).zh}`,
  }),
  "planner-offer": () => ({ en: "Would one of these do?", zh: "要不要试试下面的某一种？" }),
  "planner-unsure": () => ({
    en: "I need one more thing from you before I can answer.",
    zh: "回答之前还需要你确认一下。",
  }),
  "planner-which-reading": () => ({ en: "Which do you mean?", zh: "你指的是哪一种？" }),
  "planner-other-table": ({ word, table }: Word & { table: string }) => ({
    en: `“${word}” is in the table ${table}, and the rest of the question is about another.`,
    zh: `“${word}”在表 ${table} 中，而问题的其余部分涉及另一张表。`,
  }),
  "planner-unpivot": ({ table, year }: { table: string; year?: number }) => ({
    en: `Turn the period columns of ${table} into rows${year ? ` of ${year}` : ""}, then answer`,
    zh: `先把 ${table} 的各期间列转成行${year ? `（${year}年）` : ""}，再回答`,
  }),
  "planner-link": ({ from, to }: { from: ColumnRef; to: ColumnRef }) => ({
    en: `Link ${from.table}.${from.column} to ${to.table}.${to.column}, then answer`,
    zh: `先按 ${from.table}.${from.column} = ${to.table}.${to.column} 关联两张表，再回答`,
  }),
  "planner-fiscal-start": ({ month }: { month: number }) => ({
    en: `Start this dataset's fiscal year in ${new Date(2000, month - 1).toLocaleString("en", { month: "long" })}, then answer`,
    zh: `先把这份数据的财年设为从${month}月开始，再回答`,
  }),
  "planner-fiscal-january": () => ({
    en: "This dataset's fiscal year starts in January. To change that, add “our fiscal year starts in April” or another month.",
    zh: "这份数据的财年从1月开始。如需更改，可在问题里加上“财年从4月开始”等说法。",
  }),
  "planner-unknown": (words: Words) => ({
    en: `I didn't understand ${quoted(words, ", ")}, so I haven't guessed at an answer.`,
    zh: `我没有理解${quoted(words, "、")}，所以没有贸然作答。`,
  }),
  "planner-misplaced": (words: Words) => ({
    en: `I couldn't work out how ${quoted(words, ", ")} fits into this question. Try a simpler wording.`,
    zh: `我不确定${quoted(words, "、")}在这个问题里的作用，请换个简单些的说法。`,
  }),
  "planner-vague": () => ({
    en: "I couldn't tell what to compute. Name a column, and what you want to know about it.",
    zh: "我没看出要计算什么。请说出列名，以及想了解它的哪方面。",
  }),
  "planner-too-long": ({ most }: { most: number }) => ({
    en: `The built-in planner reads questions of up to ${most} characters.`,
    zh: `内置规划器只能处理 ${most} 个字符以内的问题。`,
  }),
  "planner-which-column": ({ word }: Word) => ({
    en: `Which column do you mean by “${word}”?`,
    zh: `“${word}”指的是哪一列？`,
  }),
  "planner-which-value": ({ word }: Word) => ({ en: `Which “${word}” do you mean?`, zh: `“${word}”指的是哪一个？` }),
  "planner-experience": ({ column }: { column: string }) => ({
    en: `How ${column} goes with experience`,
    zh: `${column}与工作经验的相关性`,
  }),
  "planner-staff-by": ({ column }: { column: string }) => ({
    en: `Employees, average salary and average age by ${column}`,
    zh: `各${column}的人数、平均工资和平均年龄`,
  }),
  "planner-which-table": () => ({ en: "Which table do you mean?", zh: "你指的是哪张表？" }),
  "planner-near-value": ({ word }: Word) => ({
    en: `I didn't find “${word}” in the data. Did you mean one of these?`,
    zh: `数据中没有找到“${word}”。你指的是下面的哪一个？`,
  }),
  "planner-option": ({ column, value }: { column: string; value?: string }) =>
    value === undefined ? { en: column, zh: column } : { en: `${value} (${column})`, zh: `${value}（${column}）` },
  "planner-mended": ({ typed, meant }: { typed: string; meant: string }) => ({
    en: `I read “${typed}” as “${meant}”.`,
    zh: `已将“${typed}”理解为“${meant}”。`,
  }),
  "planner-rows": ({ typed, table }: { typed: string; table: string }) => ({
    en: `I took “${typed}” to mean the rows of ${table}.`,
    zh: `已将“${typed}”理解为 ${table} 中的各行。`,
  }),
  "planner-from-data": ({ typed, lastDay }: { typed: string; lastDay: string }) => ({
    en: `“${typed}” is counted from the end of the data (${lastDay}), not from today.`,
    zh: `“${typed}”从数据的最后日期（${lastDay}）算起，而不是从今天算起。`,
  }),
  "planner-suggestion": ({
    form,
    among,
    ...names
  }: Names & { form: keyof ReturnType<typeof suggestions>; among?: boolean }) => {
    // Chinese sets a Latin name off with spaces.
    const spaced = (name = ""): string => (/^[ -~]+$/.test(name) ? ` ${name} ` : name);
    const { zh } = suggestions({ a: spaced(names.a), b: spaced(names.b) })[form];
    const { en } = suggestions(names)[form];
    return {
      en: among ? `Among these, ${en.charAt(0).toLowerCase()}${en.slice(1)}` : en,
      zh: `${among ? "其中，" : ""}${zh.trim().replace(" ？", "？")}`,
    };
  },
} satisfies MessageCatalogue;
