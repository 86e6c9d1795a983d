import { z } from "zod";
import type { ColumnSchema, DatasetSchema } from "@/lib/datasets/dataset";
import { parsePeriod, parseSymbolicPeriod, type Step } from "@/lib/plan/periods";
import { isTemporal, namesIdentifier, spacedName } from "@/lib/present/column-kind";
import { findTable } from "@/lib/query/bind/names";
import { breakdownInput, nameInput } from "../breakdown";
import { amountsOf, columnFor, isRowKey, tableFor } from "../columns";
import { timeInput } from "../over-time";
import type { Refunds } from "../refunds";

const CUSTOMER =
  /^((customer|cust|client|buyer|shopper|user|member|account|patient|donor|guest|player)( (id|no|number|code|key|name|email))?|email|(客户|顾客|会员|用户|买家) ?(id|编号|编码|号|名称|姓名|名|昵称)?)$/;
const ORDER =
  /^((order|invoice|transaction|txn|receipt|booking|bill)( (id|no|number|code|key))?|(订单|交易|发票|流水)? ?(单?号|编号|id))$/;
const OF_ORDER = /order|purchase|invoice|transaction|订单|下单|购买|交易|消费/;
const NOT_OF_ROW = /birth|dob|sign ?up|regist|join|ship|deliver|due|出生|生日|注册|发货/;

type Columns = { customer: string; date: string; order?: string; amount?: string };

/** The columns of a table that has several dated rows for a customer. */
export function customerColumns(schema: DatasetSchema, table: string, asked?: string): Columns | undefined {
  const stored = findTable(schema, table);
  const { columns } = stored;
  const says = (pattern: RegExp, { name }: ColumnSchema): boolean => pattern.test(spacedName(name));
  const people = columns.filter((one) => says(CUSTOMER, one) && !isRowKey(schema, table, one.name));
  const customer = asked ?? (people.find(({ name }) => namesIdentifier(name)) ?? people[0])?.name;
  const dates = columns.filter((one) => isTemporal(one) && !says(NOT_OF_ROW, one));
  const date = (dates.find((one) => says(OF_ORDER, one)) ?? dates[0])?.name;
  const amount = amountsOf(stored)[0]?.name;
  const order = columns.find((one) => says(ORDER, one) && one.name.toLowerCase() !== "id")?.name;
  return customer && date ? { customer, date, order, amount } : undefined;
}

const SHOWN = ["cohorts", "new", "kept", "lost", "repeat", "rfm"] as const;
export const input = z.strictObject({
  show: z.enum(SHOWN).optional(),
  ...timeInput,
  ...breakdownInput,
  customer: nameInput,
  date: nameInput,
  order: nameInput,
  amount: nameInput,
  /** For cohorts: only this many periods later. */
  after: z.number().int().min(0).max(1000).optional(),
  /** For `new` and `lost`: the customers themselves. */
  list: z.boolean().optional(),
});

type Args = z.infer<typeof input>;

export type Settled = Args & Refunds & Required<Pick<Args, "show" | "table" | "customer" | "date">>;

/** The length of the one period that a call is about. */
export function lengthOf({ period, to }: Args, { within, meanings }: DatasetSchema): Step | undefined {
  const text = period ?? within?.period ?? "";
  return to ? undefined : (parseSymbolicPeriod(text)?.(0) ?? parsePeriod(text, meanings.fiscalYearStart))?.step;
}

export function settle(args: Args, schema: DatasetSchema): Settled {
  const table = tableFor(schema, args.table, (one) => customerColumns(schema, one.name));
  const found = customerColumns(schema, table.name, args.customer);
  const { show: asked = "new" } = args;
  const show = asked === "kept" ? "lost" : asked;
  const length = lengthOf(args, schema);
  const dated = Boolean(args.period ?? args.to ?? schema.within?.period);
  const single = length?.count === 1 && length.grain !== "hour" ? length.grain : undefined;
  const grains = {
    cohorts: args.after === undefined && single === "year" ? "quarter" : (single ?? "quarter"),
    new: dated || args.list ? undefined : "month",
    lost: length || (args.list && !dated) ? undefined : "year",
  } as const;
  const grain = show === "rfm" ? undefined : (args.grain ?? (show === "repeat" ? undefined : grains[show]));
  const recent = {
    new: args.list ? "latest_month" : grain === "month" ? "last_12_months" : undefined,
    lost: args.list ? "last_12_months" : undefined,
  };
  return {
    ...args,
    ...{ table: table.name, show: asked, grain },
    period: args.period ?? (!dated && (show === "new" || show === "lost") ? recent[show] : undefined),
    customer: columnFor(table, "customer", args.customer, found?.customer),
    date: columnFor(table, "date", args.date, found?.date),
    order: show === "repeat" || show === "rfm" ? (args.order ?? found?.order) : undefined,
    amount:
      show === "rfm"
        ? columnFor(table, "amount", args.amount, found?.amount)
        : show === "new"
          ? args.amount
          : undefined,
    list: asked === "new" || asked === "lost" ? args.list : undefined,
    after: show === "cohorts" ? args.after : undefined,
  };
}
