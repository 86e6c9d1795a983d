import { z } from "zod";
import { badInput } from "@/lib/base/errors";
import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { describeFilters } from "@/lib/plan/describe";
import { inFormula } from "@/lib/plan/formula";
import { mergeFilters } from "@/lib/plan/merge-filters";
import { type Filter, type Plan, type PlanStep, planSchema } from "@/lib/plan/plan";
import { spacedName } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { cellWording } from "@/lib/present/result-roles";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { findTable } from "@/lib/query/bind/names";
import { fieldOf } from "@/lib/query/bind/scope";
import { valueInput } from "../analysis/study/outcome";
import { columnName, scopeInput } from "../analysis/study/study";
import type { Heard, Proposal } from "../asking/asking";
import { cuesOf, earlierCall, filtersOf, isAmount, ownColumns } from "../asking/heard";
import { defineAnalysis } from "./analysis";
import { firstNamed, isRowKey } from "./columns";
import { basedOn, figuresOf, formula } from "./figures";

const input = scopeInput.extend({
  item: columnName,
  basket: columnName.optional(),
  with: valueInput.optional(),
  order: z.enum(["baskets", "lift"]).optional(),
  least: z.number().int().positive().optional(),
  limit: planSchema.shape.limit,
});
type Args = z.infer<typeof input>;
type Settled = Args & Required<Pick<Args, "table" | "basket" | "order" | "least" | "limit">>;

