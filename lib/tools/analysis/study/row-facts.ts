import { badInput } from "@/lib/base/errors";
import { type Message, msg } from "@/lib/present/messages";
import type { Field } from "@/lib/query/bind/field";
import { anyOf, type Column, call, choose, type Expr, isBlank, notBlank, windowed } from "@/lib/tree/expr";
import { define, derive, type Rel, summarise, where } from "@/lib/tree/rel";
import { aggregateRow, newSelect } from "./select";
import type { Study } from "./study";

// Tests and shares take each row to be one thing in one group. Lists, and amounts that repeat on lines, are not that.

/** The column, such as an order's number, on each of whose lines an amount is written again. */
export function ownerOf(field?: Field): Column["repeatsFor"] {
  return field?.kind === "column" ? field.repeatsFor : undefined;
}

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
  const per = ownerOf(amount);
  if (!per) return study;
  const line = define(windowed(call("row_number"), { partition: [per, amount, ...groups] }), "line");
  const isFirst = anyOf([isBlank(per), call("eq", line.column, 1)]);
  const rows = (...conditions: Expr[]): Rel => where(derive(population.rows(), [line]), isFirst, ...conditions);
  // The number of these rows is not that of the table's.
  return { ...study, population: { ...population, rows, size: undefined, wording: () => population.wording() } };
}

export function onceNotes(field: Field): Message[] {
  const per = ownerOf(field);
  return per ? [msg("counted-once", { column: field.name, per: per.name })] : [];
}
