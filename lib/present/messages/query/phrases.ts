import type { Cell } from "@/lib/engines/engine";
import { isAggregate, MEASURES } from "@/lib/plan/functions";
import { OPERATORS } from "@/lib/plan/operators";
import type { Filter, Grain, Measure } from "@/lib/plan/plan";
import { counted } from "../../counts";
import type { CellStyle } from "../../format";
import type { Bilingual } from "../../locale";
import { countOfThings, isNamed, nounIn, oneOf, type Things, thingsOf } from "../../things";
import type { Message } from "..";
import type { MessageCatalogue } from "../catalogue";
import { both, cellText, listOf, opening, ordinal } from "./words";

type Pair = [en: string, zh: string];

const FISCAL: Partial<Record<Grain, Pair>> = { quarter: ["fiscal quarter", "财季"], year: ["fiscal year", "财年"] };
const SHOWS: Record<NonNullable<Measure["show"]>, Pair> = {
  share: ["share of #", "占比"],
  running_total: ["running total of #", "累计"],
  moving_avg: ["moving average of #", "移动平均"],
  change: ["change in # on the previous period", "环比增减"],
  change_pct: ["% change in # on the previous period", "环比"],
  yoy: ["change in # on last year", "同比增减"],
  yoy_pct: ["% change in # on last year", "同比"],
};
const GRAINS: Record<Grain, Pair> = {
  hour: ["hour", "小时"],
  day: ["day", "日"],
  week: ["week", "周"],
  month: ["month", "月"],
  quarter: ["quarter", "季度"],
  year: ["year", "年"],
  hour_of_day: ["hour of day", "时段"],
  weekday: ["weekday", "星期"],
  month_of_year: ["month of year", "月份"],
};
const AGGREGATES = {
  avg: ["average", "平均值"],
  median: ["median", "中位数"],
  min: ["minimum", "最小值"],
  max: ["maximum", "最大值"],
};

type FilterWording = { column: string | Message; op: Filter["op"]; values: Message[]; more?: number; time?: boolean };
export type MeasureLabel = {
  fn: Measure["fn"];
  p?: number;
  column?: string;
  per?: string;
  perFn?: Measure["perFn"];
  time?: boolean;
  where?: Message;
  /** For a rate: the yes/no column that it counts the yeses of. */
  flag?: string;
  /** What the rows are that it counts. */
  things?: Things;
};

/** What a measure counts, where that has a name: its rows, or the customers that a column of their names tells apart. */
export function countedBy({ fn, column, things }: MeasureLabel): Things | undefined {
  if (fn === "count" && column === undefined) return things ?? {};
  const noun = fn === "count_distinct" && column ? nounIn(column) : undefined;
  return noun ? { noun } : undefined;
}

function aggregateLabel(label: MeasureLabel): Bilingual {
  const { fn, p = 50, column, time } = label;
  const things = countedBy(label);
  if (isNamed(things)) return { en: thingsOf(things).en, zh: `${thingsOf(things).zh}数` };
  if (time && fn === "min") return { en: `earliest ${column}`, zh: `最早的${column}` };
  if (time && fn === "max") return { en: `latest ${column}`, zh: `最晚的${column}` };
  if (time && fn === "range") return { en: `range of ${column} in days`, zh: `${column}的跨度（天）` };
  if (column === undefined) return { en: "row count", zh: "记录数" };
  if (fn === "percentile") {
    return { en: `${ordinal(p)} percentile of ${column}`, zh: `${column}第${p}百分位数` };
  }
  const [en, zh] = isAggregate(fn) ? MEASURES[fn].words : ["#", "#"];
  return { en: en.replace("#", () => column), zh: zh.replace("#", () => column) };
}

function ratioLabel({ per, perFn = "sum", ...label }: MeasureLabel): Bilingual {
  const { en, zh } = label.fn === "sum" ? { en: label.column, zh: label.column } : aggregateLabel(label);
  if (perFn === "sum" && /^(profit|利润)\/(sales|revenue|销售额|收入)$/i.test(`${en}/${per}`))
    return { en: "profit margin", zh: "利润率" };
  if (perFn === "sum") return { en: `${en} to ${per} ratio`, zh: `${zh}与${per}之比` };
  const noun = perFn === "count_distinct" && nounIn(String(per));
  if (noun) return { en: `${en} per ${oneOf({ noun }).en}`, zh: `平均每${oneOf({ noun }).zh}的${zh}` };
  if (perFn === "count_distinct") return { en: `${en} per distinct ${per}`, zh: `平均每个${per}的${zh}` };
  const [period, periodZh] = GRAINS[perFn];
  return {
    en: `${en} per ${period} with data`,
    zh: `平均每${periodZh}的${zh}（只计有数据的${periodZh}）`,
  };
}

