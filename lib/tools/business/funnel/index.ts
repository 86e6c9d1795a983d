import { msg } from "@/lib/present/messages";
import { findTable } from "@/lib/query/bind/names";
import { filtersIn } from "../../review";
import { defineAnalysis } from "../analysis";
import { present } from "./answer";
import { funnelAsking } from "./asking";
import { plan, rowsBehind } from "./plan";
import { input, look, settle, stageOf } from "./settle";

export const funnel = defineAnalysis({
  name: "funnel",
  rowsBehind,
  description: "Conversion through stages (values of column, in order), counting distinct who.",
  guide:
    "One row per stage: reached, share of the stage before, share of the first. A stage counts only those who came to all earlier ones, in the order of time (counting: in_order). For a table with one row per deal use counting: current; for one already counted, amount. Example: {column:'Event',stages:['visit','cart','buy'],who:'User ID',groupBy:[{column:'Device'}]}",
  input,
  arguments: [
    { name: "column", type: "column", label: { en: "Steps in", zh: "步骤列" } },
    { name: "stages", type: "values", of: "column", label: { en: "Steps", zh: "步骤" } },
    { name: "who", type: "column", optional: true, label: { en: "Counting each", zh: "计数对象" } },
    { name: "amount", type: "numberColumn", optional: true, label: { en: "Adding up", zh: "求和列" } },
    {
      name: "counting",
      type: "choice",
      optional: true,
      label: { en: "Reached means", zh: "到达口径" },
      options: {
        in_order: { en: "after every earlier step", zh: "依次完成前面各步" },
        any_order: { en: "every earlier step, at any time", zh: "完成前面各步，不论先后" },
        current: { en: "now at this step or a later one", zh: "当前处于该步或之后" },
      },
    },
    { name: "groupBy", type: "groups", optional: true, label: { en: "By", zh: "分组" } },
  ],
  fits: ({ tables }) => tables.some(stageOf),
  settle,
  look,
  plan,
  present,
  review(subject, schema) {
    const { table, when } = subject;
    const column = stageOf(findTable(schema, table));
    const title = msg("review-tile", { of: { en: "Funnel", zh: "转化漏斗" }, during: when?.name });
    return column ? [{ section: "closer", title, args: { table, column, filters: filtersIn(subject) } }] : [];
  },
  asking: funnelAsking,
});
