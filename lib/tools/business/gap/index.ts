import { isNumeric } from "@/lib/present/column-kind";
import { defineAnalysis } from "../analysis";
import { present } from "./answer";
import { gapAsking } from "./asking";
import { plan } from "./plan";
import { input, look, settle } from "./settle";

// The size of a gap, in any measure and within any groups. Whether chance explains one is for `compare_groups`.

export const groupGap = defineAnalysis({
  name: "group_gap",
  description: "Difference and % gap in measure between two values of column, as for pay.",
  guide:
    "Gives measure for group and for against, against minus group, and that as a share of against; with groupBy, within each group too. Left out, they are women and men, or else the lowest and highest value. For significance use compare_groups. Example: {measure:{fn:'median',column:'Salary'},column:'Gender',groupBy:[{column:'Level'}]}",
  input,
  arguments: [
    { name: "measure", type: "measure", label: { en: "Gap in", zh: "指标" } },
    { name: "column", type: "column", label: { en: "Between", zh: "比较列" } },
    { name: "group", type: "value", of: "column", label: { en: "Group", zh: "对象" } },
    { name: "against", type: "value", of: "column", label: { en: "As a share of", zh: "基准" } },
    { name: "groupBy", type: "groups", optional: true, label: { en: "By", zh: "分组" } },
  ],
  fits: ({ tables }) =>
    tables.some(
      (table) =>
        table.columns.some(isNumeric) && table.columns.some(({ type }) => type === "text" || type === "boolean"),
    ),
  settle,
  look,
  plan,
  present,
  asking: gapAsking,
});
