import { badInput } from "@/lib/base/errors";
import type { Filter } from "@/lib/plan/plan";
import { isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { asText, call, type Expr, literal } from "@/lib/tree/expr";
import { isIn, select } from "@/lib/tree/rel";
import { cutOf } from "@/lib/tree/time";
import type { Resolve } from "./condition";
import type { Field } from "./field";
import { keyStyle } from "./group";
import { findTable } from "./names";
import { fieldOf, type Scope } from "./scope";
import { isDerived, reach } from "./tables";

/** Several cells as one, in which a blank equals a blank. Every engine hashes that, as not all do `is not distinct`. */
function asOneKey(cells: Expr[]): Expr {
  const texts = cells.map((cell) => call("coalesce", asText(cell), literal("\u001e")));
  const joined = (some: Expr[]): Expr => {
    const half = some.length >> 1;
    return half > 0
      ? call("join", call("join", joined(some.slice(0, half)), literal("\u001f")), joined(some.slice(half)))
      : (some[0] as Expr);
  };
  return joined(texts);
}

/** Keeps the rows whose values are those of a row of a step. Also gives all that it reads, as one field. */
export function bindAmong(
  scope: Scope,
  first: Field,
  { step, also = [] }: NonNullable<Filter["among"]>,
): [Resolve, Field] {
  const fields = [first.name, ...also].map((name) => fieldOf(scope, name));
  const table = findTable(scope.schema, step);
  const picked = reach(table);
  const cells = fields.map((field, at) => {
    const other = isDerived(table) ? picked.columns[at] : undefined;
    if (!other || (!other.style?.grain && isTemporal(field) !== isTemporal(other)))
      throw badInput(msg("columns-not-comparable", { column: field.name, other: other?.name ?? table.name }));
    const { grain, fiscalStart, binWidth } = other.style ?? {};
    const own = field.style ?? {};
    if (own.grain === grain && own.fiscalStart === fiscalStart && own.binWidth === binWidth) return field;
    const cut = { grain, fiscalStart, binWidth };
    return { ...cutOf(field, cut), type: keyStyle(field, cut).type };
  });
  const key = asOneKey(cells);
  const wording = msg("filter-among", { columns: fields.map(({ name }) => name), step: table.name });
  const resolve: Resolve = async (context) => {
    // The step only picks rows, so the result is not based on those that it read.
    const { populations } = context.trace;
    const said = populations.length;
    const { rel } = await picked.open(context);
    populations.splice(said);
    return { wording, test: isIn(key, select(rel, [asOneKey(picked.columns.slice(0, fields.length))])) };
  };
  return [resolve, { ...key, name: first.name, table: first.table }];
}
