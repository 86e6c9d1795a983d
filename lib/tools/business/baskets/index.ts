import { defineAnalysis } from "../analysis";
import { lookForRefunds } from "../refunds";
import { present } from "./answer";
import { basketsAsking } from "./asking";
import { plan, rowsBehind } from "./plan";
import { basketOf, input, itemOf, settle } from "./settle";

export const baskets = defineAnalysis({
  name: "baskets",
  description: "Pairs of item in the same basket (order), with support and lift.",
  guide:
    "One row per pair: baskets with both, support (share of all baskets), confidence (share of the first item's baskets) and lift. with keeps the pairs of one item. Example: {item:'Product',basket:'Order ID',limit:5}",
  input,
  arguments: [
    { name: "item", type: "column", label: { en: "Pairs of", zh: "搭配对象" } },
    { name: "basket", type: "column", label: { en: "In the same", zh: "同一" } },
    { name: "with", type: "value", of: "item", optional: true, label: { en: "With", zh: "包含" } },
    {
      name: "order",
      type: "choice",
      label: { en: "Order", zh: "排序" },
      options: { baskets: { en: "commonest first", zh: "按次数" }, lift: { en: "highest lift first", zh: "按提升度" } },
    },
    { name: "least", type: "count", label: { en: "Together at least", zh: "至少同时出现" } },
    { name: "limit", type: "count", label: { en: "First", zh: "前几项" } },
  ],
  rowsBehind,
  fits: (schema) => schema.tables.some((table) => basketOf(schema, table) && itemOf(table)),
  settle,
  look: lookForRefunds,
  plan,
  present,
  asking: basketsAsking,
});
