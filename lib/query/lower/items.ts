import { allOf, call, type Expr, isAggregateCall, keyOf, rewrite } from "@/lib/tree/expr";
import { type Split, splitIntoRows } from "@/lib/tree/items";
import { type Def, define, type Rel, summarise } from "@/lib/tree/rel";
import type { Field } from "../bind/field";
import { narrowed } from "../bind/measure";

/** The list whose cells are counted, which a measure's own filters may have wrapped in choices. */
function listIn(value?: Expr): Field | undefined {
  if (value?.kind === "case" && value.branches.length === 1 && !value.otherwise) return listIn(value.branches[0]?.[1]);
  return (value as Field | undefined)?.separator ? (value as Field) : undefined;
}

/**
 * As `summarise`, but a distinct count of a list counts its items. Each row is then there once for each of them, and
 * every other aggregate takes only its first copy.
 */
export function summariseWithItems(input: Rel, keys: (Def | Expr)[], values: (Def | Expr)[]): Rel {
  let rows = input;
  const splits = new Map<string, Split>();
  const counts = new Set<Expr>();
  const ofItems = (part: Expr): Expr | undefined => {
    const list = part.kind === "call" && part.fn === "count_distinct" ? listIn(part.args[0]) : undefined;
    if (!list?.separator || part.kind !== "call") return undefined;
    const split = splits.get(keyOf(list)) ?? splitIntoRows(rows, list, list.separator);
    if (!splits.has(keyOf(list))) rows = split.rel;
    splits.set(keyOf(list), split);
    const swapped = (value: Expr): Expr =>
      value.kind === "case" && value !== list
        ? { ...value, branches: value.branches.map(([when, then]) => [when, swapped(then)]) }
        : split.item;
    const counted = { ...part, args: part.args.map(swapped) };
    counts.add(counted);
    return counted;
  };
  const defs = values.map((one) => ("kind" in one ? define(one) : one));
  const counting = defs.map((def) => ({ ...def, expr: rewrite(def.expr, ofItems) }));
  if (splits.size === 0) return summarise(input, keys, values);
  const isFirst = allOf([...splits.values()].map(({ place }) => call("eq", place, 1)));
  const once = (part: Expr): Expr | undefined =>
    counts.has(part) ? part : isAggregateCall(part) ? narrowed(part, isFirst) : undefined;
  return summarise(
    rows,
    keys,
    counting.map((def) => ({ ...def, expr: rewrite(def.expr, once) })),
  );
}
