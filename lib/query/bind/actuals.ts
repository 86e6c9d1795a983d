import { type Actuals, rowFacts } from "@/lib/datasets/row-facts";
import type { Filter } from "@/lib/plan/plan";
import type { Message } from "@/lib/present/messages";
import { columnsIn, type Expr, isSame } from "@/lib/tree/expr";
import type { Field } from "./field";
import { readBy } from "./filter";
import { bindCalculated } from "./formula";
import type { Scope } from "./scope";

// Actuals and a budget in one table add up to nothing, so a figure that does not tell them apart is of the actuals.

/** Whether the expressions use a column of the scope's table, also by way of a saved column. */
function uses(scope: Scope, exprs: Expr[], column: Field): boolean {
  const read = columnsIn(...exprs);
  const isRead = (field: Field): boolean => read.some((one) => isSame(one, field));
  const saved = scope.schema.meanings.columns.filter(
    ({ table, name }) =>
      table === scope.table.name && scope.base.columns.some((one) => one.name === name && isRead(one)),
  );
  const formulas = saved.map((one) => bindCalculated({ ...scope, joins: [], computed: [] }, one));
  return isRead(column) || (formulas.length > 0 && uses(scope, formulas, column));
}

/** The scenario columns that hold a scope to its actuals: those that neither its filters nor `reads` use. */
export function actualsOf(scope: Scope, reads: Expr[] = []): (Actuals & { field: Field })[] {
  const { schema, table, base, filters, board, allRows } = scope;
  return (allRows ? [] : rowFacts(schema, table.name).scenarios).flatMap((fact) => {
    const field = base.columns.find(({ name }) => name === fact.column);
    return field && !uses(scope, [...reads, ...readBy([...filters, ...board])], field) ? { ...fact, field } : [];
  });
}

export function actualsFilter({ column, actuals }: Actuals): Filter {
  return actuals[1] ? { column, op: "in", values: actuals } : { column, op: "eq", value: actuals[0] };
}

/** What to read for a scope to keep the rows of every scenario. */
export const everyScenario = (scope: Scope): Field[] => actualsOf(scope).map(({ field }) => field);

export function isOfActuals({ notes }: { notes: Message[] }): boolean {
  return notes.some(({ code }) => code === "actuals-only");
}
