import type { Argument } from "@/lib/tools/tool";

const COLUMN = { en: "Column", zh: "列" };
const outcome: Argument = { name: "column", type: "column", label: { en: "Outcome", zh: "结果变量" } };
const outcomeValue: Argument = {
  name: "value",
  type: "value",
  of: "column",
  label: { en: "Outcome value", zh: "关注的取值" },
  optional: true,
};
const measure: Argument = { name: "measure", type: "measure", label: { en: "Measure", zh: "指标" } };
const time: Argument = { name: "time", type: "timeColumn", label: { en: "Date", zh: "日期列" } };

/** The arguments of the tools that give no plan, besides the `table` and `filters` that all of them take. */
export const TOOL_ARGUMENTS = new Map<string, Argument[]>([
  [
    "correlate",
    [
      { name: "x", type: "numberColumn", label: { en: "X", zh: "X" }, optional: true },
      { name: "y", type: "numberColumn", label: { en: "Y", zh: "Y" }, optional: true },
      { name: "method", type: "method", label: { en: "Method", zh: "方法" }, optional: true },
    ],
  ],
  ["profile", [{ name: "column", type: "column", label: COLUMN, optional: true }]],
  ["outliers", [{ name: "column", type: "numberColumn", label: COLUMN }]],
  [
    "compare_groups",
    [
      outcome,
      outcomeValue,
      { name: "by", type: "column", label: { en: "Compared by", zh: "比较维度" } },
      { name: "groups", type: "values", of: "by", label: { en: "Groups", zh: "比较的组" }, optional: true },
      { name: "control", type: "columns", label: { en: "Controlling for", zh: "控制变量" }, optional: true },
    ],
  ],
  ["key_drivers", [outcome, outcomeValue]],
  ["highlights", []],
  [
    "explain_change",
    [
      measure,
      time,
      { name: "from", type: "period", label: { en: "From", zh: "基期" } },
      { name: "to", type: "period", label: { en: "To", zh: "本期" } },
      { name: "by", type: "column", label: { en: "Split by", zh: "拆分维度" }, optional: true },
    ],
  ],
  [
    "forecast",
    [
      measure,
      time,
      { name: "grain", type: "grain", label: { en: "Period", zh: "粒度" } },
      { name: "periods", type: "count", label: { en: "Periods ahead", zh: "预测期数" } },
    ],
  ],
]);
