import type { ColumnType } from "@/lib/engines/engine";
import type { ResultColumn } from "@/lib/results/result";

type Typed = { type: ColumnType };

export function isNumeric({ type }: Typed): boolean {
  return type === "integer" || type === "number";
}

export function isTemporal({ type }: Typed): boolean {
  return type === "date" || type === "datetime";
}

/** "MonthlyIncome" and "monthly_income" both give "monthly income". */
export function spacedName(name: string): string {
  return name
    .normalize("NFKC")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}%#]+/gu, " ")
    .trim();
}

const IDENTIFIER =
  /(^| )(id|uuid|key|code|zip|zipcode|postcode|phone|sku|isbn)$|^id | (no|number)$|(编号|编码|代码|工号|学号|单号|序号|号码|邮编|电话|账号|\p{Script=Han}id)$/u;
const YEAR = /(^|(?<!\bper|\ba) )(year|yr|fy)$|^year (?!to\b|on\b|over\b)|^年$|(年份|年度|财年|出生年)$/;

/** Whether a column's name says that its numbers label things rather than measure them. */
export function namesIdentifier(name: string): boolean {
  return IDENTIFIER.test(spacedName(name));
}

export function namesName(name: string): boolean {
  return /(^| )(name|title)$|(姓名|名称|名字|标题)$/.test(spacedName(name));
}

/** Whether one column is the key of the things that another names: Customer ID of Customer Name, or of a bare Name. */
export function identifies(key: string, name: string): boolean {
  const thingOf = (column: string): string => spacedName(column).replace(/ ?([a-z]+|\p{Script=Han}{2})$/u, "");
  return namesName(name) && namesIdentifier(key) && [thingOf(key), ""].includes(thingOf(name));
}

const MONEY =
  /\b(sales|revenue|profit|price|cost|amount|salary|income|wage|pay|payment|fee|spend|budget|balance|tax|expense)s?\b|[额价薪费税]|利润|收入|成本|工资|奖金|预算/;

export function namesMoney(name: string): boolean {
  return MONEY.test(spacedName(name));
}

/** Money that is neither a price nor a count of sales, so that one such sum over another is a percentage. */
export function namesSumOfMoney(name: string): boolean {
  return (
    namesMoney(name) &&
    !/\b(price|unit|units|qty|quantity|count|volume|per|days|hours|percent|pct|rate)\b|[价量数率%]/.test(
      spacedName(name),
    )
  );
}

export function namesYear(name: string): boolean {
  return YEAR.test(spacedName(name));
}

export function namesPartOfYear(name: string): boolean {
  return /^(month|quarter|week|day|hour|月份?|季度|周)$/.test(spacedName(name));
}

const AVERAGE = /\b(avg|average|mean|median|rate|ratio|per)\b|平均|人均|均值|均价|中位|率$/;

/** Whether a column's values make a total. Averages, rates and running totals don't, and distinct counts may overlap. */
export function addsUp({
  name,
  fn,
  format,
  derived,
  overlaps,
}: Pick<ResultColumn, "name" | "fn" | "format" | "derived" | "overlaps">): boolean {
  if (overlaps) return false;
  if (derived === "share") return true;
  const summable = [undefined, "change", "yoy", "matching", "total"].includes(derived);
  // Of a table's own column, or one that SQL made, only the name tells.
  const isTotal = fn ? fn === "sum" || fn === "count" : !AVERAGE.test(spacedName(name));
  return summable && isTotal && format?.style !== "percent";
}