const BASKETS = [
  /^(order|basket|cart|receipt|invoice|transaction|txn|ticket|check|bill)( ?(id|no|number|code|#))?$|(订单|小票|交易|发票|销售单)(号|编号|编码|id)?$|单号$/,
  /^(customer|client|user|member)( ?(id|no|name))?$|(客户|用户|会员|顾客)(号|编号|名称|id)?$/,
];
const ITEMS = [
  /\b(product|item|dish|article)( name)?$|(商品|产品|菜品)(名称)?$|品名/,
  /\b(product|item|sku|description)\b|商品|产品/,
  /category|品类|类别/,
];

function basketOf(schema: DatasetSchema, { name, columns }: TableSchema): string | undefined {
  return firstNamed(
    columns.filter((one) => !isRowKey(schema, name, one.name)),
    ...BASKETS,
  )?.name;
}

const itemOf = ({ columns }: TableSchema): string | undefined =>
  firstNamed(
    columns.filter(({ type }) => type === "text"),
    ...ITEMS,
  )?.name;

/** Each item once for each basket, joined to itself. A pair's lift is its share of baskets over what chance would give. */
function plan({ table, filters = [], allRows, item, basket, with: chosen, order, least, limit }: Settled): Plan {
  const filled = [basket, item].map((column) => ({ column, op: "not_blank" as const }));
  const contents: PlanStep = {
    name: "contents",
    table,
    allRows,
    filters: [...filters, ...filled],
    calculated: [
      { name: "in basket", formula: inFormula(basket) },
      { name: "first item", formula: inFormula(item) },
    ],
    groupBy: [{ column: "in basket" }, { column: "first item" }],
    measures: [formula("holders", 'count(*) over (partition by "first item")')],
  };
  const others: PlanStep = {
    name: "beside",
    table: contents.name,
    calculated: [
      { name: "same basket", formula: '"in basket"' },
      { name: "second item", formula: '"first item"' },
      { name: "second holders", formula: '"holders"' },
    ],
    select: ["same basket", "second item", "second holders"],
  };
  const all: PlanStep = {
    name: "all baskets",
    table: contents.name,
    measures: [{ fn: "count_distinct", column: "in basket", as: "all" }],
  };
  const pair = {
    left: "first item",
    right: "second item",
    op: chosen === undefined ? ("lt" as const) : ("ne" as const),
  };
  return {
    steps: [contents, others, all],
    table: contents.name,
    join: [
      { table: others.name, kind: "inner", on: [{ left: "in basket", right: "same basket" }, pair] },
      { table: all.name, kind: "inner" },
    ],
    filters: chosen === undefined ? [] : [{ column: "first item", op: "eq", value: chosen }],
    groupBy: [{ column: "first item" }, { column: "second item" }],
    measures: [
      { fn: "count", as: "baskets" },
      formula("support", 'count(*) / max("all")', "percent"),
      formula("confidence", 'count(*) / max("holders")', "percent"),
      formula("lift", 'count(*) / max("holders") * max("all") / max("second holders")', "plain"),
    ],
    having: least > 1 ? [{ measure: 0, op: "gte", value: least }] : undefined,
    sort: [{ measure: order === "lift" ? 3 : 0, desc: true }],
    limit,
  };
}

/** The lines of both items, in the baskets that hold both. */
function rowsBehind(
  { steps = [], table, join }: Plan,
  settled: Record<string, unknown>,
  keys: Filter[],
): Plan | undefined {
  const { item, basket } = settled as Settled;
  const contents = steps.find(({ name }) => name === table);
  const values = keys.flatMap(({ value }) => value ?? []);
  if (!contents || values.length < 2) return undefined;
  const both: PlanStep = { name: "baskets with both", table, join, filters: keys, select: ["in basket"] };
  return {
    steps: [...steps, both],
    table: contents.table,
    allRows: contents.allRows,
    join: [{ table: both.name, kind: "semi", on: [{ left: inFormula(basket), right: "in basket" }] }],
    filters: [...(contents.filters ?? []), { column: item, op: "in", values, narrows: true }],
    sort: [{ column: basket }],
  };
}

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
  const limit = rankings.find((one) => one.limit && (one.limit !== 2 || cuesOf(heard, "pairs")[0]))?.limit;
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
  settle(args, schema): Settled {
    const scope = bindScope(schema, args, [args.item, args.basket]);
    const basket = args.basket ?? basketOf(schema, scope.table);
    if (!basket) throw badInput(msg("measure-needs", { fn: "baskets", argument: "basket" }));
    // A pair that occurs once or twice has a huge lift by luck.
    const { order = "baskets", least = order === "lift" ? 3 : 1, limit = 20 } = args;
    return {
      ...args,
      table: scope.table.name,
      item: fieldOf(scope, args.item).name,
      basket: fieldOf(scope, basket).name,
      order,
      least,
      limit,
    };
  },
  plan,
  async present(computed, settled, context) {
    const { item, basket, order } = settled;
    const population = await basedOn(settled, context);
    const figures = figuresOf(computed);
    const [top, ...others] = figures.lines;
    const heading = (name: "first" | "second" | "baskets" | "support" | "confidence" | "lift") =>
      msg("baskets-heading", { name, item, basket });
    const headings = Object.fromEntries(
      (["baskets", "support", "confidence", "lift"] as const).map((name) => [name, heading(name)]),
    );
    const [first = "", second = ""] = figures.keys.map(({ name }) => name);
    const shown = figures.shown(headings, { kind: "heatmap", x: second, color: first, y: [figures.named(order)] });
    const columns = shown.columns.map((one, at) =>
      at < 2 ? { ...one, label: heading(at ? "second" : "first") } : one,
    );
    if (!top) return { ...shown, columns, population, summary: [msg("baskets-none", { item, basket })] };
    const [a, b] = figures.keys.map((key, at) => cellWording(top.keys[at] ?? null, key));
    const tied = others.filter((line) => line.cell(order) === top.cell(order)).length;
    const numbers = { count: top.number("baskets"), support: top.number("support"), lift: top.number("lift") };
    return {
      ...shown,
      columns,
      population,
      summary: [
        msg("baskets-top", {
          pair: [a ?? top.name, b ?? top.name],
          basket,
          byLift: order === "lift",
          tied,
          ...numbers,
        }),
      ],
    };
  },
  asking: {
    triggers: {
      together: `together basket market_basket affinity co-occur co-occurrence cross-sell cross_sell bought_with buy_with purchased_with sold_with
        ordered_with goes_with go_with alongside also_buy also_bought 一起 一同 同时购买 同时买 同时出现 购物篮 搭配 连带 关联购买 捆绑 还买 还会买`,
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
      const table = schema.tables.find(
        (one) => itemOf(one) && BASKETS[0]?.test(spacedName(basketOf(schema, one) ?? "")),
      );
      return table && msg("baskets-starter", { item: String(itemOf(table)) });
    },
  },
});
