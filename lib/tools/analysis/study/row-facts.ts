import { badInput } from "@/lib/base/errors";
import { best } from "@/lib/base/lists";
import { addsUp } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import type { Field } from "@/lib/query/bind/field";
import { anyOf, type Column, call, choose, type Expr, isBlank, notBlank, windowed } from "@/lib/tree/expr";
import { define, derive, type Rel, summarise, where } from "@/lib/tree/rel";
import { hintsOn, isAmount } from "./columns";
import { aggregateRow, newSelect } from "./select";
import { asDouble, type Study } from "./study";

// Tests and shares take each row to be one thing in one group. Lists, and amounts that repeat on lines, are not that.

/** The column, such as an order's number, on each of whose lines an amount is written again. */
export function ownerOf(field?: Field): Column["repeatsFor"] {
  return field?.kind === "column" ? field.repeatsFor : undefined;
}

/** Of some fields, the amount that repeats. Of several, that of the smallest thing: the order's, not the customer's. */
export function repeatedOf(study: Study, fields: readonly Field[]): Field | undefined {
  return best(fields.filter(ownerOf), (field) => hintsOn(study, ownerOf(field) as Field).distinct);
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
  const { position } = study.scope.base;
  const order = position ? [{ by: position }] : [];
  const line = define(windowed(call("row_number"), { partition: [per, amount, ...groups], order }), "line");
  const isFirst = anyOf([isBlank(per), call("eq", line.column, 1)]);
  const rows = (...conditions: Expr[]): Rel => where(derive(population.rows(), [line]), isFirst, ...conditions);
  // The number of these rows is not that of the table's.
  return { ...study, population: { ...population, rows, size: undefined, wording: () => population.wording() } };
}

/**
 * The study of orders, where `amount` is the order's. Of `numbers`, those that are each line's own are `added` up over
 * the order, as its quantity is, or else averaged, as its prices are. `as` gives a number's stand-in.
 */
export async function byOwner(
  lines: Study,
  amount: Field | undefined,
  numbers: Field[],
): Promise<{ study: Study; as(field: Field): Field; notes: Message[] }> {
  const per = ownerOf(amount);
  if (!amount || !per) return { study: lines, as: (field) => field, notes: [] };
  const same = await sameOnAllLines(lines, per, numbers);
  const gathered = numbers
    .filter((field) => !same.includes(field))
    .map((field) => {
      const added = isAmount(field) && addsUp(field);
      const whole = windowed(call(added ? "sum" : "avg", asDouble(field)), { partition: [per] });
      return { field, added, def: define(choose([[isBlank(per), asDouble(field)]], whole), field.name) };
    });
  const rows = (): Rel =>
    derive(
      lines.population.rows(),
      gathered.map(({ def }) => def),
    );
  return {
    study: countingOnce({ ...lines, population: { ...lines.population, rows } }, amount),
    as(field) {
      const { column } = gathered.find((one) => one.field === field)?.def ?? {};
      return column ? { ...column, name: field.name, table: field.table, format: field.format } : field;
    },
    notes: [
      ...onceNotes(amount),
      ...gathered.map(({ field, added }) => msg("stat-per-owner", { column: field.name, per: per.name, added })),
    ],
  };
}

export function onceNotes(field: Field): Message[] {
  const per = ownerOf(field);
  return per ? [msg("counted-once", { column: field.name, per: per.name })] : [];
}
