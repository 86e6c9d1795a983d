import type { Bilingual } from "@/lib/present/locale";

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
