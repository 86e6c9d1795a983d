import type { NumberFormat } from "@/lib/datasets/dataset";
import type { ColumnType } from "@/lib/engines/engine";
import type { Assumption } from "@/lib/present/messages/ingest/assumptions";
import type { Habits } from "../recipe";

/** Has an expression computed once for each row, and gives the name by which to use it. */
export type Once = (sql: string) => string;

/** One way of reading a column. It is guessed from some cells, then its SQL is held against all of them. */
export type Reading = {
  type: ColumnType;
  format?: NumberFormat;
  /** The value of a VARCHAR cell, or null where the cell is not spelled this way. */
  sql(cell: string, once: Once): string;
  /** Any cell fits, so none needs checking. */
  infallible?: boolean;
  assumptions?: Assumption[];
  /** What the cells prove about the file's spelling. */
  settles?: Habits;
};

export type Candidate = Reading & {
  accepts(text: string): boolean;
  /** Why the column must stay text, however many of its cells fit. */
  conflict?: Assumption | "codes";
};

export type Context = {
  name: string;
  /** Chosen by the user. */
  chosen: Habits & { type?: ColumnType };
  /** Settled by other columns or earlier files. */
  habits: Habits;
  separator?: string;
};

export function isFigure({ type }: { type: ColumnType }): boolean {
  return type === "integer" || type === "number";
}

const CODE_WORDS =
  /\b(id|codes?|no|num|number|ref|reference|zip|postcode|phone|tel|mobile|sku|invoice|account|version)\b/;

/** `OrderID`, `order_id` and `Order Id` alike become `order id`. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase();
}

export function namesCodes(name: string): boolean {
  const words = wordsOf(name);
  return (
    (CODE_WORDS.test(words) && !/\b(of|amount|total|value|balance)\b/.test(words)) ||
    /(号|号码|编码|代码|电话|手机|邮编)$/.test(name)
  );
}