/** Parts of sentences, and the headings of columns. */
export const phraseMessages = {
  "filter-value": ({ cell, style }: { cell: Cell; style: CellStyle }) => {
    // A bound is shown in full: "over 0.1234" is not "over 0.123".
    if (typeof cell === "number" && !Number.isInteger(cell) && !style.format && !style.binWidth) {
      const text = cell.toLocaleString("en", { maximumSignificantDigits: 15 });
      return { en: text, zh: text };
    }
    const { en, zh } = cellText(cell, style);
    return { en, zh: ["text", "boolean"].includes(style.type) && cell !== null ? `“${zh}”` : zh };
  },
  "period-span": ({ from, to }: { from: string; to: string }) => ({
    en: `the period ${from} to ${to}`,
    zh: `${from}至${to}`,
  }),
  "filter-aggregate": ({ fn }: { fn: keyof typeof AGGREGATES }) => ({
    en: `its ${AGGREGATES[fn][0]}`,
    zh: `其${AGGREGATES[fn][1]}`,
  }),
  "filter-wording": ({ column, op, values, more = 0, time }: FilterWording) => {
    const [en, zh] = (time && OPERATORS[op].timeWords) || OPERATORS[op].words;
    const items = [...values.map(both), ...(more > 0 ? [{ en: counted(more, "other"), zh: `另外${more}个值` }] : [])];
    // "Contains it" would read as a pronoun.
    if (OPERATORS[op].kind === "pattern") for (const item of items.slice(0, values.length)) item.en = `"${item.en}"`;
    const list = (locale: "en" | "zh"): string =>
      listOf(
        items.map((item) => item[locale]),
        locale,
        op === "between" ? "and" : "or",
      );
    const subject = typeof column === "string" ? { en: column, zh: column } : both(column);
    return {
      en: `${subject.en} ${en} ${list("en")}`.trim(),
      zh: `${subject.zh}${zh}${list("zh")}${op === "between" ? "之间" : ""}`,
    };
  },
  "filter-earlier": ({ column, negative }: { column: string; negative: boolean }) => ({
    en: `${column} is ${negative ? "not " : ""}in the earlier result`,
    zh: `${column}${negative ? "不在" : "在"}之前的结果中`,
  }),
  "filter-clauses": ({ clauses }: { clauses: Message[][] }) => {
    const worded = clauses.map((clause) => {
      const parts = clause.map(both);
      const [en, zh] = [parts.map((part) => part.en).join(" or "), parts.map((part) => part.zh).join("或")];
      return clause.length > 1 && clauses.length > 1 ? { en: `(${en})`, zh: `（${zh}）` } : { en, zh };
    });
    return { en: worded.map(({ en }) => en).join(" and "), zh: worded.map(({ zh }) => zh).join("且") };
  },
  "rows-where": ({ rows, where, noun, table }: { rows?: number; where: Message; noun?: string; table?: string }) => {
    const some = rows === undefined ? thingsOf({ noun }) : countOfThings(rows, { noun });
    return {
      en: `the ${some.en}${table ? ` of ${table}` : ""} where ${both(where).en}`,
      zh: `${table ? `${table}中` : ""}${both(where).zh}的${some.zh}`,
    };
  },
  "rows-of-table": ({ rows, table, noun }: { rows?: number; table: string; noun?: string }) => {
    const some = rows === undefined ? thingsOf({ noun }) : countOfThings(rows, { noun });
    const all = `${rows === 1 ? "the" : "all"} ${some.en}`;
    return isNamed({ noun })
      ? { en: all, zh: `全部${some.zh}` }
      : { en: `${all} of ${table}`, zh: `${table}的全部${some.zh}` };
  },
  "measure-label": (label: MeasureLabel) => {
    const where = label.where && both(label.where);
    if (label.fn === "rate")
      return {
        en: label.flag ? `${label.flag} rate` : `share of ${thingsOf(label.things).en} whose ${where?.en}`,
        zh: `${where?.zh}的比例`,
      };
    const whole = label.per ? ratioLabel(label) : aggregateLabel(label);
    const things = label.fn === "count" && !label.per && countedBy(label);
    if (where && things)
      return { en: `number of ${thingsOf(things).en} whose ${where.en}`, zh: `${where.zh}的${whole.zh}` };
    return where ? { en: `${whole.en} (${where.en})`, zh: `${where.zh}的${whole.zh}` } : whole;
  },
  "show-label": ({ show, of, window }: { show: keyof typeof SHOWS; of: Message; window?: number }) => {
    const [en, zh] = SHOWS[show];
    const span = window ? { en: `${window}-period `, zh: `${window}期` } : { en: "", zh: "" };
    const measure = both(of);
    return {
      en:
        span.en + en.replace("#", () => measure.en.replace(/^row count/, "rows")).replace("total of total", "total of"),
      zh: measure.zh.replace(/合计$/, "") + span.zh + zh,
    };
  },
  "grain-label": ({ column, grain, fiscal }: { column: string; grain: Grain; fiscal?: boolean }) => {
    const [en, zh] = (fiscal && FISCAL[grain]) || GRAINS[grain];
    return { en: `${column} (${en})`, zh: `${column}（${zh}）` };
  },
  "row-total-label": () => ({ en: "Total", zh: "合计" }),
  "filter-matching": ({ table, negative }: { table: string; negative: boolean }) => ({
    en: `there is ${negative ? "no" : "a"} match in ${table}`,
    zh: `在${table}中${negative ? "没有" : "有"}对应项`,
  }),
  heading: ({ of }: { of: Message }) => ({ en: opening(of), zh: both(of).zh }),
  "answer-label": () => ({ en: "answer", zh: "结论" }),
  "matching-label": () => ({ en: "matching", zh: "符合条件数" }),
  "out-of-label": () => ({ en: "out of", zh: "总数" }),
  "pivot-label": ({ value, of }: { value: Message; of: Message }) => ({
    en: `${both(value).en}: ${both(of).en}`,
    zh: `${both(value).zh}：${both(of).zh}`,
  }),
} satisfies MessageCatalogue;
