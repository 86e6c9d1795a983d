import { badInput } from "@/lib/base/errors";
import type { ColumnSchema, DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { rowFacts } from "@/lib/datasets/row-facts";
import {
  isNumeric,
  isTemporal,
  namesIdentifier,
  namesMoney,
  namesPartOfYear,
  namesYear,
  spacedName,
} from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { findTable, named } from "@/lib/query/bind/names";

// The columns that an analysis takes where its call names none.

/** The table that was asked for, or else the first that suits. */
export function tableFor(
  schema: DatasetSchema,
  asked: string | undefined,
  suits: (table: TableSchema) => unknown,
): TableSchema {
  return asked === undefined
    ? (schema.tables.find(suits) ?? findTable(schema, schema.tables[0]?.name ?? ""))
    : findTable(schema, asked);
}

/** The column that was asked for, as the table spells it, or else the one that was found. */
export function columnFor(
  table: TableSchema,
  argument: string,
  asked: string | undefined,
  found: string | undefined,
): string {
  const column = asked === undefined ? found : (named(table.columns, asked, ({ name }) => name)[0]?.name ?? asked);
  if (column === undefined) throw badInput(msg("analysis-lacks-column", { argument, table: table.name }));
  return column;
}

export const namesCalendar = (name: string): boolean => namesYear(name) || namesPartOfYear(name);

/** The first item whose name fits a pattern, trying the patterns in order. */
export function firstNamed<T extends { name: string }>(items: T[], ...patterns: RegExp[]): T | undefined {
  return patterns.flatMap((pattern) => items.filter(({ name }) => pattern.test(spacedName(name))))[0];
}

/** The numbers that can be added up, money first. */
export function amountsOf({ columns }: TableSchema): ColumnSchema[] {
  const amounts = columns.filter(
    (one) =>
      isNumeric(one) && one.format?.style !== "percent" && !namesIdentifier(one.name) && !namesCalendar(one.name),
  );
  const rank = ({ name, format }: ColumnSchema): number => {
    const words = spacedName(name);
    if (
      /\b(price|rate|balance|discount|age|forecast|tax|last year)\b|预测|去年|同期|单价|价格|余额|折扣|率$/.test(words)
    )
      return 3;
    if (/\b(sales|revenue|amount|total)\b|销售额|金额|收入|业绩/.test(words)) return 0;
    return namesMoney(name) || format?.style === "currency" ? 1 : 2;
  };
  const isPlain = ({ name }: ColumnSchema): boolean =>
    /^((net|total) )?(sales|revenue|amount)$|^(销售额|金额|收入)$/.test(spacedName(name));
  return amounts.toSorted((a, b) => rank(a) - rank(b) || Number(isPlain(b)) - Number(isPlain(a)));
}

export const dateOf = ({ columns }: TableSchema): string | undefined => columns.find(isTemporal)?.name;

export function isRowKey(schema: DatasetSchema, table: string, column: string): boolean {
  const { key = [] } = rowFacts(schema, table);
  return key.length === 1 && key[0] === column;
}

/** The column of another table that holds the same: the one of that name, or the only one whose name extends it. */
export function counterpart(name: string, columns: ColumnSchema[]): string | undefined {
  const edge = /\p{Script=Han}/u.test(name) ? "" : " ";
  const holds = (long: string, short: string): boolean =>
    ` ${spacedName(long)} `.includes(edge + spacedName(short) + edge);
  const [same] = named(columns, name, (one) => one.name);
  const [alike, another] = columns.filter((one) => holds(one.name, name) || holds(name, one.name));
  return same?.name ?? (another ? undefined : alike?.name);
}
