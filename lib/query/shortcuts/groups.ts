import { groupBy } from "@/lib/base/lists";
import type { Kept } from "@/lib/engines/engine";
import type { FunctionName } from "@/lib/plan/functions";
import { type Column, call, countRows, type Expr, isAggregateCall, keyOf, rewrite } from "@/lib/tree/expr";
import { type Aggregate, columnsOf, type Def, define, type Rel } from "@/lib/tree/rel";
import { addedCounts, type Keyed, numbered, readsMuch, type Shortcuts, scanKept } from "./kept-tables";
import { bracketed } from "./percentiles";
import { byDateParts } from "./periods";
import { bySpans } from "./spans";

const KEY = "by ";

/** An aggregate of whole groups, from the same aggregate of their parts. */
const ROLL_UPS: Partial<Record<FunctionName, (parts: Column) => Expr>> = {
  sum: (sums) => call("sum", sums),
  min: (least) => call("min", least),
  max: (most) => call("max", most),
  count: addedCounts,
  count_if: addedCounts,
  count_rows: addedCounts,
};

function rollUpOf({ expr }: Def): ((parts: Column) => Expr) | undefined {
  return expr.kind === "call" ? ROLL_UPS[expr.fn] : undefined;
}

function grouping(input: Rel, keys: Def[], values: Def[]): Aggregate {
  return { kind: "aggregate", input, keys, values, columns: columnsOf([...keys, ...values]) };
}

/** The single aggregates that the values are made of, and the values in terms of those. */
function takenApart(values: Def[]): { parts: Def[]; wholes: Def[] } {
  const parts = new Map<string, Def>();
  const lifted = (expr: Expr): Expr | undefined => {
    if (!isAggregateCall(expr)) return undefined;
    if (!parts.has(keyOf(expr))) parts.set(keyOf(expr), define(expr));
    return parts.get(keyOf(expr))?.column;
  };
  const wholes = values.map(({ column, expr }) => ({ column, expr: rewrite(expr, lifted) }));
  return { parts: [...parts.values()], wholes };
}

/** A kept table's rows, merged into the fewer groups of `keys`. */
function rolledUp(finer: Kept, keys: (Def & Keyed)[], parts: (Def & Keyed)[]): Rel {
  const read = [...keys, ...parts].map((def) => ({ def, key: def.key, column: define(def.column).column }));
  const defs = read.map(({ def, column }) => ({
    column: def.column,
    expr: keys.includes(def) ? column : (rollUpOf(def)?.(column) as Expr),
  }));
  return grouping(scanKept(finer, read), defs.slice(0, keys.length), defs.slice(keys.length));
}

/**
 * The groups' `wanted` columns from a kept table: one of the same groups, one of finer groups, or a new one. Nothing,
 * where `shorten` leaves so little to read that they are not worth keeping.
 */
export async function keptGroups(
  groups: Aggregate,
  wanted: Set<number>,
  shorten: (groups: Aggregate) => Promise<Aggregate>,
  { shelf, print, ask }: Shortcuts,
): Promise<Rel | undefined> {
  const { input } = groups;
  const { parts: bare, wholes } = takenApart(groups.values.filter(({ column }) => wanted.has(column.id)));
  if (groups.keys.length + bare.length === 0) return undefined;
  const sqlOf = (keys: Def[], values: Def[]): string =>
    print(numbered(grouping(input, keys, values), columnsOf([...keys, ...values])));
  const rows = sqlOf([], [define(countRows())]);
  const keys = groups.keys.map((def) => ({ ...def, key: KEY + sqlOf([def], []) }));
  const parts = bare.map((def) => ({ ...def, key: sqlOf([], [def]) }));
  const all = [...keys, ...parts];
  const whole = (rel: Rel): Rel => ({
    kind: "derive",
    input: rel,
    defs: wholes,
    columns: columnsOf([...keys, ...wholes]),
  });

  const holdsAll = (held: string[]): boolean => all.every(({ key }) => held.includes(key));
  const isSame = (held: string[]): boolean =>
    holdsAll(held) && held.every((one) => !one.startsWith(KEY) || keys.some(({ key }) => key === one));
  const same = await shelf.find(rows, isSame);
  if (same) return whole(scanKept(same, all));
  const finer = parts.every(rollUpOf) && (await shelf.find(rows, holdsAll));
  if (finer) return whole(rolledUp(finer, keys, parts));

  const short = await shorten(grouping(input, keys, parts));
  if (!readsMuch(short)) return undefined;
  const distinct = groupBy(all, ({ key }) => key).flatMap((alike) => alike.slice(0, 1));
  const keep = async (rel: Rel, under: string): Promise<Rel> => {
    const made = { columns: distinct.map(({ key }) => key), sql: print(numbered(rel, columnsOf(distinct))) };
    return scanKept(await shelf.keep(under, isSame, made), all);
  };
  const quick = await bracketed(short, ask);
  const tried = quick && (await keep(quick.rel, `bracketed ${rows}`));
  if (tried && (await quick.holds(tried))) return whole(tried);
  return whole(await keep(byDateParts((await bySpans(short, ask)) ?? short), rows));
}
