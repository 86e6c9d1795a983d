import { z } from "zod";
import { badInput } from "@/lib/base/errors";
import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { planSchema } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { fieldOf } from "@/lib/query/bind/scope";
import { valueInput } from "../../analysis/study/outcome";
import { columnName, scopeInput } from "../../analysis/study/study";
import { firstNamed, isRowKey } from "../columns";
import type { Refunds } from "../refunds";

export const input = scopeInput.extend({
  item: columnName,
  basket: columnName.optional(),
  with: valueInput.optional(),
  order: z.enum(["baskets", "lift"]).optional(),
  least: z.number().int().positive().optional(),
  limit: planSchema.shape.limit,
});
export type Args = z.infer<typeof input>;

export type Settled = Args & Refunds & Required<Pick<Args, "table" | "basket" | "order" | "least" | "limit">>;

export const BASKETS = [
  /^(order|basket|cart|receipt|invoice|transaction|txn|ticket|check|bill)( ?(id|no|number|code|#))?$|(订单|小票|交易|发票|销售单)(号|编号|编码|id)?$|单号$/,
  /^(customer|client|user|member)( ?(id|no|name))?$|(客户|用户|会员|顾客)(号|编号|名称|id)?$/,
];
export const ITEMS = [
  /\b(product|item|dish|article)( name)?$|(商品|产品|菜品)(名称)?$|品名/,
  /\b(product|item|sku|description)\b|商品|产品/,
  /category|品类|类别/,
];

export function basketOf(schema: DatasetSchema, { name, columns }: TableSchema): string | undefined {
  return firstNamed(
    columns.filter((one) => !isRowKey(schema, name, one.name)),
    ...BASKETS,
  )?.name;
}

export const itemOf = ({ columns }: TableSchema): string | undefined =>
  firstNamed(
    columns.filter(({ type }) => type === "text"),
    ...ITEMS,
  )?.name;

export function settle(args: Args, schema: DatasetSchema): Settled {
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
}
