import { badInput } from "@/lib/base/errors";
import { type Message, msg } from "@/lib/present/messages";
import type { Field } from "@/lib/query/bind/field";
import { anyOf, call, choose, type Expr, isBlank, notBlank, windowed } from "@/lib/tree/expr";
import { define, derive, type Rel, summarise, where } from "@/lib/tree/rel";
import { aggregateRow, newSelect } from "./select";
import type { Study } from "./study";

// Tests and shares take each row to be one thing in one group. Lists, and amounts that repeat on lines, are not that.

export function requireOneValue(field: Field): Field {
  if (field.separator) throw badInput(msg("stat-list-overlaps", { column: field.name }));
  return field;
}

/** Those of the fields that never differ between the lines of one `per`, if there is one. */
export async function sameOnAllLines(study: Study, per: Expr | undefined, fields: Field[]): Promise<Field[]> {
  if (!per || fields.length === 0) return fields;
  const valuesIn = (field: Field): Expr =>
    call("add", call("count_distinct", field), call("max", choose([[isBlank(field), 1]], 0)));
  const each = summarise(study.population.rows(notBlank(per)), [per], fields.map(valuesIn));
  const select = newSelect();
  const most = each.columns.slice(1).map((count) => select.number(call("max", count)));
  const row = await aggregateRow(study, select, each);
  return fields.filter((_, at) => Number(most[at]?.(row)) <= 1);
}

/** The study with one line for each order in each of its groups, where `amount` is the order's. */
export function countingOnce(study: Study, amount: Field, groups: Expr[] = []): Study {
  const { population } = study;
  const per = amount.repeatsFor;
  if (!per) return study;
  const line = define(windowed(call("row_number"), { partition: [per, amount, ...groups] }), "line");
  const isFirst = anyOf([isBlank(per), call("eq", line.column, 1)]);
  const rows = (...conditions: Expr[]): Rel => where(derive(population.rows(), [line]), isFirst, ...conditions);
  // The number of these rows is not that of the table's.
  return { ...study, population: { ...population, rows, size: undefined, wording: () => population.wording() } };
}

export function onceNotes({ name, repeatsFor }: Field): Message[] {
  return repeatsFor ? [msg("counted-once", { column: name, per: repeatsFor.name })] : [];
}
