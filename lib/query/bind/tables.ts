import type { TableSchema, Within } from "@/lib/datasets/dataset";
import type { ColumnRef } from "@/lib/datasets/meanings";
import type { Message } from "@/lib/present/messages";
import { type Column, call, column, columnsIn, type Expr, windowed } from "@/lib/tree/expr";
import { define, type Rel, scan, select } from "@/lib/tree/rel";
import type { RunContext } from "../context";
import type { Field, FieldStyle } from "./field";

export type Opened = { rel: Rel; notes: Message[] };

/** What a statement says of its rows, by its columns' names. */
export type Outline = {
  /** The columns that are known to say what a row is about, or to give its figures. */
  roles: Map<string, "group" | "measure">;
  /** Groups were left out, so its highest and lowest may not be the table's. */
  partial: boolean;
  subtotals: boolean;
  sorted?: { by: string; desc: boolean; cut: boolean };
  /** Its rows come in the same order each time. */
  steady: boolean;
  /** Its first column of periods, and the stored date that they were cut from. */
  periods?: { name: string; of: ColumnRef };
};

/** A table that is computed, as a step is. It stands in a schema beside the stored ones. */
export type DerivedTable = TableSchema & {
  columns: (TableSchema["columns"][number] & { origin?: ColumnRef; labels?: string[]; style?: FieldStyle })[];
  /** A board's period has not been applied to it, and so applies to what reads it. */
  history?: boolean;
  /** It holds the rows of these tables, so their number is that of none. */
  stacked?: string[];
  /** For each of those tables, what it calls the columns of the stack that it has. */
  spellings?: Map<string, string>[];
  /** For an SQL statement. */
  outline?: Outline;
  /** What one of its rows is. */
  noun?: string;
  /** Its rows, with these columns in this order. */
  open(context: RunContext): Promise<Opened>;
  /** A saved table, bound again with a board's filter on the tables that it reads. */
  under?(within: Within): Promise<DerivedTable>;
};

/** A stored table with `computed` columns. Keys, default filters and a board's filter treat it as any stored one. */
export type ComputedTable = TableSchema & {
  /** All its rows, with the columns of these names in this order, and then a row's place in its file if it has one. */
  compute(context: RunContext, names: string[]): Promise<Opened>;
};

/** A stored table as one call has cleaned it. Its keys and its default filter still hold. */
export type CleanedTable = TableSchema & { uncleaned: TableSchema; reach(): Reached };

export function isCleaned(table: TableSchema): table is CleanedTable {
  return "uncleaned" in table;
}

/** One use of a table in a query, with columns of its own. */
export type Reached = {
  name: string;
  alias?: string;
  /** A step, or a table that the plan joins by itself. */
  joined?: boolean;
  columns: Field[];
  derived?: DerivedTable;
  /** A row's place in its file, or among a statement's rows. */
  position?: Column;
  /** A computed column that is not in `reads` may be left out. */
  open(context: RunContext, reads?: Expr[]): Promise<Opened>;
};

export function isDerived(table: TableSchema): table is DerivedTable {
  return "open" in table;
}

function isComputed(table: TableSchema): table is ComputedTable {
  return "compute" in table;
}

/** Whether it is a step of the call, which has no keys or default filter of its own. */
export function isStep({ derived }: Reached): boolean {
  return derived !== undefined && !derived.saved;
}

function reachDerived(table: DerivedTable): Reached {
  const own: DerivedTable["columns"][number][] = table.columns;
  const columns = own.map((one) => column(one.name, one, { origin: one.origin }));
  const place = table.outline?.steady ? define(windowed(call("row_number")), "place") : undefined;
  return {
    name: table.name,
    position: place?.column,
    joined: !table.saved,
    derived: table,
    columns: columns.map((one, at) => ({ ...one, table: table.name, labels: own[at]?.labels, style: own[at]?.style })),
    async open(context) {
      const { rel, notes } = await table.open(context);
      const defs = columns.map((one, at) => ({ column: one, expr: rel.columns[at] as Column }));
      return { rel: select(rel, place ? [...defs, place] : defs), notes };
    },
  };
}

/** `rowPosition` names the hidden column that holds a row's place, unless a column of the user's hides it. */
export function reach(table: TableSchema, rowPosition?: string): Reached {
  if (isCleaned(table)) return table.reach();
  if (isDerived(table)) return reachDerived(table);
  const hidden = table.columns.some(({ name }) => name.toLowerCase() === rowPosition);
  const rel = scan(table, rowPosition && !hidden ? column(rowPosition, { type: "integer" }) : undefined);
  const own: DerivedTable["columns"][number][] = table.columns;
  const open: Reached["open"] = async (context, reads = rel.columns) => {
    const read = new Set(columnsIn(...reads).map(({ id }) => id));
    const wanted = rel.columns.filter(({ id }, at) => !own[at]?.computed || read.has(id));
    if (!isComputed(table)) return { rel, notes: [] };
    const made = await table.compute(
      context,
      wanted.map(({ name }) => name),
    );
    const defs = [...wanted, ...(rel.position ? [rel.position] : [])].flatMap((one, at) => {
      const expr = made.rel.columns[at];
      return expr ? { column: one, expr } : [];
    });
    return { ...made, rel: select(made.rel, defs) };
  };
  return {
    name: table.name,
    columns: rel.columns.map((one, at) => ({
      ...one,
      table: table.name,
      stored: !own[at]?.computed,
      style: own[at]?.style,
    })),
    position: rel.position,
    open,
  };
}
