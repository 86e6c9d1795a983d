import { badInput } from "@/lib/base/errors";
import { type Aggregate, ignoresRepeats } from "@/lib/plan/functions";
import type { Measure } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { asNumber, call, type Expr, onlyIf } from "@/lib/tree/expr";
import type { Field } from "./field";
import { countedOnce } from "./row-facts";
import type { Scope } from "./scope";

/** Refuses an aggregate that would take a row of a related table once for each of our rows that points to it. */
export function requireOnce({ table }: Scope, fn: Measure["fn"], field: Field): void {
  if (field.table === table.name || ignoresRepeats(fn)) return;
  throw badInput(msg("join-counts-twice", { fn, column: field.name, one: field.table, many: table.name }));
}

/** An aggregate of the values in the rows that pass `condition`, if there is one. Blanks are left out. */
export function aggregateOf(fn: Aggregate, of: Expr, condition?: Expr, p = 50): Expr {
  // A sum or an average can spare itself the rounding of each row.
  const unrounded = (fn === "sum" || fn === "avg") && of.kind === "call" && of.fn === "exact" && of.args[0];
  const value = onlyIf(condition, countedOnce(fn, unrounded ? { ...unrounded, format: of.format } : asNumber(of)));
  const made = fn === "percentile" ? call(fn, value, Number((p / 100).toPrecision(15))) : call(fn, value);
  // The average of yeses and noes is a share.
  return of.type === "boolean" && made.type === "number" ? { ...made, format: { style: "percent" } } : made;
}
