import { badInput } from "@/lib/base/errors";
import { best } from "@/lib/base/lists";
import { fold } from "@/lib/base/text-match";
import type { Join } from "@/lib/plan/plan";
import { isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { call, type Expr } from "@/lib/tree/expr";
import type { JoinKind } from "@/lib/tree/rel";
import type { Field } from "./field";
import { bindCalculated } from "./formula";
import { comparable } from "./links";
import { fieldOf, hasField, type Scope } from "./scope";
import type { Reached } from "./tables";

export type BoundJoin = {
  how: JoinKind;
  /** The joined table's own rows, which its default filter narrows before the join. */
  scope: Scope;
  /** Its columns, where the join adds them. */
  right?: Reached;
  tests: Expr[];
  /** The sides of its equalities. */
  keys: [left: Field, right: Field][];
  /** Those of its columns that have become one with a column of the same name. */
  merged: Field[];
};

function sideOf(scope: Scope, text: string): Field {
  const isFormula = !hasField(scope, text) && /[("'+*/%|-]/.test(text);
  return isFormula ? bindCalculated(scope, { name: text, formula: text }) : fieldOf(scope, text);
}

/** The scope with one more table, whose own rows `scopeOf` binds. */
export function bindJoin(
  before: Scope,
  { table, as, kind: how = "left", on = [] }: Join,
  scopeOf: (schema: Scope["schema"], rows: { table: string; allRows: boolean }) => Scope,
): Scope {
  const { schema, allRows } = before;
  // The date of a table that is only looked up, such as a customer's first day, is not what a board's period is about.
  const lookedUp = how === "left" || how === "inner";
  const within = schema.within && lookedUp ? { ...schema.within, period: undefined } : schema.within;
  const scope = scopeOf({ ...schema, within }, { table, allRows });
  const own = (text: string): string => (as && text.startsWith(`${as}.`) ? text.slice(as.length + 1) : text);
  const sides = on.map(({ op = "eq", ...asked }) => {
    const fits = (one: string, other: string): boolean => hasField(before, one) && hasField(scope, own(other));
    const swapped = op === "eq" && !fits(asked.left, asked.right) && fits(asked.right, asked.left);
    const [left, right] = swapped ? [asked.right, own(asked.left)] : [asked.left, own(asked.right)];
    const pair: [Field, Field] = [sideOf(before, left), sideOf(scope, right)];
    if (isTemporal(pair[0]) !== isTemporal(pair[1]) || (pair[0].type === "boolean") !== (pair[1].type === "boolean")) {
      throw badInput(msg("columns-not-comparable", { column: left, other: right }));
    }
    return { op, pair };
  });
  const keys = sides.flatMap(({ op, pair }) => (op === "eq" ? [pair] : []));
  if (how === "full" && (keys.length === 0 || keys.length < sides.length)) throw badInput(msg("full-join-needs-keys"));
  const adds = how !== "semi" && how !== "anti";
  const shared = adds ? keys.filter(([left, right]) => fold(left.name) === fold(right.name)) : [];
  const made = shared.map(([left, right]): Field => {
    if (how !== "full") return left;
    const { name, table: owner, style } = left;
    const labels = best([left.labels, right.labels], (some) => some?.length ?? 0);
    return { ...call("coalesce", ...comparable(left, right)), name, table: owner, style, labels };
  });
  const join: BoundJoin = {
    how,
    scope,
    right: adds ? { ...scope.base, alias: as, joined: true } : undefined,
    tests: sides.map(({ op, pair }) => call(op, ...comparable(...pair))),
    keys,
    merged: shared.map(([, right]) => right),
  };
  return { ...before, joins: [...before.joins, join], computed: [...made, ...before.computed] };
}
