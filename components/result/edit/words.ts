import type { Filter, Group, Measure } from "@/lib/plan/plan";
import type { Bilingual } from "@/lib/present/locale";

// The words for a plan's vocabulary, in the order that menus offer them.

export const opWords = {
  eq: { en: "is", zh: "是" },
  ne: { en: "is not", zh: "不是" },
  in: { en: "is one of", zh: "属于" },
  not_in: { en: "is none of", zh: "不属于" },
  gt: { en: ">", zh: ">" },
  gte: { en: "≥", zh: "≥" },
  lt: { en: "<", zh: "<" },
  lte: { en: "≤", zh: "≤" },
  between: { en: "is between", zh: "介于" },
  contains: { en: "contains", zh: "包含" },
  not_contains: { en: "doesn't contain", zh: "不包含" },
  starts_with: { en: "starts with", zh: "开头是" },
  ends_with: { en: "ends with", zh: "结尾是" },
  period: { en: "is in", zh: "在" },
  blank: { en: "is blank", zh: "为空" },
  not_blank: { en: "is not blank", zh: "不为空" },
} satisfies Record<Filter["op"], Bilingual>;

export const fnWords = {
  count: { en: "Count", zh: "计数" },
  sum: { en: "Sum", zh: "总和" },
  avg: { en: "Average", zh: "平均值" },
  median: { en: "Median", zh: "中位数" },
  min: { en: "Minimum", zh: "最小值" },
  max: { en: "Maximum", zh: "最大值" },
  count_distinct: { en: "Distinct count", zh: "去重计数" },
  range: { en: "Range", zh: "极差" },
  stddev: { en: "Standard deviation", zh: "标准差" },
  percentile: { en: "Percentile", zh: "百分位数" },
  rate: { en: "Share of rows", zh: "行数占比" },
  formula: { en: "formula", zh: "公式" },
  metric: { en: "Named metric", zh: "已命名指标" },
} satisfies Record<Measure["fn"], Bilingual>;

export const grainWords = {
  year: { en: "Year", zh: "年" },
  quarter: { en: "Quarter", zh: "季度" },
  month: { en: "Month", zh: "月" },
  week: { en: "Week", zh: "周" },
  day: { en: "Day", zh: "日" },
  hour: { en: "Hour", zh: "小时" },
  month_of_year: { en: "Month of the year", zh: "月份" },
  weekday: { en: "Day of the week", zh: "星期" },
  fiscal_quarter: { en: "fiscal quarter", zh: "财季" },
  fiscal_year: { en: "fiscal year", zh: "财年" },
  hour_of_day: { en: "Hour of the day", zh: "时段" },
} satisfies Record<NonNullable<Group["grain"]>, Bilingual>;

export const showWords = {
  share: { en: "Share of total", zh: "占比" },
  running_total: { en: "Running total", zh: "累计" },
  moving_avg: { en: "Moving average", zh: "移动平均" },
  change: { en: "Change on previous", zh: "环比变化" },
  change_pct: { en: "% change on previous", zh: "环比增长率" },
  yoy: { en: "Change on last year", zh: "同比变化" },
  yoy_pct: { en: "% change on last year", zh: "同比增长率" },
} satisfies Record<NonNullable<Measure["show"]>, Bilingual>;

export const periodWords = {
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

export const methodWords = {
  pearson: { en: "Pearson", zh: "皮尔逊" },
  spearman: { en: "Spearman", zh: "斯皮尔曼" },
} satisfies Record<string, Bilingual>;

export const chartWords = {
  bar: { en: "Bars", zh: "柱状图" },
  across: { en: "Horizontal bars", zh: "条形图" },
  stacked: { en: "Stacked bars", zh: "堆积柱状图" },
  percent: { en: "100% stacked bars", zh: "百分比堆积图" },
  combo: { en: "Bars and line", zh: "柱线组合图" },
  line: { en: "Line", zh: "折线图" },
  area: { en: "Area", zh: "面积图" },
  pie: { en: "Pie", zh: "饼图" },
  scatter: { en: "Scatter", zh: "散点图" },
  histogram: { en: "Histogram", zh: "直方图" },
  heatmap: { en: "Heat map", zh: "热力图" },
  cohort: { en: "Cohort grid", zh: "同期群图" },
  pareto: { en: "Pareto", zh: "帕累托图" },
  waterfall: { en: "Waterfall", zh: "瀑布图" },
  funnel: { en: "Funnel", zh: "漏斗图" },
  box: { en: "Box plot", zh: "箱线图" },
  map: { en: "Map", zh: "地图" },
  table: { en: "Table only", zh: "仅表格" },
} satisfies Record<string, Bilingual>;

export const unitWords = {
  K: { en: "In thousands (K)", zh: "以千为单位（K）" },
  万: { en: "In ten thousands (万)", zh: "以万为单位" },
  M: { en: "In millions (M)", zh: "以百万为单位（M）" },
  亿: { en: "In hundred millions (亿)", zh: "以亿为单位" },
  B: { en: "In billions (B)", zh: "以十亿为单位（B）" },
} satisfies Record<string, Bilingual>;
