import type { Argument } from "../../tool";

export const OUTCOME: Argument[] = [
  { name: "column", type: "column", label: { en: "Outcome", zh: "结果变量" } },
  { name: "value", type: "value", of: "column", label: { en: "Outcome value", zh: "关注的取值" }, optional: true },
];

export const MEASURE_OVER_TIME: Argument[] = [
  { name: "measure", type: "measure", label: { en: "Measure", zh: "指标" } },
  { name: "time", type: "timeColumn", label: { en: "Date", zh: "日期列" } },
];
