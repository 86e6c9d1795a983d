import { rowFacts } from "@/lib/datasets/row-facts";
import { nounIn, type Things } from "@/lib/present/things";
import type { Field } from "./field";
import type { BoundFilter } from "./filter";
import type { Scope } from "./scope";

/** A table named "orders" may hold their lines, so its name is trusted only where nothing says that it does. */
function nounOf({ schema, table, base }: Scope): string | undefined {
  if (base.derived) return base.derived.noun;
  const { noun, key = [], repeats } = rowFacts(schema, table.name);
  const ofKey = key.length === 1 && /号$|名$/.test(String(key[0])) ? nounIn(String(key[0])) : undefined;
  const named = nounIn(table.name);
  const hasLines = key.length > 1 || table.columns.some(({ name }) => nounIn(name) === named && !key.includes(name));
  return ofKey ?? noun ?? (hasLines || repeats.length > 0 ? undefined : named);
}

/** Which end of a row's span a field is, if any. */
export function endOfSpan({ schema }: Scope, { origin }: Field): "start" | "end" | undefined {
  const spans = origin ? rowFacts(schema, origin.table).spans : [];
  return (["start", "end"] as const).find((side) => spans.some((span) => span[side] === origin?.column));
}

/** What a filter says of its rows' place in their span: a blank end makes them current, a period of the start new. */
export function stateBy(scope: Scope, { field, filter }: Pick<BoundFilter, "field" | "filter">): Things["state"] {
  const side = filter.or === undefined ? endOfSpan(scope, field) : undefined;
  const inPeriod = filter.op === "period" || filter.op === "eq";
  if (side === "start") return inPeriod ? "new" : undefined;
  if (side !== "end") return undefined;
  return inPeriod ? "ended" : ({ blank: "current", not_blank: "former" } as Record<string, Things["state"]>)[filter.op];
}

/** What the rows of a scope are, when grouped by these fields. A join may repeat them, and then they are only rows. */
export function thingsIn(scope: Scope, groups: Field[] = []): Things {
  if (scope.joins.some(({ right }) => right)) return {};
  const periods = groups.map((field) => ({ field, filter: { column: field.name, op: "period" as const } }));
  const [state] = [...scope.filters, ...periods].flatMap((one) => stateBy(scope, one) ?? []);
  return { noun: nounOf(scope), state };
}

/** What a row of a plan's result is: one of its table's, or the one thing that it is grouped by. */
export function nounOfRows({
  scope,
  listed,
  groups,
}: {
  scope: Scope;
  listed: Field[];
  groups: { field: Field }[];
}): string | undefined {
  if (listed.length > 0) return thingsIn(scope).noun;
  return groups.length === 1 && groups[0] ? nounIn(groups[0].field.name) : undefined;
}
