import type { Bilingual } from "../locale";
import type { MessageCatalogue } from "./catalogue";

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

export const plannerMessages = {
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
  "planner-suggestion": ({ form, ...names }: Names & { form: keyof ReturnType<typeof suggestions> }) => {
    // Chinese sets a Latin name off with spaces.
    const spaced = (name = ""): string => (/^[ -~]+$/.test(name) ? ` ${name} ` : name);
    const { zh } = suggestions({ a: spaced(names.a), b: spaced(names.b) })[form];
    return { en: suggestions(names)[form].en, zh: zh.trim().replace(" ？", "？") };
  },
} satisfies MessageCatalogue;
