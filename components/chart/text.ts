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
  target: { en: "Target", zh: "目标" },
  average: { en: "Average of those shown", zh: "图中各项的平均值" },
  median: { en: "Median of those shown", zh: "图中各项的中位数" },
  ofTarget: { en: "Of target", zh: "达成率" },
  runningShare: { en: "Cumulative share", zh: "累计占比" },
  runningTotal: { en: "Running total", zh: "累计" },
  ofFirst: { en: "Of first", zh: "总转化率" },
  ofPrevious: { en: "Of previous", zh: "环节转化率" },
  middleHalf: { en: "Middle half", zh: "中间 50%" },
  middle: { en: "Median", zh: "中位数" },
  range: { en: "Lowest to highest", zh: "最小值至最大值" },
  noData: { en: "No data", zh: "无数据" },
  vitalFew: (few: number, all: number | undefined, share: string) => ({
    en: `The largest ${few}${all ? ` of ${all}` : ""} ${few === 1 ? "makes" : "make"} up ${share} of the total.`,
    zh: `${all ? `${all} 项中，` : ""}前 ${few} 项占总量的 ${share}。`,
  }),
  notOnMap: (places: string[], more: number) => ({
    en: `Not on the map: ${places.join("; ")}${more ? `; and ${more} more` : ""}.`,
    zh: `未在地图上标出：${places.join("、")}${more ? `，另有 ${more} 个` : ""}。`,
  }),
  dotSizes: (largest: string) => ({
    en: `A dot's area shows its value; the largest is ${largest}.`,
    zh: `圆点面积表示数值大小，最大为 ${largest}。`,
  }),
  noCoordinates: (rows: number) => ({
    en: rows === 1 ? "1 row has no valid coordinates." : `${rows} rows have no valid coordinates.`,
    zh: `${rows} 行没有有效的经纬度。`,
  }),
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
