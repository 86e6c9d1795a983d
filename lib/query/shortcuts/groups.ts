import { groupBy } from "@/lib/base/lists";
import type { Kept } from "@/lib/engines/engine";
import type { FunctionName } from "@/lib/plan/functions";
import { type Column, call, countRows, type Expr, isAggregateCall, keyOf, rewrite } from "@/lib/tree/expr";
import { type Aggregate, columnsOf, type Def, define, type Rel } from "@/lib/tree/rel";
import { addedCounts, numbered, readsMuch, type Shortcuts, scanKept } from "./kept-tables";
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

/** A kept table's rows, merged into fewer groups. */
function rolledUp(finer: Kept, { keys, values }: Aggregate, keyFor: (def: Def) => string): Rel {
  const read = [...keys, ...values].map((def) => ({ def, key: keyFor(def), column: define(def.column).column }));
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
  const { input, keys } = groups;
  const { parts, wholes } = takenApart(groups.values.filter(({ column }) => wanted.has(column.id)));
  const all = [...keys, ...parts];
  if (all.length === 0) return undefined;
  const sqlOf = (by: Def[], values: Def[]): string =>
    print(numbered(grouping(input, by, values), columnsOf([...by, ...values])));
  const rows = sqlOf([], [define(countRows())]);
  // Printed only when needed, since most groups over earlier steps are neither found nor kept.
  const known = new Map<Def, string>();
  const keyFor = (def: Def): string => {
    if (!known.has(def)) known.set(def, keys.includes(def) ? KEY + sqlOf([def], []) : sqlOf([], [def]));
    return String(known.get(def));
  };
  const read = (kept: Kept): Rel =>
    scanKept(
      kept,
      all.map((def) => ({ column: def.column, key: keyFor(def) })),
    );
  const whole = (rel: Rel): Rel => ({
    kind: "derive",
    input: rel,
    defs: wholes,
    columns: columnsOf([...keys, ...wholes]),
  });

  const holdsAll = (held: string[]): boolean => all.every((def) => held.includes(keyFor(def)));
  const isSame = (held: string[]): boolean =>
    holdsAll(held) && held.every((one) => !one.startsWith(KEY) || keys.some((def) => keyFor(def) === one));
  const same = await shelf.find(rows, isSame);
  if (same) return whole(read(same));
  const finer = parts.every(rollUpOf) && (await shelf.find(rows, holdsAll));
  if (finer) return whole(rolledUp(finer, grouping(input, keys, parts), keyFor));

  const short = await shorten(grouping(input, keys, parts));
  if (!readsMuch(short)) return undefined;
  const distinct = groupBy(all, keyFor).flatMap((alike) => alike.slice(0, 1));
  const keep = async (rel: Rel, under: string): Promise<Rel> => {
    const table = { columns: distinct.map(keyFor), sql: print(numbered(rel, columnsOf(distinct))) };
    return read(await shelf.keep(under, isSame, table));
  };
  const quick = await bracketed(short, ask);
  const tried = quick && (await keep(quick.rel, `bracketed ${rows}`));
  if (tried && (await quick.holds(tried))) return whole(tried);
  return whole(await keep(byDateParts((await bySpans(short, ask)) ?? short), rows));
}
