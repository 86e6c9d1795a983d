import type { Cell } from "@/lib/engines/engine";
import { counted, listOf, ordinal } from "@/lib/present/counts";
import { type CellStyle, formatCell } from "@/lib/present/format";
import type { Bilingual, Locale } from "@/lib/present/locale";
import { isNamed, nounIn, oneOf, type Things, thingsOf } from "@/lib/present/things";
import { isAggregate, MEASURES } from "./functions";
import { OPERATORS } from "./operators";
import type { Filter, Grain, Group, Join, Measure, Show } from "./plan";

// The words for a plan's parts. Sentences, headings and chips all take them from here.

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
const COMPARED_WITH = {
  avg: ["average", "平均值"],
  median: ["median", "中位数"],
  min: ["minimum", "最小值"],
  max: ["maximum", "最大值"],
};

export const SHOW_NAMES = {
  share: { en: "Share of total", zh: "占比" },
  running_total: { en: "Running total", zh: "累计" },
  moving_avg: { en: "Moving average", zh: "移动平均" },
  change: { en: "Change on previous", zh: "环比变化" },
  change_pct: { en: "% change on previous", zh: "环比增长率" },
  yoy: { en: "Change on last year", zh: "同比变化" },
  yoy_pct: { en: "% change on last year", zh: "同比增长率" },
} satisfies Record<NonNullable<Measure["show"]>, Bilingual>;

export const PERIOD_NAMES = {
  latest_day: { en: "the latest day", zh: "最新一天" },
  latest_week: { en: "the latest week", zh: "最新一周" },
  latest_month: { en: "the latest month", zh: "最新月份" },
  latest_quarter: { en: "the latest quarter", zh: "最新季度" },
  latest_year: { en: "the latest year", zh: "最新年度" },
  previous_day: { en: "the previous day", zh: "前一天" },
  previous_week: { en: "the previous week", zh: "上周" },
  previous_month: { en: "the previous month", zh: "上个月" },
  previous_quarter: { en: "the previous quarter", zh: "上个季度" },
  previous_year: { en: "the previous year", zh: "上一年" },
  last_7_days: { en: "the last 7 days", zh: "最近 7 天" },
  last_30_days: { en: "the last 30 days", zh: "最近 30 天" },
  last_3_months: { en: "the last 3 months", zh: "最近 3 个月" },
  last_12_months: { en: "the last 12 months", zh: "最近 12 个月" },
  month_to_date: { en: "the month to date", zh: "本月至今" },
  quarter_to_date: { en: "the quarter to date", zh: "本季度至今" },
  year_to_date: { en: "the year to date", zh: "年初至今" },
} satisfies Record<string, Bilingual>;

/** Which rows a join keeps. */
export const JOIN_NAMES = {
  left: { en: "All rows, adding what matches", zh: "全部行，并补上对应的列" },
  inner: { en: "Rows that match, adding its columns", zh: "有对应项的行，并补上对应的列" },
  full: { en: "All rows of both, side by side", zh: "两边的全部行，并列显示" },
  semi: { en: "Rows that have a match there", zh: "在其中出现过的行" },
  anti: { en: "Rows that never appear there", zh: "从未在其中出现的行" },
} satisfies Record<NonNullable<Join["kind"]>, Bilingual>;

export function bilingual(write: (locale: Locale) => string): Bilingual {
  return { en: write("en"), zh: write("zh") };
}

export function fromPair([en, zh]: Pair): Bilingual {
  return { en, zh };
}

export function asWritten(text: string): Bilingual {
  return { en: text, zh: text };
}

const OTHER_FNS = {
  rate: ["Share of rows", "行数占比"],
  metric: ["Named metric", "已命名指标"],
  formula: ["Formula", "公式"],
} satisfies Record<string, Pair>;

export function fnName(fn: Measure["fn"]): Bilingual {
  return fromPair(isAggregate(fn) ? MEASURES[fn].name : OTHER_FNS[fn]);
}

export function grainName(grain: NonNullable<Group["grain"]>, fiscal = false): Bilingual {
  if (grain === "fiscal_year" || grain === "fiscal_quarter")
    return grainName(grain === "fiscal_year" ? "year" : "quarter", true);
  return fromPair((fiscal && FISCAL[grain]) || GRAINS[grain]);
}

export function grainWords(column: string, grain: NonNullable<Group["grain"]>, fiscal?: boolean): Bilingual {
  const { en, zh } = grainName(grain, fiscal);
  return { en: `${column} (${en})`, zh: `${column}（${zh}）` };
}

export function valueWords(cell: Cell, style: CellStyle): Bilingual {
  // A bound is shown in full: "over 0.1234" is not "over 0.123".
  if (typeof cell === "number" && !Number.isInteger(cell) && !style.format && !style.binWidth) {
    return asWritten(cell.toLocaleString("en", { maximumSignificantDigits: 15 }));
  }
  const { en, zh } = bilingual((locale) => formatCell(cell, style, locale));
  return { en, zh: ["text", "boolean"].includes(style.type) && cell !== null ? `“${zh}”` : zh };
}

