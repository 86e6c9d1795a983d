import type { Profile } from "@/lib/datasets/dataset";
import type { Cell } from "@/lib/engines/engine";
import { isPlaceholderDate, REAL_DATES } from "@/lib/plan/periods";
import { isTemporal } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { anyOf, type Column, call, type Expr, literal } from "@/lib/tree/expr";
import { type Rel, scan, scanColumn, where } from "@/lib/tree/rel";
import { exactProfileOf, type Field } from "../bind/field";
import type { RunContext } from "../context";
import { lookUpRow } from "../run";

/** A column's values in all of the data. */
export type Values = { rows: Rel; value: Expr };
/** `placeholders` says that the column also holds dates such as 9999-12-31, which are no part of what it covers. */
export type Coverage = { min: Cell; max: Cell; placeholders?: boolean };

export function isRealDate(time: Expr): Expr {
  return call(
    "and",
    call("gte", time, literal(REAL_DATES.from, "date")),
    call("lt", time, literal(REAL_DATES.before, "date")),
  );
}

/** A budget's dates run on past the actuals', so figures of the actuals go by the dates of those alone. */
function amongActuals({ origin }: Field, { dataset, actuals = [] }: RunContext): Values | undefined {
  const fact = actuals.find(({ table }) => table === origin?.table);
  const table = fact && dataset.tables.find(({ name }) => name === fact.table);
  const columns = [origin?.column, fact?.column].flatMap(
    (name) => table?.columns.find((one) => one.name === name && !one.computed) ?? [],
  );
  if (!fact || !table || columns.length < 2) return undefined;
  const rows = scan({ ...table, columns });
  const [value, scenario] = rows.columns as [Column, Column];
  return { rows: where(rows, anyOf(fact.actuals.map((one) => call("eq", scenario, literal(one))))), value };
}

/** The profile that tells of the same rows as `valuesOf`, if there is one. */
export function profileOfValues(field: Field, context: RunContext): Profile | undefined {
  return amongActuals(field, context) ? undefined : exactProfileOf(context.dataset, { ...field, stored: true });
}

/** Those of the stored column behind a field or, for a computed one, its own in the rows `whole`. */
export function valuesOf(field: Field, context: RunContext, whole?: () => Rel): Values | undefined {
  const actual = amongActuals(field, context);
  if (actual) return actual;
  const table = context.dataset.tables.find(({ name }) => name === field.origin?.table);
  return table && field.origin ? scanColumn(table, field.origin.column) : whole && { rows: whole(), value: field };
}

/** The least and greatest value of a column, whatever the call's filters. */
export async function coverageOf(field: Field, context: RunContext, whole?: () => Rel): Promise<Coverage> {
  const values = valuesOf(field, context, whole);
  if (!values) return { min: null, max: null };
  const ends = (rows: Rel): Promise<Cell[]> =>
    lookUpRow(context, rows, [call("min", values.value), call("max", values.value)]);
  const profile = profileOfValues(field, context);
  const all = profile ? [profile.min, profile.max] : await ends(values.rows);
  const placeholders = isTemporal(field) && all.some((end) => typeof end === "string" && isPlaceholderDate(end));
  const [min = null, max = null] = placeholders ? await ends(where(values.rows, isRealDate(values.value))) : all;
  return { min, max, placeholders };
}

export async function coverageNote(field: Field, context: RunContext, whole?: () => Rel): Promise<Message> {
  const { min, max } = await coverageOf(field, context, whole);
  if (min === null) return msg("column-all-blank", { column: field.name });
  return msg("period-covered", { column: field.name, from: String(min), to: String(max) });
}
