import type { TextCatalogue } from "@/components/ui/locale";

export const chartText = {
  keys: { en: "Chart. Arrow keys move between its values.", zh: "图表。可用方向键在各数值间移动。" },
  other: { en: "Other", zh: "其他" },
  total: { en: "Total", zh: "合计" },
  actual: { en: "Actual", zh: "实际" },
  forecast: { en: "Forecast", zh: "预测" },
  interval: { en: "Interval", zh: "区间" },
  increase: { en: "Increase", zh: "增加" },
  decrease: { en: "Decrease", zh: "减少" },
  fitted: { en: "Fitted line", zh: "拟合线" },
  firstOf: (shown: number, all: number, column: string) => ({
    en: `The chart shows the first ${shown} of ${all} values of ${column}.`,
    zh: `图中只显示“${column}”的前 ${shown} 个值（共 ${all} 个）。`,
  }),
  largestOf: (shown: number, all: number) => ({
    en: `The chart shows the ${shown} largest of ${all} series.`,
    zh: `图中只显示最大的 ${shown} 个系列（共 ${all} 个）。`,
  }),
  blanksLeftOut: (column: string) => ({
    en: `Rows with a blank ${column} are not drawn.`,
    zh: `“${column}”为空的行未在图中画出。`,
  }),
  cutAxis: { en: "The axis does not start at zero.", zh: "数值轴不从零开始。" },
} satisfies TextCatalogue;