export function aggregateWords(fn: NonNullable<Filter["aggregate"]>): Bilingual {
  return { en: `its ${COMPARED_WITH[fn][0]}`, zh: `其${COMPARED_WITH[fn][1]}` };
}

export function conditionWords(
  subject: Bilingual,
  op: Filter["op"],
  values: Bilingual[],
  more = 0,
  time = false,
): Bilingual {
  const { words, timeWords, kind, values: takes } = OPERATORS[op];
  const [en, zh] = (time && timeWords) || words;
  // "Contains it" would read as a pronoun.
  const quoted = kind === "pattern" ? values.map((value) => ({ ...value, en: `"${value.en}"` })) : values;
  const items = [...quoted, ...(more > 0 ? [{ en: counted(more, "other"), zh: `另外${more}个值` }] : [])];
  const list = bilingual((locale) =>
    listOf(
      items.map((item) => item[locale]),
      locale,
      takes === "two" ? "and" : "or",
    ),
  );
  return {
    en: `${subject.en} ${en} ${list.en}`.trim(),
    zh: `${subject.zh}${zh}${list.zh}${takes === "two" ? "之间" : ""}`,
  };
}

export function earlierWords(column: string, negative: boolean): Bilingual {
  return {
    en: `${column} is ${negative ? "not " : ""}in the earlier result`,
    zh: `${column}${negative ? "不在" : "在"}之前的结果中`,
  };
}

export function amongWords(columns: string[], step: string): Bilingual {
  return {
    en: `${listOf(columns, "en")} ${columns.length > 1 ? "are" : "is"} among those of ${step}`,
    zh: `${listOf(columns, "zh")}属于${step}`,
  };
}

export function clausesWords(clauses: Bilingual[][]): Bilingual {
  const worded = clauses.map((parts) => {
    const [en, zh] = [parts.map((part) => part.en).join(" or "), parts.map((part) => part.zh).join("或")];
    return parts.length > 1 && clauses.length > 1 ? { en: `(${en})`, zh: `（${zh}）` } : { en, zh };
  });
  return { en: worded.map(({ en }) => en).join(" and "), zh: worded.map(({ zh }) => zh).join("且") };
}

export type NamedMeasure = {
  fn: Measure["fn"];
  p?: number;
  column?: string;
  per?: string;
  perFn?: Measure["perFn"];
  time?: boolean;
  /** For a rate: the yes/no column that it counts the yeses of. */
  flag?: string;
  /** What the rows are that it counts. */
  things?: Things;
};

/** What a measure counts, where that has a name: its rows, or the customers that a column of their names tells apart. */
export function countedBy({ fn, column, things }: NamedMeasure): Things | undefined {
  if (fn === "count" && column === undefined) return things ?? {};
  const noun = fn === "count_distinct" && column ? nounIn(column) : undefined;
  return noun ? { noun } : undefined;
}

function aggregateLabel(label: NamedMeasure): Bilingual {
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

function ratioLabel({ per, perFn = "sum", ...label }: NamedMeasure): Bilingual {
  const { en, zh } = label.fn === "sum" ? { en: label.column, zh: label.column } : aggregateLabel(label);
  if (perFn === "sum" && /^(profit|利润)\/(sales|revenue|销售额|收入)$/i.test(`${en}/${per}`))
    return { en: "profit margin", zh: "利润率" };
  if (perFn === "sum") return { en: `${en} to ${per} ratio`, zh: `${zh}与${per}之比` };
  const noun = perFn === "count_distinct" && nounIn(String(per));
  if (noun) return { en: `${en} per ${oneOf({ noun }).en}`, zh: `每${oneOf({ noun }).zh}平均${zh}` };
  if (perFn === "count_distinct") return { en: `${en} per distinct ${per}`, zh: `平均每个${per}的${zh}` };
  const [period, periodZh] = GRAINS[perFn];
  return {
    en: `${en} per ${period} with data`,
    zh: `平均每${periodZh}的${zh}（只计有数据的${periodZh}）`,
  };
}

export function measureWords(label: NamedMeasure, where?: Bilingual): Bilingual {
  if (label.fn === "rate")
    return {
      en: label.flag ? `${label.flag} rate` : `share of ${thingsOf(label.things).en} whose ${where?.en}`,
      zh: label.flag ? `${label.flag.replace(/^是否/, "")}比例` : `${where?.zh}的比例`,
    };
  const whole = label.per ? ratioLabel(label) : aggregateLabel(label);
  const things = label.fn === "count" && !label.per && countedBy(label);
  if (where && things)
    return {
      en: `number of ${thingsOf(things).en} ${isNamed(things) ? "whose" : "where"} ${where.en}`,
      zh: `${where.zh}的${whole.zh}`,
    };
  return where ? { en: `${whole.en} (${where.en})`, zh: `${where.zh}的${whole.zh}` } : whole;
}

export function showWords(show: Show, measure: Bilingual, window?: number): Bilingual {
  const [en, zh] = SHOWS[show];
  const span = window ? { en: `${window}-period `, zh: `${window}期` } : { en: "", zh: "" };
  return {
    en: span.en + en.replace("#", () => measure.en.replace(/^row count/, "rows")).replace("total of total", "total of"),
    zh: measure.zh.replace(/合计$/, "") + span.zh + zh,
  };
}
