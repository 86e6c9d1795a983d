import { cellOfTime, parsePeriod } from "@/lib/plan/periods";
import { formatCell } from "@/lib/present/format";
import type { Bilingual, Locale } from "@/lib/present/locale";
import type { BoardFilter, FilterChange, FilterValue } from "./board";

// The browser uses this too, to show a change before it is stored.

export function changedFilter(filter: BoardFilter, { period = filter.period, category }: FilterChange): BoardFilter {
  const { categories } = filter;
  const at = categories.findIndex(({ column }) => column === category?.column);
  const put = category?.values.length ? [category] : [];
  return {
    period: period ?? undefined,
    categories: at < 0 ? [...categories, ...put] : categories.toSpliced(at, 1, ...put),
  };
}

export function valueText(value: FilterValue, locale: Locale): string {
  return formatCell(value, { type: "text" }, locale);
}

export function valuesText(values: FilterValue[], locale: Locale): string {
  return values.map((value) => valueText(value, locale)).join(locale === "zh" ? "、" : ", ") || "–";
}

export const ROLLING_PERIODS = new Map<string, Bilingual>([
  ["latest_month", { en: "Latest month", zh: "最近一个月" }],
  ["previous_month", { en: "The month before", zh: "上一个月" }],
  ["last_3_months", { en: "Last 3 months", zh: "最近 3 个月" }],
  ["last_12_months", { en: "Last 12 months", zh: "最近 12 个月" }],
  ["latest_quarter", { en: "Latest quarter", zh: "最近一个季度" }],
  ["year_to_date", { en: "Year to date", zh: "年初至今" }],
  ["latest_fiscal_quarter", { en: "Latest fiscal quarter", zh: "最近一个财季" }],
  ["fiscal_year_to_date", { en: "Fiscal year to date", zh: "财年初至今" }],
  ["previous_fiscal_year", { en: "The fiscal year before", zh: "上一财年" }],
]);

export function periodText(period: string, locale: Locale): string {
  // FY2024/25 is written the same in whichever month after January it starts.
  const { start, step, fiscalStart } = parsePeriod(period, period.includes("/") ? 2 : 1) ?? {};
  if (fiscalStart === 1) return period;
  if (start === undefined || step?.count !== 1)
    return ROLLING_PERIODS.get(period)?.[locale] ?? period.replaceAll("_", " ");
  return formatCell(cellOfTime(start), { type: "date", grain: step.grain, fiscalStart }, locale);
}
