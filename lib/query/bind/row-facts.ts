import type { DatasetSchema } from "@/lib/datasets/dataset";
import { rowFacts } from "@/lib/datasets/row-facts";
import { ignoresRepeats } from "@/lib/plan/functions";
import { type Column, call, type Expr, isOnce, isSame, nodesOf } from "@/lib/tree/expr";
import type { Field } from "./field";
import type { Reached } from "./tables";

// What is known of a stored column holds wherever its values go: through keys, joins and steps.

export function cellFacts(schema: DatasetSchema, { origin, type }: Field): Pick<Field, "separator" | "labels"> {
  if (!origin || type !== "text") return {};
  const { lists, orders } = rowFacts(schema, origin.table);
  const isIt = ({ column }: { column: string }): boolean => column === origin.column;
  return { separator: lists.find(isIt)?.separator, labels: orders.find(isIt)?.labels };
}

/** Marks each amount that repeats with the column that it repeats for, where the table still has that one. */
export function withRepeats(schema: DatasetSchema, table: Reached): Reached {
  const stored = new Set(table.columns.flatMap(({ origin }) => origin?.table ?? []));
  const repeats = [...stored].flatMap((name) => rowFacts(schema, name).repeats.map((one) => ({ ...one, name })));
  const columns = table.columns.map((field, at) => {
    const told = table.columns.find(({ name }) => name === table.derived?.columns[at]?.repeatsPer);
    if (told) return { ...field, repeatsFor: told };
    const fact = repeats.find(({ name, column }) => field.origin?.table === name && field.origin.column === column);
    const per = fact && table.columns.find(({ origin }) => origin?.table === fact.name && origin.column === fact.per);
    return per ? { ...field, repeatsFor: per } : field;
  });
  return { ...table, columns };
}

/** The columns that a value is made of, without those that only choose it. */
export function amountsIn(value: Expr): Column[] {
  if (value.kind === "column") return [value];
  if (value.kind === "call") return value.args.flatMap(amountsIn);
  if (value.kind !== "case") return [];
  return [...value.branches.map(([, then]) => then), ...(value.otherwise ? [value.otherwise] : [])].flatMap(amountsIn);
}

/** The value as the aggregate `fn` takes it: once for each order, if it is made of the order's amounts alone. */
export function countedOnce(fn: string, value: Expr): Expr {
  const pers = amountsIn(value).map(({ repeatsFor }) => repeatsFor);
  const [per] = pers;
  return per && !ignoresRepeats(fn) && pers.every((other) => isSame(other, per)) ? call("once", value, per) : value;
}

export function countedOnceIn(measure: Expr): { column: string; per: string }[] {
  return nodesOf(measure)
    .filter(isOnce)
    .flatMap(amountsIn)
    .flatMap(({ name, repeatsFor }) => (repeatsFor ? { column: name, per: repeatsFor.name } : []));
}
