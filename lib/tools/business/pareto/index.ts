import { defineAnalysis } from "../analysis";
import { reviewPareto } from "../reviews";
import { present } from "./answer";
import { paretoAsking } from "./asking";
import { plan } from "./plan";
import { input, settle } from "./settle";

export const pareto = defineAnalysis({
  name: "pareto",
  description: "Cumulative share and ABC classes of by; how many make up share (0.8) of measure.",
  guide:
    "view all: each item with share, cumulative share and class, largest first. top: only the fewest that reach share (class A). count: one row with how many those are. classes: A, B (to shareB, 0.95) and C. Example: {by:['Customer'],measure:{fn:'sum',column:'Sales'},view:'count'}",
  input,
  arguments: [
    { name: "measure", type: "measure", label: { en: "Of", zh: "指标" } },
    { name: "by", type: "columns", label: { en: "By", zh: "对象" } },
    { name: "share", type: "percent", label: { en: "A up to", zh: "A 类累计至" } },
    { name: "shareB", type: "percent", label: { en: "B up to", zh: "B 类累计至" } },
    {
      name: "view",
      type: "choice",
      label: { en: "Show", zh: "显示" },
      options: {
        all: { en: "all", zh: "全部" },
        top: { en: "class A", zh: "A 类" },
        count: { en: "how many", zh: "个数" },
        classes: { en: "the classes", zh: "分类汇总" },
      },
    },
  ],
  fits: ({ tables }) =>
    tables.some(({ rowCount, columns }) => rowCount !== 1 && columns.some(({ type }) => type === "text")),
  settle,
  plan,
  present,
  review: reviewPareto,
  asking: paretoAsking,
});
