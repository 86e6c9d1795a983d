import { z } from "zod";
import { badInput } from "@/lib/base/errors";
import { best } from "@/lib/base/lists";
import type { ColumnSchema, DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { type Filter, planSchema } from "@/lib/plan/plan";
import { isTemporal, namesIdentifier, spacedName } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { requireNumber } from "@/lib/query/bind/field";
import { findTable } from "@/lib/query/bind/names";
import { fieldOf } from "@/lib/query/bind/scope";
import { columnName } from "../../analysis/study/study";
import type { AnalysisContext } from "../analysis";
import { amountsOf, counterpart, dateOf, isRowKey } from "../columns";

// Which two tables are reconciled, by which key and on which amount.

export const STATUSES = [
  "matched",
  "different",
  "only_left",
  "only_right",
  "duplicated_left",
  "duplicated_right",
] as const;
export type Status = (typeof STATUSES)[number];

const columns = z.array(columnName).min(1).max(4);

export const reconcileInput = planSchema.pick({ table: true, filters: true }).extend({
  right: columnName.optional(),
  keys: columns.optional(),
  rightKeys: columns.optional(),
  amount: columnName.optional(),
  rightAmount: columnName.optional(),
  tolerance: z.number().min(0).max(1e12).optional(),
  show: z.enum(["all", "unmatched", "duplicated", ...STATUSES]).optional(),
  view: z.enum(["totals", "entries"]).optional(),
});

export type ReconcileArgs = z.infer<typeof reconcileInput>;
export type Pairing = ReconcileArgs &
  Required<Pick<ReconcileArgs, "table" | "right" | "keys" | "rightKeys" | "tolerance" | "show" | "view">> & {
    /** Pairs of columns that may be the key, where the call left that open. */
    found?: [left: string, right: string][];
  };

const MOST_KEYS_TRIED = 6;
const REFERENCE = /\b(ref|reference|invoice|cheque|voucher|email)$|#$|号$/;

function keysOf(schema: DatasetSchema, table: TableSchema): ColumnSchema[] {
  const isKey = ({ name }: ColumnSchema): boolean => isRowKey(schema, table.name, name);
  const named = table.columns.filter(({ name }) => namesIdentifier(name) || REFERENCE.test(spacedName(name)));
  return [...new Set([...table.columns.filter((one) => isKey(one) && !isTemporal(one)), ...named])];
}

/** Those that are named alike come first. */
function likelyKeys(schema: DatasetSchema, left: TableSchema, right: TableSchema): [string, string][] {
  const [ours, theirs] = [keysOf(schema, left), keysOf(schema, right)];
  const pairs = ours.flatMap(({ name }) => theirs.map((other): [string, string] => [name, other.name]));
  const isAlike = ([name, other]: [string, string]): number => Number(counterpart(name, theirs) === other);
  return pairs.sort((a, b) => isAlike(b) - isAlike(a));
}

/** The amount of the other table that goes with one: named alike, or ending in the same word, as quantities do. */
function amountLike(name: string, table: TableSchema): string | undefined {
  const amounts = amountsOf(table);
  const ending = (text: string): string =>
    (/\b[a-z]+$|..$/.exec(spacedName(text))?.[0] ?? "").replace("quantity", "qty");
  return counterpart(name, amounts) ?? amounts.find((one) => ending(one.name) === ending(name))?.name;
}

function likelyAmounts(left: TableSchema, right: TableSchema): [string, string] | undefined {
  const [ours, theirs] = [amountsOf(left), amountsOf(right)];
  const alike = ours.flatMap(({ name }): [string, string][] => {
    const other = amountLike(name, right);
    return other ? [[name, other]] : [];
  });
  return alike[0] ?? (ours[0] && theirs[0] && [ours[0].name, theirs[0].name]);
}

/** The pairs of tables that may hold the same entries: each has a key, and they are alike in it or in size. */
export function pairsIn(schema: DatasetSchema): [string, string][] {
  return schema.tables.flatMap((left, at) =>
    schema.tables.slice(at + 1).flatMap((right): [string, string][] => {
      const [[ours], [theirs]] = [keysOf(schema, left), keysOf(schema, right)];
      if (!ours || !theirs) return [];
      const sized = Math.max(left.rowCount, right.rowCount) <= 2 * Math.min(left.rowCount, right.rowCount);
      return counterpart(ours.name, [theirs]) || (sized && likelyAmounts(left, right)) ? [[left.name, right.name]] : [];
    }),
  );
}

export function settlePairing(args: ReconcileArgs, given: DatasetSchema): Pairing {
  const schema = { ...given, within: undefined };
  const [asked, other] = [args.table, args.right].map((name) => name && findTable(schema, name).name);
  const likely = [...pairsIn(schema), schema.tables.slice(0, 2).map(({ name }) => name)];
  const pair = likely.find((names) => [asked, other].every((name) => !name || names.includes(name))) ?? [];
  const table = asked ?? pair.find((name) => name !== other);
  const rightName = other ?? pair.find((name) => name !== table);
  if (!table || !rightName || table === rightName) throw badInput(msg("reconcile-needs-tables"));
  const [ours, theirs] = [bindScope(schema, { table }), bindScope(schema, { table: rightName })];
  const [left, right] = [ours.table, theirs.table];

  const [own, their] = [
    args.keys?.map((name) => fieldOf(ours, name).name),
    args.rightKeys?.map((name) => fieldOf(theirs, name).name),
  ];
  const alike = (names: string[] | undefined, { columns }: TableSchema): string[] | undefined => {
    const found = names?.flatMap((name) => counterpart(name, columns) ?? []);
    return found?.length === names?.length ? found : undefined;
  };
  const [known, rightKnown] = [own ?? alike(their, left), their ?? alike(own, right)];
  const tried =
    known?.[1] || rightKnown?.[1] || (known && rightKnown)
      ? []
      : likelyKeys(schema, left, right).map(([a, b]): [string, string] => [known?.[0] ?? a, rightKnown?.[0] ?? b]);
  const [key = tried[0]?.slice(0, 1), rightKeys = tried[0]?.slice(1)] = [known, rightKnown];
  if (!key || key.length !== rightKeys?.length)
    throw badInput(msg("reconcile-needs-key", { left: left.name, right: right.name }));

  const [said, rightSaid] = [
    args.amount && requireNumber(fieldOf(ours, args.amount), "amount").name,
    args.rightAmount && requireNumber(fieldOf(theirs, args.rightAmount), "rightAmount").name,
  ];
  const usual = likelyAmounts(left, right);
  const amount = said ?? (rightSaid && amountLike(rightSaid, left)) ?? usual?.[0];
  const rightAmount = rightSaid ?? (said && amountLike(said, right)) ?? usual?.[1];
  if (!amount !== !rightAmount)
    throw badInput(msg("measure-needs", { fn: "reconcile", argument: amount ? "rightAmount" : "amount" }));
  const { tolerance = 0, show = "all", view = show === "all" ? "totals" : "entries" } = args;
  const filters = args.filters?.map((filter) => ({ ...filter, column: fieldOf(ours, filter.column).name }));
  return {
    ...args,
    table,
    right: right.name,
    keys: key,
    rightKeys,
    amount,
    rightAmount,
    tolerance,
    show,
    view,
    filters,
    found: tried,
  };
}

/** Of the columns that may be the key, those that have the most values in common. */
export async function lookForKey(settled: Pairing, { ask }: AnalysisContext): Promise<Pairing> {
  const { table, right, found = [] } = settled;
  if (!found[1]) return settled;
  const scored = [];
  for (const [left, other] of found.slice(0, MOST_KEYS_TRIED)) {
    const join = [{ table: right, kind: "semi" as const, on: [{ left, right: other }] }];
    const { rows } = await ask({ table, join, measures: [{ fn: "count_distinct", column: left }] });
    scored.push({ keys: [left], rightKeys: [other], shared: Number(rows[0]?.[0]) });
  }
  const { keys = settled.keys, rightKeys = settled.rightKeys } = best(scored, ({ shared }) => shared) ?? {};
  return { ...settled, keys, rightKeys };
}

/** The right table's column for one of the left's. */
function onRight(
  { table, right, keys, rightKeys }: Pairing,
  schema: DatasetSchema,
  column: string,
): string | undefined {
  const other = findTable(schema, right);
  const isDate = findTable(schema, table).columns.some((one) => one.name === column && isTemporal(one));
  return rightKeys[keys.indexOf(column)] ?? counterpart(column, other.columns) ?? (isDate ? dateOf(other) : undefined);
}

/** A filter on one side alone would make the other's entries look unmatched. */
export function rightFilters(settled: Pairing, schema: DatasetSchema): Filter[] {
  return (settled.filters ?? []).map((filter) => {
    const column = onRight(settled, schema, filter.column);
    if (!column) throw badInput(msg("column-on-one-side", { column: filter.column, table: settled.right }));
    return { ...filter, column };
  });
}
