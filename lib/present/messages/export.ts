import type { MessageCatalogue } from "./catalogue";

const count = (value: number): string => value.toLocaleString("en");

const REPORT_WORDS = {
  figures: { en: "Key figures", zh: "关键指标" },
  notes: { en: "Notes", zh: "说明" },
  summary: { en: "In brief", zh: "要点" },
  overview: { en: "Overview", zh: "总览" },
  result: { en: "Result", zh: "结果" },
  total: { en: "Total", zh: "合计" },
  subtotal: { en: "Subtotal", zh: "小计" },
  other: { en: "Other", zh: "其他" },
  belowZero: { en: "Below zero", zh: "零以下部分" },
  labels: { en: "Labels", zh: "标签" },
  base: { en: "Base", zh: "基数" },
  actual: { en: "Actual", zh: "实际" },
  forecast: { en: "Forecast", zh: "预测" },
  fitted: { en: "Fitted line", zh: "拟合线" },
  runningShare: { en: "Running share", zh: "累计占比" },
  average: { en: "Average", zh: "平均值" },
  median: { en: "Median", zh: "中位数" },
  target: { en: "Target", zh: "目标" },
  cutAxis: { en: "The axis does not start at zero.", zh: "纵轴不从零开始。" },
  box: {
    en: "A box holds the middle half and is split at the median. The whiskers reach the least and the greatest.",
    zh: "箱体为居中的一半数据，分界线为中位数，须线两端为最小值和最大值。",
  },
  stale: { en: "The data has changed since this was computed.", zh: "此结果算出之后，数据已有更新。" },
  unverified: { en: "unsupported", zh: "无依据" },
};
export type ReportWord = keyof typeof REPORT_WORDS;

export const exportMessages = {
  "values-of-no-column": ({ table, column }: { table: string; column: string }) => ({
    en: `The dataset has no column "${column}" in a table "${table}".`,
    zh: `数据集的表“${table}”中没有列“${column}”。`,
  }),
  "xlsx-too-many-rows": ({ rows, most }: { rows: number; most: number }) => ({
    en: `This result has ${count(rows)} rows, and an Excel sheet holds ${count(most)} below its headings. Export it as CSV, or add a filter.`,
    zh: `该结果有 ${count(rows)} 行，而一个 Excel 工作表除表头外最多容纳 ${count(most)} 行。请导出为 CSV，或添加筛选条件。`,
  }),
  "xlsx-text-too-long": ({ column, most }: { column: string; most: number }) => ({
    en: `A value of ${column} is longer than the ${count(most)} characters that an Excel cell holds. Export the result as CSV.`,
    zh: `“${column}”中有值超过 Excel 单元格 ${count(most)} 个字符的上限。请导出为 CSV。`,
  }),
  "report-filter": ({ parts }: { parts: string[] }) => ({
    en: `Filter: ${parts.join(" · ")}`,
    zh: `筛选条件：${parts.join("；")}`,
  }),
  "report-data-date": ({ day, column, latest }: { day: string; column?: string; latest?: string }) => ({
    en: `Data as of ${day}${column ? ` (latest ${column}: ${latest})` : ""}`,
    zh: `数据更新于${day}${column ? `（${column}截至${latest}）` : ""}`,
  }),
  "report-first-rows": ({ shown, rows }: { shown: number; rows: number }) => ({
    en: `The first ${count(shown)} of ${count(rows)} rows.`,
    zh: `仅列出前 ${count(shown)} 行（共 ${count(rows)} 行）。`,
  }),
  "report-first-marks": ({ shown, all }: { shown: number; all: number }) => ({
    en: `The chart shows the first ${count(shown)} of ${count(all)}.`,
    zh: `图中仅显示前 ${count(shown)} 项（共 ${count(all)} 项）。`,
  }),
  "report-largest-series": ({ shown, all }: { shown: number; all: number }) => ({
    en: `The chart shows the largest ${shown} of ${count(all)} series.`,
    zh: `图中仅显示最大的 ${shown} 个系列（共 ${count(all)} 个）。`,
  }),
  "report-word": ({ word }: { word: ReportWord }) => REPORT_WORDS[word],
} satisfies MessageCatalogue;
