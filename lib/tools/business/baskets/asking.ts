import { describeFilters } from "@/lib/plan/describe";
import { mergeFilters } from "@/lib/plan/merge-filters";
import { spacedName } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { findTable } from "@/lib/query/bind/names";
import type { Asking, Heard, Proposal } from "../../asking/asking";
import { cuesOf, earlierCall, filtersOf, isAmount, ownColumns } from "../../asking/heard";
import { firstNamed } from "../columns";
import { type Args, BASKETS, basketOf, ITEMS, itemOf } from "./settle";

function propose(heard: Heard): Proposal[] {
  const table = findTable(heard.schema, heard.table);
  const earlier = heard.cues.some(({ cue }) => cue !== "lift") ? undefined : earlierCall<Args>(heard, "baskets");
  const labels = ownColumns(heard).filter((one) => !isAmount(one) && one.role !== "date");
  const isBasket = (name = ""): boolean => BASKETS.some((pattern) => pattern.test(spacedName(name)));
  const counts = heard.measures.filter(({ measure: { fn, column } }) => fn === "count" || isBasket(column));
  const holders = labels.filter(({ column }) => isBasket(column));
  const things = labels.find((one) => !holders.includes(one));
  const [value] = heard.filters.filter(
    ({ filters: [only, more] }) =>
      only?.op === "eq" &&
      !more &&
      only.column === (things?.column ?? earlier?.item ?? firstNamed([{ name: only.column }], ...ITEMS)?.name),
  );
  const item = things?.column ?? value?.filters[0]?.column ?? earlier?.item ?? itemOf(table);
  const named = [
    ...holders.map(({ key, column }) => key ?? column),
    ...counts.flatMap(({ measure }) => measure.column ?? []),
  ];
  const usual = basketOf(heard.schema, table);
  // "What do customers buy together?" is still about each order.
  const basket =
    (holders.some(({ grouped }) => grouped) || counts[0] ? named[0] : undefined) ?? earlier?.basket ?? usual;
  if (!item || !basket || !(earlier ? (heard.cues[0] ?? things) : heard.cues.some(({ cue }) => cue !== "lift")))
    return [];
  const where = filtersOf(heard, [value]);
  const filters = mergeFilters(earlier?.filters, where.value);
  const rankings = heard.rankings.filter(({ desc }) => desc);
  // "Which two products…" asks for a pair, not for two of them.
  const said = rankings.find((one) => one.limit && (one.limit !== 2 || cuesOf(heard, "pairs")[0]))?.limit;
  // "Which product goes most often with A" asks for one.
  const single = value && /哪一?[个种]|\b(which|what) \S+ (is|goes|gets|sells)\b/i.test(heard.question);
  const limit = said ?? (single && /最|most/i.test(heard.question) ? 1 : undefined);
  const byLift = cuesOf(heard, "lift")[0] && rankings.every(({ measure }) => !measure) && (rankings[0] || earlier);
  const args = {
    ...earlier,
    table: table.name,
    item,
    basket,
    with: value?.filters[0]?.value ?? (things ? undefined : earlier?.with),
    order: byLift ? "lift" : earlier?.order,
    limit,
    filters,
  };
  const label = msg("baskets-reading", { item, basket, with: args.with?.toString(), where: describeFilters(filters) });
  return [
    {
      args,
      label,
      // "Which customers bought A and B together" names both items, and asks who.
      guessed: heard.filters.some(({ form }) => form === "list") && /客户|顾客|customer/i.test(heard.question),
      used: [
        ...heard.cues,
        things,
        value,
        ...holders,
        ...counts,
        ...rankings,
        ...heard.numbers.filter((one) => one.value === 2 && !one.op),
        ...where.used,
      ],
    },
  ];
}

export const basketsAsking: Omit<Asking, "tool"> = {
  triggers: {
    together: `together basket market_basket affinity co-occur co-occurrence cross-sell cross_sell bought_with buy_with purchased_with sold_with
        ordered_with goes_with go_with alongside also_buy also_bought 一起 一同 同时购买 同时买 同时出现
      同一个订单 同一订单 同一单 same_order 购物篮 搭配 连带 关联购买 捆绑 还买 还会买`,
    pairs: "pair combination 组合",
    lift: "lift 提升度",
  },
  cues: {
    filler:
      "buy bought purchase purchased ordered sold sell often frequently usually commonly tend_to else same support confidence 买 购买 卖 被 经常 常 同一 支持度 置信度",
  },
  implies: "by|sort|which|same|count|follow:add",
  propose,
  starter(schema) {
    const table = schema.tables.find((one) => itemOf(one) && BASKETS[0]?.test(spacedName(basketOf(schema, one) ?? "")));
    return table && msg("baskets-starter", { item: String(itemOf(table)) });
  },
};
