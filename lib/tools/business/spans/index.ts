import { rowFacts } from "@/lib/datasets/row-facts";
import { defineAnalysis } from "../analysis";
import { BREAKDOWN_ARGUMENTS } from "../breakdown";
import { TIME_ARGUMENTS } from "../over-time";
import { reviewSpans } from "../reviews";
import { present } from "./answer";
import { spansAsking } from "./asking";
import { plan } from "./plan";
import { input, look, settle } from "./settle";

export const spans = defineAnalysis({
  name: "spans",
  description:
    "Rows with a start and an end date (staff, subscriptions, tickets): headcount on a day or by period, joiners, leavers, attrition, tenure.",
  guide: `active: on the last day of period (2025-06-30, 2025), of each grain, or now. flow: joiners, leavers and net change. attrition: leavers over the mean of the opening and closing headcount; a filter on a reason for leaving narrows only the leavers. tenure is of the active and leaver_tenure of the period's leavers; bands are its edges. early_exit: the share of the period's joiners who left within months. For active, joiners or leavers, measure replaces the count and list gives the rows. Example: {"show":"attrition","period":"2024","groupBy":[{"column":"Department"}]}`,
  input,
  arguments: [
    {
      name: "show",
      type: "choice",
      label: { en: "Show", zh: "指标" },
      options: {
        active: { en: "Active", zh: "在册数量" },
        joiners: { en: "Joiners", zh: "新增" },
        leavers: { en: "Leavers", zh: "离开" },
        flow: { en: "Joiners and leavers", zh: "新增与离开" },
        attrition: { en: "Attrition", zh: "流失率" },
        tenure: { en: "Tenure of the active", zh: "在册时长" },
        leaver_tenure: { en: "Tenure of leavers", zh: "离开时的时长" },
        early_exit: { en: "Early exits", zh: "早期流失" },
      },
    },
    { name: "measure", type: "measure", label: { en: "Measure", zh: "度量" }, optional: true },
    ...TIME_ARGUMENTS,
    ...BREAKDOWN_ARGUMENTS,
    {
      name: "unit",
      type: "choice",
      label: { en: "Tenure in", zh: "时长单位" },
      optional: true,
      options: { year: { en: "years", zh: "年" }, month: { en: "months", zh: "月" }, day: { en: "days", zh: "天" } },
    },
    {
      name: "median",
      type: "choice",
      label: { en: "Typical tenure", zh: "时长的代表值" },
      optional: true,
      options: { false: { en: "mean", zh: "平均值" }, true: { en: "median", zh: "中位数" } },
    },
    { name: "bands", type: "numbers", label: { en: "Tenure bands at", zh: "时长分段点" }, optional: true },
    { name: "months", type: "count", label: { en: "Early: within months", zh: "早期：几个月内" }, optional: true },
    { name: "start", type: "timeColumn", label: { en: "Starts", zh: "开始" } },
    { name: "end", type: "timeColumn", label: { en: "Ends", zh: "结束" } },
  ],
  fits: (schema) => schema.tables.some(({ name }) => rowFacts(schema, name).spans[0]),
  settle,
  look,
  plan,
  present,
  review: reviewSpans,
  asking: spansAsking,
});
