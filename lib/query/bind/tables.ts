import type { TableSchema } from "@/lib/datasets/dataset";
import type { ColumnRef } from "@/lib/datasets/meanings";
import type { Message } from "@/lib/present/messages";
import { type Column, call, column, windowed } from "@/lib/tree/expr";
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
  columns: (TableSchema["columns"][number] & { origin?: ColumnRef; style?: FieldStyle })[];
  /** A board's period has not been applied to it, and so applies to what reads it. */
  history?: boolean;
  /** For an SQL statement. */
  outline?: Outline;
  /** Its rows, with these columns in this order. */
  open(context: RunContext): Promise<Opened>;
};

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
  open(context: RunContext): Promise<Opened>;
};

export function isDerived(table: TableSchema): table is DerivedTable {
  return "open" in table;
}

function reachDerived(table: DerivedTable): Reached {
  const own: DerivedTable["columns"][number][] = table.columns;
  const columns = own.map((one) => column(one.name, one, { origin: one.origin }));
  const place = table.outline?.steady ? define(windowed(call("row_number")), "place") : undefined;
  return {
    name: table.name,
    position: place?.column,
    joined: true,
    derived: table,
    columns: columns.map((one, at) => ({ ...one, table: table.name, style: own[at]?.style })),
    async open(context) {
      const { rel, notes } = await table.open(context);
      const defs = columns.map((one, at) => ({ column: one, expr: rel.columns[at] as Column }));
      return { rel: select(rel, place ? [...defs, place] : defs), notes };
    },
  };
}

/** `rowPosition` names the hidden column that holds a row's place, unless a column of the user's hides it. */
export function reach(table: TableSchema, rowPosition?: string): Reached {
  if (isDerived(table)) return reachDerived(table);
  const hidden = table.columns.some(({ name }) => name.toLowerCase() === rowPosition);
  const rel = scan(table, rowPosition && !hidden ? column(rowPosition, { type: "integer" }) : undefined);
  return {
    name: table.name,
    columns: rel.columns.map((one) => ({ ...one, table: table.name, stored: true })),
    position: rel.position,
    open: async () => ({ rel, notes: [] }),
  };
}
