import { badInput } from "@/lib/base/errors";
import type { ColumnSchema, DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import type { Calculated } from "@/lib/plan/plan";
import { isNumeric } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import type { Column, Expr } from "@/lib/tree/expr";
import { define, select } from "@/lib/tree/rel";
import { bindScope } from "./bind/bind-scope";
import type { Field } from "./bind/field";
import { countedOnce, countedOnceIn } from "./bind/row-facts";
import { fieldOf, type Scope } from "./bind/scope";
import type { ComputedTable } from "./bind/tables";
import { openRows } from "./resolve/rows";

/**
 * A stored table with one more column, which a formula gives. It is as if the file held it: a window in it sees every
 * row, whatever a question's filters. A query that does not read it pays nothing for it.
 */
export function withColumn(schema: DatasetSchema, table: TableSchema, saved: Calculated): ComputedTable {
  const bind = (): [Scope, Field] => {
    const scope = bindScope(schema, { table: table.name, calculated: [saved], allRows: true });
    return [scope, fieldOf(scope, saved.name)];
  };
  if (table.columns.some(({ name }) => name.toLowerCase() === saved.name.toLowerCase()))
    throw badInput(msg("saved-name-taken", { name: saved.name }));
  const [, field] = bind();
  const { type, format, scale, style } = field;
  const repeatsPer = isNumeric(field) ? countedOnceIn(countedOnce("sum", field))[0]?.per : undefined;
  const added: ColumnSchema = {
    name: saved.name,
    type,
    format,
    scale,
    repeatsPer,
    computed: true,
    saved: true,
    ...{ style },
  };
  return {
    ...table,
    columns: [...table.columns, added],
    async compute(context, names) {
      const [scope, field] = bind();
      const own = (name: string): Expr => scope.base.columns.find((one) => one.name === name) ?? field;
      const reads = names.map(own);
      // A value that this month's file lacks matches no row, and must not stop the question.
      const rows = await openRows(scope, { ...context, lenient: true }, reads, []);
      const place: Column[] = scope.base.position ? [scope.base.position] : [];
      const defs = [...reads.map((one, at) => define(one, names[at])), ...place.map((one) => define(one))];
      return { rel: select(rows.rowsFor([]), defs), notes: [] };
    },
  };
}
