import { literalPattern } from "@/lib/base/text-match";
import { type Column, call, type Expr, literal, notBlank } from "./expr";
import { columnsOf, define, derive, join, type Rel, repeat, summarise, where } from "./rel";

// A list in a cell. Spaces around an item are no part of it, and an empty item is none.

/** `item` is blank where the list has an empty place, and `place` counts from 1. */
export type Split = { rel: Rel; item: Column; place: Column };

/** Each row once for each place of its list, and once if it has no list. */
export function splitIntoRows(rows: Rel, list: Expr, separator: string): Split {
  const [mark, empty] = [literal(separator), literal("")];
  const removed = call("subtract", call("length", list), call("length", call("replace", list, mark, empty)));
  const places = call("add", call("divide", call("coalesce", removed, 0), [...separator].length), 1);
  const copies = repeat(rows, call("to_integer", places));
  const item = define(call("nullif", call("trim", call("split_part", list, mark, copies.place)), empty), "item");
  return { rel: derive(copies, [item]), item: item.column, place: copies.place };
}

/** Each list that the rows hold, with each of its items once. Lists recur, so this is far less work than the rows. */
export function itemsOfLists(rows: Rel, list: Expr, separator: string): { rel: Rel; list: Column; item: Column } {
  const whole = define(list, "list");
  const split = splitIntoRows(summarise(rows, [whole], []), whole.column, separator);
  const keys = [define(whole.column), define(split.item)];
  const [cell, item] = columnsOf(keys) as [Column, Column];
  return { rel: summarise(where(split.rel, notBlank(split.item)), keys, []), list: cell, item };
}

/** Each row once for each distinct item of its list. */
export function byItem(rows: Rel, list: Expr, separator: string): { rel: Rel; item: Column } {
  const items = itemsOfLists(rows, list, separator);
  return { rel: join(rows, "inner", items.rel, call("eq", list, items.list)), item: items.item };
}

/** Whether a list holds any of these items, letter for letter. */
export function hasItem(list: Expr, separator: string, items: string[]): Expr {
  const mark = literalPattern(separator);
  return call("regexp_matches", list, literal(`(^|${mark}) *(${items.map(literalPattern).join("|")}) *(${mark}|$)`));
}
