import { defineAnalysis } from "../analysis";
import { reviewTargets } from "../reviews";
import { presentTargets } from "./answer";
import { targetAsking } from "./asking";
import { lookAtSides } from "./look";
import { isDated } from "./periods";
import { targetPlan } from "./plan";
import { settleSides, sharedOf, sidesIn, TOOL, targetInput, unsureSidesIn } from "./sides";

export const againstTarget = defineAnalysis({
  name: TOOL,
  description: "Actual vs target or budget (columns of one or two tables), over periods both cover.",
  guide:
    "Gives actual, target, variance and attainment by groupBy: columns that both tables have, and time with a grain. Name columns in groupBy and filters as the actuals' table does. Without groupBy, one row and whether it was met. view cumulative: running totals by period; left: the whole period's target less the actuals so far; periods_met: how many periods each group met. only keeps the groups on one side. Where a column says whether a row is an actual or a budget, name it as scenario and the amount as actual; its values are found for you, so give targetIs only if the user names another. A target repeated on many rows is counted once for you. Targets with a column for each period give no figure until the table's owner agrees to reshape it, whereas query can add up those columns in a step at once. Example: {table:'sales',actual:'Sales',targetTable:'targets',target:'Target',groupBy:[{column:'Region'}],filters:[{column:'Order Date',op:'period',value:'2024-Q4'}],only:'under'}",
  input: targetInput,
  arguments: [
    { name: "actual", type: "numberColumn", label: { en: "Actual", zh: "实际" } },
    { name: "target", type: "numberColumn", in: "targetTable", label: { en: "Target", zh: "目标" } },
    { name: "scenario", type: "column", optional: true, label: { en: "Told apart by", zh: "区分列" } },
    { name: "actualIs", type: "value", of: "scenario", optional: true, label: { en: "Actuals are", zh: "实际数为" } },
    { name: "targetIs", type: "value", of: "scenario", optional: true, label: { en: "Against", zh: "对比" } },
    {
      name: "targetEach",
      type: "choice",
      optional: true,
      label: { en: "One target for", zh: "目标周期" },
      options: {
        row: { en: "each row", zh: "每行" },
        day: { en: "each day", zh: "每天" },
        week: { en: "each week", zh: "每周" },
        month: { en: "each month", zh: "每月" },
        quarter: { en: "each quarter", zh: "每季度" },
        year: { en: "each year", zh: "每年" },
        whole: { en: "all time", zh: "整个期间" },
      },
    },
    { name: "targetBy", type: "columns", optional: true, label: { en: "Target set by", zh: "目标对象" } },
    { name: "time", type: "timeColumn", optional: true, label: { en: "Date", zh: "日期" } },
    { name: "groupBy", type: "groups", optional: true, label: { en: "By", zh: "分组" } },
    {
      name: "view",
      type: "choice",
      label: { en: "Show", zh: "显示" },
      options: {
        variance: { en: "variance, where both have figures", zh: "同期差异" },
        cumulative: { en: "running totals", zh: "累计" },
        left: { en: "what is left", zh: "剩余" },
        periods_met: { en: "periods that met it", zh: "达标期数" },
      },
    },
    {
      name: "only",
      type: "choice",
      optional: true,
      label: { en: "Only", zh: "只看" },
      options: {
        over: { en: "over", zh: "超过的" },
        met: { en: "at or over", zh: "达到的" },
        under: { en: "under", zh: "未达到的" },
        within: { en: "at or under", zh: "未超过的" },
      },
    },
    {
      name: "order",
      type: "choice",
      optional: true,
      label: { en: "Order", zh: "排序" },
      options: {
        highest_pct: { en: "highest % first", zh: "比率从高到低" },
        lowest_pct: { en: "lowest % first", zh: "比率从低到高" },
        most_over: { en: "most over first", zh: "超出最多的在前" },
        most_under: { en: "most under first", zh: "差得最多的在前" },
      },
    },
    { name: "limit", type: "count", optional: true, label: { en: "First", zh: "前几项" } },
  ],
  fits: (schema) => sidesIn(schema).length + unsureSidesIn(schema).length > 0,
  settle: settleSides,
  look: lookAtSides,
  plan: targetPlan,
  follows(settled, schema, column) {
    const { shared } = settled.found ?? {};
    if (shared) return column ? shared.includes(column) : isDated(settled, schema);
    if (settled.table === settled.targetTable) return true;
    return column ? sharedOf(schema, settled).get(column) === column : isDated(settled, schema);
  },
  present: presentTargets,
  review: reviewTargets,
  asking: targetAsking,
});
