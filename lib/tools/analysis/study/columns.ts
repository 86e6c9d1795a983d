import type { Profile, TableSchema } from "@/lib/datasets/dataset";
import { isNumeric, namesIdentifier, namesYear, spacedName } from "@/lib/present/column-kind";
import { actualsOf } from "@/lib/query/bind/actuals";
import { type Field, profileOf } from "@/lib/query/bind/field";
import { parentChains } from "@/lib/query/bind/links";
import type { Scope } from "@/lib/query/bind/scope";
import { fieldOf } from "@/lib/query/bind/scope";
import type { Study } from "./study";

// Which columns a tool looks at when the call names none. Profiles only choose here; they are never a figure.

export const MOST_CATEGORIES = 50;
/** A number column with no more values than this is a scale of levels. */
const MOST_LEVELS = 12;
const AMOUNT =
  /\b(sales|revenue|amount|profit|spend|cost|turnover|quantity|units)\b|销售额|销量|金额|收入|营收|利润|成本|数量/;
const MONEY = /\b(sales|revenue|profit|income|salary|wages?|pay|price)\b|销售额|金额|收入|营收|利润|工资|薪|价/;

/** Looking at a scenario column unasked would bring a budget's rows in among the actuals. */
export function ownFields(scope: Scope): Field[] {
  const unasked = actualsOf(scope).map(({ column }) => column);
  return scope.table.columns.flatMap(({ name }) => (unasked.includes(name) ? [] : fieldOf(scope, name)));
}

/** Those of its own table, then those of the tables that it points to. */
export function reachableFields(scope: Scope): Field[] {
  const chains = parentChains(scope.schema, scope.table.name);
  const fieldsOf = ({ name: table, columns }: TableSchema): Field[] => {
    const key = chains.get(table)?.at(-1)?.to.column;
    return key === undefined
      ? []
      : columns.filter(({ name }) => name !== key).map(({ name }) => fieldOf(scope, `${table}.${name}`));
  };
  return [...ownFields(scope), ...scope.schema.tables.flatMap(fieldsOf)];
}

export function hintsOn({ context }: Study, field: Field): Pick<Profile, "distinct" | "min" | "max" | "values"> {
  return profileOf(context.dataset, field) ?? { distinct: Number.POSITIVE_INFINITY, min: null, max: null, values: [] };
}

/** A number that measures something: it varies, and is neither a label nor the row's own number. */
export function isMeasure(study: Study, field: Field): boolean {
  if (!isNumeric(field)) return false;
  const { distinct, min, max } = hintsOn(study, field);
  const { rowCount } = study.scope.table;
  const countsRows = Number(min) <= 1 && Number(max) - Number(min) + 1 === rowCount && distinct > 0.8 * rowCount;
  return distinct > 1 && !(field.type === "integer" && (namesIdentifier(field.name) || (countsRows && rowCount > 30)));
}

/** A measure whose total means something. */
export function isAmount(field: Field): boolean {
  return field.format?.style !== "percent" && AMOUNT.test(spacedName(field.name)) && !namesYear(field.name);
}

/** How likely a measure is to be what its table is about. */
export function prominence(study: Study, field: Field): number {
  const isMoney = field.format?.style === "currency" || MONEY.test(spacedName(field.name));
  // Sales comes before Profit, and both before Sales Forecast.
  const isTopLine = /^(sales|revenue|销售额|营收)$/.test(spacedName(field.name));
  const qualified = spacedName(field.name).includes(" ");
  return (
    4 * (Number(isMoney) + Number(isAmount(field))) -
    2 * Number(hasLevels(study, field)) -
    Number(qualified) +
    Number(isTopLine)
  );
}

export function hasLevels(study: Study, field: Field): boolean {
  return hintsOn(study, field).distinct <= Math.min(MOST_LEVELS, Math.max(2, study.scope.table.rowCount / 3));
}

/** A column that sorts rows into a few groups. A list puts a row in several. */
export function isCategory(study: Study, field: Field): boolean {
  const { distinct } = hintsOn(study, field);
  if (field.separator || distinct < 2 || distinct > MOST_CATEGORIES || distinct >= study.scope.table.rowCount)
    return false;
  if (field.type === "integer") return hasLevels(study, field) || namesIdentifier(field.name);
  return field.type === "text" || field.type === "boolean";
}
